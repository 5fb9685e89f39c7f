float single(float);
double twice(double);
double pair(double, double);
void generic(int n, double real, _Complex double plane) {
    __builtin_tgmath(n, twice, real);
    // ^ error at `n,`: argument 1 of '__builtin_tgmath' must be a function with a fixed list of parameters
    __builtin_tgmath(single, pair, real);
    // ^ error at `pair`: argument 2 of '__builtin_tgmath' must be a function with as many parameters as the first
    __builtin_tgmath(twice, twice, real);
    // ^ error at `twice, real`: argument 2 of '__builtin_tgmath' must be a function whose parameters differ from those of the first
    __builtin_tgmath(single, twice, plane);
    // ^ error at `__builtin_tgmath`: no function matches the argument types of this type-generic call
}
_Static_assert(sizeof __builtin_tgmath(single, twice, 1.0f) == sizeof(float), "");
_Static_assert(sizeof __builtin_tgmath(single, twice, 1) == sizeof(double), "");

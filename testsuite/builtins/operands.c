typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
void nothing(void);
void operands(void **buffer, int n, const int *fixed, double real, ints a, floats b) {
    __builtin_longjmp(buffer, 2); // error at `2`: argument 2 of '__builtin_longjmp' must be 1
    __builtin_fpclassify(n, 1, 2, 3, 4, real);
    // ^ error at `n,`: argument 1 of '__builtin_fpclassify' must be an integer constant
    __builtin_call_with_static_chain(n, buffer);
    // ^ error at `n,`: argument 1 of '__builtin_call_with_static_chain' must be a call
    __builtin_clear_padding(fixed);
    // ^ error at `fixed`: argument 1 of '__builtin_clear_padding' must be a pointer to a modifiable object
    __builtin_speculation_safe_value(real);
    // ^ error at `real`: argument 1 of '__builtin_speculation_safe_value' must be an integer or a pointer
    __builtin_classify_type(nothing()); // error at `nothing`: argument 1 of '__builtin_classify_type' must be a value
    __builtin_counted_by_ref(n);
    // ^ error at `n)`: argument 1 of '__builtin_counted_by_ref' must be an array or a pointer
    __builtin_shuffle(n, a); // error at `n,`: argument 1 of '__builtin_shuffle' must be a vector
    __builtin_shufflevector(a, b, 0, 1);
    // ^ error at `b,`: argument 2 of '__builtin_shufflevector' must be a vector with the same element type as the first

    __builtin_fpclassify(0, 1, 2, 3, 4, real);
    __builtin_call_with_static_chain(nothing(), buffer);
    __builtin_clear_padding(&real);
    __builtin_speculation_safe_value(n);
    __builtin_shuffle(b, a);
    __builtin_shufflevector(a, a, 0, 7);
}

#define IS(e, T) _Static_assert(_Generic(e, T: 1, default: 0), #e)
struct a { int m; } a;
struct b { int m; } b;
void choose(int n, int *p, const int *c, volatile void *v, long *other, int (*open)[], int (*sized)[3]) {
  IS(n ? p : c, const int *);
  IS(n ? c : v, const volatile void *);
  IS(n ? p : 0, int *);
  IS(n ? (void *)0 : p, int *);
  _Static_assert(sizeof *(n ? open : sized) == 3 * sizeof(int), "");
  n ? a : a;
  n ? a : b; // error at `:`: incompatible types in '?:': 'struct a' and 'struct b'
  n ? p : other; // error at `:`: incompatible pointer types in '?:': 'int *' and 'long *' [-Wincompatible-pointer-types]
  n ? p : 1; // error at `:`: '?:' mixes a pointer and an integer: 'int *' and 'int' [-Wint-conversion]
  n ? p : 1.0; // error at `:`: incompatible types in '?:': 'int *' and 'double'
  a ? 1 : 2; // error at `a`: a condition must have a scalar type, not 'struct a'
  p ?: c;
}

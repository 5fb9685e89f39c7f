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
  n ? a : b; // error: the sides of a conditional have the incompatible types
  n ? p : other; // error: a conditional mixes the incompatible pointer types 'int *'
  n ? p : 1; // error: a conditional mixes a pointer and an integer: 'int *' and
  n ? p : 1.0; // error: the sides of a conditional have the incompatible types 'int
  a ? 1 : 2; // error: a value of type 'struct a' cannot be tested: a scalar is
  p ?: c;
}

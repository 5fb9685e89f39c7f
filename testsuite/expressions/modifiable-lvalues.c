struct sealed { const int id; } a, b; // note at `a,`: declared here
struct outer { struct sealed inner[2]; } c, d; // note at `c,`: declared here
struct open { int n; } make(void);
enum { FIXED }; // note at `FIXED`: declared here
void assign(const int limit, const struct open *p, int n) { // note at `limit` (2 times): declared here // note at `assign`: declared here
  int array[2], other[2]; // note at `array`: declared here
  limit = 1; // error: cannot assign to the parameter 'limit', which has the
  limit++; // error: cannot increment the parameter 'limit', which has the
  p->n += 1; // error: cannot assign to the member 'n', which has the read-only
  a = b; // error: cannot assign to the variable 'a', since 'struct sealed' has
  c = d; // error: cannot assign to the variable 'c', since 'struct outer' has
  array = other; // error: cannot assign to the variable 'array', which has the array
  make().n = 1; // error: cannot assign to the member 'n', which is not an lvalue
  FIXED = 1; // error: cannot assign to the enumerator 'FIXED', which is not an
  (long)n = 1; // error: cannot assign to the result of a cast, which is not an
  n++ = 1; // error: cannot assign to this expression, which is not an lvalue
  (n, n) = 1; // error: cannot assign to this expression, which is not an lvalue
  assign = 0; // error: cannot assign to the function 'assign', which is not an
  (n) = 1;
  (struct open){ 1 }.n = 2;
}

struct sealed { const int id; } a, b; // note at `a,`: declared here
struct outer { struct sealed inner[2]; } c, d; // note at `c,`: declared here
struct open { int n; } make(void);
enum { FIXED }; // note at `FIXED`: declared here
void assign(const int limit, const struct open *p, int n) { // note at `limit` (2 times): declared here // note at `assign`: declared here
  int array[2], other[2]; // note at `array`: declared here
  limit = 1; // error at `=`: read-only parameter 'limit' cannot be assigned to: its type is 'const int'
  limit++; // error at `+`: read-only parameter 'limit' cannot be incremented: its type is 'const int'
  p->n += 1; // error at `+`: read-only member 'n' cannot be assigned to: its type is 'const int'
  a = b; // error at `=`: variable 'a' cannot be assigned to: 'struct sealed' has a read-only member
  c = d; // error at `=`: variable 'c' cannot be assigned to: 'struct outer' has a read-only member
  array = other; // error at `=`: an array cannot be assigned to: variable 'array' has type 'int[2]'
  make().n = 1; // error at `=`: member 'n' is not an lvalue, so it cannot be assigned to
  FIXED = 1; // error at `=`: enumerator 'FIXED' is not an lvalue, so it cannot be assigned to
  (long)n = 1; // error at `=`: cast expression is not an lvalue, so it cannot be assigned to
  n++ = 1; // error at `=`: expression is not an lvalue, so it cannot be assigned to
  (n, n) = 1; // error at `=`: expression is not an lvalue, so it cannot be assigned to
  assign = 0; // error at `=`: function 'assign' is not an lvalue, so it cannot be assigned to
  (n) = 1;
  (struct open){ 1 }.n = 2;
}

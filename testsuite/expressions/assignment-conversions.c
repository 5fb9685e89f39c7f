struct box { int side; } box;
void convert(int *p, const int *q, long *r, void *v, int **pp, int n, double d, _Bool b) {
  const int **deep;
  q = p;
  p = q; // warning at `=`: discarded 'const' qualifier: assigning 'const int *' to 'int *' [-Wdiscarded-qualifiers]
  v = q; // warning at `=`: discarded 'const' qualifier: assigning 'const int *' to 'void *' [-Wdiscarded-qualifiers]
  p = v;
  p = r; // error at `=`: incompatible pointer types: assigning 'long *' to 'int *' [-Wincompatible-pointer-types]
  deep = pp; // error at `=`: incompatible pointer types: assigning 'int **' to 'const int **' [-Wincompatible-pointer-types]
  p = n; // error at `=`: conversion from integer to pointer without a cast: assigning 'int' to 'int *'; take the address with '&' [-Wint-conversion]
  n = p; // error at `=`: conversion from pointer to integer without a cast: assigning 'int *' to 'int'; dereference it with '*' [-Wint-conversion]
  p = 0;
  p = 1 - 1;
  b = p;
  d = p; // error at `=`: incompatible types: assigning 'int *' to 'double'
  p = d; // error at `=`: incompatible types: assigning 'double' to 'int *'
  n = box; // error at `=`: incompatible types: assigning 'struct box' to 'int'
  box = 0; // error at `=`: incompatible types: assigning 'int' to 'struct box'
}

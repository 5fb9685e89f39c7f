struct box { int side; } box;
void convert(int *p, const int *q, long *r, void *v, int **pp, int n, double d, _Bool b) {
  const int **deep;
  q = p;
  p = q; // warning: assigning 'const int *' to an object of type 'int *'
  v = q; // warning: assigning 'const int *' to an object of type 'void *'
  p = v;
  p = r; // error: assigning 'long *' to an object of type 'int *' mixes
  deep = pp; // error: assigning 'int **' to an object of type 'const int **' mixes
  p = n; // error: assigning 'int' to an object of type 'int *' makes a pointer
  n = p; // error: assigning 'int *' to an object of type 'int' makes an
  p = 0;
  p = 1 - 1;
  b = p;
  d = p; // error: incompatible types: assigning 'int *' to an object of type
  p = d; // error: incompatible types: assigning 'double' to an object of type
  n = box; // error: incompatible types: assigning 'struct box' to an object of
  box = 0; // error: incompatible types: assigning 'int' to an object of type
}

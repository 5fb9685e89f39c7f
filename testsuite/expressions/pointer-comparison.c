void compare(int *p, const int *q, long *r, void *v, int n) {
  p == q;
  p < q;
  p == v;
  p != 0;
  p == r; // warning: comparison of the distinct pointer types 'int *' and 'long
  p < v; // warning: comparison of the distinct pointer types 'int *' and 'void
  p == n; // warning: comparison between a pointer and an integer: 'int *' and
  p == 1; // warning: comparison between a pointer and an integer: 'int *' and
}

enum { A, B };
int scoped(int n) {
  if (sizeof(enum { B, A })) n = sizeof(char[A]);
  while (n) (void)(struct local { int m; } *)0;
  struct local gone; // error at `gone`: variable 'gone' has the incomplete type 'struct local'
  _Static_assert(A == 0, "the outer one again");
  return n;
}

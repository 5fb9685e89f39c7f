int outer(int n) {
  __label__ failed;
  auto int later(int);
  int sooner(int m) { if (m < 0) goto failed; return later(m) + n; }
  int later(int m) { return m; }
  auto void never(void); // error at `never`: nested function 'never' is declared but never defined
  while (n) { void inner(void) { break; } } // error: 'break' is not within a loop or a switch
  return sooner(n);
failed:
  return -1;
}

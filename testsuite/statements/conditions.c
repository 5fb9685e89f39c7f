struct box { int side; } box;
void nothing(void);
void test(int *p, double d) {
  if (p && d && "text" && test) {}
  if (box) {} // error: a value of type 'struct box' cannot be tested: a scalar is
  while (nothing()) {} // error: an expression of type 'void' has no value to use
  do {} while (box); // error: a value of type 'struct box' cannot be tested: a scalar is
  for (; box;) {} // error: a value of type 'struct box' cannot be tested: a scalar is
}

struct box { int side; } box;
void nothing(void);
void test(int *p, double d) {
  if (p && d && "text" && test) {}
  if (box) {} // error at `box`: a condition must have a scalar type, not 'struct box'
  while (nothing()) {} // error at `nothing`: 'void' expression used as a value
  do {} while (box); // error at `box`: a condition must have a scalar type, not 'struct box'
  for (; box;) {} // error at `box`: a condition must have a scalar type, not 'struct box'
}

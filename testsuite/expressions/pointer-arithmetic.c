struct hidden;
void step(struct hidden *h, int *p, const int *q, long *r, int (*open)[], void *v) {
  h + 1; // error at `+`: pointer arithmetic on the incomplete type 'struct hidden'
  h++; // error at `+`: pointer arithmetic on the incomplete type 'struct hidden'
  open[0]; // error at `[`: pointer arithmetic on the incomplete type 'int[]'
  p - q;
  p - r; // error: invalid operands to binary '-': 'int *' and 'long *'
  v + 1;
  2[p];
  p[q]; // error at `[`: array subscript must be an integer, not 'const int *'
  step[0]; // error at `[`: cannot subscript a function pointer
}

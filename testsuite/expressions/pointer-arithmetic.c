struct hidden;
void step(struct hidden *h, int *p, const int *q, long *r, int (*open)[], void *v) {
  h + 1; // error: arithmetic on a pointer to the incomplete type 'struct
  h++; // error: arithmetic on a pointer to the incomplete type 'struct
  open[0]; // error: arithmetic on a pointer to the incomplete type 'int[]'
  p - q;
  p - r; // error: invalid operands to binary '-': 'int *' and 'long *'
  v + 1;
  2[p];
  p[q]; // error: the subscript has the type 'const int *', and must be an
  step[0]; // error: cannot subscript a pointer to a function
}

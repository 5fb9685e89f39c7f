int dispatch(int op, double d) {
  static void *const table[] = { &&add, &&done };
  static const int offsets[] = { &&done - &&add };
  static _Bool apart = &&done - &&add; // error: not a constant
  goto *table[op];
add:
  goto *(&&add + offsets[0]);
done:
  goto *d; // error at `d`: a computed 'goto' needs a pointer, not 'double'
}

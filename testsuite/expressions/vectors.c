typedef int ints __attribute__((vector_size(16)));
typedef unsigned naturals __attribute__((vector_size(16)));
typedef float reals __attribute__((vector_size(16)));
typedef short half __attribute__((vector_size(8)));
void compute(ints a, naturals u, reals r, half h, long wide) {
  a = a * 2 + -a % a << 1;
  r = r / 2 + 1.5f;
  a = r < r;
  u = a == a;
  a[1] = r[0];
  a = (ints)r;
  a = r; // error: incompatible types: assigning 'reals'
  a + r; // error: invalid operands to binary '+': 'ints'
  r % r; // error: invalid operands to binary '%': 'reals'
  a + wide; // error at `+`: scalar operand of type 'long' would be truncated to fit the elements of 'ints' (aka 'int __attribute__((vector_size(16)))')
  h = (half)a; // error: cannot cast 'ints'
  !a; // error at `!`: invalid operand to unary '!': 'ints' (aka 'int __attribute__((vector_size(16)))')
}

struct box { int side; } box;
void operators(int n, double d, int *p, void (*f)(void)) {
  d % 2; // error: invalid operands to binary '%': 'double' and 'int'
  d << 1; // error: invalid operands to binary '<<': 'double' and 'int'
  ~d; // error: invalid operand of type 'double' to unary '~'
  -p; // error: invalid operand of type 'int *' to unary '-'
  !box; // error: invalid operand of type 'struct box' to unary '!'
  box + 1; // error: invalid operands to binary '+': 'struct box' and 'int'
  p + p; // error: invalid operands to binary '+': 'int *' and 'int *'
  p * 2; // error: invalid operands to binary '*': 'int *' and 'int'
  n - p; // error: invalid operands to binary '-': 'int' and 'int *'
  p + d; // error: invalid operands to binary '+': 'int *' and 'double'
  *n; // error: cannot dereference a value of type 'int', which is not a
  &1; // error: cannot take the address of a value of type 'int', which is
  box && n; // error: a value of type 'struct box' cannot be tested: a scalar is
  p == d; // error: invalid operands to binary '==': 'int *' and 'double'
  box == box; // error: invalid operands to binary '==': 'struct box' and 'struct
  (_Complex float)1 < 2; // error: invalid operands to binary '<': '_Complex float' and 'int'
  n + f(); // error: an expression of type 'void' has no value to use
  box++; // error: cannot increment a value of type 'struct box'
}

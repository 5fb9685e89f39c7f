struct box { int side; } box;
void operators(int n, double d, int *p, void (*f)(void)) {
  d % 2; // error: invalid operands to binary '%': 'double' and 'int'
  d << 1; // error: invalid operands to binary '<<': 'double' and 'int'
  ~d; // error at `~`: invalid operand to unary '~': 'double'
  -p; // error at `-`: invalid operand to unary '-': 'int *'
  !box; // error at `!`: invalid operand to unary '!': 'struct box'
  box + 1; // error: invalid operands to binary '+': 'struct box' and 'int'
  p + p; // error: invalid operands to binary '+': 'int *' and 'int *'
  p * 2; // error: invalid operands to binary '*': 'int *' and 'int'
  n - p; // error: invalid operands to binary '-': 'int' and 'int *'
  p + d; // error: invalid operands to binary '+': 'int *' and 'double'
  *n; // error: cannot dereference a value of type 'int', which is not a
  &1; // error: cannot take the address of a value of type 'int', which is
  box && n; // error at `box`: a condition must have a scalar type, not 'struct box'
  p == d; // error: invalid operands to binary '==': 'int *' and 'double'
  box == box; // error: invalid operands to binary '==': 'struct box' and 'struct
  (_Complex float)1 < 2; // error: invalid operands to binary '<': '_Complex float' and 'int'
  n + f(); // error at `f`: 'void' expression used as a value
  box++; // error at `+`: invalid operand: a value of type 'struct box' cannot be incremented
}

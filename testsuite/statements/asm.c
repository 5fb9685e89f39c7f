struct { int bit : 1; } flags;
void operands(int n, const int fixed) { // note at `fixed`: declared here
  __asm__("add %[in], %0" : "+r"(n) : [in] "r"(fixed) : "cc");
  __asm__ goto("jmp %l0" : : : : out);
  __asm__("" : "r"(n)); // error at `"r`: 'asm' output constraint needs '=' or '+'
  __asm__("" : "=r"(fixed)); // error at `fixed`: read-only parameter 'fixed' cannot be an 'asm' output: its type is 'const int'
  __asm__("" : "=r"(n + 1)); // error at `n`: expression is not an lvalue, so it cannot be an 'asm' output
  __asm__("" : : "=r"(n)); // error at `"=`: 'asm' input constraint cannot contain '=', '+' or '&'
  __asm__("" : : "m"(flags.bit)); // error at `flags`: 'asm' memory operand cannot be a bit-field or a 'register' variable, which has no address
  __asm__("%[other]" : : [one] "r"(n)); // error: 'asm' has no operand named 'other'
  __asm__ goto("" : : : : missing); // error at `missing`: undefined label 'missing'
out:;
}

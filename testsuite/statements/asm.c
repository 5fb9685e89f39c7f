struct { int bit : 1; } flags;
void operands(int n, const int fixed) { // note at `fixed`: declared here
  __asm__("add %[in], %0" : "+r"(n) : [in] "r"(fixed) : "cc");
  __asm__ goto("jmp %l0" : : : : out);
  __asm__("" : "r"(n)); // error: the constraint of an output needs '=' or '+'
  __asm__("" : "=r"(fixed)); // error: cannot use as an output of 'asm' the parameter 'fixed'
  __asm__("" : "=r"(n + 1)); // error: cannot use as an output of 'asm' this expression, which is
  __asm__("" : : "=r"(n)); // error: the constraint of an input cannot hold '=', '+' or '&'
  __asm__("" : : "m"(flags.bit)); // error: an operand in memory needs an address, which a bit-field or
  __asm__("%[other]" : : [one] "r"(n)); // error: 'asm' has no operand named 'other'
  __asm__ goto("" : : : : missing); // error: the label 'missing' is used but not defined
out:;
}

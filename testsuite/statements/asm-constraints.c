#define TEN "r"(n), "r"(n), "r"(n), "r"(n), "r"(n), "r"(n), "r"(n), "r"(n), "r"(n), "r"(n)
void constraints(int n, int m) {
    __asm__(L"nop"); // error at `L`: an 'asm' string cannot have an encoding prefix
    __asm__("" : "=i"(n)); // error at `"=`: 'asm' output constraint must allow a register or memory
    __asm__("" : "=r"(n), "=0"(m)); // error at `"=0`: 'asm' output constraint cannot match another operand
    __asm__("" : "=r"(n) : "1"(m)); // error at `"1`: 'asm' input constraint matches an output that does not exist
    __asm__("" : : "m"(n + m)); // error at `n`: 'asm' memory input must be an lvalue
    __asm__("" : : [twice] "r"(n), [twice] "r"(m)); // error at `twice] "r"(m`: duplicate 'asm' operand name 'twice'
    __asm__("%1" : : "r"(n)); // error at `__asm__`: 'asm' operand number 1 is out of range: the number of operands is 1
    __asm__("" : "=r"(m) : TEN, TEN, TEN); // error at `__asm__`: 'asm' has more than 30 operands

    __asm__("%0 %1 %%2" : "=r"(n) : "0"(m));
    __asm__("%[first]" : : [first] "m"(n), [second] "r"(n + m));
}

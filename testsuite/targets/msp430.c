// flags: --target=msp430-elf -mmcu=msp430g2553
_Static_assert(sizeof(int) == 2 && sizeof(long) == 4 && _Alignof(long) == 2 && __MSP430G2553__, "");
__attribute__((interrupt(9), wakeup)) void timer(void) {}

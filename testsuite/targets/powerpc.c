// flags: --target=powerpc-linux-gnu
_Static_assert(sizeof(long double) == 16 && __LDBL_MANT_DIG__ == 106 && sizeof(__builtin_va_list) == 12, "");
void load(int *p) { __asm__("lwbrx 0,%y0" : : "Z"(*p)); }

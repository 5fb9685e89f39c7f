// flags: --compiler=gcc-12 -Wall -Wextra -Werror
_Static_assert(__GNUC__ == 12 && __STDC_VERSION__ == 201710L, "");
void *calloc(unsigned long, unsigned long);
void *swapped(int count) { return calloc(sizeof(int), count); } // warning: swapped arguments
void unused(int n) {}                                           // error: unused parameter

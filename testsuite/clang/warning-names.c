// flags: --compiler=clang-19 -Werror -Wall -Wextra -Wno-unused -Wno-incompatible-pointer-types-discards-qualifiers
void *calloc(unsigned long, unsigned long);
char *drops(const char *text) { int unused; return text; }
void *swapped(int count) { return calloc(sizeof(int), count); } // warning: swapped arguments
int signs(unsigned *p) { int *q = p; return *q; }               // error: differ in signedness

// flags: -Wall
void fixed(int a[2]); // note at `fixed`: earlier declaration
void fixed(int a[3]); // warning: parameter 1 of 'fixed' is declared with the bound '3', but
void open(int a[]);
void open(int *a);
void renamed(int n, int a[n]);
void renamed(int count, int a[count]);
void moved(int n, int m, int a[n]); // note at `moved`: earlier declaration
void moved(int n, int m, int a[m]); // warning: parameter 3 of 'moved' is declared with the bound 'm', but
void dropped(int n, int a[n]); // note at `dropped`: earlier declaration
void dropped(int n, int *a); // warning: parameter 2 of 'dropped' is declared with no bound, but had
typedef void digest(unsigned char out[32], __builtin_va_list parts);
digest by_typedef_first;
void by_typedef_first(unsigned char out[32], __builtin_va_list parts);
void by_typeof_later(unsigned char out[32]);
__typeof__(by_typeof_later) by_typeof_later;

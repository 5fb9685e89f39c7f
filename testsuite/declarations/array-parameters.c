// flags: -Wall
void fixed(int a[2]); // note at `fixed`: earlier declaration
void fixed(int a[3]); // warning at `fixed`: mismatched array bound: parameter 1 of 'fixed' has the bound '3' here, but the bound '2' before [-Warray-parameter]
void open(int a[]);
void open(int *a);
void renamed(int n, int a[n]);
void renamed(int count, int a[count]);
void moved(int n, int m, int a[n]); // note at `moved`: earlier declaration
void moved(int n, int m, int a[m]); // warning at `moved`: mismatched array bound: parameter 3 of 'moved' has the bound 'm' here, but the bound 'n' before [-Wvla-parameter]
void dropped(int n, int a[n]); // note at `dropped`: earlier declaration
void dropped(int n, int *a); // warning at `dropped`: mismatched array bound: parameter 2 of 'dropped' has no bound here, but the bound 'n' before [-Wvla-parameter]
typedef void digest(unsigned char out[32], __builtin_va_list parts);
digest by_typedef_first;
void by_typedef_first(unsigned char out[32], __builtin_va_list parts);
void by_typeof_later(unsigned char out[32]);
__typeof__(by_typeof_later) by_typeof_later;

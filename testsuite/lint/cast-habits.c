// flags: -Wbad-function-cast -Wuseless-cast -Wzero-as-null-pointer-constant -Wunsuffixed-float-constants -Wfloat-equal
double ratio(void);
int count(void);
void *memory(void);
void nothing(void);
typedef int number;
void casts(int n, const int fixed, char *p) {
  n = (int)ratio();
  // ^ warning at `(`: cast of a call's result from 'double' to 'int', which is another kind of type [-Wbad-function-cast]
  n = (long)count();
  p = (char *)memory();
  n = (long)memory();
  // ^ warning at `(`: cast of a call's result from 'void *' to 'long', which is another kind of type [-Wbad-function-cast]
  (void)ratio();
  (void)nothing();
  n = (int)n; // warning at `(`: useless cast: the value has type 'int' already [-Wuseless-cast]
  n = (number)fixed; // warning at `(`: useless cast: the value has type 'number' (aka 'int') already [-Wuseless-cast]
  p = 0; // warning at `0`: zero used as a null pointer [-Wzero-as-null-pointer-constant]
  p = (void *)0;
  p = (char *)0;
  n = p == 0; // warning at `0`: zero used as a null pointer [-Wzero-as-null-pointer-constant]
  n = !p;
  p = n ? p : 0; // warning at `0`: zero used as a null pointer [-Wzero-as-null-pointer-constant]
  n = 1.5 + 1.5f;
  // ^ warning at `1`: floating constant without a suffix, which makes it a 'double' [-Wunsuffixed-float-constants]
  n = 1.5L;
  n = !ratio();
  // ^ warning at `ratio`: floating-point value used as a boolean is sensitive to rounding errors [-Wfloat-equal]
}

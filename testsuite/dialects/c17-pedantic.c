// flags: -std=c17 -pedantic-errors
int none[0]; // error at `none`: ISO C does not allow the zero-length array in the declaration of 'none' [-Wpedantic]
struct empty {}; // error at `empty`: ISO C requires at least one named member in 'struct empty' [-Wpedantic]
int braces[1] = {}; // error: ISO C before C23 forbids empty initializer braces
enum { BIG = 1LL << 40 }; // error at `BIG`: ISO C before C23 requires the enumerator 'BIG' to fit in 'int' [-Wpedantic]
enum ahead *pointer; // error at `ahead`: ISO C does not allow a forward reference to 'enum ahead' [-Wpedantic]
; // error: ISO C does not allow an extra ';' outside a function
__int128 wide; // error at `__int128`: ISO C does not have '__int128' [-Wpedantic]
void *code = (void *)0, *data;
void body(int n, void (*f)(void)) {
  data + 1; // error at `+`: pointer arithmetic on 'void *' is a GNU extension [-Wpointer-arith]
  data = f; // error at `=`: ISO C forbids converting between 'void *' and a function pointer: assigning 'void (*)(void)' to 'void *' [-Wpedantic]
  n ?: 1; // error: ISO C forbids leaving out the middle operand of '?:'
  ({ n; }); // error: ISO C does not have statement expressions
  switch (n) { case 1 ... 2:; } // error at `.`: ISO C before C2y does not have case ranges [-Wpedantic]
  for (static int i;;) break; // error at `static`: ISO C before C23 allows a 'for' loop to declare only automatic variables [-Wpedantic]
  __extension__ ({ data + 1; });
end:
  int last; // error: ISO C before C23 needs a statement after a label
}

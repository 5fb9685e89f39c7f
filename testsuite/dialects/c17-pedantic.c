// flags: -std=c17 -pedantic-errors
int none[0]; // error: ISO C forbids the array 'none' to have size zero
struct empty {}; // error: ISO C needs a named member in 'struct empty'
int braces[1] = {}; // error: ISO C before C23 forbids empty initializer braces
enum { BIG = 1LL << 40 }; // error: ISO C before C23 keeps the value of 'BIG' to the range of
enum ahead *pointer; // error: ISO C forbids naming 'enum ahead' before its enumerators
; // error: ISO C does not allow an extra ';' outside a function
__int128 wide; // error: this edition of ISO C does not have '__int128'
void *code = (void *)0, *data;
void body(int n, void (*f)(void)) {
  data + 1; // error: arithmetic on a pointer of type 'void *'
  data = f; // error: ISO C forbids assigning 'void (*)(void)' to an object of
  n ?: 1; // error: ISO C forbids leaving out the middle operand of '?:'
  ({ n; }); // error: ISO C does not have statement expressions
  switch (n) { case 1 ... 2:; } // error: ISO C does not have ranges of cases
  for (static int i;;) break; // error: ISO C before C23 lets a 'for' loop declare only automatic
  __extension__ ({ data + 1; });
end:
  int last; // error: ISO C before C23 needs a statement after a label
}

static extern int both; // error: 'extern' cannot be combined with the storage class before it
typedef static int kept; // error: 'static' cannot be combined with the storage class before it
register int fast; // error: the file-scope variable 'fast' cannot be 'register'
auto int here; // error: the file-scope variable 'here' cannot be 'auto'
static _Thread_local int mine;
extern _Thread_local int theirs;
typedef _Thread_local int each; // error: '_Thread_local' cannot be combined with the storage class
_Thread_local void work(void); // error: the function 'work' cannot be declared '_Thread_local'
void block(static int n) { // error: a parameter cannot be declared 'static'
  _Thread_local int bare; // error: the thread-local 'bare' must be 'static' or 'extern' in a
  static void helper(void); // error: the function 'helper' cannot be declared 'static' in a block
  extern int outer = 1; // error: 'outer' is 'extern' in a block, so it cannot have an
  register int counter = 0;
  int *p = &counter; // error: cannot take the address of an object declared 'register'
}

static extern int both; // error at `extern`: conflicting storage classes: 'extern' cannot be combined with the one before it
typedef static int kept; // error at `static`: conflicting storage classes: 'static' cannot be combined with the one before it
register int fast; // error at `fast`: invalid storage class: file-scope variable 'fast' cannot be 'register'
auto int here; // error at `here`: invalid storage class: file-scope variable 'here' cannot be 'auto'
static _Thread_local int mine;
extern _Thread_local int theirs;
typedef _Thread_local int each; // error at `_Thread_local`: conflicting storage classes: '_Thread_local' cannot be combined with the one before it
_Thread_local void work(void); // error at `work`: invalid storage class: function 'work' cannot be '_Thread_local'
void block(static int n) { // error at `n)`: invalid storage class: a parameter cannot be 'static'
  _Thread_local int bare; // error at `bare`: thread-local variable 'bare' must be 'static' or 'extern' inside a function
  static void helper(void); // error at `helper`: invalid storage class: function 'helper' cannot be 'static' in a block
  extern int outer = 1; // error at `outer`: 'extern' variable 'outer' cannot have an initializer inside a function
  register int counter = 0;
  int *p = &counter; // error: cannot take the address of an object declared 'register'
}

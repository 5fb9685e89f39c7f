// flags: -fpermissive
untyped; // warning at `untyped`: implicit 'int': the type of 'untyped' is missing [-Wimplicit-int]
int guess(int *p, long *q) {
  p = q; // warning at `=`: incompatible pointer types: assigning 'long *' to 'int *' [-Wincompatible-pointer-types]
  undeclared(); // warning: implicit declaration of function 'undeclared'
  return p; // warning at `p`: conversion from pointer to integer without a cast: returning 'int *' from a function that returns 'int'; dereference it with '*' [-Wint-conversion]
}
void nothing(void) { return 1; } // warning: 'return' has a value, but 'nothing' returns 'void'

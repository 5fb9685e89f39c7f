// flags: -fpermissive
untyped; // warning: the type of 'untyped' is missing, and defaults to 'int'
int guess(int *p, long *q) {
  p = q; // warning: assigning 'long *' to an object of type 'int *' mixes
  undeclared(); // warning: implicit declaration of function 'undeclared'
  return p; // warning: returning 'int *' from a function with a result of type
}
void nothing(void) { return 1; } // warning: 'return' has a value, but 'nothing' returns 'void'

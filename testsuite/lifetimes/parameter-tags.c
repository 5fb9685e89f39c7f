// flags: -Wno-visibility
int perimeter(struct square { int side; } s) { struct cache { int hits; } *c = 0; return 4 * s.side + !c; } // note at `square` (2 times): the parameter's 'struct square' is declared here, and is not visible outside this
int doubled(struct square { int side; } s) { // note at `square` (2 times): the value's 'struct square' is declared here, and is not visible outside this
  perimeter(s); // error: incompatible types: passing 'struct square' to a parameter
  int perimeter(); // note at `perimeter` (2 times): declared here
  perimeter(s); // warning: the hidden prototype of 'perimeter' takes a different
  perimeter(s, 1); // error: too many arguments in this call of 'perimeter': expected 1
  return perimeter(1); // error: incompatible types: passing 'int' to a parameter of type
}
struct cache leaked; // error: 'leaked' has the type 'struct cache', which is never

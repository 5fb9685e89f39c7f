// flags: -Wno-visibility
int perimeter(struct square { int side; } s) { struct cache { int hits; } *c = 0; return 4 * s.side + !c; } // note at `square` (2 times): the parameter's 'struct square' is declared here, and is not visible outside this
int doubled(struct square { int side; } s) { // note at `square` (2 times): the value's 'struct square' is declared here, and is not visible outside this
  perimeter(s); // error at `s`: incompatible types: passing 'struct square' where a different 'struct square' is expected (argument 1 of 'perimeter')
  int perimeter(); // note at `perimeter` (2 times): declared here
  perimeter(s); // warning: the hidden prototype of 'perimeter' takes a different
  perimeter(s, 1); // error: too many arguments in this call of 'perimeter': expected 1
  return perimeter(1); // error at `1`: incompatible types: passing 'int' where 'struct square' is expected (argument 1 of 'perimeter')
}
struct cache leaked; // error at `leaked`: incomplete type: 'leaked' has type 'struct cache', which this file never defines

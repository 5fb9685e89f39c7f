// flags: -pedantic-errors -Wno-visibility
int perimeter(struct square { int side; } s) { return 4 * s.side; } // note at `square`: the parameter's 'struct square' is declared here, and is not visible outside this
int doubled(struct square { int side; } s) { // note at `square`: the value's 'struct square' is declared here, and is not visible outside this
  int perimeter();
  return 2 * perimeter(s); // error: the hidden prototype of 'perimeter' takes a different
}

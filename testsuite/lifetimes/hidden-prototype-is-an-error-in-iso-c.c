// flags: -pedantic-errors -Wno-visibility
int perimeter(struct square { int side; } s) { return 4 * s.side; }
int doubled(struct square { int side; } s) {
  int perimeter();
  return 2 * perimeter(s); // error: the hidden prototype of 'perimeter' takes a different
}

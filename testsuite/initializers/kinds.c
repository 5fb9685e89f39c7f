struct point { int x, y; } origin;
struct hidden;
int copy[2] = 1; // error at `1`: invalid array initializer: expected a list in braces or a string literal
int from_text[] = "abc"; // error at `"`: cannot initialize an array of 'int' with a string of type 'char[4]'
struct point from_number = 1; // error at `1`: incompatible types: initializing 'struct point' with 'int'
struct hidden unknown = { 1 }; // error at `unknown`: variable 'unknown' has the incomplete type 'struct hidden'
void local(int n) {
  struct point same = origin, list[] = { origin, 1, 2 };
  _Static_assert(sizeof list == 2 * sizeof origin, "");
  int varies[n] = { 1 }; // error at `{`: a variable-sized object cannot have an initializer other than '{}'
  int open[]; // error at `open`: missing array size: 'open' needs a size or an initializer
  (int[n]){ 1 }; // error at `(`: a compound literal cannot have the variable-sized type 'int[n]'
  (struct hidden){ 1 }; // error at `(`: a compound literal needs a complete object type, not 'struct hidden'
}

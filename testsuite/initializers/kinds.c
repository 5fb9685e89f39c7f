struct point { int x, y; } origin;
struct hidden;
int copy[2] = 1; // error: an array must be initialized by a list in braces or by a
int from_text[] = "abc"; // error: an array of 'int' cannot be initialized by a string of type
struct point from_number = 1; // error: incompatible types: initializing an object of type 'struct
struct hidden unknown = { 1 }; // error: the variable 'unknown' has the incomplete type 'struct
void local(int n) {
  struct point same = origin, list[] = { origin, 1, 2 };
  _Static_assert(sizeof list == 2 * sizeof origin, "");
  int varies[n] = { 1 }; // error: an object of variable size can have only an empty
  int open[]; // error: the array 'open' needs a size or an initializer
  (int[n]){ 1 }; // error: a compound literal cannot have the type 'int[n]', whose size
  (struct hidden){ 1 }; // error: a compound literal needs a complete object type, and not
}

int length;
int global[length]; // error at `global`: variably modified type at file scope: 'global' has type 'int[length]'
struct member { int (*p)[length]; }; // error at `p`: variably modified type at file scope: member 'p' has type 'int (*)[length]'
void local(int n) {
  static int kept[n]; // error at `kept`: static variable 'kept' cannot have a variable size
  static int (*pointer)[n];
  extern int (*linked)[n]; // error at `linked`: variably modified type with linkage: 'linked' has type 'int (*)[n]'
  int grid[n][3], (*any)[5] = (int (*)[n])0;
  _Static_assert(sizeof grid[0] == 3 * sizeof(int), "");
  _Static_assert(sizeof grid, ""); // error: the condition of a static assertion is not an integer
  int star[*]; // error at `[`: '[*]' is allowed only in a function prototype
}
void later_parameters(int n, int (*rows)[n], char copy[sizeof *rows]);

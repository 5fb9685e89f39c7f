int length;
int global[length]; // error: 'global' has the variably modified type 'int[length]' at
struct member { int (*p)[length]; }; // error: the member 'p' has the variably modified type 'int
void local(int n) {
  static int kept[n]; // error: 'kept' has static storage, so its size must be a constant
  static int (*pointer)[n];
  extern int (*linked)[n]; // error: 'linked' has linkage, so it cannot have the variably
  int grid[n][3], (*any)[5] = (int (*)[n])0;
  _Static_assert(sizeof grid[0] == 3 * sizeof(int), "");
  _Static_assert(sizeof grid, ""); // error: the condition of a static assertion is not an integer
  int star[*]; // error: '[*]' may stand only in a prototype
}
void later_parameters(int n, int (*rows)[n], char copy[sizeof *rows]);

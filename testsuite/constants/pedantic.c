// flags: -pedantic
enum { FOLDED = (int)(2.0 * 2) };
// ^ warning at `(`: the value of an enumerator is not an integer constant expression [-Wpedantic]
enum { WRAPPED = 2147483647 + 1 };
// ^ warning at `+`: integer overflow in an expression of type 'int' results in -2147483648 [-Woverflow]
// ^ warning at `+`: overflow in a constant expression [-Wpedantic]
const int base = 1;
int derived = base;

enum { CAST = (int)2.0 };
int product = 2.0 * 2;
int shifted = 1 << 31; // warning at `1`: initializer is not a constant expression in ISO C [-Wpedantic]

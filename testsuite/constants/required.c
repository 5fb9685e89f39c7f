// flags: -std=gnu23
extern int n;
_Alignas(n) int aligned; // error at `n)`: the alignment is not an integer constant
_BitInt(n) wide; // error at `n)`: the width of '_BitInt' is not an integer constant
struct flags { int bit : n; }; // error at `n;`: the width of a bit-field is not an integer constant
int chosen = __builtin_choose_expr(n, 1, 2);
// ^ error at `n,`: the first argument of '__builtin_choose_expr' is not an integer constant
constexpr double copy = n; // error at `n;`: 'constexpr' initializer is not a constant expression
struct box { int n; };
extern struct box box;
constexpr struct box boxed = box; // error at `box;`: 'constexpr' initializer is not a constant
constexpr int *address = &n; // error at `&`: 'constexpr' initializer is not a null pointer
constexpr int *pointer = (int *)4; // error at `(`: a 'constexpr' pointer must be initialized to null
struct { long address : 40; } packed = { (long)&n };
// ^ error at `(`: a bit-field of a static object cannot be initialized with an address

enum { FOUR = 4 };
_Alignas(FOUR) _BitInt(FOUR) narrow = __builtin_choose_expr(FOUR, 1, n);
constexpr int *null = nullptr;

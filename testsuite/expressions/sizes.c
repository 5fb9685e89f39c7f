struct hidden;
extern int open[];
_Static_assert(sizeof "abc" == 4 && sizeof 'a' == sizeof(int) && sizeof(0, "abc") == sizeof(char *), "");
_Static_assert(sizeof(void) == 1, "");
int a = sizeof(struct hidden); // error at `sizeof`: 'sizeof' cannot be applied to the incomplete type 'struct hidden'
int b = sizeof open; // error at `sizeof`: 'sizeof' cannot be applied to the incomplete type 'int[]'
int c = _Alignof(struct hidden); // error at `_Alignof`: '_Alignof' cannot be applied to the incomplete type 'struct hidden'
struct grid { char tag; struct { int cells[4]; } rows[3]; int bit : 1; };
_Static_assert(__builtin_offsetof(struct grid, rows[1].cells[2]) == 7 * sizeof(int), "");
int d = __builtin_offsetof(struct grid, bit); // error at `bit`: 'offsetof' cannot be applied to a bit-field
long at(int row) { return __builtin_offsetof(struct grid, rows[row]); }

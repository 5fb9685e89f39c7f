enum plain { A, B = 5, C };
_Static_assert(C == 6 && _Generic(A, int: 1) && _Generic((enum plain)0, unsigned: 1), "");
enum negative { BELOW = -1 };
_Static_assert(_Generic((enum negative)0, int: 1), "");
enum wide { HUGE = 1LL << 40, SMALL = 1 };
_Static_assert(sizeof(enum wide) == 8 && sizeof SMALL == 8, "");
enum __attribute__((packed)) tiny { LAST = 255 };
_Static_assert(sizeof(enum tiny) == 1, "");
int variable;
enum { VARIES = variable }; // error: the value of an enumerator is not an integer constant
enum { REAL = 1.5 }; // error at `1`: the value of an enumerator must be an integer, not 'double'
enum ahead *pointer;
int size = sizeof(enum ahead); // error at `sizeof`: 'sizeof' cannot be applied to the incomplete type 'enum ahead'

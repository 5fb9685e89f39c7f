_Static_assert(sizeof(char) == 1, "holds");
_Static_assert(2 < 1, "order"); // error: static assertion failed: "order"
int variable;
_Static_assert(variable, ""); // error: the condition of a static assertion is not an integer
_Static_assert(1.0, ""); // error at `1`: the condition of a static assertion must be an integer, not 'double'
struct inside { int member; _Static_assert(0, "in a struct"); }; // error: static assertion failed: "in a struct"

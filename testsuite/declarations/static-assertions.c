_Static_assert(sizeof(char) == 1, "holds");
_Static_assert(2 < 1, "order"); // error: static assertion failed: "order"
int variable;
_Static_assert(variable, ""); // error: the condition of a static assertion is not an integer
_Static_assert(1.0, ""); // error: the condition of a static assertion has the type 'double'
struct inside { int member; _Static_assert(0, "in a struct"); }; // error: static assertion failed: "in a struct"

#define ONE(a) a // note (2 times): is defined here
#define QUOTE(x) #x
#define EXPAND_AND_QUOTE(x) QUOTE(x)
_Static_assert(sizeof EXPAND_AND_QUOTE(ONE(1, 2)) == 2, ""); // error: takes 1 argument
#include EXPAND_AND_QUOTE(dir/ONE(1, 2).h) // error: takes 1 argument

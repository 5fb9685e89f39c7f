#define ONE(a) a // note (2 times): is defined here
#line ONE(1, 2) // error: takes 1 argument // error: not a call of a macro that has an error
#include ONE(1, 2) // error: takes 1 argument

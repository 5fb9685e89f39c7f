#define SAME(a) a  +  1
#define SAME(a) a /* the same */ + 1 // note at `SAME`: the previous definition is here
#define SAME(b) b + 1 // warning: 'SAME' redefined
#define SPACED 1+1 // note at `SPACED`: the previous definition is here
#define SPACED 1 + 1 // warning: 'SPACED' redefined
#define 3 // error: expects a macro name
#define defined // error: cannot be a macro name
#define TWICE(a, a) // error: duplicate macro parameter 'a'
#define OPEN(a // error: expected ',' or ')'
#define AFTER(..., a) // error: expected ')' after '...'
#define TEXT(a) #b // error: must be followed by a macro parameter
#define EDGE(a) a ## // error: either end
#define GROUP(...) __VA_OPT__(## a) // error: either end of __VA_OPT__
#define NESTED(...) __VA_OPT__(__VA_OPT__()) // error: nested in another
#define UNNAMED(a) __VA_ARGS__ // warning: only appear in the body of a variadic macro
#define TIGHT+1 // warning: missing white space
#undef __FILE__ // warning: undefining the built-in macro
#defne REPAIRED 1 // error: did you mean #define? // guess: `defne` -> `define`
int repaired = REPAIRED;
#warning look here // warning: look here
#error stop // error: #error stop

// A long chain is shown by its three innermost and its three outermost macros.
#define M1 08 // note at `08`: in the expansion of macro 'M1'
#define M2 M1 // note at `M1`: macro 'M2'
#define M3 M2 // note at `M2`: macro 'M3'
#define M4 M3
#define M5 M4 // note at `M4`: macro 'M5'
#define M6 M5 // note at `M5`: macro 'M6'
#define M7 M6 // note at `M6`: macro 'M7'
int deep = M7; // error at `M7`: invalid digit

// A fix-it in a macro's body would change its other uses.
struct point { int x; } *origin;
#define X_OF(p) (p).x // note at `.`: macro 'X_OF'
int in_macro(void) { return X_OF(origin); } // error at `X_OF`: '->'
int outside(void) { return origin.x; } // error at `.`: '->' // fix: `origin.x` -> `origin->x`

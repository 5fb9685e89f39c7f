struct late early;
struct late { int member; };
struct never missing; // error: 'missing' has the type 'struct never', which is never
int open[]; // warning: array 'open' is assumed to have one element
int closed[];
int closed[3];
_Static_assert(sizeof closed == 3 * sizeof(int), "");

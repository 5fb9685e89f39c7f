struct late early;
struct late { int member; };
struct never missing; // error at `missing`: incomplete type: 'missing' has type 'struct never', which this file never defines
int open[]; // warning: array 'open' is assumed to have one element
int closed[];
int closed[3];
_Static_assert(sizeof closed == 3 * sizeof(int), "");

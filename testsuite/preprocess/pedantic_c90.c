/* flags: -std=gnu89 -pedantic */
#define ALL(...) 1 /* warning: variadic macros are not available before C99 */
#define SUM(a, b) a + b
int full = SUM(1, 2);
int half = SUM(, 2); /* warning: empty argument to macro 'SUM' is undefined in C90 */

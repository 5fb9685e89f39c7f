// flags: -pedantic -Wall
int slow_log(unsigned long);
#define LOG2(n) (__builtin_constant_p(n) ? ((n) < 2 ? 0 : 63 - __builtin_clzll(n)) : slow_log(n))
int buckets[LOG2(256)];
_Static_assert(sizeof buckets == 8 * sizeof(int), "");
struct table { char levels[LOG2(4096) + 1]; unsigned bits : LOG2(32); };
int variable;
int unknown[LOG2(variable)]; // error at `unknown`: variably modified type at file scope: 'unknown' has type 'int[*]'

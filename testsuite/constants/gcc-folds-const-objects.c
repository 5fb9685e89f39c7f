const int limit = 8;
const struct { int low, high; } range = { 1, 9 };
const char *const name = "abc";
const int primes[] = { 2, 3, 5 };
int doubled = limit * 2, top = range.high, third = primes[2];
const char *alias = name;
char letter = "abc"[1];
int classic = (int)(long)&((struct { char a, b; } *)0)->b;
int sized[limit]; // error at `sized`: variably modified type at file scope: 'sized' has type 'int[limit]'
enum { FROM_CONST = limit }; // error: the value of an enumerator is not an integer constant
const volatile int device = 1;
int sampled = device; // error at `device`: initializer is not a constant, as it must be for a global or static object

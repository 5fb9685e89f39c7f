// flags: -std=c17
#define TWICE(x) x x
#define TIMES_16(x) TWICE(TWICE(TWICE(TWICE(x))))
int within = TIMES_16(TIMES_16(~)) 1;
int past = TIMES_16(TIMES_16(TIMES_16(~))) ~1; // error at `1;`: nested past the limit of 4096 levels
int next = undeclared; // error at `undeclared`: undeclared

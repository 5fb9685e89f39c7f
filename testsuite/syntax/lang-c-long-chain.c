// flags: --parser=lang-c
#define TWICE(x) x x
#define TIMES_16(x) TWICE(TWICE(TWICE(TWICE(x))))
int within = TIMES_16(TIMES_16(~)) 1;
int past = TIMES_16(TIMES_16(TIMES_16(~))) 1; // error at `~`: limit of 4096 operators and statements in one chain

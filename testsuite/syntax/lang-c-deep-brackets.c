// flags: --parser=lang-c
#define TWICE(x) x x
#define TIMES_16(x) TWICE(TWICE(TWICE(TWICE(x))))
void within(void) TIMES_16(TIMES_16({)) TIMES_16(TIMES_16(}))
void past(void) TIMES_16(TIMES_16({)) { } TIMES_16(TIMES_16(})) // error at `{ }`: limit of 256 nested brackets

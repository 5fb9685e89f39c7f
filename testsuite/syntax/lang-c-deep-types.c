// flags: --parser=lang-c
#define TWO(x) void (*)(void (*)(x)) // note: macro 'TWO'
void within(TWO(TWO(TWO(TWO(void (*)(int))))));
void past(TWO(TWO(TWO(TWO(TWO(int)))))); // error at `TWO(int`: limit of 10 nested types

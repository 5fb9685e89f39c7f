// flags: -Wall -Wextra -Wno-implicit-fallthrough
enum state { IDLE, BUSY, DONE, FINISHED = DONE, SPARE __attribute__((unused)) };
void step(int);

void switches(enum state state, unsigned char byte, int n) {
    switch (state) { case IDLE: case BUSY: break; }
    switch (state) { case IDLE ... DONE: break; }
    switch (state) { case IDLE: default: break; }
    switch (state) {
    case 7:
    default: break;
    }
    switch (byte) {
    case 256: break;
    case -1: break;
    case 250 ... 255: break;
    }
    switch (n > 1) { case 0: case 2: break; }
    switch (n > 1) { case 0: case 1: break; }
    switch (n) {
        step(1);
    case 1: break;
    }
    switch (n) {
        int scratch;
    case 1: scratch = 1; step(scratch);
    }
}

#define TWICE(n) step(n); step(n)
#define NOTHING
void bodies(int a, int b) {
    if (a);
    if (a) step(1); else;
    do; while (a--);
    if (a) NOTHING;
    while (a--);
    if (a); else step(1);
    if (a)
        if (b) step(1);
        else step(2);
    if (a) {
        if (b) step(1);
        else step(2);
    }
    if (a)
        TWICE(1);
}

void indentation(int a) {
    if (a)
        step(1);
        step(2);
    for (; a; a--)
        step(1);
        step(2);
    if (a) step(1); step(2);
    if (a)
        step(1);
    else
        step(2);
        step(3);
    while (a--);
        step(1);
    if (a)
        step(1);
    step(2);
    if (a)
    step(1);
    step(2);
    if (a)
        step(1);
#if 1
        step(2);
#endif
}

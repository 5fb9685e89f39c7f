// flags: -Wall -Wextra -Wno-implicit-fallthrough
enum state { IDLE, BUSY, DONE, FINISHED = DONE, SPARE __attribute__((unused)) };
void step(int);

void switches(enum state state, unsigned char byte, int n) {
    switch (state) { case IDLE: case BUSY: break; } // warning: the 'switch' does not handle 'DONE', 'FINISHED'
    switch (state) { case IDLE ... DONE: break; }
    switch (state) { case IDLE: default: break; }
    switch (state) {
    case 7: // warning: case value 7 matches no enumerator of 'enum state'
    default: break;
    }
    switch (byte) {
    case 256: break; // warning: case value is outside the range of 'unsigned char'
    case -1: break; // warning: case value is outside the range of 'unsigned char'
    case 250 ... 255: break;
    }
    switch (n > 1) { case 0: case 2: break; } // warning: [-Wswitch-bool]
    switch (n > 1) { case 0: case 1: break; }
    switch (n) {
        step(1); // warning: unreachable code before the first label of the 'switch'
    case 1: break;
    }
    switch (n) {
        int scratch;
    case 1: scratch = 1; step(scratch);
    }
}

#define TWICE(n) step(n); step(n) // note at `step`: macro 'TWICE'
#define CLEAR(n) n = 0; step(n)
#define NOTHING
void bodies(int a, int b) {
    if (a); // warning: empty body of 'if'; write '{}' if that is intended
    if (a) step(1); else; // warning: empty body of 'else'; write '{}' if that is intended
    do; while (a--); // warning: empty body of 'do'; write '{}' if that is intended
    if (a) NOTHING; // warning: empty body of 'if'; write '{}' if that is intended
    while (a--);
    if (a); else step(1);
    if (a) // warning: dangling 'else': it belongs to the inner 'if'; add braces
        if (b) step(1);
        else step(2);
    if (a) {
        if (b) step(1);
        else step(2);
    }
    if (a)
        TWICE(1); // warning: multi-statement macro 'TWICE' without braces: the 'if' guards only its first statement
    if (a)
        CLEAR(b); // warning: multi-statement macro 'CLEAR' without braces: the 'if' guards only its first statement
}

void indentation(int a) {
    if (a) // warning: this 'if' does not guard all that is indented under it
        step(1);
        step(2); // note at `step`: this statement is not guarded
    for (; a; a--) // warning: this 'for' does not guard all that is indented under it
        step(1);
        step(2); // note at `step`: this statement is not guarded
    if (a) step(1); step(2); // warning: this 'if' does not guard all that is indented under it // note at `step(2`: this statement is not guarded
    if (a)
        step(1);
    else // warning: this 'else' does not guard all that is indented under it
        step(2);
        step(3); // note at `step`: this statement is not guarded
    while (a--); // warning: this 'while' does not guard all that is indented under it
        step(1); // note at `step`: this statement is not guarded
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

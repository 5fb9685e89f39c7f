#define NOTHING ((void *)0)
#define IDLE(n) n + 1
static int unused_helper(int n) { n + 1; }

// flags: -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition
int vague(); // warning at `(`: function declared without a prototype; write '(void)' for no parameters [-Wstrict-prototypes]
int exported(void) { return 0; } // warning at `exported`: missing prototype: 'exported' is defined without an earlier prototype [-Wmissing-prototypes]
int announced(int);
int announced(n) int n; { return n; } // warning at `announced`: old-style (K&R) definition of 'announced' [-Wold-style-definition]
static int private(void) { return 0; }
int main(void) { return private(); }

// flags: -Wmissing-declarations -Wstrict-prototypes
void undeclared(void) {}
// ^ warning at `undeclared`: missing declaration: 'undeclared' is defined without an earlier declaration [-Wmissing-declarations]
static void unprototyped() {}
// ^ warning at `unprototyped`: function 'unprototyped' is defined without a prototype [-Wstrict-prototypes]

void declared(void);
void declared(void) {}
static void internal(void) {}

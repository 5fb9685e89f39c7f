// flags: -Wredundant-decls -Wnested-externs -Wmissing-variable-declarations -Wlarger-than=1kB -Waggregate-return
int twice(void); // note at `twice`: the earlier declaration of 'twice' is here
int twice(void); // warning at `twice`: redundant redeclaration of 'twice' [-Wredundant-decls]
int twice(void) { return 1; }
extern int counter; // note at `counter`: the earlier declaration of 'counter' is here
extern int counter; // warning at `counter`: redundant redeclaration of 'counter' [-Wredundant-decls]
int counter;
static int later;
static int later = 1;
int lonely = 1;
// ^ warning at `lonely`: missing declaration: the global variable 'lonely' is defined without an earlier declaration [-Wmissing-variable-declarations]
static char small[1000], large[1001];
// ^ warning at `large`: large object: 'large' has 1001 bytes, more than 1000 [-Wlarger-than]
extern char elsewhere[5000];
// ^ warning at `elsewhere`: large object: 'elsewhere' has 5000 bytes, more than 1000 [-Wlarger-than]
static char counted[] = {[2000] = 1};
// ^ warning at `counted`: large object: 'counted' has 2001 bytes, more than 1000 [-Wlarger-than]
struct pair { int a, b; };
struct pair make(void) { return (struct pair){1, 2}; }
// ^ warning at `make`: 'make' returns the aggregate 'struct pair' [-Waggregate-return]
int inner(void) {
  extern int hidden; // warning at `hidden`: 'extern' declaration of 'hidden' inside a function [-Wnested-externs]
  int helper(void); // warning at `helper`: 'extern' declaration of 'helper' inside a function [-Wnested-externs]
  char buffer[2048]; // warning at `buffer`: large object: 'buffer' has 2048 bytes, more than 1000 [-Wlarger-than]
  return make().a; // warning at `make`: this call returns the aggregate 'struct pair' [-Waggregate-return]
}

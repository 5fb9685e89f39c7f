// flags: -Wall
enum state { OFF, ON };
enum state get(void); // note at `get`: the earlier declaration of 'get' is here
unsigned get(void);
// ^ warning at `get`: enum and integer mismatch: 'get' has type 'unsigned int (void)', but it was 'enum state (void)' [-Wenum-int-mismatch]
void set(enum state *); // note at `set`: the earlier declaration of 'set' is here
void set(unsigned *);
// ^ warning at `set`: enum and integer mismatch: 'set' has type 'void (unsigned int *)', but it was 'void (enum state *)' [-Wenum-int-mismatch]
extern enum state current; // note at `current`: the earlier declaration of 'current' is here
extern unsigned current;
// ^ warning at `current`: enum and integer mismatch: 'current' has type 'unsigned int', but it was 'enum state' [-Wenum-int-mismatch]
void same(enum state);
void same(enum state);
void bound(void) {
  register volatile long value __asm__("r12") = 0;
  // ^ warning at `value`: 'volatile' has no effect on 'value', which is bound to a register [-Wvolatile-register-var]
  (void)value;
}
int target(int n) { return n; } // note at `target`: 'target' is declared here
int alike(int) __attribute__((alias("target")));
int unlike(int, int) __attribute__((alias("target")));
// ^ warning at `unlike`: incompatible alias: 'unlike' has type 'int (int, int)', but its target has type 'int (int)' [-Wattribute-alias]

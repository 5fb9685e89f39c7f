// flags: -Wmissing-field-initializers
struct __attribute__((designated_init)) options { int depth; };
struct options positional = { 1 };
// ^ warning at `1`: initializer without a designator for 'struct options', which is marked 'designated_init' [-Wdesignated-init]
struct outer { int n; struct { int inner; }; } partial = { 1 };
// ^ warning: missing initializer for an anonymous member of 'struct outer' [-Wmissing-field-initializers]
// ^ note at `struct {`: the member is declared here
int scalar = { [0] = 1 }; // error at `1`: designator in the initializer of the scalar type 'int'

struct options named = { .depth = 1 };
struct outer whole = { 1, { 2 } };

// flags: -Wall -Wextra
struct inner { struct { int a, b; } first; int second; }; // note at `b`: the member is declared here
struct outer { struct inner inner; int last; }; // note at `last`: the member is declared here
// ^ note at `last`: the member is declared here
struct outer zeroed = { { 0 } }, mixed = { { 0 }, 1 };
// ^ warning at `},`: missing initializer for the member 'last' of 'struct outer' [-Wmissing-field-initializers]
struct outer partial = { { { 1 }, 2 }, 3 }; // warning at `}`: missing initializer for the member 'b' of 'struct <anonymous>' [-Wmissing-field-initializers]
struct option { const char *name; int value; }; // note at `value` (2 times): the member is declared here
struct option options[] = { { "all", 1 }, { (void *)0 } }, none[2] = { { (void *)0 } };
struct inner by_value = { 1 - 1 };
struct outer ends_in_zero = { { { 1, 2 }, 0 } }; // warning: the member 'last'
struct option two[] = { { 0 }, { "named" } }; // warning: the member 'value'
struct outer designated = { .inner = { { 1 } } };
struct { char name[4]; int size; } braced_string = { { "abc" } }; // warning: the member 'size' // note at `size`: the member is declared here
struct option braced_scalar = { { "abc" } }; // warning: braces around // warning: the member 'value'
struct option braced_zero = { { 0 } }; // warning: braces around

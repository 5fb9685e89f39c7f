// flags: -Wpointer-sign
struct box { int n; } *outer; // note at `box`: the value's 'struct box' is declared here
void initialize(unsigned *count) {
    int *signed_count = count;
    // ^ warning at `count;`: pointed-to types differ in signedness: initializing 'int *' with 'unsigned int *' [-Wpointer-sign]
    struct box { int n; } *inner = outer;
    // ^ error at `outer`: incompatible pointer types: initializing a different 'struct box *' with 'struct box *' [-Wincompatible-pointer-types]
    // ^ note at `box`: the expected 'struct box' is declared here

    const unsigned *fixed = count;
}

// flags: -Wswitch-enum -Wswitch-default -Wduplicated-cond -Wcast-align=strict -Wshift-overflow=2 -Wframe-address
enum side { LEFT, RIGHT };
int next(void);

long f(enum side side, int n, char *bytes) {
    switch (side) { case LEFT: default: break; } // warning: the 'switch' does not handle 'RIGHT'
    switch (side) { case LEFT: case RIGHT: break; } // warning: missing 'default' in the 'switch'
    if (n == 1) return 1; // note at `n`: it was tested here
    else if (n == 1) return 2; // warning: duplicate condition: it was tested before, so this branch never runs
    else if (next()) return 3;
    else if (n == 1) return 4;
    n = 1 << 31; // warning: shift overflow: '1 << 31' needs 33 bits, but 'int' has 32
    bytes = __builtin_return_address(1); // warning: '__builtin_return_address' is unsafe with a nonzero argument
    return *(long *)bytes + *(unsigned char *)bytes + n; // warning: [-Wcast-align]
}

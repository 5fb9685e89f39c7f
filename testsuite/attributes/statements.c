// flags: -std=gnu23
struct box { int n; };
void statements(int n, struct box box) {
    switch (n) {
    case 0:
        [[fallthrough]] n++;
        // ^ warning at `fallthrough`: attribute 'fallthrough' is ignored: it is not followed by ';' [-Wattributes]
    case 1:
        __attribute__((fallthrough(1)));
        // ^ warning at `fallthrough`: attribute 'fallthrough' takes no arguments [-Wattributes]
    case 2:
        [[fallthrough]];
    default:
        break;
    }
    __attribute__((fallthrough)); // error at `__attribute__`: the 'fallthrough' attribute is not within a switch
    __attribute__((assume(box))); // error at `assume`: invalid attribute 'assume': it needs a scalar condition
    __attribute__((assume(box.n > 0)));
    if (n)
        [[gnu::assume(n)]]; // error at `[`: expected a statement, not an attribute declaration
}

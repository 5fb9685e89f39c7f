// flags: -pedantic
void action(void);
void statements(void) {
    __label__ again; // warning at `again`: ISO C does not have '__label__' [-Wpedantic]
again:;
    void *target = &&again; // warning at `&`: ISO C does not allow taking the address of a label [-Wpedantic]
    goto *target; // warning at `goto`: ISO C does not have computed 'goto' [-Wpedantic]
    return action();
    // ^ warning at `return`: ISO C forbids 'return' with an expression in 'statements', which returns 'void' [-Wpedantic]
}

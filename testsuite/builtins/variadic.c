struct hidden;
void variadic(register int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    // ^ warning at `count`: 'va_start' is undefined for a 'register' parameter [-Wvarargs]
    __builtin_va_arg(list, struct hidden);
    // ^ error at `struct`: 'va_arg' needs a complete object type, not 'struct hidden'
    __builtin_va_arg(list, float);
    // ^ warning at `float`: 'va_arg' cannot read 'float': that type is promoted when it is passed through '...' [-Wvarargs]
    __builtin_va_arg(list, double);
    __builtin_va_arg(list, struct hidden *);
    __builtin_va_end(list);
}

void (*trap)(void) = __builtin_trap; // error at `__builtin_trap`: builtin '__builtin_trap' has no address, and can only be called
__typeof__(__builtin_strlen) *length = __builtin_strlen;
void stop(void) { (__builtin_trap)(); }
unsigned long size = sizeof &__builtin_unreachable; // error at `__builtin_unreachable`: builtin '__builtin_unreachable' has no address, and can only be called
__typeof__(__builtin_trap) halt;

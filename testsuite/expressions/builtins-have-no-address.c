void (*trap)(void) = __builtin_trap; // error: the builtin '__builtin_trap' must be called directly
__typeof__(__builtin_strlen) *length = __builtin_strlen;
void stop(void) { (__builtin_trap)(); }
unsigned long size = sizeof &__builtin_unreachable; // error: must be called directly
__typeof__(__builtin_trap) halt;

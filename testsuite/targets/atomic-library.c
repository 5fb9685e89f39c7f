// flags: --target=arm-none-eabi -mcpu=cortex-m0
unsigned __atomic_load_4(const volatile void *object, int order) { return *(const volatile unsigned *)object + order; }
_Static_assert(_Generic(__builtin_bswap32(1), unsigned long: 1), "uint32_t is another type");

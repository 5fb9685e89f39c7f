#define WINDOWS __attribute__((ms_abi))
WINDOWS long windows(void *);
long native(void *);
__attribute__((sysv_abi)) long also_native(void *);
long (WINDOWS *to_windows)(void *) = windows;
long (*to_native)(void *) = also_native;
long (*wrong)(void *) = windows;
// ^ error at `windows`: incompatible pointer types: initializing 'long (*)(void *)' with 'long (__attribute__((ms_abi)) *)(void *)' [-Wincompatible-pointer-types]
long windows(void *);
_Static_assert(!__builtin_types_compatible_p(__typeof__(windows), __typeof__(native)), "");

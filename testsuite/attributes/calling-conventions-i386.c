// flags: -m32
__attribute__((stdcall)) int callee_pops(int);
__attribute__((cdecl)) int caller_pops(int);
__attribute__((regparm(2))) int in_registers(int);
int (*first)(int) = callee_pops;
// ^ error at `callee_pops`: incompatible pointer types: initializing 'int (*)(int)' with 'int (__attribute__((stdcall)) *)(int)' [-Wincompatible-pointer-types]
int (*second)(int) = caller_pops;
int (*third)(int) = in_registers;
// ^ error at `in_registers`: incompatible pointer types: initializing 'int (*)(int)' with 'int (__attribute__((regparm(2))) *)(int)' [-Wincompatible-pointer-types]

// flags: -std=gnu2y -Wc99-c11-compat -Wc11-c23-compat -Wc23-c2y-compat
_Atomic int shared; // warning at `_Atomic`: ISO C before C11 does not have '_Atomic' [-Wc99-c11-compat]
_Static_assert(1); // warning at `_Static_assert`: ISO C before C11 does not have '_Static_assert' [-Wc99-c11-compat]
// ^ warning at `_Static_assert`: ISO C before C23 needs a message in '_Static_assert' [-Wc11-c23-compat]
int binary = 0b1; // warning at `0b1`: ISO C has no binary constants before C23 [-Wc11-c23-compat]
int empty[1] = {}; // warning at `{`: ISO C before C23 forbids empty initializer braces [-Wc11-c23-compat]
[[deprecated]] int old; // warning at `[`: ISO C has no '[[…]]' attributes before C23 [-Wc11-c23-compat]
int octal = 0o7; // warning at `0o7`: ISO C has no prefix '0o' before C2y [-Wc23-c2y-compat]
int length = _Countof(empty); // warning at `_Countof`: ISO C before C2y does not have '_Countof' [-Wc23-c2y-compat]
void unnamed(int) {}
// ^ warning at `int`: ISO C before C23 needs a name for each parameter of a definition [-Wc11-c23-compat]
_Float32 single; // warning at `_Float32`: ISO C before C23 does not have '_Float32' [-Wc11-c23-compat]

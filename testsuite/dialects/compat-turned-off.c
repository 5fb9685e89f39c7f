// flags: -std=c17 -pedantic -Wno-c11-c23-compat
int empty[1] = {};
int octal = 0o7; // warning at `0o7`: ISO C has no prefix '0o' before C2y [-Wpedantic]
long long wide = 1LL;
const char *name(void) { return __FUNCTION__; }
// ^ warning at `__FUNCTION__`: ISO C does not have the predefined identifier '__FUNCTION__' [-Wpedantic]

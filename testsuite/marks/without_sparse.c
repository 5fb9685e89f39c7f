// flags: -Wbitwise -Waddress-space
#ifdef __CHECKER__
#error
#endif

typedef unsigned __attribute__((bitwise)) big; // warning: unknown attribute 'bitwise' is ignored
big next(big n) { return n + 1; }

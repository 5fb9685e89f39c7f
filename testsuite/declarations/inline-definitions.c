static int counter;
inline int reads(void) { return counter; } // warning at `counter`: static 'counter' is used in the non-static inline function 'reads' [-Wstatic-in-inline]
inline int keeps(void) { static int calls; return ++calls; } // warning at `calls`: static variable 'calls' is declared in the non-static inline function 'keeps' [-Wstatic-in-inline]
inline int constant(void) { static const int one = 1; return one; }
static inline int own(void) { static int calls; return counter + calls; }
extern inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }
inline int promised(void); // warning: inline function 'promised' is declared but never defined

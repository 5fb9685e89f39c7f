// flags: --sparse --compiler clang
#include "sparse.h"

char *name(char __user *p) { return p; } // warning: returning 'char __user *' from a function that returns 'char *'

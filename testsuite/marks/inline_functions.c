// flags: --sparse
#include "sparse.h"
#include "inline_functions.h"

int get(int __user *p) { return used(p); }
static inline int of_this_file(int __user *p) { return *p; } // warning: direct dereference

int n;
int odd __attribute__((aligned(3))); // error: the attribute 'aligned' needs a positive power of 2, and not 3
int varying __attribute__((aligned(n))); // error: the attribute 'aligned' needs an integer constant
int many __attribute__((unused(1))); // error: the attribute 'unused' takes no arguments
int placed __attribute__((section(1))); // error: the attribute 'section' needs a string
int hidden __attribute__((visibility("secret"))); // error: 'visibility' needs one of "default", "hidden", "protected", "internal"
int old __attribute__((deprecated(1))); // error: the attribute 'deprecated' needs a string
int unknown __attribute__((sparkly)); // warning: unknown attribute 'sparkly' is ignored
void late(void) __attribute__((constructor(70000))); // error: the attribute 'constructor' needs a priority from 0 to 65535
void early(void) __attribute__((constructor(1))); // warning: the priorities from 0 to 100 are reserved

void no_string(int, ...) __attribute__((format(printf, 1, 2))); // error: refers to parameter 1, which is 'int' and not a string
void no_ellipsis(const char *, int) __attribute__((format(printf, 1, 2))); // error: needs 0 or the position of '...' as argument 3
void no_such(const char *, ...) __attribute__((format(printf, 3, 4))); // warning: to parameter 3, which does not exist, and is ignored
void no_pointer(int) __attribute__((nonnull(1))); // warning: refers to parameter 1, which is 'int' and not a pointer, and is ignored
int no_address(void) __attribute__((returns_nonnull)); // error: the attribute 'returns_nonnull' needs a function that returns a pointer
int no_memory(void) __attribute__((malloc)); // warning: the attribute 'malloc' needs a function that returns a pointer, and is ignored
void no_list(int) __attribute__((sentinel)); // warning: the attribute 'sentinel' applies only to variadic functions, and is ignored
void no_writing(const int *) __attribute__((access(write_only, 1))); // error: says that a pointer to 'const' is written through
void *fine(const char *, int, ...) __attribute__((__format__(__printf__, 1, 3), alloc_size(2), nonnull, sentinel));
int bad_argument __attribute__((sparkly(word, undeclared))); // warning: unknown attribute 'sparkly' is ignored // error: 'undeclared' is undeclared
void handler(int) __attribute__((interrupt)); // error: needs a 'void' function that takes a pointer, and perhaps an unsigned word
void both(void) __attribute__((ms_abi, sysv_abi)); // error: the attribute 'sysv_abi' conflicts with 'ms_abi'
int twice(int) __attribute__((__const));
void rivals(void) __attribute__((hot, cold)); // warning: the attribute 'cold' conflicts with 'hot', and is ignored

void takes_long(long *);
void f(void) {
    long right __attribute__((cleanup(takes_long)));
    int wrong __attribute__((cleanup(takes_long))); // error: [-Wincompatible-pointer-types]
    int none __attribute__((cleanup(n))); // error: the attribute 'cleanup' needs the name of a function
}
int placed __attribute__((section(
    7))); // error: needs a string
void ignored(void)
{
    int local __attribute__((alias(missing))); // warning: does not apply // error: 'missing' is undeclared
}

int n;
int odd __attribute__((aligned(3))); // error at `aligned`: invalid attribute 'aligned': it needs a positive power of 2, not 3
int varying __attribute__((aligned(n))); // error at `aligned`: invalid attribute 'aligned': it needs an integer constant
int many __attribute__((unused(1))); // error at `unused`: invalid attribute 'unused': it takes no arguments
int placed __attribute__((section(1))); // error at `1`: invalid attribute 'section': it needs a string
int hidden __attribute__((visibility("secret"))); // error at `visibility`: invalid attribute 'visibility': it needs one of "default", "hidden", "protected", "internal"
int old __attribute__((deprecated(1))); // error at `1`: invalid attribute 'deprecated': it needs a string
int unknown __attribute__((sparkly)); // warning: unknown attribute 'sparkly' is ignored
void late(void) __attribute__((constructor(70000))); // error at `constructor`: invalid attribute 'constructor': it needs a priority from 0 to 65535
void early(void) __attribute__((constructor(1))); // warning at `constructor`: constructor and destructor priorities up to 100 are reserved [-Wprio-ctor-dtor]

void no_string(int, ...) __attribute__((format(printf, 1, 2))); // error at `format`: invalid attribute 'format': it refers to parameter 1, which is 'int', not a string
void no_ellipsis(const char *, int) __attribute__((format(printf, 1, 2))); // error: needs 0 or the position of '...' as argument 3
void no_such(const char *, ...) __attribute__((format(printf, 3, 4))); // warning at `format`: attribute 'format' is ignored: it refers to parameter 3, which does not exist [-Wattributes]
void no_pointer(int) __attribute__((nonnull(1))); // warning at `nonnull`: attribute 'nonnull' is ignored: it refers to parameter 1, which is 'int', not a pointer [-Wattributes]
int no_address(void) __attribute__((returns_nonnull)); // error at `returns_nonnull`: invalid attribute 'returns_nonnull': it needs a function that returns a pointer
int no_memory(void) __attribute__((malloc)); // warning at `malloc`: attribute 'malloc' is ignored: it needs a function that returns a pointer [-Wattributes]
void no_list(int) __attribute__((sentinel)); // warning at `sentinel`: attribute 'sentinel' is ignored: it applies only to variadic functions [-Wattributes]
void no_writing(const int *) __attribute__((access(write_only, 1))); // error at `access`: invalid attribute 'access': it gives write access to a pointer to 'const'
void *fine(const char *, int, ...) __attribute__((__format__(__printf__, 1, 3), alloc_size(2), nonnull, sentinel));
int bad_argument __attribute__((sparkly(word, undeclared))); // warning: unknown attribute 'sparkly' is ignored // error: 'undeclared' is undeclared
void handler(int) __attribute__((interrupt)); // error at `interrupt`: invalid attribute 'interrupt': it needs a 'void' function that takes a pointer and, optionally, a word-sized unsigned integer
void both(void) __attribute__((ms_abi, sysv_abi)); // error at `sysv_abi`: invalid attribute 'sysv_abi': it conflicts with 'ms_abi'
int twice(int) __attribute__((__const));
void rivals(void) __attribute__((hot, cold)); // warning at `cold`: attribute 'cold' is ignored: it conflicts with 'hot' [-Wattributes]

void takes_long(long *);
void f(void) {
    long right __attribute__((cleanup(takes_long)));
    int wrong __attribute__((cleanup(takes_long))); // error: [-Wincompatible-pointer-types]
    int none __attribute__((cleanup(n))); // error at `cleanup`: invalid attribute 'cleanup': it needs the name of a function
}
int placed __attribute__((section(
    7))); // error: needs a string
void ignored(void)
{
    int local __attribute__((alias(missing))); // warning: does not apply // error: 'missing' is undeclared
}

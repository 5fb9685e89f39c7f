// flags: -Wformat
extern int position;
void nothing(void) __attribute__((const));
// ^ warning at `const`: attribute 'const' is ignored: it is on a function that returns 'void' [-Wattributes]
int count(void) __attribute__((malloc));
// ^ warning at `malloc`: attribute 'malloc' is ignored: it needs a function that returns a pointer [-Wattributes]
void *odd(void) __attribute__((assume_aligned(3)));
// ^ warning at `assume_aligned`: attribute 'assume_aligned' is ignored: it needs a positive power of 2 [-Wattributes]
void *sized(int) __attribute__((alloc_size(1.0)));
// ^ warning at `alloc_size`: attribute 'alloc_size' is ignored: it needs an integer constant as argument 1 [-Wattributes]
void unprototyped() __attribute__((nonnull));
// ^ error at `nonnull`: invalid attribute 'nonnull': it needs arguments on a function without a prototype
void listed(int, ...) __attribute__((sentinel(-1)));
// ^ warning at `sentinel`: attribute 'sentinel' is ignored: it needs a non-negative integer constant [-Wattributes]
void mode(int *) __attribute__((access(read, 1)));
// ^ error at `access`: invalid attribute 'access': it needs one of 'read_only', 'read_write', 'write_only' and 'none'
void no_position(int *) __attribute__((access(read_only)));
// ^ error at `access`: invalid attribute 'access': it needs a parameter number as argument 2
void no_word(const char *, ...) __attribute__((format(1, 1, 2)));
// ^ error at `format`: invalid attribute 'format': it needs a format type such as 'printf' as argument 1
void unknown(const char *, ...) __attribute__((format(prinft, 1, 2)));
// ^ warning at `format`: unknown format type 'prinft' in attribute 'format' [-Wformat]
void negative(const char *, ...) __attribute__((format(printf, 1, -2)));
// ^ warning at `format`: attribute 'format' is ignored: it needs a parameter number as argument 3 [-Wattributes]
void backwards(int, const char *, ...) __attribute__((format(printf, 2, 1)));
// ^ error at `format`: invalid attribute 'format': it puts the format string after its arguments
void timed(const char *, ...) __attribute__((format(strftime, 1, 2)));
// ^ error at `format`: invalid attribute 'format': it needs 0 as argument 3, since a 'strftime' format takes no arguments
int translated(const char *) __attribute__((format_arg(1)));
// ^ error at `format_arg`: invalid attribute 'format_arg': it needs a function that returns a string
void twice(void) __attribute__((section("one"), section("other")));
// ^ error at `section("other`: invalid attribute 'section': it names "other", which conflicts with "one"
void copied(void) __attribute__((copy(1)));
// ^ error at `copy`: invalid attribute 'copy': it needs a function, a variable or a pointer

int pure(void) __attribute__((const));
void *fresh(void) __attribute__((malloc, assume_aligned(16)));
void reads(const int *, int) __attribute__((access(read_only, 1, 2)));
void logs(int, const char *, ...) __attribute__((format(printf, 2, 3), sentinel(0)));
void dated(const char *) __attribute__((format(strftime, 1, 0)));
const char *localized(const char *) __attribute__((format_arg(1)));

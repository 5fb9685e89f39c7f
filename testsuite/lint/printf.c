// flags: -Wformat
typedef __SIZE_TYPE__ size_t;
typedef __WCHAR_TYPE__ wchar_t;
int printf(const char *, ...);
int vprintf(const char *, __builtin_va_list);
char *gettext(const char *);
__attribute__((format(printf, 2, 3))) void trace(int level, const char *format, ...);
struct logger { __attribute__((format(printf, 1, 2))) void (*write)(const char *, ...); };
enum colour { RED };

void fitting(int i, unsigned u, long l, size_t n, char c, short h, float f, long double ld, void *p, wchar_t *w) {
    unsigned char bytes[4] = "abc";
    struct { unsigned narrow : 3; long wide : 5; } bits = {0};
    printf("%d %u %x %d %ld %zu %zd %c %hd %hhx", i, u, i, u, l, n, n, c, h, c);
    printf("%f %lf %Lg %p %p %s %ls %%", f, f, ld, p, &i, bytes, w);
    printf("%-+8.3d %#08x %*.*f %m", i, u, i, i, 1.0);
    printf("%2$s %1$d %1$*3$d", i, "", i);
    printf("%d %d %d", RED, bits.narrow, bits.wide);
    printf(i ? "%d item" : "no items", i);
    printf("%n%hhn", &i, (signed char *)bytes);
}

void types(int i, long l, long long ll, size_t n, double d, void *p, const int *fixed, struct logger *logger) {
    printf("%d", l); // warning: '%d' expects 'int', but argument 2 has type 'long'
    printf("%ld", ll); // warning: '%ld' expects 'long', but argument 2 has type 'long long'
    printf("%d", n); // warning: '%d' expects 'int', but argument 2 has type 'size_t' (aka 'unsigned long')
    printf("%s", i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
    printf("%s", p); // warning: '%s' expects 'char *', but argument 2 has type 'void *'
    printf("%p", i); // warning: '%p' expects 'void *', but argument 2 has type 'int'
    printf("%d", d); // warning: '%d' expects 'int', but argument 2 has type 'double'
    printf("%Lf", d); // warning: '%Lf' expects 'long double', but argument 2 has type 'double'
    printf("%*d", n, i); // warning: the width in '%*' expects 'int', but argument 2 has type 'size_t' (aka 'unsigned long')
    printf("%n", fixed); // warning: '%n' writes through argument 2, which points to a constant
    printf("%n", (int *)0); // warning: '%n' writes through argument 2, which is null
    trace(1, "%s", d); // warning: '%s' expects 'char *', but argument 3 has type 'double'
    logger->write("%c", p); // warning: '%c' expects 'int', but argument 2 has type 'void *'
    printf(gettext("%d"), p); // warning: '%d' expects 'int', but argument 2 has type 'void *'
    printf(i ? "%d" : "%s", i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
    printf("skip %s" + 5, i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
    static const char stored[] = "%s";
    printf(stored, i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
}

void counts(int i, __builtin_va_list list) {
    printf("%d %d", i); // warning: no argument is left for '%d'
    printf("%d", i, i); // warning: too many arguments for the format
    printf("%1$d %d", i, i); // warning: the format mixes numbered and unnumbered arguments
    printf("%3$d", i); // warning: '%3$d' asks for argument 3, and there is none
    printf("%2$d", i, i); // warning: the format skips the numbered argument 1, whose size is then unknown
    vprintf("%d %s", list);
    vprintf("%y", list); // warning: unknown conversion '%y' in format
}

void forms(int i) {
    printf(""); // warning: the format is empty
    printf("a\0b"); // warning: the format holds a null character, and ends there
    printf("100%"); // warning: '%' lacks a conversion letter
    printf("%y"); // warning: unknown conversion '%y' in format
    printf("%hs", ""); // warning: '%hs' has a length modifier that '%s' does not take
    printf("%--d", i); // warning: repeated '-' flag in format
    printf("%#d", i); // warning: '%d' does not take the '#' flag
    printf("%.3c", i); // warning: '%c' takes no precision
    printf("% +d", i); // warning: the ' ' flag has no effect beside the '+' flag in '% +d'
    printf("%-05d", i); // warning: the '0' flag has no effect beside the '-' flag in '%-05d'
    printf("%05.2d", i); // warning: the '0' flag has no effect beside a precision in '%05.2d'
    printf((const char *)L"%d", i); // warning: the format is a wide string
}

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
    printf("%n", fixed); // warning: pointer to 'const' as argument 2, which '%n' writes through
    printf("%n", (int *)0); // warning: null pointer as argument 2, which '%n' writes through
    trace(1, "%s", d); // warning: '%s' expects 'char *', but argument 3 has type 'double'
    logger->write("%c", p); // warning: '%c' expects 'int', but argument 2 has type 'void *'
    printf(gettext("%d"), p); // warning: '%d' expects 'int', but argument 2 has type 'void *'
    printf(i ? "%d" : "%s", i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
    printf("skip %s" + 5, i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
    static const char stored[] = "%s";
    printf(stored, i); // warning: '%s' expects 'char *', but argument 2 has type 'int'
}

void counts(int i, __builtin_va_list list) {
    printf("%d %d", i); // warning: too few arguments for the format string: none is left for '%d'
    printf("%d", i, i); // warning: too many arguments: the format string has no conversion for this one
    printf("%1$d %d", i, i); // warning: format string mixes numbered and unnumbered arguments
    printf("%3$d", i); // warning: too few arguments for the format string: '%3$d' asks for argument 3
    printf("%2$d", i, i); // warning: format string skips the numbered argument 1, whose size is then unknown
    vprintf("%d %s", list);
    vprintf("%y", list); // warning: unknown format conversion '%y'
}

void forms(int i) {
    printf(""); // warning: empty format string
    printf("a\0b"); // warning: null character in the format string, which ends there
    printf("100%"); // warning: incomplete format conversion '%'; write '%%' for a percent sign
    printf("%y"); // warning: unknown format conversion '%y'
    printf("%hs", ""); // warning: invalid length modifier for '%s' in the format conversion '%hs'
    printf("%--d", i); // warning: repeated format flag '-'
    printf("%#d", i); // warning: '%d' does not take the '#' flag
    printf("%.3c", i); // warning: '%c' takes no precision
    printf("% +d", i); // warning: format flag ' ' has no effect beside the flag '+' in '% +d'
    printf("%-05d", i); // warning: format flag '0' has no effect beside the flag '-' in '%-05d'
    printf("%05.2d", i); // warning: format flag '0' has no effect beside a precision in '%05.2d'
    printf((const char *)L"%d", i); // warning: format string is a wide string
}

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
    printf("%d", l);
    printf("%ld", ll);
    printf("%d", n);
    printf("%s", i);
    printf("%s", p);
    printf("%p", i);
    printf("%d", d);
    printf("%Lf", d);
    printf("%*d", n, i);
    printf("%n", fixed);
    printf("%n", (int *)0);
    trace(1, "%s", d);
    logger->write("%c", p);
    printf(gettext("%d"), p);
    printf(i ? "%d" : "%s", i);
    printf("skip %s" + 5, i);
    static const char stored[] = "%s";
    printf(stored, i);
}

void counts(int i, __builtin_va_list list) {
    printf("%d %d", i);
    printf("%d", i, i);
    printf("%1$d %d", i, i);
    printf("%3$d", i);
    printf("%2$d", i, i);
    vprintf("%d %s", list);
    vprintf("%y", list);
}

void forms(int i) {
    printf("");
    printf("a\0b");
    printf("100%");
    printf("%y");
    printf("%hs", "");
    printf("%--d", i);
    printf("%#d", i);
    printf("%.3c", i);
    printf("% +d", i);
    printf("%-05d", i);
    printf("%05.2d", i);
    printf((const char *)L"%d", i);
}

// flags: -Wformat=2 -Wformat-signedness
int printf(const char *, ...);
int vprintf(const char *, __builtin_va_list);

void f(const char *text, unsigned u, unsigned char byte, __builtin_va_list list) {
    printf(text);
    printf(text, u);
    vprintf(text, list);
    printf("%d", u);
    printf("%u %x", byte, 1u);
}

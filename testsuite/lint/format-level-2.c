// flags: -Wformat=2 -Wformat-signedness
int printf(const char *, ...);
int vprintf(const char *, __builtin_va_list);

void f(const char *text, unsigned u, unsigned char byte, __builtin_va_list list) {
    printf(text); // warning: format string is not a literal, so a '%' in it reads a missing argument
    printf(text, u); // warning: format string is not a literal, so its arguments are not checked
    vprintf(text, list);
    printf("%d", u); // warning: '%d' expects 'int', but argument 2 has type 'unsigned int'
    printf("%u %x", byte, 1u);
}

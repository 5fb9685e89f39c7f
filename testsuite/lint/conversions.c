// flags: -Wconversion -Wdouble-promotion -Wcast-qual -Wfloat-equal
struct bits { unsigned small : 3; };
int print(const char *, ...);

void f(int i, unsigned u, long l, unsigned char byte, short h, float x, double d, struct bits *bits) {
    h = i;
    i = l;
    u = i;
    i = u;
    u = -1;
    i = d;
    x = d;
    x = 0.1;
    x = i;
    i = 1.5;
    bits->small = u;
    u = u + i;
    h += i;
    d = x * 2.0;
    print("", x);
    i = x == x;
    l = i;
    l = u;
    u = byte;
    u = 1;
    x = 0.5;
    x = h;
    d = i;
    d = x;
    i = 2.0;
    byte = i & 0xff;
    byte = i > 0;
    byte = i ? 1 : 2;
    byte = byte + 1;
    byte += 1;
    byte = byte >> 1;
    byte = u % 10;
    byte = u >> 24;
    bits->small = u & 7;
    h = (short)i;
}

void qualifiers(const char *text, volatile int *device, char **list) {
    (void)(char *)text;
    (void)(int *)device;
    (void)(const char **)list;
    (void)(const void *)text;
    (void)(const char *const *)list;
}

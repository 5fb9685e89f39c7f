// flags: -Wall -Wextra
struct bits { unsigned small : 3; int one : 1; };

long shifts(int i, long long ll, unsigned u) {
    long r = i << 32;
    r += i >> -1;
    r += -1 << i;
    r += 16 << 30;
    u <<= 40;
    r += i / 0;
    i %= 0;
    r += ll << 32;
    r += 1 << 31;
    r += sizeof(int) > 4 ? i << 32 : 0;
    r += 0 && i / 0;
    r += sizeof(i / 0);
    r += i / 0.0;
    r += 1.0 / 0;
    r += 2 ^ 16;
    r += 2 ^ 0x10;
    if (0) r += i << 32;
    return r + u;
}

unsigned char narrow(struct bits *bits, unsigned char byte) {
    char c = 300;
    unsigned char u = -129;
    int i = 1e10;
    bits->small = 8;
    byte = ~0x1f0;
    short s = 0x12345;
    int j = 0x100000000;
    char fits = 200;
    unsigned all = -1;
    unsigned char mask = ~1;
    int high = 0x80000000;
    bits->one = 1;
    byte &= ~0x80;
    byte |= 0x100;
    byte = c ? 256 : 1;
    return c + u + i + s + j + fits + all + mask + high + byte + (char)300;
}

int precedence(int a, int b, int c) {
    int r = a & b == c;
    r += a + b << c;
    r += a || b && c;
    r += a | b & c;
    r += a ^ b + c;
    r += a < b < c;
    r += a == b == c;
    r += !a & b;
    if (a = b) r++;
    r += a < b ?: c;
    if ((a = b)) r++;
    r += (a & b) == c;
    r += a || (b && c);
    r += !a & !b;
    if (a += b) r++;
    return r;
}

int truth(int a, int b, unsigned u) {
    int r = 0;
    if (a * b) r++;
    if (a << b) r++;
    if (a ? 2 : 3) r++;
    r += !(a ? 0 : 4);
    if (u << b) r++;
    if (a ? 0 : 1) r++;
    return r;
}

int sizes(int parameter[8], int *p, char c, signed char explicit) {
    int array[8], grid[2][4];
    int r = sizeof parameter;
    r += sizeof p / sizeof *p;
    r += sizeof array / sizeof(short);
    r += p[c];
    r += sizeof array / sizeof *array + sizeof grid / sizeof(int) + sizeof array / (sizeof(short));
    return r + p[explicit] + p['a'];
}

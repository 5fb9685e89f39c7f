// flags: -Wall -Wextra
enum fruit { APPLE, PEAR };
enum colour { RED, GREEN };
enum { LIMIT = 2 };
struct flags { unsigned small : 3; };

int signs(int i, unsigned u, long l, unsigned long n, unsigned char byte, short h, enum fruit fruit, struct flags f) {
    int r = i < u;
    r += u == -1;
    r += i < sizeof r;
    r += h < n;
    r += i < 5u;
    r += i ? i : u;
    r += i == 5u;
    r += u < 5;
    r += l < u;
    r += byte < u;
    r += byte + byte < u;
    r += (i & 7) < u;
    r += (i > 0) < u;
    r += (i ? 1 : 2) < u;
    r += i < f.small;
    r += i < fruit;
    r += i == fruit;
    r += i ? 1 : u;
    r += (byte >> 1) < u;
    r += (i % 4) < u;
    r += ~byte == byte;
    return r;
}

int limits(unsigned u, unsigned char byte, signed char small, enum fruit fruit, struct flags f, int i) {
    int r = u >= 0;
    r += u < 0;
    r += 0 > u;
    r += byte > 255;
    r += byte == -1;
    r += small < 128;
    r += f.small == 8;
    r += byte >= 0;
    r += i < 0x100000000;
    r += u > 0;
    r += u <= 0xffffffff;
    r += byte >= 255;
    r += fruit >= 0;
    r += fruit < APPLE;
    return r;
}

#define SAME(a, b) ((a) == (b))
int tautologies(int i, double x, int *p, _Bool b, struct flags *f) {
    int r = i == i;
    r += p[i] < p[i];
    r += f->small != f->small;
    r += (i & 4) == 1;
    r += (i | 4) != 1;
    r += b == 2;
    r += (i < 3) >= 0;
    r += ~b;
    r += !i == r;
    r += x == x;
    r += SAME(i, i);
    r += p[0] == p[0];
    r += (i & 4) == 4;
    r += (!i) == r;
    r += !i == !r;
    r += !i == 0;
    r += !b == r;
    return r;
}

int enums(enum fruit fruit, enum colour colour) {
    int r = fruit == colour;
    r += fruit == RED;
    r += APPLE == RED;
    r += fruit == LIMIT;
    fruit = colour;
    fruit = RED;
    fruit = LIMIT;
    fruit = (enum fruit)colour;
    r += fruit == PEAR;
    return r;
}

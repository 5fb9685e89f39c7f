// flags: -Wall -Wextra
enum fruit { APPLE, PEAR };
enum colour { RED, GREEN };
enum { LIMIT = 2 };
struct flags { unsigned small : 3; };

int signs(int i, unsigned u, long l, unsigned long n, unsigned char byte, short h, enum fruit fruit, struct flags f) {
    int r = i < u; // warning: comparison of signed and unsigned integers: 'int' and 'unsigned int'
    r += u == -1; // warning: comparison of signed and unsigned integers: 'unsigned int' and 'int'
    r += i < sizeof r; // warning: comparison of signed and unsigned integers: 'int' and 'unsigned long'
    r += h < n; // warning: comparison of signed and unsigned integers: 'short' and 'unsigned long'
    r += i < 5u; // warning: comparison of signed and unsigned integers: 'int' and 'unsigned int'
    r += i ? i : u; // warning: signed and unsigned operands of '?:': this 'int' is converted to 'unsigned int'
    r += i == 5u;
    r += u < 5;
    r += l < u;
    r += byte < u;
    r += byte + byte < u;
    r += (i & 7) < u;
    r += (i > 0) < u;
    r += (i ? 1 : 2) < u;
    r += i < f.small;
    r += i < fruit; // warning: comparison of signed and unsigned integers: 'int' and 'enum fruit'
    r += i == fruit; // warning: comparison of signed and unsigned integers: 'int' and 'enum fruit'
    r += i ? 1 : u;
    r += (byte >> 1) < u;
    r += (i > 0 ? i : 0) < u;
    r += (i < 0 ? -i : i) < u;
    r += (i < 0 ? i : 0) < u; // warning: comparison of signed and unsigned integers: 'int' and 'unsigned int'
    r += (i % 4) < u; // warning: comparison of signed and unsigned integers: 'int' and 'unsigned int'
    r += ~byte == byte; // warning: [-Wsign-compare]
    return r;
}

int limits(unsigned u, unsigned char byte, signed char small, enum fruit fruit, struct flags f, int i) {
    int r = u >= 0; // warning: comparison is always true, given the range of 'unsigned int'
    r += u < 0; // warning: comparison is always false, given the range of 'unsigned int'
    r += 0 > u; // warning: comparison is always false, given the range of 'unsigned int'
    r += byte > 255; // warning: comparison is always false, given the range of 'unsigned char'
    r += byte == -1; // warning: comparison is always false, given the range of 'unsigned char'
    r += small < 128; // warning: comparison is always true, given the range of 'signed char'
    r += f.small == 8;
    r += byte >= 0; // warning: comparison is always true, given the range of 'unsigned char'
    r += i < 0x100000000; // warning: comparison is always true, given the range of 'int'
    r += u > 0;
    r += u <= 0xffffffff;
    r += byte >= 255;
    r += fruit >= 0;
    r += fruit < APPLE;
    return r;
}

#define SAME(a, b) ((a) == (b))
int tautologies(int i, double x, int *p, _Bool b, struct flags *f) {
    int r = i == i; // warning: comparison of an expression with itself is always true
    r += p[i] < p[i]; // warning: comparison of an expression with itself is always false
    r += f->small != f->small; // warning: comparison of an expression with itself is always false
    r += (i & 4) == 1; // warning: comparison is always false, given the bits of the mask
    r += (i | 4) != 1; // warning: comparison is always true, given the bits of the mask
    r += b == 2; // warning: comparison of a boolean with 2 is always false
    r += (i < 3) >= 0; // warning: comparison of a boolean with 0 is always true
    r += ~b; // warning: '~' on a boolean is never zero; did you mean '!'?
    r += !i == r; // warning: '!' applies only to the left operand of '=='
    r += x == x;
    r += SAME(i, i);
    r += p[0] == p[0]; // warning: comparison of an expression with itself is always true
    r += (i & 4) == 4;
    r += (!i) == r;
    r += !i == !r;
    r += !i == 0;
    r += !b == r;
    return r;
}

int enums(enum fruit fruit, enum colour colour) {
    int r = fruit == colour; // warning: comparison of different enums: 'enum fruit' and 'enum colour'
    r += fruit == RED; // warning: comparison of different enums: 'enum fruit' and 'enum colour'
    r += APPLE == RED; // warning: comparison of different enums: 'enum fruit' and 'enum colour'
    r += fruit == LIMIT; // warning: comparison of different enums: 'enum fruit' and 'enum <anonymous>'
    fruit = colour; // warning: implicit conversion between different enums, from 'enum colour' to 'enum fruit'
    fruit = RED; // warning: implicit conversion between different enums, from 'enum colour' to 'enum fruit'
    fruit = LIMIT; // warning: implicit conversion between different enums, from 'enum <anonymous>' to 'enum fruit'
    fruit = (enum fruit)colour;
    r += fruit == PEAR;
    return r;
}

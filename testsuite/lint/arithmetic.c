// flags: -Wall -Wextra
struct bits { unsigned small : 3; int one : 1; };

long shifts(int i, long long ll, unsigned u) {
    long r = i << 32; // warning: shift count 32 is too large for the 32 bits of 'int'
    r += i >> -1; // warning: negative shift count
    r += -1 << i; // warning: left shift of a negative value
    r += 16 << 30; // warning: shift overflow: '16 << 30' needs 36 bits, but 'int' has 32
    u <<= 40; // warning: shift count 40 is too large for the 32 bits of 'unsigned int'
    r += i / 0; // warning: division by zero
    i %= 0; // warning: division by zero
    r += ll << 32;
    r += 1 << 31;
    r += sizeof(int) > 4 ? i << 32 : 0;
    r += 0 && i / 0;
    r += sizeof(i / 0);
    r += i / 0.0;
    r += 1.0 / 0; // warning: division by zero
    r += 2 ^ 16; // warning: '2 ^ 16' is 18
    r += 2 ^ 0x10;
    if (0) r += i << 32;
    return r + u;
}

unsigned char narrow(struct bits *bits, unsigned char byte) {
    char c = 300; // warning: conversion from 'int' to 'char' changes the value from 300 to 44
    unsigned char u = -129; // warning: conversion from 'int' to 'unsigned char' changes the value from -129 to 127
    int i = 1e10; // warning: conversion from 'double' to 'int' overflows for 1.0e+10
    bits->small = 8; // warning: conversion from 'int' to a 3-bit field of 'unsigned int' changes the value from 8 to 0
    byte = ~0x1f0; // warning: conversion from 'int' to 'unsigned char' changes the value from -497 to 15
    short s = 0x12345; // warning: conversion from 'int' to 'short' changes the value from 74565 to 9029
    int j = 0x100000000; // warning: conversion from 'long' to 'int' changes the value from 4294967296 to 0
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
    int r = a & b == c; // warning: '==' binds tighter than '&'
    r += a + b << c; // warning: '+' binds tighter than '<<'
    r += a || b && c; // warning: '&&' binds tighter than '||'
    r += a | b & c; // warning: '&' binds tighter than '|'
    r += a ^ b + c; // warning: '+' binds tighter than '^'
    r += a < b < c; // warning: chained comparison: '<' compares the 0 or 1 that '<' gives; add parentheses or use '&&'
    r += a == b == c; // warning: chained comparison: '==' compares the 0 or 1 that '==' gives; add parentheses or use '&&'
    r += !a & b; // warning: '!' applies only to the left operand of '&'
    if (a = b) r++; // warning: assignment used as a condition; write '==' to compare, or add parentheses to assign
    r += a < b ?: c; // warning: omitted middle operand of '?:' is always 1, since the condition is a boolean
    if ((a = b)) r++;
    r += (a & b) == c;
    r += a || (b && c);
    r += !a & !b;
    if (a += b) r++;
    return r;
}

int truth(int a, int b, unsigned u) {
    int r = 0;
    if (a * b) r++; // warning: multiplication used as a boolean; did you mean '&&'?
    if (a << b) r++; // warning: left shift used as a boolean; did you mean '<'?
    if (a ? 2 : 3) r++; // warning: '?:' used as a boolean is always true, since both of its constants are nonzero
    r += !(a ? 0 : 4); // warning: '?:' used as a boolean has an integer constant other than 0 or 1
    if (u << b) r++;
    if (a ? 0 : 1) r++;
    return r;
}

int sizes(int parameter[8], int *p, char c, signed char explicit) { // note at `parameter`: declared here
    int array[8], grid[2][4];
    int r = sizeof parameter; // warning: 'sizeof' on the array parameter 'parameter' gives the size of 'int *'
    r += sizeof p / sizeof *p; // warning: 'sizeof' division on the pointer 'int *' does not give a number of elements
    r += sizeof array / sizeof(short); // warning: [-Wsizeof-array-div] // note at `sizeof(`: put parentheses around this 'sizeof' if that is intended
    r += p[c]; // warning: array index has type 'char', which may be negative
    r += sizeof array / sizeof *array + sizeof grid / sizeof(int) + sizeof array / (sizeof(short));
    return r + p[explicit] + p['a'];
}
unsigned long at_least_one(unsigned long size, unsigned long count) { return size * count ?: 1; }

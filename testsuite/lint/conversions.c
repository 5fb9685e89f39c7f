// flags: -Wconversion -Wdouble-promotion -Wcast-qual -Wfloat-equal
struct bits { unsigned small : 3; };
int print(const char *, ...);

void f(int i, unsigned u, long l, unsigned char byte, short h, float x, double d, struct bits *bits) {
    h = i; // warning: conversion from 'int' to 'short' may change the value
    i = l; // warning: conversion from 'long' to 'int' may change the value
    u = i; // warning: conversion from 'int' to 'unsigned int' may change the sign
    i = u; // warning: conversion from 'unsigned int' to 'int' may change the sign
    u = -1; // warning: conversion from 'int' to 'unsigned int' changes the value from -1 to 4294967295
    i = d; // warning: conversion from 'double' to 'int' may change the value
    x = d; // warning: conversion from 'double' to 'float' may change the value
    x = 0.1; // warning: conversion from 'double' to 'float' changes the value
    x = i; // warning: conversion from 'int' to 'float' may change the value
    i = 1.5; // warning: conversion from 'double' to 'int' changes the value
    bits->small = u; // warning: conversion from 'unsigned int' to a 3-bit field of 'unsigned int' may change the value
    u = u + i; // warning: conversion from 'int' to 'unsigned int' may change the sign
    h += i; // warning: conversion from 'int' to 'short' may change the value
    d = x * 2.0; // warning: implicit promotion of 'float' to 'double', to match the other operand
    print("", x); // warning: implicit promotion of a 'float' argument to 'double'
    i = x == x; // warning: floating-point comparison with '==' is sensitive to rounding errors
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
    byte -= 'A' - 'a';
    u = i & 1;
}

void qualifiers(const char *text, volatile int *device, char **list) {
    (void)(char *)text; // warning: cast from 'const char *' to 'char *' discards 'const'
    (void)(int *)device; // warning: cast from 'volatile int *' to 'int *' discards 'volatile'
    (void)(const char **)list; // warning: [-Wcast-qual]
    (void)(const void *)text;
    (void)(const char *const *)list;
}

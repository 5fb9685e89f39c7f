// flags: --sparse
#include "sparse.h"

int log_line(const char *, ...);
enum { NONE, ONE };

void allowed(__be32 a, __be32 b, __be16 h, __be16 k, int n, void *any) {
    a = (a & ~b) | (a ^ b);
    a &= ~b;
    h = ~h & k;
    h |= k;
    a = 0;
    a = NONE;
    a = n ? b : 0;
    a = (__be32)0;
    a = (__force __be32)n;
    n = a == b || a != 0 || !a || (a && h);
    _Bool is_set = a;
    log_line("%x", a);
    __be32 *pointer = any;
    typeof(h | k) both = h;
    h = both;
    if (a) (void)a;
}

unsigned mixed(__be32 a, __le32 little, __be16 h, unsigned n, unsigned *plain) {
    a = 1; // warning: restricted type mismatch: assigning 'int' to '__be32' [-Wbitwise]
    a = little; // warning: assigning '__le32' to '__be32'
    a = 1 - 1; // warning: assigning 'int' to '__be32'
    a = a & 0xff; // warning: restricted type mismatch: '&' between '__be32' and 'int'
    n |= a; // warning: '|' between 'unsigned int' and '__be32'
    n = a == little; // warning: '==' between '__be32' and '__le32'
    a = n ? a : 1; // warning: '?:' between '__be32' and 'int'
    n = h | h; // warning: assigning '__be16' to 'unsigned int'
    plain = &a; // warning: assigning '__be32 *' to 'unsigned int *'
    __be32 list[] = { 0, 2 }; // warning at `2 }`: initializing '__be32' with 'int'
    return a; // warning: returning '__be32' from a function that returns 'unsigned int'
}

void as_numbers(__be32 a, __be32 b, __be16 h, int n, char *bytes) {
    a = a + b; // warning: restricted '__be32' degrades to an integer in '+' [-Wbitwise]
    n = a < b; // warning: in '<'
    n = 1 << a; // warning: in '<<'
    n = -a; // warning: in '-'
    a++; // warning: in '++'
    a *= 2; // warning: in '*'
    n = bytes[a]; // warning: in '[]'
    bytes += a; // warning: in '+'
    n = sizeof(a / 2); // warning: in '/'
    n = !~h; // warning: restricted '__be16' degrades to an integer in '!'
    n = ~h == ~h; // warning: in '=='
    n = !~a;
}

void casts(__be32 a, __le32 little, unsigned n, __be32 *pointer) {
    a = (__be32)n; // warning: cast to a restricted type: 'unsigned int' to '__be32' [-Wbitwise]
    a = (__be32)little; // warning: cast to a restricted type: '__le32' to '__be32'
    n = (unsigned)a; // warning: cast from a restricted type: '__be32' to 'unsigned int'
    n = (_Bool)a + *(unsigned *)pointer;
}

enum protocol { IP = (__force __be16)8, ARP = (__force __be16)0x608 };

int switches(__be16 h, enum protocol protocol, int n) {
    h = protocol;
    protocol = h;
    n = protocol; // warning: assigning 'enum protocol' to 'int'
    switch (h) { case 0: case IP: case ARP: return 1; }
    switch (h) { // warning: restricted '__be16' degrades to an integer in 'switch'
    case 1:
    case 2: return 2;
    }
    switch (n) {
    case IP: return 3; // warning: 'case' between 'int' and '__be16'
    }
    return 0;
}

typedef int __bitwise first, same_declaration;
typedef const first constant;
same_declaration one_type(constant value) { return value; }

_Static_assert(_Generic((__be32)0, unsigned: 1, __le32: 2, __be32: 3) == 3, "");
_Static_assert(_Generic((__be32)0, unsigned: 1, default: 2) == 2, "");
_Static_assert(_Generic((__be32)0, unsigned: 1, long: 2) == 1, "valid C stays valid");
int not_chosen(__be32 a) { return _Generic(a, int: a + 1, default: 0); }

typedef float __attribute__((bitwise)) real; // warning: it needs a plain integer type, not 'float'

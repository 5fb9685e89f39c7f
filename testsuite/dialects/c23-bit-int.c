// flags: -std=c23
#define IS(e, T) static_assert(_Generic(e, T: 1, default: 0))
static_assert(sizeof(_BitInt(9)) == 2 && sizeof(unsigned _BitInt(129)) == 24);
IS(3wb, _BitInt(3));
IS(-(_BitInt(4))1, _BitInt(4));
IS((_BitInt(4))1 + (unsigned _BitInt(4))1, unsigned _BitInt(4));
IS((_BitInt(32))1 + 1, int);
IS((_BitInt(33))1 + 1u, _BitInt(33));
static_assert((unsigned _BitInt(3))9 == 1);
_BitInt(1) single; // error: a signed '_BitInt' must be at least 2 bits wide
_BitInt(0) empty; // error: the width of '_BitInt' must be from 1 to 65535
long _BitInt(8) longer; // error at `_BitInt`: more than one type in this declaration

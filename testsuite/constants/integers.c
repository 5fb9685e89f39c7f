#define HOLDS(e) _Static_assert(e, #e)
HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -7 >> 1 == -4);
HOLDS(-1 > 0u && -1LL < 0u && 0u - 1 == 0xffffffff);
HOLDS((unsigned char)300 == 44 && (signed char)200 == -56 && (_Bool)0.1);
HOLDS((int)2.9 == 2 && '\377' == (char)255);
HOLDS(1 || 1 / 0);
HOLDS(0 ? 1 / 0 : 1);
HOLDS((unsigned __int128)-1 / 3 > (unsigned __int128)1 << 126);
enum { WRAPPED = 2147483647 + 1 }; // warning: integer overflow in an expression of type 'int' results in
enum { COMMA = (1, 2) }; // error: the value of an enumerator is not an integer constant

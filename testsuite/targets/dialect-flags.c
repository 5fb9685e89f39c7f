// flags: -fno-asm -fsingle-precision-constant -funsigned-bitfields -fcond-mismatch -Atarget=board
int asm, typeof;
_Static_assert(sizeof 1.0 == sizeof(float) && sizeof 1.0L == sizeof(long double), "");
struct bits { int plain : 32; signed written : 32; } bits;
_Static_assert(_Generic(bits.plain + 0, unsigned: 1) && _Generic(bits.written + 0, int: 1), "");
void either(int n) { n ? bits : n; }
#pragma GCC diagnostic ignored "-Wdeprecated"
#if !#target(board)
#error "not asserted"
#endif

_Alignas(16) char buffer[3];
_Alignas(long) _Alignas(0) char as_long;
_Static_assert(__alignof__(buffer) == 16 && __alignof__(as_long) == _Alignof(long), "");
_Alignas(12) int uneven; // error at `12`: invalid alignment: it must be a power of 2, at most 268435456
_Alignas(1) int weaker; // error at `weaker`: '_Alignas(1)' cannot lower the alignment of 'int', which is 4
typedef _Alignas(8) int named; // error: '_Alignas' cannot be applied to a typedef
_Alignas(8) void function(void); // error: '_Alignas' cannot be applied to a function
struct bits { _Alignas(8) int flag : 1; }; // error: '_Alignas' cannot be applied to a bit-field
void parameter(_Alignas(8) int n); // error: '_Alignas' cannot be applied to a parameter
void local(void) { register _Alignas(8) int n; } // error: '_Alignas' cannot be applied to a 'register' variable

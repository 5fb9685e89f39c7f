// flags: -std=c99 -pedantic-errors
_Static_assert(1, ""); // error: ISO C before C11 does not have '_Static_assert'
_Alignas(8) int aligned; // error: ISO C before C11 does not have '_Alignas'
_Atomic int shared; // error: ISO C before C11 does not have '_Atomic'
_Thread_local int own; // error: ISO C before C11 does not have '_Thread_local'
struct outer { int n; struct { int inner; }; }; // error: ISO C before C11 does not have anonymous structs and unions
typedef int number;
typedef int number; // error at `number`: ISO C before C11 does not allow redefining the typedef 'number' [-Wpedantic]
int chosen = _Generic(1, int: 1); // error: ISO C before C11 does not have '_Generic'
__extension__ _Static_assert(1, "excused");

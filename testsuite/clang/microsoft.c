// flags: --compiler=clang -fms-extensions
__declspec(dllimport noreturn) void stop(void);
struct __declspec(align(16)) wide { __int8 byte; unsigned __int64 word; };
_Static_assert(_Alignof(struct wide) == 16 && sizeof(__int16) == 2, "");
static __forceinline int first(int *__unaligned __ptr64 items) { return *items; }
int never(void) { stop(); }

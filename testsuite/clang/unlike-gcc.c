// flags: --compiler=clang --target=x86_64-linux-gnu -w
_Pragma("pack(push, 1)") struct wire { char kind; int size; } _Pragma("pack(pop)");
struct late {
  char kind;
#pragma pack(1)
  int size;
};
#pragma pack()
_Static_assert(sizeof(struct wire) == 5 && sizeof(struct late) == 8, "the value at the opening brace counts");
_Static_assert(_Generic(9223372036854775808, unsigned long long: 1), "no constant is an __int128");
_Static_assert(__builtin_COLUMN() == 16, "");
void ends_in_null(int, ...) __attribute__((sentinel(0, 1)));
void __attribute__((stdcall, fastcall)) ignored(void);
_Static_assert(__has_attribute(noreturn) == 1, "not a date");

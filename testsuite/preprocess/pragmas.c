// flags: -Wall
#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#define VALUE 2
#pragma pop_macro("VALUE")
_Static_assert(VALUE == 1, "");

#define PACKED(declaration) _Pragma("pack(push, outer, 1)") declaration; _Pragma("pack(push, 2)")
PACKED(struct one { char c; int n; })
struct two { char c; int n; };
#pragma pack(pop, outer)
struct four { char c; int n; };
_Static_assert(sizeof(struct one) == 5 && sizeof(struct two) == 6 && sizeof(struct four) == 8, "");
#pragma pack(3) // warning: must be 1, 2, 4, 8 or 16
#pragma pack(pop) // warning: without #pragma pack(push)

#pragma pak // warning: ignoring '#pragma pak'
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#pragma pak
#pragma GCC diagnostic pop
#pragma once // warning: in the main file
#pragma GCC warning "mind this" // warning: mind this
#pragma GCC error "stop" // error: stop

#define OLD_USE gets
#pragma GCC poison gets
int OLD_USE;
#define NEW_USE gets // error: poisoned name 'gets'

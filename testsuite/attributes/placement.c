int packed_variable __attribute__((packed)); // warning: does not apply to a global variable such as 'packed_variable', and is ignored
int returning __attribute__((noreturn)); // warning: the attribute 'noreturn' applies only to functions, and is ignored
typedef int inlined __attribute__((noinline)); // warning: the attribute 'noinline' applies only to functions, and is ignored
void conventional(void) __attribute__((stdcall)); // warning: the attribute 'stdcall' has no meaning on x86-64, and is ignored
void (*pointer)(const char *, ...) __attribute__((noreturn, format(printf, 1, 2)));
void (__attribute__((noreturn)) *table[2])(void);
union __attribute__((designated_init)) choice { int n; }; // error: 'designated_init' does not apply to a union such as 'choice'
struct counted { int n; int single __attribute__((counted_by(n))); }; // error: 'counted_by' needs a flexible array or a pointer

void f(int aligned __attribute__((aligned(8)))) { // error: the attribute 'aligned' does not apply to a parameter such as 'aligned'
    int local __attribute__((section("s"))); // error: the attribute 'section' does not apply to a local variable such as 'local'
    static int kept __attribute__((section("s"), used));
    int lost __attribute__((used)); // warning: the attribute 'used' does not apply to a local variable such as 'lost', and is ignored
}

int packed_variable __attribute__((packed)); // warning at `packed)`: attribute 'packed' is ignored: it does not apply to a global variable such as 'packed_variable' [-Wattributes]
int returning __attribute__((noreturn)); // warning at `noreturn`: attribute 'noreturn' is ignored: it applies only to functions [-Wattributes]
typedef int inlined __attribute__((noinline)); // warning at `noinline`: attribute 'noinline' is ignored: it applies only to functions [-Wattributes]
void conventional(void) __attribute__((stdcall)); // warning at `stdcall`: attribute 'stdcall' is ignored: it has no meaning on x86-64 [-Wattributes]
void (*pointer)(const char *, ...) __attribute__((noreturn, format(printf, 1, 2)));
void (__attribute__((noreturn)) *table[2])(void);
union __attribute__((designated_init)) choice { int n; }; // error at `designated_init`: invalid attribute 'designated_init': it does not apply to a union such as 'choice'
struct counted { int n; int single __attribute__((counted_by(n))); }; // error at `counted_by`: invalid attribute 'counted_by': it needs a flexible array or a pointer

void f(int aligned __attribute__((aligned(8)))) { // error at `aligned(`: invalid attribute 'aligned': it does not apply to a parameter such as 'aligned'
    int local __attribute__((section("s"))); // error at `section`: invalid attribute 'section': it does not apply to a local variable such as 'local'
    static int kept __attribute__((section("s"), used));
    int lost __attribute__((used)); // warning at `used`: attribute 'used' is ignored: it does not apply to a local variable such as 'lost' [-Wattributes]
}

int packed_variable __attribute__((packed));
int returning __attribute__((noreturn));
typedef int inlined __attribute__((noinline));
void conventional(void) __attribute__((stdcall));
void (*pointer)(const char *, ...) __attribute__((noreturn, format(printf, 1, 2)));
void (__attribute__((noreturn)) *table[2])(void);
union __attribute__((designated_init)) choice { int n; };
struct counted { int n; int single __attribute__((counted_by(n))); };

void f(int aligned __attribute__((aligned(8)))) {
    int local __attribute__((section("s")));
    static int kept __attribute__((section("s"), used));
    int lost __attribute__((used));
}

// flags: -std=c23
[[nodiscard("check it")]] int save(void);
struct [[nodiscard]] status { int code; } status(void);
[[noreturn]] int variable; // warning: the attribute 'noreturn' applies only to functions, and is ignored
[[nodiscard]] void nothing(void); // warning: the attribute 'nodiscard' needs a function that returns a value, and is ignored
[[vendor::magic(any tokens)]] int foreign; // warning: unknown attribute 'vendor::magic' is ignored
[[gnu::aligned(8), maybe_unused]] static int known;
int [[deprecated]] typed; // warning: the attribute 'deprecated' does not apply to types, and is ignored
int square(int) [[unsequenced]];

void f(int n) {
    save(); // warning: ignoring the result of 'save', which is declared 'nodiscard': check it
    status(); // warning: ignoring the result of 'status', which is declared 'nodiscard'
    (void)save();
    switch (n) {
    case 1: [[fallthrough]];
    case 2: [[deprecated]] n++; // warning: the attribute 'deprecated' does not apply to a statement, and is ignored
    }
}

// flags: -std=c23
[[nodiscard("check it")]] int save(void);
struct [[nodiscard]] status { int code; } status(void);
[[noreturn]] int variable; // warning at `noreturn`: attribute 'noreturn' is ignored: it applies only to functions [-Wattributes]
[[nodiscard]] void nothing(void); // warning at `nodiscard`: attribute 'nodiscard' is ignored: it needs a function that returns a value [-Wattributes]
[[vendor::magic(any tokens)]] int foreign; // warning: unknown attribute 'vendor::magic' is ignored
[[gnu::aligned(8), maybe_unused]] static int known;
int [[deprecated]] typed; // warning at `deprecated`: attribute 'deprecated' is ignored: it does not apply to types [-Wattributes]
int square(int) [[unsequenced]];

void f(int n) {
    save(); // warning: ignoring the result of 'save', which is declared 'nodiscard': check it
    status(); // warning: ignoring the result of 'status', which is declared 'nodiscard'
    (void)save();
    switch (n) {
    case 1: [[fallthrough]];
    case 2: [[deprecated]] n++; // warning at `deprecated`: attribute 'deprecated' is ignored: it does not apply to a statement [-Wattributes]
    }
}

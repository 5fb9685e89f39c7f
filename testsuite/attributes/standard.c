// flags: -std=c23
[[nodiscard("check it")]] int save(void);
struct [[nodiscard]] status { int code; } status(void);
[[noreturn]] int variable;
[[nodiscard]] void nothing(void);
[[vendor::magic(any tokens)]] int foreign;
[[gnu::aligned(8), maybe_unused]] static int known;
int [[deprecated]] typed;
int square(int) [[unsequenced]];

void f(int n) {
    save();
    status();
    (void)save();
    switch (n) {
    case 1: [[fallthrough]];
    case 2: [[deprecated]] n++;
    }
}

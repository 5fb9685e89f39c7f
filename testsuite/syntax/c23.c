// flags: -std=c23
[[nodiscard("why")]] int first [[deprecated]] (int n [[maybe_unused]]);
[[gnu::aligned(16)]] int aligned;
static_assert(__alignof__(aligned) == 16);
struct [[gnu::packed]] tight { char c; [[maybe_unused]] int n; };
static_assert(sizeof(struct tight) == 5);
enum small : unsigned char { one [[maybe_unused]] = 1 };
struct bits { enum small : 3; };
int any(...);
int f(int n, int)
{
    constexpr bool yes = true;
    auto none = nullptr;
    typeof_unqual(yes) copy = _Generic(one, enum small: false);
    int *kept = &(static int){};
    switch (n) {
    [[maybe_unused]] named: case 1:
        [[fallthrough]];
    default:
        _BitInt(3) tiny = 1;
        copy = tiny;
    end:
    }
    return copy + *kept + !none;
}

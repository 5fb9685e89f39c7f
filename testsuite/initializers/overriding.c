// flags: -Wextra
int next(void);
int after[4] = {[0 ... 3] = 1, [2] = 2}; // warning at `2}`: this initializer overrides an earlier one [-Woverride-init]
int before[4] = {[2] = 2, [0 ... 3] = 1}; // warning at `1`: this initializer overrides an earlier one [-Woverride-init]
int apart[6] = {[4 ... 5] = 1, [0 ... 1] = 2, [3] = 3};
int crossing[6] = {[2 ... 5] = 1, [0 ... 2] = 2};
// ^ warning at `2}`: this initializer overrides an earlier one [-Woverride-init]
struct pair { int a, b; } members[2] = {[0 ... 1].a = 1, [0].b = 2};
const char days[][3] __attribute__((nonstring)) = {"Mon", "Tue"};
void effects(void) { int lost[1] = {[0] = next(), [0] = 1}; }
// ^ warning at `1}`: this initializer overrides one with side effects, which may then not happen [-Woverride-init-side-effects]

// flags: -std=c23
auto returned(void) { return 0; } // error at `returned`: the return type of 'returned' cannot be inferred
__auto_type; // error at `__auto_type`: 'auto' and '__auto_type' need a variable with an initializer
static auto int both;
// ^ error at `auto`: 'auto' can be combined with another storage class only where the type is inferred
enum small : char;
enum small : char *pointer;
// ^ error at `small`: an enum's underlying type is allowed only in its definition or in a declaration of the enum alone
constexpr int twice = 1;
extern const int twice;
void old(a) int a; {}
// ^ warning at `old`: old-style (K&R) definition of 'old', which C23 has removed [-Wdeprecated-non-prototype]
void literals(void) {
    (void)(extern int){1}; // error at `extern`: invalid storage class for this compound literal
    (void)(thread_local int){1}; // error at `thread_local`: invalid storage class for this compound literal
    (void)(static thread_local int){1};
}

static auto inferred = 1;
enum small *plain;

enum empty {}; // error: at least one enumerator
int late(void) __attribute__((cold)) { return 0; } // error: attributes must stand before the declarator
__asm__ volatile(".text"); // error: takes no qualifier
struct loose { int n }; // warning: the last member has no ';' // fix: `int n` -> `int n;`
void f(int n)
{
    if (n)
        int m = 1; // error: a declaration can stand here only inside braces
    __label__ out; // error: '__label__' must stand at the start
    __asm__ const("nop"); // error: 'asm' takes only the qualifiers
    n = (static int)1; // error: storage class
out:;
}
struct [[deprecated]] loose *use; // error: only where it is declared or defined
int old(n) [[]] int n; { return n; } // error: cannot follow a list of parameters

enum empty {}; // error: at least one enumerator
int late(void) __attribute__((cold)) { return 0; } // error: must come before its declarator
__asm__ volatile(".text"); // error: takes no qualifier
struct loose { int n }; // warning: missing ';' after the last member // fix: `int n` -> `int n;`
void f(int n)
{
    if (n)
        int m = 1; // error: a declaration is allowed here only inside braces
    __label__ out; // error: '__label__' must come first
    __asm__ const("nop"); // error: invalid 'asm' qualifier
    n = (static int)1; // error: storage class
out:;
}
struct [[deprecated]] loose *use; // error: only where the tag is declared or defined
int old(n) [[]] int n; { return n; } // error: cannot follow an old-style parameter list

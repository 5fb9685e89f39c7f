__extension__ typedef __signed__ long long wide __attribute__((aligned(8), , unused));
struct __attribute__((packed)) tight { char c; int n __attribute__((unused)); } __attribute__((aligned(1)));
_Static_assert(sizeof(struct tight) == 5, "");
extern int renamed(void) __asm__("other") __attribute__((const)), __attribute__((unused)) second;
int (__attribute__((unused)) *__attribute__((aligned(16))) pointer)(int);
__asm__(".text");
void forward(int n; char text[n], int n);
struct tight old = {n: 1};
int ranges[] = {[0 ... 3] = 1, [4] 2};
_Static_assert(sizeof ranges == 5 * sizeof(int), "");
int old_style(a, b) register int a; char *b; { return a + *b; }
int f(int n)
{
    __label__ again, out;
    __auto_type twice = ({ int m = n; m + m; });
    typeof(twice) other = n ?: 1;
    void *target = &&out;
again: __attribute__((unused));
    switch (n) {
    case 1 ... 3:
        __attribute__((fallthrough));
    default:
        __asm__ volatile inline("" : [result] "=r"(other) : "r"(n) : "memory");
        __asm__("" ::: "cc");
        __asm__ goto("" :::: out);
    }
    goto *target;
out:
    return __builtin_choose_expr(__builtin_types_compatible_p(wide, long long), __real__ other, (void)0);
}

struct point { int x, y; };
enum colour { red, 1 }; // error at `1`: expected an enumerator's name before a number
struct 1 anonymous; // error at `1`: expected a tag or '{' before a number
int size = __builtin_offsetof(struct point, 0); // error at `0`: expected a member's name
int offset = __builtin_offsetof(struct point, y);
struct point origin = { .x = 0, .'y' 'z' = 0 }; // error at `'y'`: expected a member's name before a character constant
int choice = _Generic(1, int: 1, 2: 2); // error at `2`: expected a type before a number
int old_style(a, b) int a, b; { return a + b; }
[[gnu::unused]] int spare;
int has = __builtin_has_attribute(spare, 1); // error at `1`: expected an attribute's name
int after_type = sizeof(int)[0]; // error at `[`: expected a binary operator before '['
int before_type = sizeof(int) * 2;

int f(struct point *p)
{
    void *target = &&done;
    asm("" : [out] "=r"(p->x));
    asm("" : [1] "=r"(p->x)); // error at `1`: expected an operand's name
    asm goto("" : : : : done);
    asm goto("" : : :); // error after `: : :`: expected ':' and the labels of 'asm goto'
    goto "done"; // error at `"`: expected a label before a string literal
done:
    return p->x;
}

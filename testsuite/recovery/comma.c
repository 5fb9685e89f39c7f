int f(int, const char *, int);
int parameters(int a const char *b); // error: expected ',' before 'const' // fix: `int a` -> `int a,`
enum colour { red green, blue }; // error: expected ',' before 'green' // guess: `red` -> `red,`
enum size {
    small // error: expected ',' at the end of this line // guess: `small` -> `small,`
    large
};
struct pair { int first second; }; // error: expected ',' before 'second' // guess: `first` -> `first,`
struct pair pairs[] = {
    {1, 2} // error: expected ',' // fix: `}` -> `},`
    {3, 4},
    {3 4}, // error: expected ',' // guess: `3` -> `3,`
    {.first = 5, .second = 6},
};
int g(void)
{
    int a b; // error: expected ',' before 'b' // guess: `a` -> `a,`
    a = b = green + large + pairs[0].second;
    f(a "text", b); // error: expected ',' // fix: `a` -> `a,`
    f(a, "text" b); // error: expected ',' // fix: `text"` -> `text",`
    f(a (const char *)0, b); // error: expected ',' // fix: `a` -> `a,`
    f(a,, "text", b); // error: unexpected ',' // guess: `,,` -> `,`
    return parameters(a, "text");
}

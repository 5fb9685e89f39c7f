int f(int, const char *, int);
int parameters(int a const char *b); // error: expected ',' before 'const'
enum colour { red green, blue }; // error: expected ',' before 'green'
enum size {
    small // error: expected ',' at the end of this line
    large
};
struct pair { int first second; }; // error: expected ',' before 'second' // fix: `first` -> `first,`
struct pair pairs[] = {
    {1, 2} // error: expected ','
    {3, 4},
    {3 4}, // error: expected ',' // fix: `3` -> `3,`
    {.first = 5, .second = 6},
};
int g(void)
{
    int a b; // error: expected ',' before 'b' // fix: `a` -> `a,`
    a = b = green + large + pairs[0].second;
    f(a "text", b); // error: expected ','
    f(a, "text" b); // error: expected ','
    f(a (const char *)0, b); // error: expected ','
    f(a,, "text", b); // error: unexpected ',' // fix: `,,` -> `,`
    return parameters(a, "text");
}

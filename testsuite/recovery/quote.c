int puts(const char *);
int compare(const char *, const char *);
const char *greeting = "hello; // error: missing closing
// ^ fix: `hello` -> `hello"`
int f(const char *s)
{
    char c = 'x; // error: missing closing
// ^ guess: `x` -> `x'`
    puts("hello (world)); // error: missing closing
// ^ guess: `)` -> `)"`
    if (compare(s, "end)) { // error: missing closing
// ^ fix: `end` -> `end"`
        puts(s);
    }
    compare("first, "second"); // error: missing closing
    return c + *greeting + undeclared; // error: undeclared
}
struct ends_late { int n; } // error: expected ';' // fix: `}` -> `};`
int after_the_split(void)
{
    char *p = 'abc; // error: missing closing
// ^ guess: `abc` -> `abc'`
    return *p;
}

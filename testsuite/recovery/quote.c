int puts(const char *);
int compare(const char *, const char *);
const char *greeting = "hello; // error: missing closing
int f(const char *s)
{
    char c = 'x; // error: missing closing
    puts("hello (world)); // error: missing closing
    if (compare(s, "end)) { // error: missing closing
        puts(s);
    }
    compare("first, "second"); // error: missing closing
    return c + *greeting + undeclared; // error: undeclared
}
struct ends_late { int n; } // error: expected ';'
int after_the_split(void)
{
    char *p = 'abc; // error: missing closing
    return *p;
}

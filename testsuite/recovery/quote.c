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

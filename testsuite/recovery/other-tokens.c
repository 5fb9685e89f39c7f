int f(int); // note at `f`: declared here
int spread(int first // error: expected ',' at the end of this line // fix: `first` -> `first,`
           int second);
int doubled((int n) { return n; } // error: unexpected '(' // guess: `((` -> `(`
const char *names[][2] = {
    {"a", "b"},
    "c", "d"}, // error: expected '{' before a string literal // note at `}`: to match this '}'
    {"e", "f"},
};
int list[] {1, 2}; // error: expected '=' before '{' // fix: `]` -> `]=`
int g(int n)
{
    int copy f(n); // error: expected '=' before 'f' // guess: `copy` -> `copy=`
    int cnt i; // error: expected ',' before 'i' // guess: `cnt` -> `cnt,`
    if (n)
        goto done;
    cnt = i = 0;
done // error: expected ':' at the end of this line // guess: `done` -> `done:`
    return spread(copy + cnt + i, list[1]);
}
int row[] = 1, 2}; // error: expected '{' before a number // note at `}`: to match this '}'
void twice_opened(int n)
{
    if (n) {{ // error: unmatched '{': it is never closed // guess: `{{` -> `{`
        f(n);
    }
}
void before_else(int n)
{
    if (n) { // note at `{`: to close this '{'
        f(0); // error: expected '}' // fix: `;` -> `;\n    }`
     else {
        f(1);
    }
}
void unknown_macros(int n)
{
    FOR_EACH(item, n) { // error: unknown name 'FOR_EACH' before a block
        FOR_EACH(inner, n) {
            break;
        }
    }
    TRY { // error: is a macro's definition missing?
        f(n, n); // error: too many
    }
}

int f(int, int);
char *name(int);
int prototype(int a, int b; // error: expected ')' before ';' // note: to close this '(' // fix: `b` -> `b)`
int definition(int a, int b { // error: expected ')' before '{' // note at `(`: to close this '(' // fix: `b` -> `b)`
    char *p;
    int list[4] = {0};
    f(a, b; // error: expected ')' before ';' // note at `(`: to close this '(' // fix: `b` -> `b)`
    if (f(a, b) { // error: expected ')' // note at `(`: to close this '(' // guess: `)` -> `))`
        a++;
    }
    if ((p = name(a) == 0) { // error: expected ')' // note at `(`: to close this '(' // guess: `0)` -> `0))`
        return f(f(a, b, b); // error: expected ')' // note at `(`: to close this '(' // guess: `)` -> `))`
    }
    while (a < b // error: expected ')' at the end of this line // note at `(`: to close this '(' // fix: `b` -> `b)`
        a++;
    f(a, f(a, b; // error: expected '))' // note at `(a, b`: to close this '(' // guess: `b` -> `b))`
    list[a = 1; // error: expected ']' // note at `[`: to close this '[' // guess: `1` -> `1]`
    f(a, b)); // error: unmatched ')'
    if a > 0 { // error: expected '('
        b++;
    }
    return prototype(a, b) + undeclared; // error: undeclared
}

int f(int, int);
char *name(int);
int prototype(int a, int b; // error: expected ')' before ';' // note: to close this '('
int definition(int a, int b { // error: expected ')' before '{' // note at `(`: to close this '(' // fix: `b` -> `b)`
    char *p;
    int list[4] = {0};
    f(a, b; // error: expected ')' before ';' // note at `(`: to close this '('
    if (f(a, b) { // error: expected ')' // note at `(`: to close this '('
        a++;
    }
    if ((p = name(a) == 0) { // error: expected ')' // note at `(`: to close this '('
        return f(f(a, b, b); // error: expected ')' // note at `(`: to close this '('
    }
    while (a < b // error: expected ')' at the end of this line // note at `(`: to close this '('
        a++;
    f(a, f(a, b; // error: expected '))' // note at `(a, b`: to close this '('
    list[a = 1; // error: expected ']' // note at `[`: to close this '['
    f(a, b)); // error: unmatched ')'
    if a > 0 { // error: expected '('
        b++;
    }
    return prototype(a, b) + undeclared; // error: undeclared
}

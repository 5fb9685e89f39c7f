int f(int, int);
char *name(int);
int prototype(int a, int b; // error: expected ')' before ';' // note: to close this '('
int definition(int a, int b { // error: expected ')' before '{'
    char *p;
    int list[4] = {0};
    f(a, b; // error: expected ')' before ';'
    if (f(a, b) { // error: expected ')'
        a++;
    }
    if ((p = name(a) == 0) { // error: expected ')'
        return f(f(a, b, b); // error: expected ')'
    }
    while (a < b // error: expected ')' at the end of this line
        a++;
    f(a, f(a, b; // error: expected '))'
    list[a = 1; // error: expected ']'
    f(a, b)); // error: this ')' closes nothing
    if a > 0 { // error: expected '('
        b++;
    }
    return prototype(a, b) + undeclared; // error: undeclared
}

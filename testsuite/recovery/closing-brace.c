void f(int);
void inner(int n)
{
    if (n) {
        if (n > 1) { // note at `{`: to close this '{'
            f(n); // error: expected '}' after this line // fix: `;` -> `;\n        }`
        f(0);
    }
    f(1);
}

void last(int n)
{ // note at `{`: to close this '{'
    while (n) {
        f(n--);
    } // error: expected '}' // fix: `}` -> `}\n}`

void before_else(int n)
{
    if (n) { // note at `{`: to close this '{'
        f(1); // error: expected '}' // fix: `;` -> `;\n    }`
    else {
        f(2);
    }
}

void in_case(int n)
{
    switch (n) {
    case 1: { // note: to close this '{'
        int local = n;
        f(local); // error: expected '}' // guess: `;` -> `;\n    }`
    case 2: {
        int local = 0;
        f(local);
    }
    }
}

struct box { // note at `{`: to close this '{'
    int width; // error: expected '}'

int table[][2] = {
    {1, 2, // error: expected '}' // note at `{`: to close this '{'
    {3, 4},
};
int row[] = {1, 2; // error: expected '}' before ';' // note at `{`: to close this '{' // guess: `2` -> `2}`

int rest(struct box b)
{
    last(b.width);
    return undeclared; // error: undeclared
}

void cut_short(int n)
{
    if (n) { // note at `{`: to close this '{'
        f(n); // error: expected '}' // guess: `;` -> `;\n    }`

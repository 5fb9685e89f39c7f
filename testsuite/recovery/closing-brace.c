void f(int);
void inner(int n)
{
    if (n) {
        if (n > 1) {
            f(n); // error: expected '}' after this line
        f(0);
    }
    f(1);
}

void last(int n)
{
    while (n) {
        f(n--);
    } // error: expected '}'

void before_else(int n)
{
    if (n) {
        f(1); // error: expected '}'
    else {
        f(2);
    }
}

void in_case(int n)
{
    switch (n) {
    case 1: { // note: to close this '{'
        int local = n;
        f(local); // error: expected '}'
    case 2: {
        int local = 0;
        f(local);
    }
    }
}

struct box {
    int width; // error: expected '}'

int table[][2] = {
    {1, 2, // error: expected '}'
    {3, 4},
};
int row[] = {1, 2; // error: expected '}' before ';'

int rest(struct box b)
{
    last(b.width);
    return undeclared; // error: undeclared
}

void cut_short(int n)
{
    if (n) {
        f(n); // error: expected '}'

void use(int);
#define CHECK(n) use(n

void lacks_bracket_in_macro(int n)
{
    CHECK(n); // error: expected ')' // note: to close this // guess: `CHECK(n)` -> `CHECK(n))`
}

void ends_in_comment(int n)
{
    n = n // 100; // error: expected ';' // guess: `n = n` -> `n = n;`
    use(n);
}

void continues(int n)
{
    n = 1 // error: expected ';' // guess: `1` -> `1;`
        n;
}

int variadic(int, ...);
void counts_arguments(int n, int m)
{
    use(variadic(n m)); // error: expected ',' // guess: `variadic(n` -> `variadic(n,`
}

void two(int, int);
void fits_the_parameters(int n, int m)
{
    use(n m); // error: expected ',' // guess: `use(n` -> `use(n,`
    two(n m); // error: expected ',' // fix: `two(n` -> `two(n,`
}

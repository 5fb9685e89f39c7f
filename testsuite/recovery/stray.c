int a = 1 @ 2; // error: stray '@'
int b; ` // error: stray '`'
int f(void)
{
    return a + b \ // error: stray '\'
        ;
}

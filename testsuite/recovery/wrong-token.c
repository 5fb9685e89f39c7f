int f(int n)
{
    int list[2] = {1; 2}; // error: expected ',' in place of ';' // fix: `;` -> `,`
    n = 1: // error: expected ';' in place of ':' // fix: `:` -> `;`
    switch (n) {
    case 1; // error: expected ':' in place of ';' // guess: `;` -> `:`
        break;
    }
    for (n = 0, n < 2, n++) // error: expected
        f(n);
    f(list[n)); // error: expected ']' in place of ')' // fix: `)` -> `]`
    n = ; // error: expected an expression before ';'
    if (n); f(1); else f(2); // error: 'else' without a matching 'if'
    return n;
}
int default = 1; // error: 'default' is a keyword

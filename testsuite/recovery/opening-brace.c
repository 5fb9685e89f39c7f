void f(int);
void inner(int n)
{
    if (n) // error: expected '{' // fix: `)` -> `) {`
        f(1);
        f(2);
    } // note at `}`: to match this '}'
    f(n);
}

void with_else(int n)
{
    if (n) // error: expected '{' // fix: `)` -> `) {`
        f(1);
    } else { // note at `}`: to match this '}'
        f(n);
    }
}

int body(int n) // error: expected '{' // fix: `)` -> `) {`
    int twice = 2 * n;
    return twice;
} // note at `}`: to match this '}'

void doubled(int n)
{
    if (n) {
        f(1);
    }
    } // error: unmatched '}': no '{' is open
    f(n);
}
} // error: unmatched '}'

int rest(void) { return undeclared; } // error: undeclared

void before_declaration(int n)
{
    switch (n) {
        case 1: {
            break;
        }
        case 2: // error: expected '{' // guess: `:` -> `: {`
            f(n);
        } // note at `}`: to match this '}'
    }
}

void declares(int n)
{
    while (n--) // error: expected '{' // fix: `)` -> `) {`
        int twice = 2 * n;
        f(twice);
    } // note at `}`: to match this '}'
}

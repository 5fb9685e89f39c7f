void f(int);
void inner(int n)
{
    if (n) // error: expected '{'
        f(1);
        f(2);
    }
    f(n);
}

void with_else(int n)
{
    if (n) // error: expected '{'
        f(1);
    } else {
        f(n);
    }
}

int body(int n) // error: expected '{'
    int twice = 2 * n;
    return twice;
}

void doubled(int n)
{
    if (n) {
        f(1);
    }
    } // error: this '}' closes no '{'
    f(n);
}
} // error: this '}' closes nothing

int rest(void) { return undeclared; } // error: undeclared

void before_declaration(int n)
{
    switch (n) {
        case 1: {
            break;
        }
        case 2: // error: expected '{'
            f(n);
        }
    }
}

void declares(int n)
{
    while (n--) // error: expected '{'
        int twice = 2 * n;
        f(twice);
    }
}

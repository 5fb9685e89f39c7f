// flags: --parser=lang-c
typedef int number;
struct __attribute__((packed)) fine { char c; int n; };
struct __attribute__((packed)) odd { static int n; }; // error at `static`: lang-c takes this member for a local variable
struct __attribute__((unused)) *pointer; // error at `struct`: lang-c finds neither a tag nor members here
int object { } // error at `{`: function body after a declarator that is not a function
_Decimal64x extended; // error at `_Decimal64x`: unsupported floating type
int _Countof; // error at `_Countof`: lang-c takes the keyword '_Countof' for a name

void product(int *p)
{
    for (number *p; p;) // error at `number`: lang-c takes the type 'number' for an expression
        ;
}

void hidden(int number, int x)
{
    number * y; // error at `number`: lang-c takes 'number' for a type, though that typedef is not in scope
}

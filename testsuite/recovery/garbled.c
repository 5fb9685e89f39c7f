int kept = 1 +* / ) 3; // error: expected an expression
int f(int a, ] [ 3, int c) // error: expected
{
    int local = f(= = =, 2) ? ? 3; // error: expected an expression
    if (a < < > c) { // error: expected an expression
        first_undeclared = local; // error: first_undeclared
    }
    ) ) 1 2 3 ( ; // error: expected an expression
    return kept + second_undeclared; // error: second_undeclared
}
1 2 3; // error: expected a declaration
struct box { int width; 4 5 6; int height; }; // error: expected a member's type
int area(struct box b) { return b.width * b.height; }

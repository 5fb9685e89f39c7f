int f(int);
int global = 1 // error: expected ';' at the end of this line
int prototype(void) // error: expected ';'
struct box {
    int width // error: expected ';'
    int height;
} // error: expected ';'
static int area(struct box b) { return b.width * b.height; }
typedef struct box box // error: expected ';'
box *boxes;
enum colour { red, green } // error: expected ';'
static box first;

int statements(int n, int *p)
{
    int a = 1 // error: expected ';'
    int b = f(a) // error: expected ';'
    b = a // error: expected ';'
    ++a;
    f(b) // error: expected ';'
    (void)p;
    if (n)
        a = 2 // error: expected ';'
    else
        a = 3;
    do { a--; } while (a) // error: expected ';'
    for (a = 0; a < n a++) // error: expected ';' before 'a'
        continue // error: expected ';'
    while (n) { break } // error: expected ';' before '}'
    p->missing = area(first); // error: 
    return a + b + green // error: expected ';'
}

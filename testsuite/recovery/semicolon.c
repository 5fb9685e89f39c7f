int f(int);
int global = 1 // error: expected ';' at the end of this line // fix: `1` -> `1;`
int prototype(void) // error: expected ';' // fix: `)` -> `);`
struct box {
    int width // error: expected ';' // fix: `width` -> `width;`
    int height;
} // error: expected ';' // fix: `}` -> `};`
static int area(struct box b) { return b.width * b.height; }
typedef struct box box // error: expected ';' // fix: `box box` -> `box box;`
box *boxes;
enum colour { red, green } // error: expected ';' // fix: `}` -> `};`
static box first;

int statements(int n, int *p)
{
    int a = 1 // error: expected ';' // fix: `1` -> `1;`
    int b = f(a) // error: expected ';' // fix: `)` -> `);`
    b = a // error: expected ';' // fix: `a` -> `a;`
    ++a;
    f(b) // error: expected ';' // fix: `)` -> `);`
    (void)p;
    if (n)
        a = 2 // error: expected ';' // fix: `2` -> `2;`
    else
        a = 3;
    do { a--; } while (a) // error: expected ';' // fix: `)` -> `);`
    for (a = 0; a < n a++) // error: expected ';' before 'a' // guess: `n` -> `n;`
        continue // error: expected ';' // fix: `continue` -> `continue;`
    while (n) { break } // error: expected ';' before '}' // fix: `break` -> `break;`
    p->missing = area(first); // error: 
    return a + b + green // error: expected ';' // fix: `green` -> `green;`
}

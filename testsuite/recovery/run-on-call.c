#define NULL ((void *)0)
#define CHECK(x) ((void)(x))
#define STATE(p) (p->state)
struct machine { struct { int mode; } *state; };
int take(int *, void *); // note at `take`: declared here
int visit(int (*)(int *, void *), void *);
void f(struct machine *m, int *p, int n) // note at `n)`: declared here
{
    take(p NULL); // error: expected ',' before 'NULL' // note at `p`: without it, this is called as a function
    visit(take NULL); // error: expected ',' before 'NULL' // note at `take`: without it, this is called as a function
    CHECK(p) // note at `CHECK`: without it, this is called as a function
    CHECK(n); // error: expected ';' or ',' before 'CHECK'
    *p = n // note at `n`: without it, this is called as a function
    STATE(m)->mode = 1; // error: expected ';' or ',' before 'STATE'
    n = 2 // note at `2`: without it, this is called as a function
    (*p)++; // error: expected ';' or ',' before '('
    n(1); // error: cannot call 'n'
    take // error: too few arguments
        (p);
}

#define NULL ((void *)0)
#define CHECK(x) ((void)(x))
#define STATE(p) (p->state)
struct machine { struct { int mode; } *state; };
int take(int *, void *);
int visit(int (*)(int *, void *), void *);
void f(struct machine *m, int *p, int n)
{
    take(p NULL); // error: expected ',' before 'NULL'
    visit(take NULL); // error: expected ',' before 'NULL'
    CHECK(p)
    CHECK(n); // error: expected ';' or ',' before 'CHECK'
    *p = n
    STATE(m)->mode = 1; // error: expected ';' or ',' before 'STATE'
    n = 2
    (*p)++; // error: expected ';' or ',' before '('
    n(1); // error: cannot call 'n'
    take // error: too few arguments
        (p);
}

// flags: -Wno-visibility
void first(void) { struct local { int a; }; extern struct local *shared; } // note at `shared`: earlier declaration
void churn(int n) { struct other { long b[9]; } *p, **q; int a[n][n]; }
void second(void) { struct local { int a; }; extern struct local *shared; } // error: conflicting types for 'shared': 'struct local *', but it was
void completes(struct late *p) { typedef struct inner { int m; } inner; struct late { inner *i; }; p->i->m = 1; } // note at `completes`: declared here
void churn_again(int n) { struct other { long b[9]; } *p, **q; int a[n][n]; }
void caller(int *p) { completes(p); } // error at `p);`: incompatible pointer types: passing 'int *' where 'struct late *' is expected (argument 1 of 'completes') [-Wincompatible-pointer-types]

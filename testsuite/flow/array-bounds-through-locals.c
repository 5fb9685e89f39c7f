// flags: -Wall
// Each function has one subscript, and one way for its index or its limit to become known.
struct row { int cells[4]; int rest; };
int next(void);

int copied(struct row *r) { int a = 4, b; b = a; return r->cells[b]; } // warning: index 4 is past the end
int computed(struct row *r) { int a = 3; int b = -a + 1; return r->cells[b]; } // warning: index -2 is before the start
int braced(struct row *r) { int a = { 5 }; return r->cells[a]; } // warning: index 5 is past the end
int stepped(struct row *r) { int a = 3; int b = ++a; return r->cells[b]; } // warning: index 4 is past the end
int parameter(struct row *r, int a) { a = 6; return r->cells[a]; } // warning: index 6 is past the end
void named_limit(struct row *r) { int n = 5; for (int i = 0; i < n; i++) r->cells[i] = 0; } // warning: last round, index 4
void any_start(struct row *r, int i) { for (; i < 5; i++) r->cells[i] = 0; } // warning: last round, index 4
void by_while(struct row *r, int i) { while (i <= 4) { r->cells[i] = 0; i++; } } // warning: last round, index 4
void one_round(struct row *r) { for (int i = 4;; i++) { r->cells[i] = 0; break; } } // warning: index 4 is past the end
void reset(struct row *r) { for (int i = 0; next(); i++) { i = 9; r->cells[i] = 0; } } // warning: index 9 is past the end

void open_limit(struct row *r, int n) { for (int i = 0; i < n; i++) r->cells[i] = 0; }
void loaded_limit(struct row *r) { int n = r->rest; for (int i = 0; i <= n; i++) r->cells[i] = 0; }
int called(struct row *r) { int a = next() + 9; return r->cells[a]; }

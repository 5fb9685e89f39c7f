// flags: -Wall
int get(void);
void put(int), fill(void *);
_Noreturn void die(void);
struct point { int x, y; };

int never(void) { int n; return n + 1; } // warning: 'n' is used uninitialized // note at `n;`: declared here
int own_value(void) { int n = n + 1; return n; } // warning: 'n' is used uninitialized // note at `n =`: declared here
void pointer(void) { int *p; *p = 1; } // warning: 'p' is used uninitialized // note at `p;`: declared here
int before_address(void) { int n; put(n); fill(&n); return n; } // warning: 'n' is used uninitialized // note at `n;`: declared here
int member(void) { struct point p; p.x = 1; return p.y; } // warning: 'p.y' is used uninitialized // note at `p;`: declared here
int element(int i) { int a[4]; return a[i]; } // warning: 'a' is used uninitialized // note at `a`: declared here
void each_round(void) { for (;;) { int n; put(n); n = get(); put(n); } } // warning: 'n' is used uninitialized // note at `n;`: declared here
int sum(int count) { int total; for (int i = 0; i < count; i++) total += i; return total; } // warning: 'total' is used uninitialized // note at `total`: declared here

int one_arm(void) { int n; if (get()) n = get(); return n; } // warning: 'n' may be used uninitialized // note at `()`: without a value // note at `n;`: declared here
int skipped(void) { if (get()) goto out; int n = get(); out: return n; } // warning: 'n' may be used // note at `()`: without a value // note at `n =`: declared here
int short_circuit(void) { int n; if (get() && (n = get())) put(0); return n; } // warning: 'n' may be used // note at `()`: without a value // note at `n;`: declared here
int no_round(int count) { int n; for (int i = 0; i < count; i++) n = get(); return n; } // warning: 'n' may be used // note at `<`: without a value // note at `n;`: declared here
int no_case(int k) { int n; switch (k) { case 0: n = get(); break; case 1: n = 2; } return n; } // warning: 'n' may be used // note at `switch`: without a value // note at `n;`: declared here
void other_test(int a, int b) { int n; if (a) n = get(); if (b) put(n); } // warning: 'n' may be used // note at `a)`: without a value // note at `n;`: declared here
void wider_test(int a) { int n; if (a > 5) n = get(); if (a > 3) put(n); } // warning: 'n' may be used // note at `>`: without a value // note at `n;`: declared here

int idiom(void) { int n = n; return n; }
int through_address(void) { int n; fill(&n); return n; }
int only_measured(void) { int n; (void)n; return sizeof n; }
int dies_otherwise(void) { int n; if (get()) n = 1; else die(); return n; }
int same_test(int c) { int n; if (c) n = get(); put(0); return c ? n : 0; }
void narrower_test(int a) { int n; if (a > 3) n = get(); if (a > 5) put(n); }
void same_bits(int flags) { int n; if (flags & 4) n = get(); if (flags & 4) put(n); }
void same_member(struct point *p) { int n; if (p->x) n = get(); if (p->x) put(n); }
void by_flag(void) { int n, is_set = 0; if (get()) n = get(), is_set = 1; if (is_set) put(n); }
void by_copy(int a) { int n, b = a != 0; if (b) n = get(); if (a) put(n); }
int exhaustive(int a, int b) { int n; if (a < b) n = 1; else if (a >= b) n = 2; return n; }
int all_remainders(void) { int n; switch (get() & 1) { case 0: n = 1; break; case 1: n = 2; } return n; }
int some_rounds(void) { int n; for (int i = 0; i < 4; i++) n = get(); return n; }
int checked_rounds(int count) { int n; if (count < 1) return 0; for (int i = 0; i < count; i++) n = get(); return n; }
void later_rounds(int count) { int last; for (int i = 0; i < count; i++) { if (i > 0) put(last); last = get(); } }
int likely(void) { int n; if (__builtin_expect(!!(get() && (n = get())), 1)) return n; return 0; }
int filled(void) { int a[4]; for (int i = 0; i < 4; i++) a[i] = i; return a[2]; }
struct point partly(void) { struct point p; p.x = 1; return p; }
int by_nested(void) { int n; void set(void) { n = 1; } set(); return n; }
int by_asm(void) { int n; __asm__("" : "=r"(n)); return n; }

_Noreturn void stop(void);
static void give_up(void) { put(0); stop(); }
static void give_up_too(int code) { if (code) give_up(); else stop(); }
static void may_give_up(int code) { if (code) give_up(); }
int past_helper(void) { int n; if (get()) n = get(); else give_up(); return n; }
int past_second_helper(void) { int n; if (get()) n = get(); else give_up_too(1); return n; }
int past_returning_helper(void) { int n; if (get()) n = get(); else may_give_up(get()); return n; } // warning: may be used // note at `()`: without a value // note at `n;`: declared here
void to_helper(void) { int n; give_up_too(n); } // warning: 'n' is used uninitialized // note at `n;`: declared here
int past_assertion(void) { int n; if (get()) n = get(); else if (!"reached") {} else stop(); return n; }

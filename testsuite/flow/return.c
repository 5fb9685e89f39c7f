// flags: -Wall
_Noreturn void die(void);
enum side { LEFT, RIGHT };

int open_end(int n) { if (n) return 1; } // warning: can reach the end of 'open_end', which must return 'int'
int all_cases(enum side s) { switch (s) { case LEFT: return 0; case RIGHT: return 1; } } // warning: can reach the end
int breaks_out(int n) { while (1) if (n--) break; } // warning: can reach the end
int both_arms(int n) { if (n) return 1; else return 2; }
int with_default(int n) { switch (n) { case 0: return 0; default: return 1; } }
int for_ever(int n) { while (1) if (n--) return n; }
int dies(int n) { if (n) return n; die(); }
int asserts(int n) { if (n) return n; (0 && n) ? (void)0 : die(); }
int unreachable(int n) { if (n) return n; __builtin_unreachable(); }
int constant_switch(void) { switch (sizeof(char)) { case 1: return 1; } }
int once(int n) { do return n; while (0); }
int main(void) {}

_Noreturn void comes_back(int n) { if (n) die(); } // warning: 'comes_back' is declared 'noreturn', but can reach its end
_Noreturn void spins(void) { for (;;); }

int endless(int n) { return n * endless(n - 1); } // warning: infinite recursion // note at `(n`: the recursive call is here
int either_way(int n) { if (n) return either_way(0); else return either_way(1); } // warning: infinite recursion // note at `(0`: the recursive call is here
int ends(int n) { return n ? ends(n - 1) : 0; }
int ends_by_dying(int n) { if (!n) die(); return ends_by_dying(n - 1); }
int hinted(int n) { while (__builtin_expect(!!(n || 1), 1)) if (n--) return n; }

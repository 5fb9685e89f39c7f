// flags: -fanalyzer
#include <stdlib.h>
#include <string.h>
struct pair { int first, second; };
int get(void);
void fill(void *);

int plain(void) { int n; return n + 1; } // warning: 'n' is read while it is uninitialized // note: it is declared here
int in_block(void) {
  struct pair *p = malloc(sizeof *p); // note: it is allocated here
  if (!p) return 0; // note: whenever 'p != NULL' here
  p->first = 1;
  int second = p->second; // warning: 'p->second' is read while it is uninitialized
  free(p);
  return second;
}
static int sum(struct pair *p) { return p->first + p->second; } // note: it is used here, in 'sum'
int in_callee(void) { struct pair p; p.first = 1; return sum(&p); } // warning: 'sum' reads what '&p' points to, which is uninitialized // note: it is declared here
static int parse(int *out) { if (get()) return -1; *out = 1; return 0; }
int after_failure(void) { int n; if (parse(&n) < 0) return n; return 0; } // warning: 'n' is read while // note: it is declared here // note: whenever 'parse() < 0' here
size_t string(void) { char text[4]; return strlen(text); } // warning: 'strlen' reads what 'text' points to // note: it is declared here
static void point(int **out) { int n; n = 0; *out = &n; } // note: it is declared here, in 'point'
int stale(void) { int *p; point(&p); return *p; } // warning: 'p' points to a local variable of 'point', which has returned // note: 'stale' calls 'point'
int *returned(void) { int n = 0, *p = &n; return p; } // warning: the result points to 'n', which ends with this call
void *returned_stack(void) { void *p = __builtin_alloca(1); return p; } // warning: points to the stack
int tested_zero(int total, int n) {
  if (n != 0) return 0; // note: it is found to be zero here
  return total / n; // warning: division by 'n', which is zero here
}
static int share(int total, int n) { return total % n; } // note: it is used here, in 'share'
int computed_zero(int total) { int n = 2; return share(total, n * n - 4); } // warning: 'share' divides by a value, which is zero

// Each value is there.
int after_success(void) { int n; return parse(&n) ? 0 : n; }
int untested_result(void) { int n; parse(&n); return n; }
int by_unknown(void) { struct pair p; fill(&p); return p.second; }
int copied(void) { struct pair p, q; p.first = 1; q = p; return q.first; }
int zeroed(void) { struct pair p; memset(&p, 0, sizeof p); return sum(&p); }
int in_loop(int n) { int all[8]; for (int i = 0; i < n; i++) all[i] = i; return all[2]; }
int on_purpose(void) { int n = n; return n; }

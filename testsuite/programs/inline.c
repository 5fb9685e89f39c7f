// Expansions share an inline function's static objects, and nothing else.
#include <setjmp.h>
#include <stdarg.h>
int printf(const char *, ...);

static inline int later(int);
static int before(int n) { return later(n); }
static inline int later(int n) { return n + 1; }

static inline int counter(void) { static struct tally { int n; } count = {10}; struct tally old = count; count.n++; return old.n; }

static inline long squares(int n) {
  struct cell { long value; } cells[n], (*all)[n] = &cells;
  int i = 0;
top:
  if (i == n) goto sum;
  (*all)[i].value = i * i, i++;
  goto top;
sum:;
  long total = sizeof *all;
  while (n--) total += cells[n].value;
  return total;
}

static inline int last(int n, int (*rows)[n]) { return rows[1][n - 1]; }
static inline int twice(int n) { n *= 2; return n; }
static inline int fourfold(int n) { return twice(twice(n)); }
static inline int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
static inline const char *name(int n) { switch (n) { case 1: return "one"; case 2 ... 5: return "few"; } return __func__; }
static inline void bump(int *p) { if (!p) return; ++*p; }

struct pair { int a; double b; };
static inline struct pair swapped(struct pair p) { p = (struct pair){p.b, p.a}; return p; }

static inline int sum(int n, ...) { va_list list; va_start(list, n); int s = 0; while (n--) s += va_arg(list, int); va_end(list); return s; }
static inline int jumps(int n) { static void *where[] = {&&even, &&odd}; goto *where[n & 1]; even: return 0; odd: return 1; }
static inline int scratch(int n) { char *p = __builtin_alloca(n); return p[n - 1] = 3; }
static jmp_buf buffer;
static inline int catches(void) { if (setjmp(buffer)) return 2; longjmp(buffer, 1); }

int main(void) {
  int first = counter(), second = counter(), (*indirect)(void) = counter;
  printf("%d %d %d %d\n", before(1), first, second, indirect());
  printf("%ld %ld\n", squares(3), squares(squares(2) - 12));
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, n = 5;
  printf("%d %d %d %d\n", last(3, grid), fourfold(n), n, factorial(n));
  bump(0), bump(&n);
  struct pair p = {1, 2}, q = swapped(p);
  printf("%s %s %s %d %d %g\n", name(1), name(4), name(n), p.a, q.a, q.b);
  printf("%d %d %d %d\n", sum(3, 1, 2, 3), jumps(3) + jumps(4), scratch(9), catches());
}

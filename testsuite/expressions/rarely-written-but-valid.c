// flags: -w
#include <stdarg.h>
#include <stddef.h>
typedef int function(int);
function declared, *pointer = declared;
extern void marker;
void *where = &marker;
struct list { struct list *next; } ring = { &ring }, *heads[] = { &ring, 0 };
static int quiet = 0 * sizeof(int[3]), zero = 0 && quiet, picked = 1 ? 2 : quiet;
static const char *const names[] = { [0 ... 2] = "x" + 1, &"abc"[1] };
static double infinite = 1.0 / 0.0, root = __builtin_sqrt(4.0), huge = __builtin_inf();
static _Complex double unit = 1.0 + 2.0i * 3;
static size_t through_cast = (size_t)((char *)&((struct list *)0)[1] - (char *)0);
static struct { char text[4]; int n; } rows[] = { "ab", 1, { "cd" }, [2].text = { "ef" }, 3 };
static union { int i; float f; } either = { .f = 1 };
enum { FROM_FLOAT = (int)(2.5 * 2) };
int (*(*maze(int n))[2])(int) { static int (*table[2])(int); return &table; }
int forwarded(int n; int cells[n], int n) { return cells[n - 1]; }
int variadic(int n, ...) {
  va_list list, *indirect = &list;
  va_start(list, n);
  register int fast[2] = { va_arg(*indirect, int) };
  struct { int cells[2]; } make(void);
  __typeof__(fast[0]) copy = make().cells[1] + 1[fast], *chained = &(int){ n }, empty[0];
  (void)(n ? (void)0 : va_end(list)), (void)*(char (*)[n])0;
  switch (n) default: if (0) case 1: while (n--) case 2:;
  return (n, copy) + sizeof(struct { int a[n]; }) + __real__ n + !variadic + (&*variadic)(0);
}

// Jumps, cleanups, nested functions, variadics and `asm`.
#include <stdarg.h>
int printf(const char *, ...);
int vprintf(const char *, va_list);

static void bye(int *id) { printf("bye%d ", *id); *id = -1; }
#define GUARD(name, id) int name __attribute__((cleanup(bye))) = id

static int cleanups(int n) {
  GUARD(a, 1);
  for (GUARD(i, 10); i < 13; i++) {
    GUARD(b, 2);
    if (i == 10) continue;
    if (n == 0) break;
    if (n == 1) goto out;
    { GUARD(c, 3); return c + ({ GUARD(d, 4); d; }); }
  }
out:
  return a;
}

static int duff(int count) {
  int steps = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
    case 0: do { steps++;
    case 2: steps++;
    case 1: steps++; } while (--rounds > 0);
  }
  return steps;
}

static int classify(unsigned long long n) {
  switch (n) { case 0: return 0; default: n = 1; case 1 ... 9: return n; case -1ull: return -1; }
}

static int interpret(const char *code) {
  static const int offsets[] = {&&stop - &&stop, &&add - &&stop, &&twice - &&stop};
  int value = 0;
  goto *(&&stop + offsets[*code++ - '0']);
add: value++; goto *(&&stop + offsets[*code++ - '0']);
twice: value *= 2; goto *(&&stop + offsets[*code++ - '0']);
stop: return value;
}

static int nested(int n) {
  __label__ escape;
  int total = 0, cells[n];
  auto int odd(int);
  int even(int k) { return k ? odd(k - 1) : 1; }
  int odd(int k) { return k ? even(k - 1) : 0; }
  void add(int k, int rows[][k]) { total += sizeof *rows + sizeof cells; if (total > 50) goto escape; }
  for (;;) add(even(n) + 1, 0);
escape:
  return total;
}

struct pair { long a; double b; };
static void say(const char *format, ...) {
  va_list list, copy;
  va_start(list, format);
  struct pair pair = va_arg(list, struct pair);
  va_copy(copy, list);
  printf("%ld %g %g ", pair.a, pair.b, va_arg(copy, double));
  vprintf(format, list);
  va_end(copy), va_end(list);
}

static int old(c, f) char c; float f; { return c + f; }

static int assembly(int n) {
  struct { int field; } s = {n};
  int out;
  __asm__("" : "=r"(out) : "0"(n));
  __asm__ volatile("" : "+r"(s.field), "+m"(n) : : "memory");
  __asm__ goto("" : : : : skip);
  out++;
skip:
  return out + s.field + n;
}

int main(void) {
  for (int n = 0; n < 3; n++) printf("= %d\n", cleanups(n));
  printf("%d %d %d %d %d\n", duff(7), classify(5), classify(50), classify(-1), interpret("11212120"));
  printf("%d %d %d\n", nested(4), old(300, 2.5), assembly(5));
  say("%.1f %s\n", (struct pair){1, 2}, 3.0f, "end");
}

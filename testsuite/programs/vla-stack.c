// Every way out of a VLA's scope gives the stack back. Each loop would need gigabytes otherwise.
int printf(const char *, ...);

enum { ROUNDS = 1000000 };
static volatile int size = 100000;
static long total;

static void touch(volatile char *a, int i) { a[0] = a[size - 1] = i & 1; total += a[0]; }

static inline int returns_early(int i) {
  char a[size];
  touch(a, i);
  if (i % 3) return 1;
  { char b[size]; touch(b, i); return 2; }
}

static void done(int *i) { total += *i & 2; }

int main(void) {
  for (int i = 0; i < ROUNDS; i++) { char a[size]; touch(a, i); }
  for (int i = 0; i < ROUNDS; i++) { char a[size], b[size]; touch(b, i); touch(a, i); continue; }
  for (int i = 0; i < ROUNDS; i++) for (;;) { char a[size]; touch(a, i); break; }
  for (int i = 0; i < ROUNDS; i++) switch (i & 1) { default: { char a[size]; touch(a, i); break; } }
  for (int i = 0; i < ROUNDS; i++) for (char a[size], *p = a; p; p = 0) touch(p, i);
  for (int i = 0; i < ROUNDS; i++) {
    { char a[size]; { char b[size]; touch(a, i); touch(b, i); goto out; } }
  out:;
  }
  for (int i = 0; i < ROUNDS; i++) total += ({ char a[size]; touch(a, i); a[0]; });
  for (int i = 0; i < ROUNDS; i++) total += returns_early(i);
  for (int i = 0; i < ROUNDS; i++) { char a[size]; int guard __attribute__((cleanup(done))) = i; char b[size]; touch(a, i); touch(b, i); }
  int round = 0;
  char kept[size];
  kept[0] = 7;
again:;
  char a[size];
  touch(a, round);
  if (++round < ROUNDS) goto again;
  printf("%ld %d\n", total, kept[0]);
}

// Bounds are evaluated once, in order, where their declarations are reached.
int printf(const char *, ...);

static int calls;
static int traced(int n) { printf("bound %d\n", n); calls++; return n; }

static void once(int n) {
  long a[n++];
  typedef char row[n];
  n = 100;
  row r, grid[3];
  printf("%zu %zu %zu %zu\n", sizeof a, sizeof r, sizeof grid, sizeof(row));
}

static void in_order(void) {
  int a[traced(2)], b[traced(3)];
  int (*p)[traced(4)] = 0;
  printf("%zu %zu %zu\n", sizeof a, sizeof b, sizeof *p);
}

static void operands(int n) {
  int i = 0, cube[2][n][n + 1];
  size:
  printf("%zu ", sizeof cube[i++]);
  printf("%zu ", sizeof cube[0][0][i++]);
  printf("%zu ", sizeof(int[n++]));
  printf("%zu ", sizeof(int (*)[n]));
  printf("%zu ", _Alignof(int[n++]));
#if __has_builtin(__builtin_has_attribute)
  printf("%d ", __builtin_has_attribute(int[n++], aligned));
#endif
  __typeof__(cube[--i]) plane;
  printf("%zu i=%d n=%d\n", sizeof plane, i, n);
  if (n < 5) goto size;
}

static void casts(int n) {
  int flat[24];
  for (int i = 0; i < 24; i++) flat[i] = i * i;
  printf("%d ", ((int (*)[n++])flat)[2][1]);
  printf("%d ", (*((int (*)[2][n])flat + 1))[1][2]);
  printf("%zu %d\n", sizeof *(char (*)[traced(7)])flat, n);
}

static void each_round(void) {
  for (int n = 1; n < 4; n++) {
    typedef short pair[n][2];
    static pair *last;
    pair here;
    last = &here;
    printf("%zu ", sizeof *last);
  }
  printf("\n");
}

static void prototypes(int n) {
  void ignored(int k, int a[traced(90)][traced(91)]);
  void (*table[n * 5])(int k, int (*row)[k + traced(92)]);
  printf("%zu\n", sizeof table);
}

static void statement_expression(int n) {
  int data[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  printf("%d\n", ({ int k = n + 1; (int (*)[k])data; })[2][1]);
}

int main(void) {
  once(3);
  in_order();
  operands(3);
  casts(3);
  each_round();
  prototypes(2);
  statement_expression(3);
  printf("%d calls\n", calls);
}

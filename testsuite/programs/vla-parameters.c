// A definition's parameter bounds run at the start of its body.
int printf(const char *, ...);

static int traced(int n) { printf("bound %d\n", n); return n; }

void fill(int n, int (*rows)[traced(99)]);
void fill(int n, int (*rows)[n - 1]) {
  n = 0;
  for (int i = 0; i < 3; i++)
    for (unsigned j = 0; j < sizeof *rows / sizeof **rows; j++) rows[i][j] = 10 * i + j;
}

static int outermost(int i, int a[i++]) { return i + a[0]; }

static double trace(int n, int m, double cube[][n][m], char copy[sizeof *cube]) {
  double sum = sizeof *cube + copy[0];
  for (int i = 0; i < 2; i++) sum += cube[i][n - 1][m - 1];
  return sum;
}

static long old_style(n, grid) short n; long grid[][n + 1]; { return grid[1][n] + sizeof *grid; }

static int nested_list(int n, int (*visit)(int k, int a[traced(98)][k]), int (*a)[n]) { return visit(n, a); }
static int corner(int k, int a[][k]) { return a[1][k - 1]; }

static int (*same(int n, int (*a)[n]))[] { return a + 1; }

int main(void) {
  int grid[3][4];
  fill(5, grid);
  printf("%d %d\n", grid[2][3], outermost(4, grid[1]));
  double cube[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12.5}}};
  char bytes[48] = {2};
  long longs[2][3] = {{1, 2, 3}, {4, 5, 6}};
  printf("%g %ld\n", trace(2, 3, cube, bytes), old_style(2, longs));
  printf("%d %d\n", nested_list(4, corner, grid), (*same(4, grid))[2]);
}

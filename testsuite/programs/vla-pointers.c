// Pointer arithmetic scales by run-time sizes.
int printf(const char *, ...);

struct point { short x, y, z; };

static void walk(int n, unsigned char m) {
  struct point grid[n][m], (*row)[m] = grid, (*end)[m] = grid + n;
  for (int i = 0; row != end; row++, i++)
    for (int j = 0; j < m; j++) (*row)[j] = (struct point){i, j, i * j};
  row -= 2;
  printf("%d %td %td\n", row[0][1].z, end - row, row - end);
  row += -1;
  printf("%d %d\n", (--row)[1][2].x, (1 + grid)[0][2].y);
  __auto_type again = &grid;
  printf("%zu %d\n", sizeof *again, (char *)(again + 1) == (char *)end);
  printf("%zu\n", sizeof *(n ? row : end));
}

static void mixed(long n) {
  char cube[2][n][3][n + 1];
  char *bytes = (char *)cube;
  for (unsigned i = 0; i < sizeof cube; i++) bytes[i] = i;
  printf("%d %d %td\n", cube[1][n - 1][2][n], cube[0][1][0][1], &cube[1][1] - &cube[1][0]);
  _Alignas(64) char aligned[n];
  printf("%d\n", (int)((__UINTPTR_TYPE__)aligned % 64));
}

int main(void) {
  walk(5, 3);
  mixed(2);
}

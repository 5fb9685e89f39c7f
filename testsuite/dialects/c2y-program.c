// flags: -std=gnu2y
// Named loops, and declarations in conditions.
int printf(const char *, ...);

static void leave(int *id) { printf("leave%d ", *id); }

int main(void) {
rows:
  for (int row = 0; row < 4; row++) {
    [[gnu::cleanup(leave)]] int guard = row;
  columns:
    for (int column = 0;; column++) {
      switch (int sum = row + column) {
      case 0: continue columns;
      case 1: continue rows;
      case 2: break columns;
      default: printf("sum%d ", sum); break rows;
      }
    }
    if (int odd = row % 2; odd) printf("odd "); else printf("even%d ", odd);
  }
  printf("\n");
}

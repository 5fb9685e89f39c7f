// flags: -Wall
void keep(const void *), change(int *);
void matrix(int height, int width, double cells[height][width]); // note at `matrix` (3 times): declared here
void at_least(int count, const char text[static count + 1]); // note at `at_least`: declared here
struct shape { int width; };

void differ(int n, int m, int c) {
  double wide[n][m + 1], exact[n][m];
  double (*row)[m] = wide; // warning: initializing 'double (*)[m]' with 'double (*)[m + 1]': the bound 'm + 1' gives 1 more than 'm'
  row = wide; // warning: assigning
  keep(c ? wide : exact); // warning: '?:' joins
  matrix(n, m, wide); // warning: as argument 3 of 'matrix': the bound 'm + 1' gives 1 more than the parameter's 'width'
  matrix(n, m + 1, wide);
  matrix(n + 5, m, exact);
  keep(row);
}

void narrowed(unsigned long n) {
  double wide[2][n + 1];
  matrix(2, n, wide); // warning: gives 1 more
}

void polynomials(int n, int m) {
  int product[(n + 1) * (m - 1)], half[n / 2], copy = n;
  int (*same)[n * m - n + m - 1] = &product;
  int (*off)[n * m - n + m] = &product; // warning: gives 1 fewer
  int (*rounded)[copy / 2 + 2] = &half; // warning: gives 2 fewer
  int (*unknown)[m] = &half;
  keep(same), keep(off), keep(rounded), keep(unknown);
}

void constants(void) {
  int n = 4, fixed[2][5];
  int (*row)[n] = fixed; // warning: the bound '5' gives 1 more than 'n'
  double cells[2][3];
  matrix(2, 4, cells); // warning: gives 1 fewer
  char empty[n - 4]; // warning: the array bound 'n - 4' is 0, but must be positive
  keep(row), keep(empty);
}

void changes(int n, int m, int k, int c, struct shape *s) {
  int a[n + 1], b[m + 1], d[k + 1], e[s->width + 1];
  int (*member)[s->width] = &e; // warning: gives 1 more
  if (c) n++;
  change(&m);
  int (*maybe)[n] = &a, (*escaped)[m] = &b, (*stored)[s->width] = &e;
  while (c--) {
    int (*later)[k] = c == 9 ? 0 : &d;
    keep(later), k++;
  }
  keep(member), keep(maybe), keep(escaped), keep(stored);
}

void indices(int n) {
  char text[n]; // note at `text` (2 times): declared here
  text[n] = 0; // warning: index 'n' is past the end of 'text' of type 'char[n]'
  text[n - 1] = 0;
  keep(&text[n]);
  for (int i = 0; i <= n; i++) text[i] = 0; // warning: in the loop's last round, index 'n' is past the end
  for (int i = 0; i < n; i++) text[i] = 0;
  at_least(n, text); // warning: the bound 'n' gives 1 fewer than the parameter's 'static count + 1'
  at_least(n - 1, text);
  int last = n;
  if (last < n) text[last] = 0;
  n--;
  text[n] = 0;
}

void through_pointer(int n, void (**take)(int (*)[4])) {
  int m = 5, longer[m], fitting[m - 1];
  (*take)(&longer); // warning: passing 'int (*)[m]' to a parameter of type 'int (*)[4]'
  (*take)(&fitting);
}

int (*returned(int c))[4] {
  int m = 3;
  static int room[4];
  if (c) return (int (*)[m + 1])room;
  return (int (*)[m])room; // warning: returning 'int (*)[m]' as 'int (*)[4]'
}

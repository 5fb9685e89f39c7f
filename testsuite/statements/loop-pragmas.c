// flags: -Wall -Wextra -fopenmp
void loops(int n, int threads) {
  enum { TWICE = 2 };
  int chunk = 4;
#pragma omp parallel for num_threads(threads) schedule(static, chunk)
  for (int i = 0; i < n; i++) {}
#pragma GCC unroll TWICE
#pragma GCC ivdep
  while (n--) {}
}

void mistakes(int n) {
#pragma GCC unroll 70000 // error at `unroll`: '#pragma GCC unroll' needs an integer constant from 0 to 65534
  while (n--) {}
#pragma GCC ivdep
  n++; // error at `n`: expected a 'for', 'while' or 'do' loop after this kind of '#pragma GCC'
}

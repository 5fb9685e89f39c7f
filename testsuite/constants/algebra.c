// gcc folds what holds for every value of a variable.
void check(unsigned u, unsigned char c, int i, int *p, double d, volatile int v) {
  _Static_assert(u >= 0, "");
  _Static_assert(c != 256, "");
  _Static_assert((i & 3) < 4, "");
  _Static_assert(i == i, "");
  _Static_assert((i ^ i) == 0, "");
  _Static_assert(&p[3] - &p[1] == 2, "");
  _Static_assert(__builtin_constant_p(i * 0), "");
  _Static_assert(c != 255, ""); // error at `c !`: the condition of a static assertion is not an integer constant
  _Static_assert(d == d, ""); // error at `d`: the condition of a static assertion is not an integer constant
  _Static_assert(v == v, ""); // error at `v`: the condition of a static assertion is not an integer constant
}

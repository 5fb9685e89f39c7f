// flags: -Wtraditional-conversion
enum mode { FAST };
void narrow(char), wide(long), plain(int), positive(unsigned), single(float), real(double), choose(enum mode);
void calls(char c, int n, unsigned u, float f, enum mode mode) {
  narrow(c); // warning at `c`: only the prototype makes argument 1 be passed as 'char' [-Wtraditional-conversion]
  wide(n); // warning at `n`: only the prototype makes argument 1 be passed as 'long' [-Wtraditional-conversion]
  wide(1L);
  plain(c);
  plain(u); // warning at `u`: only the prototype makes argument 1 be passed as 'int' [-Wtraditional-conversion]
  plain(f); // warning at `f`: only the prototype makes argument 1 be passed as 'int' [-Wtraditional-conversion]
  positive(n);
  // ^ warning at `n`: only the prototype makes argument 1 be passed as 'unsigned int' [-Wtraditional-conversion]
  positive(1);
  single(f); // warning at `f`: only the prototype makes argument 1 be passed as 'float' [-Wtraditional-conversion]
  real(f);
  real(n); // warning at `n`: only the prototype makes argument 1 be passed as 'double' [-Wtraditional-conversion]
  choose(mode), choose(n);
}

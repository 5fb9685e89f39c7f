// Operators and conversions on scalars, bit-fields, complex numbers, vectors and atomics.
int printf(const char *, ...);

static int order;
static int next(int n) { order = order * 10 + n; return n; }

static void integers(signed char c, unsigned short s, int i, unsigned long u) {
  printf("%d %d %d %lu %d\n", c * 8, s << 15 >> 3, i / 4 + i % 4, u * 16 + i, -c + ~s + !i);
  c += 200, s -= 7, i >>= 1, u /= 3, c *= 0.75;
  printf("%d %d %d %lu %d\n", c, s, i, u, i < u);
  _Bool b = 0;
  b--, b++, b += 2;
  __int128 wide = ((__int128)1 << 100) + i;
  unsigned __int128 most = -1;
  printf("%d %ld %lx %ld\n", b, (long)(wide >> 90), (long)(most / 3 >> 64), -9223372036854775807L - 1);
  int both = next(1) && next(0) && next(2), either = next(0) || next(3) || next(4);
  printf("%d %d %d %d %d\n", both, either, order, i ?: 9, (i - i) ?: 9);
}

static void floats(double zero) {
  double nan = zero / zero;
  float f = 0.1f;
  long double third = 1.0L / 3;
  f++, third *= f;
  printf("%d %d %d %d %d\n", nan < 1, !(nan >= 1), nan != nan, nan ? 1 : 0, __builtin_isnan(nan) != 0);
  if (!(nan < 1)) printf("%a %La %g %g %u\n", f, third, -zero, __builtin_inf() + zero, (unsigned)(3e9 + zero));
}

static void fields(int n) {
  struct { int a : 3; unsigned b : 5; _Bool c : 1; long long d : 40; } s = {1, 2, 1, -5};
  struct __attribute__((packed)) { char pad; int whole; unsigned low : 7, across : 30; } packed = {0};
  int a = s.a = n, b = s.b += 31, old = s.a--, c = s.c = n & 6;
  packed.across = -1, packed.whole = n, packed.across >>= 2, packed.low--;
  printf("%d %d %d %d %d %lld %x %d %d\n", a, b, old, c, ++s.b, (long long)--s.d, packed.across, packed.whole, packed.low);
}

static void complex_numbers(double x) {
  _Complex double z = x + 2.0i, w = ~z * z / 2;
  _Complex int whole = 3 + 4i;
  z *= x, __imag__ z += 1, z++, whole *= whole, x += w;
  printf("%g %g %g %d %d %d %g\n", __real__ z, __imag__ z, __real__ w, __imag__ whole, z == w, !z, x + __imag__ x);
}

typedef int ints __attribute__((vector_size(16)));
typedef float reals __attribute__((vector_size(16)));
static void vectors(int n) {
  ints a = {1, 2, 3}, b = a * n + 1, less = a < 2;
  b[n] <<= 2, a += b, a++;
  reals r = __builtin_convertvector(a, reals) / 2;
  ints reversed = __builtin_shuffle(b, (ints){3, 2, 1, 0});
  printf("%d %d %g %x %d\n", (-a)[2], less[0], r[1], ((ints)r)[0], reversed[1]);
}

static void atomics(void) {
  static _Atomic int count = 5;
  _Atomic double level = 1.5;
  int values[3] = {1, 2, 3}, plain = 1, sum;
  int *_Atomic p = values;
  count *= 3, level -= 0.25, p += 2;
  int old = count++, fetched = __atomic_fetch_add(&plain, 4, __ATOMIC_RELAXED);
  int swapped = __sync_bool_compare_and_swap(&plain, 5, 6), overflowed = __builtin_add_overflow(2147483647, plain, &sum);
  printf("%d %d %g %d %d %d %d %d\n", old, count, level, *--p, fetched, swapped, overflowed, sum);
}

int main(void) {
  integers(-100, 65535, -37, 1ul << 61);
  floats(0);
  fields(13);
  complex_numbers(3);
  vectors(2);
  atomics();
}

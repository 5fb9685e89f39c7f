// Initializers of static and automatic objects, and aggregates as values.
int printf(const char *, ...);

struct inner { char name[6]; short at[2]; };
struct outer { int id; struct inner inner; union { float real; unsigned bits; }; unsigned low : 4, : 0, high : 9; const char *text; };
struct tail { int count; long items[]; };
struct __attribute__((packed)) tight { char c; long l; void *p; };

extern int later[];
static int *into = &later[2], tentative;
int later[] = {[1] = 5, 6, [6 ... 8] = 7, [7] = 8};
static char filled[1 << 20] = {[0 ... (1 << 20) - 1] = 1, [5 ... 6] = 2, [9] = 0};
static struct { short only; } wrapped[2][4] = {[0 ... 1][1 ... 3].only = 3, [1][2] = {4}};
static struct tail tail = {2, {10, 20}};
static struct tight tight = {1, 2, &tight};
static int *literal = (int[]){4, 5, 6} + 1;
static const __WCHAR_TYPE__ wide[] = L"h\x20ac";
static char exact[3] = "abc", odd[] = "\"\\?\?/\0\377";
static int (*const printer)(const char *, ...) = printf;
static _Thread_local long local = 12;
static _Complex float unit = 1.0if;

#define OUTERS {{1, {"one", {1, 2}}, {.bits = 7}, 3, 300, "first"}, [2].inner.name = "three", [2].inner.name[1] = 'H', \
  [2].real = 1.5, [1] = {.inner = {.at[1] = 9}, .text = &"second"[3]}}
static struct outer fixed[] = OUTERS;

static void show(const struct outer *all) {
  for (int i = 0; i < 3; i++) {
    struct outer it = all[i];
    printf("%d %s %d %d %x %d %d %s\n", it.id, it.inner.name, it.inner.at[0], it.inner.at[1], it.bits, it.low, it.high, it.text ?: "-");
  }
}

static struct inner made(short n) { return (struct inner){"made", {n, -n}}; }
static int counted(void) { return ++tentative; }
union number { int i; double d; };
static double real(union number n) { return n.d; }

typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(8)));
typedef signed char octets __attribute__((vector_size(8)));

static const floats some_floats = {1, -2};
static const ints some_ints = {0x40400000};
static const shorts some_shorts = {0x0102, -2, 3};
ints from_floats = (ints)some_floats;
floats from_ints = (floats)some_ints;
octets from_shorts = (octets)some_shorts;
shorts from_scalar = (shorts)0x0001000200038004LL;

static void same_bytes(void) {
  printf("%x %x %g %g\n", from_floats[0], from_floats[1], from_ints[0], from_ints[3]);
  for (int i = 0; i < 8; i++) printf("%d %d\n", from_shorts[i], from_scalar[i / 2]);
}

int main(void) {
  same_bytes();
  struct outer automatic[] = OUTERS;
  show(fixed);
  show(automatic);
  printer("%d %d %d %zu %ld %d %d\n", *into, later[7], later[8], sizeof later, tail.items[1], tight.p == &tight, *literal);
  printf("%x %c %zu %d %ld %g\n", wide[1], exact[2], sizeof odd, odd[6], local++, __imag__ unit);
  printf("%d %d %d %d %d\n", filled[4], filled[6], filled[7], filled[9], filled[sizeof filled - 1]);
  printf("%d %d %d %d\n", wrapped[0][0].only, wrapped[0][2].only, wrapped[1][2].only, wrapped[1][3].only);
  int ranges[3][4] = {[0 ... 1][1 ... 3] = 4, [2][1 ... 2] = counted(), [1][2] = 9}, braced = {3};
  char text[8] = "ab";
  struct inner a, b;
  a = b = made(4);
  printf("%d %d %d %d %d %d %d\n", ranges[0][3], ranges[1][2], ranges[2][0], tentative, braced, text[7], "xyz"[braced - 1]);
  printf("%d %c %d %g\n", made(3).at[1], (braced ? a : b).name[1], (a = made(8)).at[0], real((union number)2.5));
  for (int i = 0; i < 2; i++) {
    int *fresh = (int[2]){i};
    fresh[1] += 5;
    printf("%d\n", fresh[0] + fresh[1]);
  }
}

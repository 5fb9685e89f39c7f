// flags: -std=gnu23
typedef unsigned _BitInt(256) wide;
constexpr wide top = (wide)1 << 255;
static_assert(top >> 254 == 2);
static_assert(top * 2 == 0);
static_assert((wide)-1 % 1000 == 935);
static_assert(0x100000000000000000000000000000000uwb / 0x10000000000000000uwb == 0x10000000000000000uwb);
static_assert(-((_BitInt(200))1 << 150) < 0);
static_assert(top == 0); // error at `static_assert`: static assertion failed
wide sum = top + 1;
int pick(wide value) {
  switch (value) {
  case 1: return 1;
  case top: return 2; // error at `top`: the case label is past the limit of 128 bits
  }
  return 0;
}

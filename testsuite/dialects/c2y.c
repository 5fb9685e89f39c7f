// flags: -std=gnu2y -pedantic
#include <stdcountof.h>
static_assert(__STDC_VERSION__ > 202311L);
int three[3];
static_assert(countof(three) == 0o3 && '\x{41}' == 'A');
static_assert(_Generic(const int, const int: 1, int: 0));
static_assert(_Maxof(short) == 32767 && _Minof(signed char) == -128);
// ^ warning at `_Maxof`: ISO C does not have '_Maxof' [-Wpedantic]
// ^ warning at `_Minof`: ISO C does not have '_Minof' [-Wpedantic]
int fraction = _Maxof(float); // warning at `_Maxof`: ISO C does not have '_Maxof' [-Wpedantic]
// ^ error at `_Maxof`: '_Maxof' needs an integer type, not 'float'
int alignment = alignof(int[]);

int conditions(int n) {
  if (int half = n / 2) return half;
  if (int rest = n % 3; rest > 1) return rest; else n += rest;
  switch (auto next = n + 1) { case 1 ... 3: return next; }
  (static_assert(1), n++);
  return rest; // error at `rest`: 'rest' is undeclared
}

void loops(int n) {
rows:
  for (;;) {
  choice:
    switch (n) {
    case 0: continue rows;
    case 1: break rows;
    case 2: break choice;
    case 3: continue choice; // error at `choice`: 'continue' needs a loop, but 'choice' is the label of a switch
    }
  }
  for (;;) break rows; // error at `rows`: 'break rows' is not within a loop or a switch with that label
}

static_assert(_Generic(int[3], int[*]: 1, default: 0));
static_assert(_Generic((char (*)[2][5])0, char (*)[*][4]: 0, char (*)[*][5]: 1));

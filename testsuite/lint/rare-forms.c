// flags: -Wall -Wconversion
void list(const char *, ...) __attribute__((sentinel));
void sentinels(void) {
  list("a", "b"); // warning: missing sentinel: the arguments must end with a null pointer
  list("a", "b", (char *)0);
}

double real(_Complex double z) { return z; } // warning: discards the imaginary part
double cast(_Complex double z) { return (double)z; }

int unnamed(int *p, int n) {
  return p[n + 1]++ + p[n + 1]; // warning: unsequenced modification: an object is changed and used again
}

void step(_Bool flag, _Bool *out) {
  flag++; // warning: increment of a 'bool' always makes it true
  flag--; // warning: decrement of a 'bool' flips it
  *out = flag;
}

struct bits { unsigned two : 2; };
enum day { MON, TUE, WED, THU, FRI, SAT };
void cases(struct bits bits, enum day day) {
  switch (bits.two) {
  case 3: break;
  case 4: break; // warning: case value is outside the range of 2 bits of 'unsigned int'
  }
  switch (day) { // warning: does not handle 'TUE', 'WED', 'THU' and 2 more
  case MON: break;
  }
}

// flags: -std=gnu2y -Wc90-c99-compat -Wlong-long
#define LOG(...) 0 // warning at `.`: variadic macros are not available before C99 [-Wc90-c99-compat]
#define ONE(x) x 1
enum { LAST, }; // warning at `,`: ISO C90 forbids a comma after the last enumerator [-Wc90-c99-compat]
struct open { int length; char text[]; } *pointer;
// ^ warning at `text`: ISO C90 does not have flexible array members [-Wc90-c99-compat]
int list[] = {[1] = 1}; // warning at `1`: ISO C90 does not have designators [-Wc90-c99-compat]
int one = ONE(); // warning at `)`: empty argument to macro 'ONE' is undefined in C90 [-Wc90-c99-compat]
long long wide = 1LL; // warning at `long wide`: ISO C90 does not have 'long long' [-Wlong-long]
// ^ warning at `1LL`: ISO C has no 'long long' constants before C99 [-Wlong-long]
_Bool flag; // warning at `_Bool`: ISO C90 does not have '_Bool' [-Wc90-c99-compat]
double hex = 0x1p2;
__extension__ int quiet[] = {[1] = 1};
const char *features(int n) {
  for (int i = 0; i < n; i++) {}
  // ^ warning at `int`: ISO C90 does not allow a declaration in a 'for' loop [-Wc90-c99-compat]
  int late[n]; // warning at `int`: ISO C90 forbids a declaration after a statement [-Wc90-c99-compat]
  // ^ warning at `late`: ISO C90 does not allow the variable length array in the declaration of 'late' [-Wc90-c99-compat]
  n = (int){1}; // warning at `(`: ISO C90 does not have compound literals [-Wc90-c99-compat]
  return __func__; // warning at `__func__`: ISO C90 does not have '__func__' [-Wc90-c99-compat]
}

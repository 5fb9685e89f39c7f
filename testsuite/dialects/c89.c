/* flags: -std=c89 -pedantic-errors */
implicit(n) { return undeclared(n); }
long long wide; /* error: ISO C90 does not have 'long long' */
struct flexible { int n; char bytes[]; }; /* error: ISO C90 does not have flexible array members */
enum { LAST, }; /* error: ISO C90 forbids a comma after the last enumerator */
int designated[2] = { [1] = 1 }; /* error: ISO C90 does not have designators */
_Bool truth; /* error at `_Bool`: ISO C90 does not have '_Bool' [-Wpedantic] */
void body(int n) {
  int varies[n]; /* error at `varies`: ISO C90 does not allow the variable length array in the declaration of 'varies' [-Wpedantic] */
  int pair[1] = { n }; /* error at `n }`: ISO C90 requires constants in the initializer of an array, struct or union [-Wpedantic] */
  n++;
  int late; /* error: ISO C90 forbids a declaration after a statement */
  (int){ 1 }; /* error: ISO C90 does not have compound literals */
}

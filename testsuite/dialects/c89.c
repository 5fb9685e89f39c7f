/* flags: -std=c89 -pedantic-errors */
implicit(n) { return undeclared(n); }
long long wide; /* error: ISO C90 does not have 'long long' */
struct flexible { int n; char bytes[]; }; /* error: ISO C90 does not have flexible array members */
enum { LAST, }; /* error: ISO C90 forbids a comma after the last enumerator */
int designated[2] = { [1] = 1 }; /* error: ISO C90 does not have designators */
_Bool truth; /* error: this edition of ISO C does not have '_Bool' */
void body(int n) {
  int varies[n]; /* error: ISO C90 forbids the variable length array 'varies' */
  int pair[1] = { n }; /* error: ISO C90 needs constants in the initializer of an aggregate */
  n++;
  int late; /* error: ISO C90 forbids a declaration after a statement */
  (int){ 1 }; /* error: ISO C90 does not have compound literals */
}

// flags: -std=c23
int nothing(); // note at `nothing`: declared here
int anything(...);
int unnamed(int, char *) { return nothing(1); } // error: too many arguments in this call of 'nothing': expected 0
void statements(int n) {
  int zeroed[n] = {}, scalar = {};
  typeof_unqual(const int) free = 1;
  free++;
  int *kept = (static int[]){ 1, 2 };
first:
  int after_label;
last:
}

// flags: -O2
const int limit = 8;
enum { OUTSIDE = limit }; // error: the value of an enumerator is not an integer constant
int choose(int n) { _Static_assert(limit == 8, ""); switch (n) { case limit: return 1; } return 0; }

#define COUNT(a, n) _Static_assert(sizeof a / sizeof *a == (n), #a)
int listed[] = { 1, 2, 3 }, jumped[] = { [9] = 1, 2 }, back[] = { [4] = 1, [0] = 2 };
COUNT(listed, 3); COUNT(jumped, 11); COUNT(back, 5);
char text[] = "abc", braced[] = { "abc" }, exact[3] = "abc";
COUNT(text, 4); COUNT(braced, 4);
struct point { int x, y; } flat[] = { 1, 2, 3 }, named[] = { [1].y = 1, 2 };
COUNT(flat, 2); COUNT(named, 3);
int ranged[] = { [1 ... 4] = 7 }, grid[][2] = { [0 ... 2][1] = 1, 2 };
COUNT(ranged, 5); COUNT(grid, 4);
char words[][4] = { "one", "two", { 's' } };
COUNT(words, 3);

int row[4], other;
_Static_assert(&row[1] + 2 == &row[3] && row < row + 1 && &other, "");
_Static_assert(&row[3] - row == 3, "");
extern int maybe __attribute__((weak));
int present = &maybe != 0; // error: the initializer of an object with static storage is not a

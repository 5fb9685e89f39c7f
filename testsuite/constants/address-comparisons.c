int row[4], other;
_Static_assert(&row[1] + 2 == &row[3] && row < row + 1 && &other, "");
_Static_assert(&row[3] - row == 3, "");
extern int maybe __attribute__((weak));
int present = &maybe != 0; // error at `&`: initializer is not a constant, as it must be for a global or static object

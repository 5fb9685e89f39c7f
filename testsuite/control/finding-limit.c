#define TIMES_10(x) x x x x x x x x x x
// The findings are alike, so only the first of those that are kept is shown.
int sum = 0 TIMES_10(TIMES_10(TIMES_10(TIMES_10(+ 'ab' % 2)))) + 'cd'; // warning: multi-character // warning: 1 more findings are not shown: the limit for one file is 10000

#define PAIR(a, b) a + b // note at `PAIR` (2 times): 'PAIR' is defined here
#define JOIN(a, b) a ## b // note at `##`: macro 'JOIN'
int few = PAIR(1); // error: takes 2 arguments, but 1 is given
int many = PAIR(1, 2, 3); // error: takes 2 arguments, but 3 are given
int joined = 1 JOIN(+, -) 2; // error: pasting '+' and '-'
int chosen = PAIR(1,
#ifdef PAIR
  2
#else
  (3
#endif
);
int unclosed = PAIR(1, 2; // error: expected ')' to close the arguments of macro 'PAIR' // note at `(`: the arguments start here // fix: `2` -> `2)`
#define LATER 1
int checked = few / LATER + undeclared; // error: 'undeclared'

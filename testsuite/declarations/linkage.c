static int hidden; // note at `hidden`: earlier declaration
extern int hidden;
int hidden; // error at `hidden`: 'hidden' is declared non-static here, but static before
int shown; // note at `shown`: earlier declaration
static int shown; // error at `shown`: 'shown' is declared static here, but non-static before
static void quiet(void);
void quiet(void) {}
void loud(void); // note at `loud`: earlier declaration
static void loud(void) {} // error at `loud`: 'loud' is declared static here, but non-static before
static int outer; // note at `outer`: earlier declaration
void nested(void) {
  int outer;
  { extern int outer; } // error at `outer`: 'outer' is declared non-static here, but static before
  int local; // note at `local`: earlier declaration
  extern int local; // error: redeclaration of 'local' in the same scope
}
_Thread_local int per_thread; // note at `per_thread`: earlier declaration
extern int per_thread; // error at `per_thread`: 'per_thread' is thread-local in one declaration, but not in the other

static int hidden; // note at `hidden`: earlier declaration
extern int hidden;
int hidden; // error: the declaration of 'hidden' with external linkage follows a
int shown; // note at `shown`: earlier declaration
static int shown; // error: the static declaration of 'shown' follows one that is not
static void quiet(void);
void quiet(void) {}
void loud(void); // note at `loud`: earlier declaration
static void loud(void) {} // error: the static declaration of 'loud' follows one that is not
static int outer; // note at `outer`: earlier declaration
void nested(void) {
  int outer;
  { extern int outer; } // error: the declaration of 'outer' with external linkage follows a
  int local; // note at `local`: earlier declaration
  extern int local; // error: redeclaration of 'local' in the same scope
}
_Thread_local int per_thread; // note at `per_thread`: earlier declaration
extern int per_thread; // error: the declarations of 'per_thread' do not agree on whether it

int old(void) __attribute__((deprecated("use new")));
typedef int legacy __attribute__((deprecated));
struct __attribute__((deprecated)) relic { int member; };
struct mixed { int gone __attribute__((deprecated)); } mixed;
enum { STALE __attribute__((deprecated)) };
void removed(void) __attribute__((unavailable));
void use(void) {
  old(); // warning: 'old' is deprecated: use new
  legacy n; // warning: 'legacy' is deprecated
  struct relic *p; // warning: 'relic' is deprecated
  mixed.gone = 1; // warning: 'gone' is deprecated
  n = STALE; // warning: 'STALE' is deprecated
  removed(); // error: 'removed' is unavailable
}

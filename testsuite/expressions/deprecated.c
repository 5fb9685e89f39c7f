int old(void) __attribute__((deprecated("use new"))); // note at `old`: declared here
typedef int legacy __attribute__((deprecated)); // note at `legacy`: declared here
struct __attribute__((deprecated)) relic { int member; }; // note at `relic`: declared here
struct mixed { int gone __attribute__((deprecated)); } mixed; // note at `gone`: declared here
enum { STALE __attribute__((deprecated)) }; // note at `STALE`: declared here
void removed(void) __attribute__((unavailable)); // note at `removed`: declared here
void use(void) {
  old(); // warning: 'old' is deprecated: use new
  legacy n; // warning: 'legacy' is deprecated
  struct relic *p; // warning: 'relic' is deprecated
  mixed.gone = 1; // warning: 'gone' is deprecated
  n = STALE; // warning: 'STALE' is deprecated
  removed(); // error: 'removed' is unavailable
}

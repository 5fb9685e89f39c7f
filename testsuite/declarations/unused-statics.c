// flags: -Wall
static int idle; // warning: 'idle' is defined but not used
static const int constant = 1; // warning: 'constant' is defined but not used
static void lonely(void) {} // warning: 'lonely' is defined but not used
static inline void offered(void) {}
static void promised(void); // warning: 'promised' is declared 'static' but never defined
static int __attribute__((unused)) excused;
static int measured;
static inline int restated(void) { return 1; }
int calls_restated(void) { return restated(); }
static int restated(void);
static int needed(void) { return sizeof measured; }
int entry(void) { return needed(); }

// flags: -Wall -Wextra
struct point { int x, y; };
void release(int *);
int next(void);
__attribute__((warn_unused_result)) int save(void);
__attribute__((const)) int square(int);

void variables(int used, int ignored, int excused __attribute__((unused)), int overwritten, int *written) { // warning: [-Wunused-parameter] // warning: [-Wunused-but-set-parameter]
    int never; // warning: unused variable 'never'
    static int never_static; // warning: unused variable 'never_static'
    extern int elsewhere;
    int initialized = next(); // warning: unused variable 'initialized'
    int only_set; // warning: variable 'only_set' is set but not used
    int array[2]; // warning: variable 'array' is set but not used
    struct point point; // warning: variable 'point' is set but not used
    volatile int watched; // warning: variable 'watched' is set but not used
    int measured, typed, discarded, counted = 0, chained;
    __attribute__((cleanup(release))) int guard = 0;
    typedef int unneeded; // warning: unused typedef 'unneeded'
    typedef int needed;
    only_set = used;
    overwritten = 1;
    array[0] = 1;
    point.x = 1;
    watched = 1;
    *written = sizeof measured + sizeof(needed);
    (void)(__typeof__(typed))0;
    discarded = 1;
    (void)discarded;
    *written = chained = counted;
unneeded_label: // warning: unused label 'unneeded_label'
    goto needed_label;
needed_label:
excused_label: __attribute__((unused));
}

#define IGNORE(x) (x)
#define SET(x) ((x) = 1, 0) // note at `0`: macro 'SET'
void values(int n, int *p, volatile int *device) {
    n; // warning: statement has no effect
    n == 1; // warning: statement has no effect
    *p++; // warning: unused value: the result of this operator is thrown away
    next() + 1; // warning: unused value: the result of this operator is thrown away
    (long)next();
    n, next(); // warning: left operand of the comma has no effect
    next(), n; // warning: right operand of the comma has no effect
    square(n); // warning: statement has no effect
    IGNORE(n); // warning: statement has no effect
    for (n; n < 3; n + 1) {} // warning: statement has no effect // warning: [-Wunused-value]
    (void)n;
    *device;
    n && next();
    next() && n; // warning: unused value: the result of this operator is thrown away
    n ? next() : 0;
    ({ n; });
    ({ next(); 0; });
    SET(n); // warning: right operand of the comma has no effect
    n = ({ n; });
}

void results(int n) {
    save(); // warning: ignoring the result of 'save', which is declared 'warn_unused_result'
    (void)save(); // warning: ignoring the result of 'save', which is declared 'warn_unused_result'
    n = save();
    if (save()) {}
    n ? save() : 0;
    (void)!save();
}
#define HANDLER(name, code) int name(void *context, int code) { return 0; } // warning: unused parameter 'context'
HANDLER(on_open, mode) // warning: unused parameter 'mode'
HANDLER(on_close, status) // warning: unused parameter 'status'

// flags: -Wall -Wextra
struct point { int x, y; };
void release(int *);
int next(void);
__attribute__((warn_unused_result)) int save(void);
__attribute__((const)) int square(int);

void variables(int used, int ignored, int excused __attribute__((unused)), int overwritten, int *written) {
    int never;
    static int never_static;
    extern int never_extern;
    int initialized = next();
    int only_set;
    int array[2];
    struct point point;
    volatile int watched;
    int measured, typed, discarded, counted = 0, chained;
    __attribute__((cleanup(release))) int guard = 0;
    typedef int unneeded;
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
unneeded_label:
    goto needed_label;
needed_label:
excused_label: __attribute__((unused));
}

#define IGNORE(x) (x)
#define SET(x) ((x) = 1, 0)
void values(int n, int *p, volatile int *device) {
    n;
    n == 1;
    *p++;
    next() + 1;
    (long)next();
    n, next();
    next(), n;
    square(n);
    IGNORE(n);
    for (n; n < 3; n + 1) {}
    (void)n;
    *device;
    n && next();
    next() && n;
    n ? next() : 0;
    ({ n; });
    ({ next(); 0; });
    SET(n);
    n = ({ n; });
}

void results(int n) {
    save();
    (void)save();
    n = save();
    if (save()) {}
    n ? save() : 0;
    (void)!save();
}

// flags: -Wall -Wextra
typedef __SIZE_TYPE__ size_t;
void *memset(void *, int, size_t), *memcpy(void *restrict, const void *restrict, size_t);
void *malloc(size_t), *calloc(size_t, size_t), free(void *);
char *strncpy(char *restrict, const char *restrict, size_t), *strcpy(char *restrict, const char *restrict);
size_t strlen(const char *);
int abs(int), execl(const char *, const char *, ...);
double fabs(double);
struct node { struct node *next; long value; };
__attribute__((nonnull(2))) void put(void *, void *);
void join(char *restrict, const char *restrict);

void memory(struct node *node, struct node *from, char *text, const char *source, int n) {
    int array[8];
    char small[4];
    memset(node, 0, sizeof node);
    memcpy(node, from, sizeof from);
    memset(&array[0], 0, sizeof(&array[0]));
    memset(node, 0, sizeof(struct node *));
    strncpy(text, source, sizeof text);
    memset(text, n, 0);
    memset(array, 0, 8);
    strcpy(small, "four");
    memset(small, 0, 5);
    memset(node, 0, sizeof *node);
    memset(&node, 0, sizeof node);
    memset(array, 0, sizeof array);
    memset(text, 0, 0);
    put(array, small);
}

void allocation(int n, int *p) {
    struct node *node = malloc(sizeof node);
    long *list = calloc(sizeof(long), n);
    put(node, list);
    free(&n);
    free(p);
}

__attribute__((returns_nonnull)) void *never_null(void) { return 0; }
__attribute__((nonnull)) int checks(int *p) { return p == 0 ? 0 : *p; }

long others(char *text, unsigned u, long l, double x, int i) {
    put(text, 0);
    put(0, text);
    long r = strlen(0);
    join(text, text);
    execl(text, text, 0);
    execl(text, text, (char *)0);
    r += abs(u);
    r += abs(l);
    r += abs(x);
    r += fabs(i);
    return r + abs(i);
}

void real(double);
void any_pointer(char *);
void casts(void (**out)(int), void (**generic)(void), void (**taking)(void *)) {
    *out = (void (*)(int))real;
    *generic = (void (*)(void))real;
    *taking = (void (*)(void *))any_pointer;
}

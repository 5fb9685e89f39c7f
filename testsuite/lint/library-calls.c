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
    memset(node, 0, sizeof node); // warning: [-Wsizeof-pointer-memaccess]
    memcpy(node, from, sizeof from); // warning: [-Wsizeof-pointer-memaccess]
    memset(&array[0], 0, sizeof(&array[0])); // warning: [-Wsizeof-pointer-memaccess]
    memset(node, 0, sizeof(struct node *)); // warning: [-Wsizeof-pointer-memaccess]
    strncpy(text, source, sizeof text); // warning: [-Wsizeof-pointer-memaccess]
    memset(text, n, 0); // warning: 'memset' of zero bytes; are its last two arguments swapped?
    memset(array, 0, 8); // warning: wrong size: 'memset' gets the number of elements, but needs the number of bytes
    strcpy(small, "four"); // warning: 'strcpy' writes 5 bytes into 'small', which has 4
    memset(small, 0, 5); // warning: 'memset' writes 5 bytes into 'small', which has 4
    memset(node, 0, sizeof *node);
    memset(&node, 0, sizeof node);
    memset(array, 0, sizeof array);
    memset(text, 0, 0);
    put(array, small);
}

void allocation(int n, int *p) {
    struct node *node = malloc(sizeof node); // warning: allocation too small: 8 bytes for 'struct node', which needs 16
    long *list = calloc(sizeof(long), n); // warning: 'calloc' takes the number of elements first, and their size second
    put(node, list);
    free(&n); // warning: invalid 'free' of 'n', which is not on the heap
    free(p);
}

__attribute__((returns_nonnull)) void *never_null(void) { return 0; } // warning: [-Wnonnull]
__attribute__((nonnull)) int checks(int *p) { return p == 0 ? 0 : *p; } // warning: [-Wnonnull-compare]

long others(char *text, unsigned u, long l, double x, int i) {
    put(text, 0); // warning: null pointer passed as argument 2 of 'put', which must not be null
    put(0, text);
    void fill(char text[static 4]);
    fill(0); // warning: null pointer passed as argument 1 of 'fill', which must not be null
    long r = strlen(0); // warning: null pointer passed as argument 1 of 'strlen', which must not be null
    join(text, text); // warning: aliased 'restrict' argument: arguments 1 and 2 are the same pointer
    execl(text, text, 0); // warning: wrong sentinel: this 0 is an integer, not a null pointer
    execl(text, text, (char *)0);
    r += abs(u); // warning: absolute value of an unsigned value: 'abs' has no use on 'unsigned int'
    r += abs(l); // warning: truncated absolute value: 'abs' converts its argument from 'long' to 'int'
    r += abs(x); // warning: wrong absolute value function: 'abs' takes 'int', not 'double'
    r += fabs(i); // warning: wrong absolute value function: 'fabs' takes 'double', not 'int'
    return r + abs(i);
}

void real(double);
void any_pointer(char *);
void casts(void (**out)(int), void (**generic)(void), void (**taking)(void *)) {
    *out = (void (*)(int))real; // warning: [-Wcast-function-type]
    *generic = (void (*)(void))real;
    *taking = (void (*)(void *))any_pointer;
}
void (*const handlers[])(int) = {(void (*)(int))real}; // warning: incompatible function pointer cast from 'void (*)(double)' to 'void (*)(int)'

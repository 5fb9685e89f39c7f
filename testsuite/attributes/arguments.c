int n;
int odd __attribute__((aligned(3)));
int varying __attribute__((aligned(n)));
int many __attribute__((unused(1)));
int placed __attribute__((section(1)));
int hidden __attribute__((visibility("secret")));
int old __attribute__((deprecated(1)));
int unknown __attribute__((sparkly));
void late(void) __attribute__((constructor(70000)));
void early(void) __attribute__((constructor(1)));

void no_string(int, ...) __attribute__((format(printf, 1, 2)));
void no_ellipsis(const char *, int) __attribute__((format(printf, 1, 2)));
void no_such(const char *, ...) __attribute__((format(printf, 3, 4)));
void no_pointer(int) __attribute__((nonnull(1)));
int no_address(void) __attribute__((returns_nonnull));
int no_memory(void) __attribute__((malloc));
void no_list(int) __attribute__((sentinel));
void no_writing(const int *) __attribute__((access(write_only, 1)));
void *fine(const char *, int, ...) __attribute__((__format__(__printf__, 1, 3), alloc_size(2), nonnull, sentinel));
void rivals(void) __attribute__((hot, cold));

void takes_long(long *);
void f(void) {
    long right __attribute__((cleanup(takes_long)));
    int wrong __attribute__((cleanup(takes_long)));
    int none __attribute__((cleanup(n)));
}

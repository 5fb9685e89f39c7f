void none(void) __attribute__((section)); // error at `section`: invalid attribute 'section': it takes one argument
void two(void) __attribute__((deprecated("old", "older")));
// ^ error at `deprecated`: invalid attribute 'deprecated': it takes at most one argument
void empty(void) __attribute__((no_sanitize()));
// ^ error at `no_sanitize`: invalid attribute 'no_sanitize': it takes at least one argument
void short_format(const char *, ...) __attribute__((format(printf, 1)));
// ^ error at `format(printf`: invalid attribute 'format': it takes 3 arguments
void *three(int, int, int) __attribute__((alloc_size(1, 2, 3)));
// ^ error at `alloc_size`: invalid attribute 'alloc_size': it takes 1 to 2 arguments
[[deprecated()]] int parenthesized;
// ^ error at `deprecated`: invalid attribute 'deprecated': it must not have empty parentheses

void one(void) __attribute__((section(".text.one")));
void bare(void) __attribute__((deprecated));
void *product(int, int) __attribute__((alloc_size(1, 2)));

//! Rules on format strings and on other arguments of well-known functions.

crate::rule::rules! {
    topic 6;

    /// A format string is malformed, or does not fit its arguments. This holds for `printf`, `scanf`, `strftime`,
    /// `strfmon` and the like, and for any function with the `format` attribute.
    FORMAT = "format", By ["all"],
        "int printf(const char *, ...);\nvoid f(long n) { printf(\"%d\", n); }"
        => "int printf(const char *, ...);\nvoid f(long n) { printf(\"%ld\", n); }";

    /// A call passes more arguments than its format string converts.
    FORMAT_EXTRA_ARGS = "format-extra-args", By ["format"],
        "// flags: -Wformat\nint printf(const char *, ...);\nvoid f(int n) { printf(\"n = \", n); }"
        => "int printf(const char *, ...);\nvoid f(int n) { printf(\"n = %d\", n); }";

    /// A format string is empty, so the call converts nothing.
    FORMAT_ZERO_LENGTH = "format-zero-length", By ["format"],
        "// flags: -Wformat\nint sprintf(char *, const char *, ...);\nvoid f(char *s) { sprintf(s, \"\"); }" => "void f(char *s) { *s = 0; }";

    /// A format string holds a null character, and what follows it is never read.
    FORMAT_CONTAINS_NUL = "format-contains-nul", By ["format"],
        "// flags: -Wformat\nint printf(const char *, ...);\nvoid f(void) { printf(\"a\\0b\"); }"
        => "int printf(const char *, ...);\nvoid f(void) { printf(\"a%cb\", 0); }";

    /// A format string is not a literal and has no arguments. If it comes from outside, each `%` in it reads memory.
    FORMAT_SECURITY = "format-security", By ["format=2"],
        "// flags: -Wformat\nint printf(const char *, ...);\nvoid f(const char *s) { printf(s); }"
        => "int printf(const char *, ...);\nvoid f(const char *s) { printf(\"%s\", s); }";

    /// A format string is not a literal, so its arguments cannot be checked.
    FORMAT_NONLITERAL = "format-nonliteral", By ["format=2"],
        "// flags: -Wformat\nint printf(const char *, ...);\nvoid f(const char *s) { printf(s, 1); }"
        => "int printf(const char *, ...);\nvoid f(int hex) { printf(hex ? \"%x\" : \"%d\", 1); }";

    /// An integer argument differs from its conversion only in its sign.
    FORMAT_SIGNEDNESS = "format-signedness", By [],
        "// flags: -Wformat\nint printf(const char *, ...);\nvoid f(unsigned n) { printf(\"%d\", n); }"
        => "int printf(const char *, ...);\nvoid f(unsigned n) { printf(\"%u\", n); }";

    /// A time format gives only two digits of the year.
    FORMAT_Y2K = "format-y2k", By ["format=2"],
        "// flags: -Wformat\nvoid f(char *s, void *time) { __builtin_strftime(s, 9, \"%y\", time); }"
        => "void f(char *s, void *time) { __builtin_strftime(s, 9, \"%Y\", time); }";

    /// A null pointer is passed or returned where the `nonnull` or `returns_nonnull` attribute, or the standard,
    /// forbids one.
    NONNULL = "nonnull", By ["all", "format"],
        "int puts(const char *);\nvoid f(void) { puts(0); }" => "int puts(const char *);\nvoid f(void) { puts(\"\"); }";

    /// A parameter that is declared `nonnull` is compared with null. A compiler removes the test.
    NONNULL_COMPARE = "nonnull-compare", By ["all"],
        "__attribute__((nonnull)) int f(int *p) { return p == 0 ? 0 : *p; }" => "int f(int *p) { return p == 0 ? 0 : *p; }";

    /// One pointer is passed twice, once to a `restrict` parameter through which the function writes.
    RESTRICT = "restrict", By ["all"],
        "void join(char *restrict, const char *restrict);\nvoid f(char *s) { join(s, s); }"
        => "void join(char *restrict, const char *restrict);\nvoid f(char *s, char *t) { join(s, t); }";

    /// A function that takes a size in bytes gets the size of the pointer, and not of what it points to.
    SIZEOF_POINTER_MEMACCESS = "sizeof-pointer-memaccess", By ["all"],
        "void f(long *p) { __builtin_memset(p, 0, sizeof p); }" => "void f(long *p) { __builtin_memset(p, 0, sizeof *p); }";

    /// `memset` is asked for zero bytes, so its last two arguments are probably swapped.
    MEMSET_TRANSPOSED_ARGS = "memset-transposed-args", By ["all"],
        "void f(char *p, int n) { __builtin_memset(p, n, 0); }" => "void f(char *p, int n) { __builtin_memset(p, 0, n); }";

    /// `memset` gets an array's number of elements as its number of bytes.
    MEMSET_ELT_SIZE = "memset-elt-size", By ["all"],
        "int a[8];\nvoid f(void) { __builtin_memset(a, 0, 8); }" => "int a[8];\nvoid f(void) { __builtin_memset(a, 0, sizeof a); }";

    /// `calloc` gets the size of an element first and their number second.
    CALLOC_TRANSPOSED_ARGS = "calloc-transposed-args", By ["extra"],
        "int *f(int n) { return __builtin_calloc(sizeof(int), n); }" => "int *f(int n) { return __builtin_calloc(n, sizeof(int)); }";

    /// An allocation is too small for one object of the type that it is converted to point to.
    ALLOC_SIZE = "alloc-size", By ["extra"],
        "long *f(void) { return __builtin_malloc(1); }" => "long *f(void) { return __builtin_malloc(sizeof(long)); }";

    /// An absolute value is taken with the function for another type, or of an unsigned value.
    ABSOLUTE_VALUE = "absolute-value", By ["extra"],
        "double f(double x) { return __builtin_abs(x); }" => "double f(double x) { return __builtin_fabs(x); }";

    /// `free` or `realloc` gets the address of something that no allocation returned.
    FREE_NONHEAP_OBJECT = "free-nonheap-object", ByDefault,
        "int *p;\nvoid f(void) { __builtin_free(&p); }" => "int *p;\nvoid f(void) { __builtin_free(p); }";

    /// A function writes more bytes than its destination holds.
    STRINGOP_OVERFLOW = "stringop-overflow", ByDefault,
        "char s[4];\nvoid f(void) { __builtin_strcpy(s, \"four\"); }" => "char s[5];\nvoid f(void) { __builtin_strcpy(s, \"four\"); }";

    /// The frame or return address of a caller is requested, which most targets cannot find safely.
    FRAME_ADDRESS = "frame-address", By ["all"],
        "void *f(void) { return __builtin_return_address(1); }" => "void *f(void) { return __builtin_return_address(0); }";

    /// `va_start` names something other than the last parameter, or a parameter that it cannot work with.
    VARARGS = "varargs", ByDefault,
        "void f(int a, int b, ...) { __builtin_va_list v; __builtin_va_start(v, a); __builtin_va_end(v); }"
        => "void f(int a, int b, ...) { __builtin_va_list v; __builtin_va_start(v, b); __builtin_va_end(v); }";

    /// An atomic operation gets a memory order that it cannot have.
    INVALID_MEMORY_MODEL = "invalid-memory-model", ByDefault,
        "int f(int *p) { return __atomic_load_n(p, __ATOMIC_RELEASE); }" => "int f(int *p) { return __atomic_load_n(p, __ATOMIC_ACQUIRE); }";

    /// `sprintf` writes more than its buffer holds. As in gcc, an unknown number counts as one digit, and a string in an
    /// array as the longest that fits there.
    FORMAT_OVERFLOW = "format-overflow", By ["format"],
        "char text[3];\nvoid f(void) { __builtin_sprintf(text, \"abc\"); }"
        => "char text[4];\nvoid f(void) { __builtin_sprintf(text, \"abc\"); }";

    /// `snprintf` cuts its output short, and its result is not looked at. Lengths count as for `-Wformat-overflow`.
    FORMAT_TRUNCATION = "format-truncation", By ["format"],
        "void f(char *p) { __builtin_snprintf(p, 3, \"abc\"); }" => "void f(char *p) { __builtin_snprintf(p, 4, \"abc\"); }";

    /// A function passes a format on to one such as `vprintf`, and has no `format` attribute to get its own calls checked.
    /// It needs `-Wformat` too, and is also written `-Wsuggest-attribute=format`.
    MISSING_FORMAT_ATTRIBUTE = "missing-format-attribute", By [],
        "// flags: -Wformat\nvoid f(const char *s, __builtin_va_list a) { __builtin_vprintf(s, a); }"
        => "__attribute__((format(printf, 1, 0)))\nvoid f(const char *s, __builtin_va_list a) { __builtin_vprintf(s, a); }";

    /// A call reads more bytes than the object that it is given has.
    STRINGOP_OVERREAD = "stringop-overread", ByDefault,
        "void f(char *p) { __builtin_memcpy(p, \"ab\", 8); }" => "void f(char *p) { __builtin_memcpy(p, \"ab\", 3); }";

    /// An allocation asks for zero bytes, for which the result may or may not be null.
    ALLOC_ZERO = "alloc-zero", By [],
        "void *f(void) { return __builtin_malloc(0); }" => "void *f(void) { return __builtin_malloc(1); }";

    /// An allocation asks for a constant size above `PTRDIFF_MAX`, or above the `N` of `-Walloc-size-larger-than=N`.
    ALLOC_SIZE_LARGER_THAN = "alloc-size-larger-than", ByDefault,
        "void *f(void) { return __builtin_malloc(-1); }" => "void *f(void) { return __builtin_malloc(1); }";

    /// A pointer is followed or passed on after it has been freed.
    USE_AFTER_FREE = "use-after-free", By ["all"],
        "int f(int *p) { __builtin_free(p); return *p; }" => "int f(int *p) { int n = *p; __builtin_free(p); return n; }";

    /// A pointer is released by a function that does not belong to the one that allocated it.
    MISMATCHED_DEALLOC = "mismatched-dealloc", By ["all"],
        "void put(void *), *get(void) __attribute__((malloc(put)));\nvoid f(void) { void *p = get(); __builtin_free(p); }"
        => "void put(void *), *get(void) __attribute__((malloc(put)));\nvoid f(void) { void *p = get(); put(p); }";
}

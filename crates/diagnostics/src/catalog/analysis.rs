//! Rules that follow paths and calls. They do nothing without `-fanalyzer`.

crate::rule::rules! {
    topic 13;

    /// A pointer is dereferenced, here or in a function that it is passed to, on a path where it is null.
    ANALYZER_NULL_DEREFERENCE = "analyzer-null-dereference", By ["analyzer"],
        "// flags: -fanalyzer\nint f(int *p) { if (p) return 0; return *p; }"
            => "int f(int *p) { if (!p) return 0; return *p; }";

    /// A null pointer is passed to a library function that needs an object, or to a parameter that is `nonnull`,
    /// `_Nonnull` or `[static n]`.
    ANALYZER_NULL_ARGUMENT = "analyzer-null-argument", By ["analyzer"],
        "// flags: -fanalyzer\n#include <string.h>\nsize_t f(char *s) { return s ? 0 : strlen(s); }"
            => "#include <string.h>\nsize_t f(char *s) { return s ? strlen(s) : 0; }";

    /// A function that is declared `returns_nonnull`, or with a `_Nonnull` result, returns null on some path. Or a
    /// `_Nullable` parameter or result is dereferenced, or goes where null is not allowed, and nothing has tested it.
    ANALYZER_NULLABILITY = "analyzer-nullability", By ["analyzer"],
        "// flags: -fanalyzer\n__attribute__((returns_nonnull)) char *f(char *s) { if (!s) return s; return s + 1; }"
            => "__attribute__((returns_nonnull)) char *f(char *s) { if (!s) return \"\"; return s + 1; }";

    /// A pointer is tested for null only after it has been dereferenced. Either the test comes too late, or it is
    /// needless, and a compiler may remove it.
    ANALYZER_DEREF_BEFORE_CHECK = "analyzer-deref-before-check", By ["analyzer"],
        "// flags: -fanalyzer\nint f(int *p) { int n = *p; if (!p) return 0; return n; }"
            => "int f(int *p) { if (!p) return 0; return *p; }";

    /// The result of an allocation is dereferenced with no test of whether it failed.
    ANALYZER_POSSIBLE_NULL_DEREFERENCE = "analyzer-possible-null-dereference", By [],
        "// flags: -fanalyzer\n#include <stdlib.h>\nint *f(void) { int *p = malloc(sizeof *p); *p = 0; return p; }"
            => "#include <stdlib.h>\nint *f(void) { int *p = malloc(sizeof *p); if (p) *p = 0; return p; }";

    /// The result of an allocation or of `fopen` is passed to a function that needs an object, with no test of whether
    /// it failed.
    ANALYZER_POSSIBLE_NULL_ARGUMENT = "analyzer-possible-null-argument", By [],
        "// flags: -fanalyzer\n#include <stdio.h>\nvoid f(char *name) { fclose(fopen(name, \"w\")); }"
            => "#include <stdio.h>\nvoid f(char *name) { FILE *file = fopen(name, \"w\"); if (file) fclose(file); }";

    /// Memory is used after `free` or `realloc` has released it, or a stream after it was closed.
    ANALYZER_USE_AFTER_FREE = "analyzer-use-after-free", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\nint f(int *p) { free(p); return *p; }"
            => "#include <stdlib.h>\nint f(int *p) { int n = *p; free(p); return n; }";

    /// Memory is freed twice.
    ANALYZER_DOUBLE_FREE = "analyzer-double-free", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\nvoid f(int *p, int c) { if (c) free(p); free(p); }"
            => "#include <stdlib.h>\nvoid f(int *p, int c) { free(p); }";

    /// A stream is closed twice.
    ANALYZER_DOUBLE_FCLOSE = "analyzer-double-fclose", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdio.h>\nvoid f(FILE *file) { if (fclose(file)) fclose(file); }"
            => "#include <stdio.h>\nvoid f(FILE *file) { fclose(file); }";

    /// A file descriptor is closed twice. By then its number may belong to another file.
    ANALYZER_FD_DOUBLE_CLOSE = "analyzer-fd-double-close", By ["analyzer"],
        "// flags: -fanalyzer\nint close(int);\nvoid f(int fd) { close(fd); close(fd); }"
            => "int close(int);\nvoid f(int fd) { close(fd); }";

    /// A file descriptor is used after it was closed.
    ANALYZER_FD_USE_AFTER_CLOSE = "analyzer-fd-use-after-close", By ["analyzer"],
        "// flags: -fanalyzer\nint close(int), fsync(int);\nvoid f(int fd) { close(fd); fsync(fd); }"
            => "int close(int), fsync(int);\nvoid f(int fd) { fsync(fd); close(fd); }";

    /// What is freed is a variable, a string literal, or a pointer into the middle of a block.
    ANALYZER_FREE_OF_NON_HEAP = "analyzer-free-of-non-heap", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\nvoid f(void) { char *s = \"text\"; free(s); }"
            => "#include <stdlib.h>\nvoid f(void) { char *s = malloc(5); free(s); }";

    /// A resource is released by a function of another family, as when a `FILE *` is passed to `free`.
    ANALYZER_MISMATCHING_DEALLOCATION = "analyzer-mismatching-deallocation", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdio.h>\n#include <stdlib.h>\nvoid f(void) { FILE *t = tmpfile(); free(t); }"
            => "#include <stdio.h>\nvoid f(void) { FILE *t = tmpfile(); if (t) fclose(t); }";

    /// The last pointer to a block of memory is lost. What is left when `main` returns is not reported.
    ANALYZER_MALLOC_LEAK = "analyzer-malloc-leak", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\nvoid *f(int c) { void *p = malloc(8); return c ? p : 0; }"
            => "#include <stdlib.h>\nvoid *f(int c) { return c ? malloc(8) : 0; }";

    /// The last pointer to an open stream or folder is lost.
    ANALYZER_FILE_LEAK = "analyzer-file-leak", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdio.h>\nint f(char *name) { return !fopen(name, \"r\") ? -1 : 0; }"
            => "#include <stdio.h>\nint f(char *name) { FILE *file = fopen(name, \"r\"); return !file ? -1 : fclose(file); }";

    /// The last copy of an open file descriptor is lost.
    ANALYZER_FD_LEAK = "analyzer-fd-leak", By ["analyzer"],
        "// flags: -fanalyzer\nint dup(int), fsync(int);\nvoid f(int fd) { fsync(dup(fd)); }"
            => "int dup(int), fsync(int), close(int);\nvoid f(int fd) { fd = dup(fd); fsync(fd); close(fd); }";

    /// A function returns without the `va_end` that its `va_start` or `va_copy` needs (C17 7.16.1p1).
    ANALYZER_VA_LIST_LEAK = "analyzer-va-list-leak", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdarg.h>\nint f(int n, ...) { va_list l; va_start(l, n); return va_arg(l, int); }"
            => "#include <stdarg.h>\nint f(int n, ...) { va_list l; va_start(l, n); n = va_arg(l, int); va_end(l); return n; }";

    /// A read or a write lies outside its array or its block of memory.
    ANALYZER_OUT_OF_BOUNDS = "analyzer-out-of-bounds", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\n#include <string.h>\n\
         char *f(char *s) { char *p = malloc(strlen(s)); return p ? strcpy(p, s) : 0; }"
            => "#include <stdlib.h>\n#include <string.h>\n\
                char *f(char *s) { char *p = malloc(strlen(s) + 1); return p ? strcpy(p, s) : 0; }";

    /// A block is allocated for a type that does not fit in it. The usual cause is `sizeof p` for `sizeof *p`.
    ANALYZER_ALLOCATION_SIZE = "analyzer-allocation-size", By ["analyzer"],
        "// flags: -fanalyzer\nvoid *take(unsigned) __attribute__((alloc_size(1)));\nstruct s { double x, y; };\n\
         struct s *f(void) { unsigned size = sizeof(struct s *); return take(size); }"
            => "void *take(unsigned) __attribute__((alloc_size(1)));\nstruct s { double x, y; };\n\
                struct s *f(void) { unsigned size = sizeof(struct s); return take(size); }";

    /// A variable, or a part of an object or of a block of memory, is read before it has a value.
    ANALYZER_USE_OF_UNINITIALIZED_VALUE = "analyzer-use-of-uninitialized-value", By ["analyzer"],
        "// flags: -fanalyzer\nint get(int *p) { return *p; }\nint f(void) { int n; return get(&n); }"
            => "int get(int *p) { return *p; }\nint f(void) { int n = 0; return get(&n); }";

    /// A pointer to a local variable outlives the call that the variable belongs to.
    ANALYZER_STALE_STACK_FRAME = "analyzer-use-of-pointer-in-stale-stack-frame", By ["analyzer"],
        "// flags: -fanalyzer\nvoid get(int **p) { int n = 0; *p = &n; }\nint f(void) { int *p; get(&p); return *p; }"
            => "void get(int **p) { static int n; *p = &n; }\nint f(void) { int *p; get(&p); return *p; }";

    /// A string literal is written to (C17 6.4.5p7).
    ANALYZER_WRITE_TO_STRING_LITERAL = "analyzer-write-to-string-literal", By ["analyzer"],
        "// flags: -fanalyzer\nvoid cut(char *s) { *s = 0; }\nvoid f(void) { char *s = \"text\"; cut(s); }"
            => "void cut(char *s) { *s = 0; }\nvoid f(void) { char s[] = \"text\"; cut(s); }";

    /// An integer is divided on a path where the divisor is zero.
    ANALYZER_DIV_BY_ZERO = "analyzer-div-by-zero", By ["analyzer"],
        "// flags: -fanalyzer\nint f(int sum, int n) { return n ? 0 : sum / n; }"
            => "int f(int sum, int n) { return n ? sum / n : 0; }";

    /// A lock is taken twice, released twice, held on only some ways out of a function, or held when a thread ends.
    ANALYZER_LOCK_IMBALANCE = "analyzer-lock-imbalance", By ["analyzer"],
        "// flags: -fanalyzer\n#include <pthread.h>\nint n;\n\
         void f(pthread_mutex_t *m) { pthread_mutex_lock(m); if (n++) return; pthread_mutex_unlock(m); }"
            => "#include <pthread.h>\nint n;\n\
                void f(pthread_mutex_t *m) { pthread_mutex_lock(m); n++; pthread_mutex_unlock(m); }";

    /// A pointer leaves as one type and is used as another: by a comparator, a thread's routine or a callback, after
    /// `container_of` with the wrong member, or in a call through a cast function pointer. A first member, a common
    /// leading part, `char` and the members of a union are all fine.
    ANALYZER_TYPE_CONFUSION = "analyzer-type-confusion", By ["analyzer"],
        "// flags: -fanalyzer\n#include <stdlib.h>\nstruct job { int due; };\n\
         int order(const void *a, const void *b) { return ((struct job *)a)->due - ((struct job *)b)->due; }\n\
         void f(struct job **jobs, int n) { qsort(jobs, n, sizeof *jobs, order); }"
            => "#include <stdlib.h>\nstruct job { int due; };\n\
                int order(const void *a, const void *b) { return (*(struct job **)a)->due - (*(struct job **)b)->due; }\n\
                void f(struct job **jobs, int n) { qsort(jobs, n, sizeof *jobs, order); }";
}

//! Rules that need the control flow of a function.

crate::rule::rules! {
    topic 9;

    /// Control can reach the end of a function that must return a value.
    RETURN_TYPE = "return-type", By ["all"],
        "int f(int n) { if (n) return 1; }" => "int f(int n) { if (n) return 1; return 0; }";

    /// A function that is declared `noreturn` can return. Its callers have no code to return to.
    INVALID_NORETURN = "invalid-noreturn", ByDefault,
        "_Noreturn void f(int n) { while (n); }" => "_Noreturn void f(int n) { for (;;); }";

    /// A local variable is read, and no path to that place has given it a value.
    UNINITIALIZED = "uninitialized", By ["all", "extra"],
        "int f(void) { int n; return n; }" => "int f(void) { int n = 0; return n; }";

    /// A local variable is read, and some path to that place has given it no value. The warning needs a path whose
    /// conditions agree with each other, so a read that is guarded as the assignment was is not reported.
    MAYBE_UNINITIALIZED = "maybe-uninitialized", By ["all", "uninitialized"],
        "int f(int c) { int n; if (c) n = c; return n; }" => "int f(int c) { int n = 0; if (c) n = c; return n; }";

    /// The code of one `case` falls through to the next. If that is meant, say so with `[[fallthrough]];`,
    /// `__attribute__((fallthrough));` or a comment. Level 1 takes any comment, 2 one that mentions falling through, 3
    /// (the default) and 4 only the usual spellings, and 5 none.
    IMPLICIT_FALLTHROUGH = "implicit-fallthrough", By ["extra"],
        "int f(int n) { switch (n) { case 1: n++; case 2: n++; } return n; }"
            => "int f(int n) { switch (n) { case 1: n++; break; case 2: n++; } return n; }";

    /// Every path through a function calls the function again.
    INFINITE_RECURSION = "infinite-recursion", By ["all"],
        "int f(int n) { return n * f(n - 1); }" => "int f(int n) { return n > 1 ? n * f(n - 1) : 1; }";

    /// An index whose value is known lies outside its array, or an array is shorter than a `[static N]` parameter.
    ARRAY_BOUNDS = "array-bounds", By ["all"],
        "int a[3]; int f(void) { return a[3]; }" => "int a[3]; int f(void) { return a[2]; }";

    /// A run-time array bound provably breaks a rule of C. Two bounds that must be equal differ, a bound is not
    /// positive, an index lies past the end, or an argument is shorter than its `[static n]` parameter. Bounds are
    /// compared as polynomials over values that have not changed in between, and what cannot be proved is not reported.
    VLA_MISMATCH = "vla-mismatch", By ["all"],
        "void g(void *); void f(int n) { int a[n + 1], (*p)[n] = &a; g(p); }"
            => "void g(void *); void f(int n) { int a[n + 1], (*p)[n + 1] = &a; g(p); }";
}

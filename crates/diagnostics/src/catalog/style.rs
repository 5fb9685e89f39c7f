//! Rules on unused things, and habits that a project may ask for warnings about.

crate::rule::rules! {
    topic 8;

    /// A statement or the left operand of a comma computes a value and has no effect.
    UNUSED_VALUE = "unused-value", By ["unused"], "void f(int *p) { *p + 1; }" => "void f(int *p) { *p += 1; }";

    /// The result of a function with the attribute `warn_unused_result` or `nodiscard` is ignored. A cast to `void`
    /// silences only `nodiscard`.
    UNUSED_RESULT = "unused-result", ByDefault,
        "__attribute__((warn_unused_result)) int save(void);\nvoid f(void) { save(); }"
        => "__attribute__((warn_unused_result)) int save(void);\nint f(void) { return save(); }";

    /// A local or `static` variable is never used. The attribute `unused` or `maybe_unused` says that this is meant.
    UNUSED_VARIABLE = "unused-variable", By ["unused"], "void f(void) { int n; }" => "void f(void) {}";

    /// A parameter is never used. A cast to `void`, or the attribute `unused`, says that this is meant.
    UNUSED_PARAMETER = "unused-parameter", By ["unused+extra"], "void f(int n) {}" => "void f(int n) { (void)n; }";

    /// A local variable is assigned to, and never read.
    UNUSED_BUT_SET_VARIABLE = "unused-but-set-variable", By ["unused"],
        "void f(void) { int n; n = 1; }" => "int f(void) { int n; n = 1; return n; }";

    /// A parameter is assigned to, and never read. The caller does not see the assignment.
    UNUSED_BUT_SET_PARAMETER = "unused-but-set-parameter", By ["unused+extra"],
        "void f(int *p) { p = 0; }" => "void f(int *p) { *p = 0; }";

    /// No `goto` names a label.
    UNUSED_LABEL = "unused-label", By ["unused"],
        "int f(int n) { done: return n; }" => "int f(int n) { return n; }";

    /// A typedef inside a function is never used.
    UNUSED_LOCAL_TYPEDEFS = "unused-local-typedefs", By ["unused"], "void f(void) { typedef int id; }" => "void f(void) {}";

    /// An implicit conversion may change a value.
    CONVERSION = "conversion", By [], "short f(long n) { return n; }" => "short f(long n) { return (short)n; }";

    /// An implicit conversion between signed and unsigned may change a value's sign.
    SIGN_CONVERSION = "sign-conversion", By ["conversion"],
        "unsigned f(int n) { return n; }" => "unsigned f(int n) { return (unsigned)n; }";

    /// An implicit conversion drops the fraction or some of the precision of a floating value.
    FLOAT_CONVERSION = "float-conversion", By ["conversion"],
        "int f(double x) { return x; }" => "int f(double x) { return (int)x; }";

    /// A `float` is converted to `double` by arithmetic or as a variable argument, which is slow without hardware
    /// for `double`.
    DOUBLE_PROMOTION = "double-promotion", By [],
        "float f(float x) { return x * 0.1; }" => "float f(float x) { return x * 0.1f; }";

    /// A cast takes `const` or `volatile` away from what a pointer points to.
    CAST_QUAL = "cast-qual", By [],
        "char f(const void *p) { return *(char *)p; }" => "char f(const void *p) { return *(const char *)p; }";

    /// A cast raises the alignment that a pointer promises. Without `=strict`, only on targets that trap.
    CAST_ALIGN = "cast-align", By [],
        "// flags: -Wcast-align=strict\nint f(char *p) { return *(int *)p; }"
        => "int f(char *p) { int n; __builtin_memcpy(&n, p, sizeof n); return n; }";

    /// Floating values are compared with `==` or `!=`, though rounding seldom leaves them exactly equal.
    FLOAT_EQUAL = "float-equal", By [], "int f(double x) { return x == 0.1; }" => "int f(double x) { return x <= 0.1; }";

    /// A `switch` on an enum leaves out an enumerator, though it may have a `default`.
    SWITCH_ENUM = "switch-enum", By [],
        "enum e { A, B };\nvoid f(enum e x) { switch (x) { case A: default:; } }"
        => "enum e { A, B };\nvoid f(enum e x) { switch (x) { case A: case B: default:; } }";

    /// A `switch` has no `default`.
    SWITCH_DEFAULT = "switch-default", By [],
        "void f(int n) { switch (n) { case 1:; } }" => "void f(int n) { switch (n) { case 1: default:; } }";
}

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
    UNUSED_PARAMETER = "unused-parameter", By ["unused&extra"], "void f(int n) {}" => "void f(int n) { (void)n; }";

    /// A local variable is assigned to, and never read.
    UNUSED_BUT_SET_VARIABLE = "unused-but-set-variable", By ["unused"],
        "void f(void) { int n; n = 1; }" => "int f(void) { int n; n = 1; return n; }";

    /// A parameter is assigned to, and never read. The caller does not see the assignment.
    UNUSED_BUT_SET_PARAMETER = "unused-but-set-parameter", By ["unused&extra"],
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

    /// The result of arithmetic may not fit where it is stored, though its operands do. It needs `-Wconversion` too.
    ARITH_CONVERSION = "arith-conversion", By [],
        "// flags: -Wconversion\nchar f(char c) { return c + 1; }" => "char f(char c) { return (char)(c + 1); }";

    /// A prototype converts an argument differently than a call without the prototype would.
    TRADITIONAL_CONVERSION = "traditional-conversion", By [],
        "void g(long long);\nvoid f(void) { g(1); }" => "void g(long long);\nvoid f(void) { g(1LL); }";

    /// The result of a call is cast to another kind of type, such as a pointer to an integer.
    BAD_FUNCTION_CAST = "bad-function-cast", By [],
        "double g(void);\nint f(void) { return (int)g(); }" => "double g(void);\nint f(void) { double x = g(); return (int)x; }";

    /// A value is cast to the type that it has.
    USELESS_CAST = "useless-cast", By [], "int f(int n) { return (int)n; }" => "int f(int n) { return n; }";

    /// An integer zero is used as a null pointer.
    ZERO_AS_NULL_POINTER_CONSTANT = "zero-as-null-pointer-constant", By [], "int *p = 0;" => "int *p = (void *)0;";

    /// A floating constant has no suffix, and so is a `double`.
    UNSUFFIXED_FLOAT_CONSTANTS = "unsuffixed-float-constants", By [], "float x = 0.5;" => "float x = 0.5f;";

    /// A function or a variable is declared again, and the new declaration does not define it.
    REDUNDANT_DECLS = "redundant-decls", By [], "int f(void);\nint f(void);" => "int f(void);";

    /// A function or an `extern` variable is declared inside a function, where no header keeps it right.
    NESTED_EXTERNS = "nested-externs", By [],
        "int f(void) { extern int n; return n; }" => "extern int n;\nint f(void) { return n; }";

    /// A global variable is defined without an earlier declaration. It should be `static`, or declared in a header.
    MISSING_VARIABLE_DECLARATIONS = "missing-variable-declarations", By [], "int n;" => "extern int n;\nint n;";

    /// A `goto` or a `switch` jumps into the scope of a variable, past its initializer.
    JUMP_MISSES_INIT = "jump-misses-init", By ["c++-compat"],
        "void f(void) { goto end; int n = 1; end:; }" => "void f(void) { int n = 1; goto end; end:; }";

    /// A variable is initialized with itself. It needs `-Wuninitialized` too.
    INIT_SELF = "init-self", By [],
        "// flags: -Wuninitialized\nvoid f(void) { int n = n; }" => "void f(void) { int n = 0; }";

    /// A function returns a struct or a union, or such a function is called.
    AGGREGATE_RETURN = "aggregate-return", By [],
        "struct s { int n; };\nstruct s f(struct s *p) { return *p; }"
        => "struct s { int n; };\nvoid f(struct s *p, struct s *out) { *out = *p; }";

    /// A struct or a union has padding, before a member or at its end.
    PADDED = "padded", By [], "struct s { char c; int n; };" => "struct s { char c[4]; int n; };";

    /// A struct is `packed`, though its members and its size would be the same without.
    PACKED = "packed", By [], "struct __attribute__((packed)) s { int a, b; };" => "struct s { int a, b; };";

    /// A struct that ends in a flexible array member is followed by another member, which the array would overlap.
    FLEX_ARRAY_MEMBER_NOT_AT_END = "flex-array-member-not-at-end", By [],
        "struct a { int n, items[]; };\nstruct b { struct a a; int n; };"
        => "struct a { int n, items[]; };\nstruct b { int n; struct a a; };";

    /// An object has more bytes than the `N` of `-Wlarger-than=N`.
    LARGER_THAN = "larger-than", By [], "// flags: -Wlarger-than=100\nchar text[200];" => "char text[100];";

    /// `alloca` is called. It cannot report that the stack is full.
    ALLOCA = "alloca", By [],
        "void f(int n) { char *p = __builtin_alloca(n); }" => "void f(int n) { char *p = __builtin_malloc(n); }";

    /// `alloca` is called with a constant above the `N` of `-Walloca-larger-than=N`.
    ALLOCA_LARGER_THAN = "alloca-larger-than", By [],
        "// flags: -Walloca-larger-than=100\nvoid f(void) { char *p = __builtin_alloca(200); }"
        => "void f(void) { char *p = __builtin_alloca(100); }";

    /// The code is valid C, but is not valid C++ or means something else there.
    CXX_COMPAT = "c++-compat", By [], "int *f(void *p) { return p; }" => "int *f(void *p) { return (int *)p; }";

    /// The code uses a feature of C99. Under `-std=c89`, `-Wpedantic` reports the same, unless this is turned off.
    C90_C99_COMPAT = "c90-c99-compat", By ["pedantic"], "enum { A, };" => "enum { A };";

    /// The code uses a feature of C11. Under an earlier `-std`, `-Wpedantic` reports the same, unless this is turned off.
    C99_C11_COMPAT = "c99-c11-compat", By ["pedantic"], "_Noreturn void f(void);" => "void f(void);";

    /// The code uses a feature of C23. Under an earlier `-std`, `-Wpedantic` reports the same, unless this is turned off.
    C11_C23_COMPAT = "c11-c23-compat", By ["pedantic"], "int n = 0b11;" => "int n = 3;";

    /// The code uses a feature of C2y. Under an earlier `-std`, `-Wpedantic` reports the same, unless this is turned off.
    C23_C2Y_COMPAT = "c23-c2y-compat", By ["pedantic"], "int n = 0o17;" => "int n = 017;";

    /// A label stands before a declaration or at the end of a block, which needs C23.
    FREE_LABELS = "free-labels", By [], "void f(void) { end: }" => "void f(void) { end:; }";

    /// A parameter of a function definition has no name, which needs C23.
    MISSING_PARAMETER_NAME = "missing-parameter-name", By [], "void f(int) {}" => "void f(int n) {}";
}

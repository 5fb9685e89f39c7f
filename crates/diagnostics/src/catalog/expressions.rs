//! Rules on expressions.

crate::rule::rules! {
    topic 4;

    /// A name is used where no declaration of it is visible.
    UNDECLARED = "undeclared", Always, "int f(int count) { return cuont; }" => "int f(int count) { return count; }";

    /// An operator does not take operands of these types.
    INVALID_OPERANDS = "invalid-operands", Always, "double f(double x) { return x % 2; }" => "int f(int x) { return x % 2; }";

    /// A value cannot be converted to the type that an assignment, an initializer, a parameter or a result has.
    INCOMPATIBLE_TYPES = "incompatible-types", Always,
        "struct s { int m; } v;\nint f(void) { return v; }" => "struct s { int m; } v;\nint f(void) { return v.m; }";

    /// The target of an assignment is not an lvalue, or is read-only, or is an array.
    NOT_ASSIGNABLE = "not-assignable", Always, "void f(const int *p) { *p = 1; }" => "void f(int *p) { *p = 1; }";

    /// The callee is not a function, or gets the wrong number of arguments.
    INVALID_CALL = "invalid-call", Always,
        "int g(int, int);\nint f(void) { return g(1); }" => "int g(int, int);\nint f(void) { return g(1, 2); }";

    /// The operand's type cannot be cast to this one.
    INVALID_CAST = "invalid-cast", Always, "float f(int *p) { return (float)p; }" => "float f(int *p) { return (float)*p; }";

    /// A struct or union has no member of this name.
    NO_MEMBER = "no-member", Always,
        "struct { int size; } v = { .szie = 1 };" => "struct { int size; } v = { .size = 1 };";

    /// The associations of a generic selection overlap, or none fits.
    INVALID_GENERIC = "invalid-generic", Always, "int n = _Generic(1.0, int: 1);" => "int n = _Generic(1.0, double: 1);";

    /// A name with the `unavailable` attribute is used.
    UNAVAILABLE = "unavailable", Always,
        "int old __attribute__((unavailable)), *p = &old;" => "int now, *p = &now;";

    /// A name with the `deprecated` attribute is used.
    DEPRECATED_DECLARATIONS = "deprecated-declarations", ByDefault,
        "int old __attribute__((deprecated)), *p = &old;" => "int now, *p = &now;";

    /// A function is called before it is declared. C89 guessed its type; since C99 it is an error.
    IMPLICIT_FUNCTION_DECLARATION = "implicit-function-declaration", ByDefault,
        "int f(void) { return g(); }" => "int g(void);\nint f(void) { return g(); }";

    /// A declaration without a prototype hides one whose parameter list declares its own struct or union, and the call
    /// passes another list's. The standard still applies the hidden prototype, so gcc and clang reject the call.
    HIDDEN_PROTOTYPE = "hidden-prototype", ByDefault,
        "// flags: -Wno-visibility\nint g(struct s { int m; } v);\nint f(struct s { int m; } v) { int g(); return g(v); }"
        => "struct s { int m; };\nint g(struct s v);\nint f(struct s v) { return g(v); }";

    /// An integer is converted to a pointer, or a pointer to an integer, without a cast. An error since C99.
    INT_CONVERSION = "int-conversion", ByDefault, "int f(int *p) { return p; }" => "int f(int *p) { return *p; }";

    /// A pointer is converted, without a cast, to a pointer to an incompatible type. An error since C99.
    INCOMPATIBLE_POINTER_TYPES = "incompatible-pointer-types", ByDefault, "int n;\nlong *p = &n;" => "long n;\nlong *p = &n;";

    /// A conversion drops `const` or `volatile` from what a pointer points to.
    DISCARDED_QUALIFIERS = "discarded-qualifiers", ByDefault, "const int n;\nint *p = &n;" => "const int n;\nconst int *p = &n;";

    /// A conversion drops `const` or `volatile` from an array that a pointer points to.
    DISCARDED_ARRAY_QUALIFIERS = "discarded-array-qualifiers", ByDefault,
        "const int a[2];\nint (*p)[2] = &a;" => "const int a[2];\nconst int (*p)[2] = &a;";

    /// A conversion changes only the signedness of what a pointer points to.
    POINTER_SIGN = "pointer-sign", By ["all", "pedantic"], "int n;\nunsigned *p = &n;" => "unsigned n;\nunsigned *p = &n;";

    /// String literals get a `const` type, so that storing one in a plain `char *` discards a qualifier.
    WRITE_STRINGS = "write-strings", By [], "char *text = \"a\";" => "const char *text = \"a\";";

    /// Pointers to incompatible types are compared.
    COMPARE_DISTINCT_POINTER_TYPES = "compare-distinct-pointer-types", ByDefault,
        "int f(int *p, long *q) { return p == q; }" => "int f(int *p, long *q) { return p == (void *)q; }";

    /// A pointer is compared with an integer that is not a null pointer constant.
    POINTER_INTEGER_COMPARE = "pointer-integer-compare", ByDefault,
        "int f(char *p) { return p == 'a'; }" => "int f(char *p) { return *p == 'a'; }";

    /// A pointer is tested for being above or below zero.
    ORDERED_COMPARE_WITH_ZERO = "ordered-compare-with-zero", By ["extra"],
        "int f(char *p) { return p > 0; }" => "int f(char *p) { return p != 0; }";

    /// The size of `void` or of a function is used. GNU C takes it to be 1.
    POINTER_ARITH = "pointer-arith", By ["pedantic"],
        "void *f(void *p) { return p + 1; }" => "void *f(void *p) { return (char *)p + 1; }";

    /// An integer is cast to a pointer of another size.
    INT_TO_POINTER_CAST = "int-to-pointer-cast", ByDefault,
        "void *f(char c) { return (void *)c; }" => "void *f(char c) { return (void *)(__UINTPTR_TYPE__)c; }";

    /// A pointer is cast to an integer of another size.
    POINTER_TO_INT_CAST = "pointer-to-int-cast", ByDefault,
        "char f(void *p) { return (char)p; }" => "char f(void *p) { return (char)(__UINTPTR_TYPE__)p; }";

    /// An expression of type `void` is used as if it were an object.
    VOID_PTR_DEREFERENCE = "void-ptr-dereference", ByDefault, "void f(void *p) { *p; }" => "void f(void *p) { *(char *)p = 0; }";

    /// A member of an atomic struct or union is accessed by itself, which is undefined.
    ATOMIC_ACCESS = "atomic-access", ByDefault,
        "_Atomic struct s { int m; } v;\nint f(void) { return v.m; }"
        => "_Atomic struct s { int m; } v;\nint f(void) { struct s copy = v; return copy.m; }";

    /// `__func__` is used where there is no function.
    PREDEFINED_IDENTIFIER_OUTSIDE_FUNCTION = "predefined-identifier-outside-function", ByDefault,
        "const char *name = __func__;" => "const char *name(void) { return __func__; }";
}

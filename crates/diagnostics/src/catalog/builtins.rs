//! Rules on gcc's builtins and attributes.

crate::rule::rules! {
    topic 12;

    /// A builtin gets the wrong number of arguments, or one of a type or value that it cannot work with.
    BUILTIN_CALL = "builtin-call", Always,
        "int f(float *p) { return __builtin_add_overflow(1, 2, p); }"
        => "int f(int *p) { return __builtin_add_overflow(1, 2, p); }";

    /// A function of the standard library is declared with a type other than its own.
    BUILTIN_DECLARATION_MISMATCH = "builtin-declaration-mismatch", ByDefault,
        "int malloc(char size);" => "void *malloc(__SIZE_TYPE__ size);";

    /// A function of the standard library is declared with a type that works in calls, but is not quite its own.
    INCOMPATIBLE_LIBRARY_REDECLARATION = "incompatible-library-redeclaration", By ["extra&builtin-declaration-mismatch"],
        "int puts(char *);" => "int puts(const char *);";

    /// A constant argument of a builtin is outside the range that has a meaning, and zero is used in its place.
    ARGUMENT_OUTSIDE_RANGE = "argument-outside-range", ByDefault,
        "void f(void *p) { __builtin_prefetch(p, 0, 4); }" => "void f(void *p) { __builtin_prefetch(p, 0, 3); }";

    /// An attribute has the wrong number of arguments or an invalid one, or appears where it cannot be ignored.
    INVALID_ATTRIBUTE = "invalid-attribute", Always,
        "int n __attribute__((aligned(3)));" => "int n __attribute__((aligned(4)));";

    /// The priorities from 0 to 100 of constructors and destructors belong to the implementation.
    PRIO_CTOR_DTOR = "prio-ctor-dtor", ByDefault,
        "__attribute__((constructor(1))) void start(void) {}" => "__attribute__((constructor(101))) void start(void) {}";
}

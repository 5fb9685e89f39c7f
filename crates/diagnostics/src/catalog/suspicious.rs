//! Rules on valid code that is probably not what was meant.

crate::rule::rules! {
    topic 7;

    /// An integer is divided by a constant zero, which is undefined.
    DIV_BY_ZERO = "div-by-zero", ByDefault, "int f(int n) { return n / 0; }" => "int f(int n) { return n / 2; }";

    /// A shift's count is negative, which is undefined.
    SHIFT_COUNT_NEGATIVE = "shift-count-negative", ByDefault,
        "int f(int n) { return n << -1; }" => "int f(int n) { return n >> 1; }";

    /// A shift's count is not less than the width of its left operand, which is undefined.
    SHIFT_COUNT_OVERFLOW = "shift-count-overflow", ByDefault,
        "long long f(int n) { return n << 40; }" => "long long f(int n) { return (long long)n << 40; }";

    /// A negative constant is shifted left, which is undefined from C99 on.
    SHIFT_NEGATIVE_VALUE = "shift-negative-value", By ["extra"],
        "int f(int n) { return n & (~0 << 4); }" => "int f(int n) { return n & (~0u << 4); }";

    /// A signed constant is shifted left past its sign bit, or at level 2 into it.
    SHIFT_OVERFLOW = "shift-overflow", ByDefault,
        "long long f(void) { return 16 << 30; }" => "long long f(void) { return 16LL << 30; }";

    /// A signed value meets an unsigned one in a comparison or in `?:`, so a negative value counts as a huge one.
    SIGN_COMPARE = "sign-compare", By ["extra"],
        "int f(int i, unsigned n) { return i < n; }" => "int f(unsigned i, unsigned n) { return i < n; }";

    /// The range of an operand's type decides a comparison.
    TYPE_LIMITS = "type-limits", By ["extra"],
        "int f(unsigned n) { return n - 1 >= 0; }" => "int f(unsigned n) { return n >= 1; }";

    /// A value is compared with itself, or with a constant that its mask rules out.
    TAUTOLOGICAL_COMPARE = "tautological-compare", By ["all"],
        "int f(int n) { return (n & 4) == 1; }" => "int f(int n) { return (n & 4) == 4; }";

    /// A boolean value is compared with a constant so that the result is always the same.
    BOOL_COMPARE = "bool-compare", By ["all"],
        "int f(int n) { return (n > 1) == 2; }" => "int f(int n) { return n == 2; }";

    /// A boolean value is complemented with `~`, incremented or decremented.
    BOOL_OPERATION = "bool-operation", By ["all"], "int f(_Bool b) { return ~b; }" => "int f(_Bool b) { return !b; }";

    /// A product, a left shift or a `?:` of integer constants is used as a boolean value.
    INT_IN_BOOL_CONTEXT = "int-in-bool-context", By ["all"],
        "int f(int a, int b) { return a << b ? a : b; }" => "int f(int a, int b) { return a < b ? a : b; }";

    /// A `!` applies only to the left operand of a comparison.
    LOGICAL_NOT_PARENTHESES = "logical-not-parentheses", By ["all"],
        "int f(int a, int b) { return !a == b; }" => "int f(int a, int b) { return !(a == b); }";

    /// An assignment is used as a condition, or operators are mixed whose precedence is often mistaken.
    PARENTHESES = "parentheses", By ["all"],
        "int f(int n) { return n & 4 == 4; }" => "int f(int n) { return (n & 4) == 4; }";

    /// `2` or `10` is joined to a decimal constant by `^`, which is not a power.
    XOR_USED_AS_POW = "xor-used-as-pow", ByDefault, "int size = 2 ^ 16;" => "int size = 1 << 16;";

    /// An address that cannot be null is tested, or the address of a string literal is compared.
    ADDRESS = "address", By ["all"],
        "int ready(void);\nint f(void) { return ready ? 1 : 0; }" => "int ready(void);\nint f(void) { return ready() ? 1 : 0; }";

    /// Two arrays are compared, which compares their addresses and not their contents.
    ARRAY_COMPARE = "array-compare", By ["all"],
        "int a[2], b[2];\nint f(void) { return a == b; }" => "int a[2], b[2];\nint f(void) { return a[0] == b[0] && a[1] == b[1]; }";

    /// A pointer is compared with `'\0'`, which counts as a null pointer.
    POINTER_COMPARE = "pointer-compare", ByDefault,
        "int f(char *s) { return s == '\\0'; }" => "int f(char *s) { return *s == '\\0'; }";

    /// Values of two different enums are compared.
    ENUM_COMPARE = "enum-compare", By ["all"],
        "enum a { A }; enum b { B };\nint f(enum a x) { return x == B; }" => "enum a { A };\nint f(enum a x) { return x == A; }";

    /// A value of one enum is converted to another without a cast.
    ENUM_CONVERSION = "enum-conversion", By ["extra"],
        "enum a { A }; enum b { B };\nenum a x = B;" => "enum a { A };\nenum a x = A;";

    /// An object is changed twice, or changed and read, with no sequence point between. The result is undefined.
    SEQUENCE_POINT = "sequence-point", By ["all"],
        "void f(int *a, int i) { a[i] = i++; }" => "void f(int *a, int i) { a[i] = i; }";

    /// An index has type `char`, which is negative for bytes above 127 on many targets.
    CHAR_SUBSCRIPTS = "char-subscripts", By ["all"],
        "int f(int *a, char c) { return a[c]; }" => "int f(int *a, unsigned char c) { return a[c]; }";

    /// `sizeof` is applied to a parameter that is written as an array, and gives the size of a pointer.
    SIZEOF_ARRAY_ARGUMENT = "sizeof-array-argument", ByDefault,
        "int f(int a[8]) { return sizeof a; }" => "int f(int (*a)[8]) { return sizeof *a; }";

    /// The size of a pointer is divided by the size of what it points to, as if it were an array.
    SIZEOF_POINTER_DIV = "sizeof-pointer-div", By ["all"],
        "int *a;\nint count = sizeof a / sizeof *a;" => "int a[8];\nint count = sizeof a / sizeof *a;";

    /// The size of an array is divided by a size other than that of its elements.
    SIZEOF_ARRAY_DIV = "sizeof-array-div", By ["all"],
        "int a[8];\nint count = sizeof a / sizeof(short);" => "int a[8];\nint count = sizeof a / sizeof *a;";

    /// A function is cast to a pointer type through which it cannot be called. `void (*)(void)` fits every function.
    CAST_FUNCTION_TYPE = "cast-function-type", By ["extra"],
        "void g(double);\nvoid (*p)(int) = (void (*)(int))g;" => "void g(int);\nvoid (*p)(int) = g;";

    /// The address of a member of a packed struct goes into a pointer that promises more alignment than it has.
    ADDRESS_OF_PACKED_MEMBER = "address-of-packed-member", ByDefault,
        "struct __attribute__((packed)) { char c; int n; } s;\nint *p = &s.n;"
        => "struct __attribute__((packed)) { char c; int n; } s;\nvoid *p = &s.n;";

    /// A function returns the address of a local, which is gone once it has returned.
    RETURN_LOCAL_ADDR = "return-local-addr", ByDefault,
        "char *f(void) { char s[8] = \"\"; return s; }" => "char *f(void) { static char s[8]; return s; }";

    /// A `switch` on an enum has no `default` and leaves out an enumerator, or has a case that is none of them.
    SWITCH = "switch", By ["all"],
        "enum e { A, B };\nvoid f(enum e x) { switch (x) { case A:; } }"
        => "enum e { A, B };\nvoid f(enum e x) { switch (x) { case A: case B:; } }";

    /// A `switch` on a boolean value has cases that a boolean value cannot take.
    SWITCH_BOOL = "switch-bool", ByDefault,
        "void f(int n) { switch (n == 2) { case 2:; } }" => "void f(int n) { switch (n) { case 2:; } }";

    /// A case lies outside the range of the type that the `switch` tests.
    SWITCH_OUTSIDE_RANGE = "switch-outside-range", ByDefault,
        "void f(signed char c) { switch (c) { case 200:; } }" => "void f(unsigned char c) { switch (c) { case 200:; } }";

    /// A statement appears in a `switch` before the first label, so it never runs.
    SWITCH_UNREACHABLE = "switch-unreachable", ByDefault,
        "int f(int n) { switch (n) { n++; case 1: return n; } return 0; }"
        => "int f(int n) { switch (n) { case 1: return n; } return 0; }";

    /// An `else` follows two `if`s without braces. It belongs to the inner one, however it is indented.
    DANGLING_ELSE = "dangling-else", By ["parentheses"],
        "int f(int a, int b) { if (a) if (b) return 1; else return 2; return 3; }"
        => "int f(int a, int b) { if (a) { if (b) return 1; } else return 2; return 3; }";

    /// The body of an `if`, `else` or `do` is a lone semicolon.
    EMPTY_BODY = "empty-body", By ["extra"], "void f(int *p) { if (p); }" => "void f(int *p) { if (p) *p = 0; }";

    /// A statement is indented as if an `if`, `else`, `for` or `while` guarded it, and it is not guarded.
    MISLEADING_INDENTATION = "misleading-indentation", By ["all"],
        "void f(int *p) {\n    if (p)\n        p[0] = 0;\n        p[1] = 0;\n}"
        => "void f(int *p) {\n    if (p) {\n        p[0] = 0;\n        p[1] = 0;\n    }\n}";

    /// A macro with several statements is the body of an `if`, `else`, `for` or `while`, which guards only the first.
    MULTISTATEMENT_MACROS = "multistatement-macros", By ["all"],
        "#define CLEAR(p) p[0] = 0; p[1] = 0\nvoid f(int *p) { if (p) CLEAR(p); }"
        => "#define CLEAR(p) do { p[0] = 0; p[1] = 0; } while (0)\nvoid f(int *p) { if (p) CLEAR(p); }";

    /// An `if` and one of its `else if`s test the same thing, so the later branch never runs.
    DUPLICATED_COND = "duplicated-cond", By [],
        "int f(int n) { if (n == 1) return 5; else if (n == 1) return 7; return 0; }"
        => "int f(int n) { if (n == 1) return 5; else if (n == 2) return 7; return 0; }";

    /// `&&` or `||` has equal operands, a constant that looks like a mask, or two tests that decide its result.
    LOGICAL_OP = "logical-op", By [], "int f(int n) { return n < 0 && n > 9; }" => "int f(int n) { return n < 0 || n > 9; }";

    /// Both branches of an `if` or of `?:` are the same.
    DUPLICATED_BRANCHES = "duplicated-branches", By [],
        "int f(int n) { if (n) return 1; else return 1; }" => "int f(int n) { if (n) return 1; else return 0; }";

    /// An object is accessed through a cast of its address to an unrelated type. It is given only where the compiler
    /// assumes that this never happens: from `-O2` on, or with `-fstrict-aliasing`.
    STRICT_ALIASING = "strict-aliasing", By ["all"],
        "// flags: -O2\nint f(float x) { return *(int *)&x; }"
        => "int f(float x) { int n; __builtin_memcpy(&n, &x, sizeof n); return n; }";

    /// A pointer to a local variable is used after the variable's block, or is left where the caller can find it.
    DANGLING_POINTER = "dangling-pointer", By ["all"],
        "int f(void) { int *p; { int n = 1; p = &n; } return *p; }" => "int f(void) { int n = 1, *p = &n; return *p; }";

    /// A typedef that `distinct-types` in `ctyck.toml` names is mixed with another type, be it the one that it is made
    /// of, without a cast. Constants fit it, and arithmetic within it keeps it. Level 1 lets a value of the type be used
    /// where a plain one is wanted.
    DISTINCT_TYPE = "distinct-type", ByDefault,
        "// flags: --distinct-types=user_id,group_id\ntypedef int user_id, group_id;\nvoid ban(user_id);\nvoid leave(user_id u, group_id g) { ban(g); }"
        => "typedef int user_id, group_id;\nvoid ban(user_id);\nvoid leave(user_id u, group_id g) { ban(u); }";

    /// Two arguments are each named like the other's parameter, or two declarations of a function have the same two
    /// parameters in different orders. Their types let either order pass.
    SWAPPED_ARGUMENTS = "swapped-arguments", By [],
        "void resize(int width, int height);\nvoid f(int width, int height) { resize(height, width); }"
        => "void resize(int width, int height);\nvoid f(int width, int height) { resize(width, height); }";
}

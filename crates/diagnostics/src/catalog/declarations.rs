//! Rules on declarations, types and initializers.

crate::rule::rules! {
    topic 3;

    /// Two declarations of one name disagree, or one scope defines a name twice.
    REDECLARATION = "redeclaration", Always, "int n;\nlong n;" => "int n;\nint n;";

    /// The specifiers of a declaration cannot be combined, or are not allowed here.
    INVALID_SPECIFIERS = "invalid-specifiers", Always, "unsigned double d;" => "double d;";

    /// A declarator describes a type that C does not have, such as an array of functions or of negative size.
    INVALID_DECLARATOR = "invalid-declarator", Always, "int table[3](void);" => "int (*table[3])(void);";

    /// A declaration is well formed, but what it declares cannot exist in this place.
    INVALID_DECLARATION = "invalid-declaration", Always,
        "void f(int n) { extern int (*p)[n]; }" => "void f(int n) { static int (*p)[n]; }";

    /// A member of a struct or union is repeated, misplaced or of an impossible width.
    INVALID_MEMBER = "invalid-member", Always, "struct s { int flag : 33; };" => "struct s { int flag : 1; };";

    /// An enumerator's value, or an enum's underlying type, is not allowed.
    INVALID_ENUM = "invalid-enum", Always, "enum e : char { BIG = 300 };" => "enum e : short { BIG = 300 };";

    /// An alignment is not a power of two, is weaker than the type's, or is given where none can be.
    INVALID_ALIGNMENT = "invalid-alignment", Always, "_Alignas(3) int n;" => "_Alignas(4) int n;";

    /// The size or the members of a type are needed where only its name is known.
    INCOMPLETE_TYPE = "incomplete-type", Always,
        "struct s;\nint n = sizeof(struct s);" => "struct s { int m; };\nint n = sizeof(struct s);";

    /// An initializer does not fit the shape of its object.
    INVALID_INITIALIZER = "invalid-initializer", Always, "int a[2] = { [2] = 1 };" => "int a[3] = { [2] = 1 };";

    /// A value must be known at compile time, and is not.
    NOT_CONSTANT = "not-constant", Always, "int n;\nint copy = n;" => "enum { N = 4 };\nint copy = N;";

    /// The condition of a static assertion is zero.
    STATIC_ASSERT = "static-assert", Always,
        "_Static_assert(sizeof(char) == 2, \"\");" => "_Static_assert(sizeof(char) == 1, \"\");";

    /// A declaration has no type. C89 made that `int`; since C99 it is an error.
    IMPLICIT_INT = "implicit-int", ByDefault, "static count;" => "static int count;";

    /// Parameters have names but no types, in a declaration that is not a definition.
    DECLARATION_MISSING_PARAMETER_TYPE = "declaration-missing-parameter-type", ByDefault, "int f(n);" => "int f(int n);";

    /// A parameter of an old-style definition is not declared, so it is an `int`.
    MISSING_PARAMETER_TYPE = "missing-parameter-type", By ["extra"],
        "/* flags: -std=c89 */\nint f(n) { return n; }" => "int f(int n) { return n; }";

    /// A tag that is first declared in a parameter list belongs to that list, so no caller can name its type.
    VISIBILITY = "visibility", ByDefault, "void f(struct s *p);" => "struct s;\nvoid f(struct s *p);";

    /// A declaration declares nothing, or holds specifiers that apply to nothing.
    EMPTY_DECLARATION = "empty-declaration", ByDefault, "int;" => "int n;";

    /// A specifier or an asm label has no meaning for the thing declared.
    IGNORED_SPECIFIER = "ignored-specifier", ByDefault, "inline int n;" => "int n;";

    /// A qualifier is written twice.
    DUPLICATE_DECL_SPECIFIER = "duplicate-decl-specifier", By ["all"], "const char const *p;" => "const char *const p;";

    /// A function's result is a value, so a qualifier on its type does nothing.
    IGNORED_QUALIFIERS = "ignored-qualifiers", By ["extra"], "const int f(void);" => "int f(void);";

    /// A storage class or `inline` comes after the type, which the standard calls obsolescent.
    OLD_STYLE_DECLARATION = "old-style-declaration", By ["extra"], "int extern n;" => "extern int n;";

    /// A function is defined without a prototype, so its calls are not checked.
    OLD_STYLE_DEFINITION = "old-style-definition", By [], "int f(n) int n; { return n; }" => "int f(int n) { return n; }";

    /// A function is defined with an identifier list, which C23 has removed.
    DEPRECATED_NON_PROTOTYPE = "deprecated-non-prototype", ByDefault,
        "// flags: -std=gnu23\nint f(n) int n; { return n; }" => "int f(int n) { return n; }";

    /// A function's type says nothing of its parameters, so its calls are not checked.
    STRICT_PROTOTYPES = "strict-prototypes", By [], "int f();" => "int f(void);";

    /// A function with external linkage is defined with no prototype before it, so no header checks its type.
    MISSING_PROTOTYPES = "missing-prototypes", By [], "void f(void) {}" => "void f(void);\nvoid f(void) {}";

    /// A function with external linkage is defined with no declaration before it.
    MISSING_DECLARATIONS = "missing-declarations", By [], "void f(void) {}" => "void f(void);\nvoid f(void) {}";

    /// `main` is not declared as the standard describes it.
    MAIN = "main", By ["all", "pedantic"], "void main(void) {}" => "int main(void) {}";

    /// A local name hides another variable, parameter, typedef or enumerator.
    SHADOW = "shadow", By [], "int n;\nint f(int n) { return n; }" => "int n;\nint f(int m) { return m; }";

    /// An array's length is not a constant.
    VLA = "vla", By [], "void f(int n) { char a[n]; }" => "void f(int n) { char a[16]; }";

    /// Two declarations of a function give a parameter different array lengths.
    ARRAY_PARAMETER = "array-parameter", By ["all"],
        "void f(int a[2]);\nvoid f(int a[3]);" => "void f(int a[2]);\nvoid f(int a[2]);";

    /// Two declarations of a function give a parameter different variable bounds.
    VLA_PARAMETER = "vla-parameter", By ["all"],
        "void f(int n, int a[n]);\nvoid f(int n, int *a);" => "void f(int n, int a[n]);\nvoid f(int n, int a[n]);";

    /// The size of a file-scope array is not an integer constant expression, though its value can be worked out.
    FOLDED_ARRAY_SIZE = "folded-array-size", ByDefault, "char a[(int)(2.0 * 4)];" => "char a[2 * 4];";

    /// An array at file scope never gets a length, so it has one element.
    TENTATIVE_DEFINITION_ARRAY = "tentative-definition-array", ByDefault, "int a[];" => "extern int a[];";

    /// An `extern` declaration has an initializer, which makes it a definition.
    EXTERN_INITIALIZER = "extern-initializer", ByDefault, "extern int n = 1;" => "int n = 1;";

    /// A function that only this file can define is never defined.
    UNDEFINED_INTERNAL = "undefined-internal", ByDefault,
        "static int f(void);\nint g(void) { return f(); }" => "static int f(void) { return 1; }\nint g(void) { return f(); }";

    /// An inline definition uses something static, so its copies in different files would not behave alike.
    STATIC_IN_INLINE = "static-in-inline", ByDefault,
        "static int n;\ninline int f(void) { return n; }" => "static int n;\nstatic inline int f(void) { return n; }";

    /// A static function is never used.
    UNUSED_FUNCTION = "unused-function", By ["unused"], "static void f(void) {}" => "void f(void) {}";

    /// A static constant is never used. At level 2, those in headers count too.
    UNUSED_CONST_VARIABLE = "unused-const-variable", By ["unused-variable"], "static const int n = 1;" => "const int n = 1;";

    /// A bit-field of an enum type cannot hold all of the enum's values.
    BITFIELD_WIDTH = "bitfield-width", ByDefault,
        "struct s { enum { A, B, C } e : 1; };" => "struct s { enum { A, B, C } e : 2; };";

    /// An initializer has more values than its object has room for. The rest are dropped.
    EXCESS_INITIALIZERS = "excess-initializers", ByDefault, "int a[2] = { 1, 2, 3 };" => "int a[3] = { 1, 2, 3 };";

    /// The initializer of a scalar within an aggregate has braces of its own.
    BRACED_SCALAR_INIT = "braced-scalar-init", ByDefault, "int a[1] = { { 1 } };" => "int a[1] = { 1 };";

    /// The initializer of an inner array or struct has no braces of its own.
    MISSING_BRACES = "missing-braces", By ["all"], "int a[2][1] = { 1, 2 };" => "int a[2][1] = { { 1 }, { 2 } };";

    /// A struct is initialized by position, and its last members are left out.
    MISSING_FIELD_INITIALIZERS = "missing-field-initializers", By ["extra"],
        "struct { int x, y; } p = { 1 };" => "struct { int x, y; } p = { .x = 1 };";

    /// A designator names a subobject that already has a value.
    OVERRIDE_INIT = "override-init", By ["extra"], "int a[2] = { 1, [0] = 2 };" => "int a[2] = { 1, [1] = 2 };";

    /// A struct that asks for designators is initialized by position.
    DESIGNATED_INIT = "designated-init", ByDefault,
        "struct __attribute__((designated_init)) { int x; } p = { 1 };"
        => "struct __attribute__((designated_init)) { int x; } p = { .x = 1 };";

    /// A character array has room for a string's characters, but not for the null after them.
    UNTERMINATED_STRING_INITIALIZATION = "unterminated-string-initialization", By ["extra"],
        "char tag[2] = \"ok\";" => "char tag[3] = \"ok\";";

    /// Two declarations of one name differ in that one has an enum where the other has the enum's integer type. Another
    /// compiler may give the enum another type.
    ENUM_INT_MISMATCH = "enum-int-mismatch", By ["all", "c++-compat"],
        "enum e { A };\nenum e f(void);\nunsigned f(void);" => "enum e { A };\nenum e f(void);";

    /// A local name hides another local name or a parameter. It is also written `-Wshadow=local`.
    SHADOW_LOCAL = "shadow-local", By [], "void f(int n) { { char n; } }" => "void f(int n) { { char c; } }";

    /// A local name hides another local name or a parameter of a compatible type. It is also written
    /// `-Wshadow=compatible-local`.
    SHADOW_COMPATIBLE_LOCAL = "shadow-compatible-local", By ["shadow-local"],
        "void f(int n) { { int n; } }" => "void f(int n) { { int m; } }";

    /// A variable that is bound to a register is `volatile`, which does not keep its accesses from being optimized away.
    VOLATILE_REGISTER_VAR = "volatile-register-var", By ["all"],
        "void f(void) { register volatile long n __asm__(\"r12\"); }" => "void f(void) { register long n __asm__(\"r12\"); }";

    /// A function is an alias of one that takes other parameters or returns another type.
    ATTRIBUTE_ALIAS = "attribute-alias", ByDefault,
        "void f(int n) {}\nvoid g(void) __attribute__((alias(\"f\")));"
        => "void f(int n) {}\nvoid g(int) __attribute__((alias(\"f\")));";

    /// Packing takes away the alignment that a member's struct type asks for with the attribute `aligned`.
    PACKED_NOT_ALIGNED = "packed-not-aligned", By ["all"],
        "struct __attribute__((aligned(8))) a { int n; };\nstruct __attribute__((packed)) b { struct a a; };"
        => "struct __attribute__((aligned(8))) a { int n; };\nstruct b { struct a a; };";

    /// A designator overrides an initializer that has side effects, which may then not happen.
    OVERRIDE_INIT_SIDE_EFFECTS = "override-init-side-effects", ByDefault,
        "void f(int n) { int a[] = {[0] = n++, [0] = 1}; }" => "void f(int n) { int a[] = {[0] = n++, [1] = 1}; }";
}

//! Rules on statements.

crate::rule::rules! {
    topic 5;

    /// A jump has no target, or enters a scope that it may not enter.
    INVALID_JUMP = "invalid-jump", Always, "void f(void) { break; }" => "void f(void) { return; }";

    /// A label is missing, repeated, or outside the switch that it needs.
    INVALID_LABEL = "invalid-label", Always, "void f(void) { goto end; }" => "void f(void) { goto end; end:; }";

    /// An operand of `asm` does not fit its constraint, or the template names one that is not there.
    INVALID_ASM = "invalid-asm", Always,
        "void f(int n) { __asm__(\"\" : \"r\"(n)); }" => "void f(int n) { __asm__(\"\" : \"=r\"(n)); }";

    /// A `return` has a value in a function that returns `void`, or has none in one that does not. An error since C99.
    RETURN_MISMATCH = "return-mismatch", ByDefault, "int f(void) { return; }" => "int f(void) { return 0; }";

    /// A declaration follows a statement in its block, which C89 does not allow.
    DECLARATION_AFTER_STATEMENT = "declaration-after-statement", By [],
        "int f(int n) { n++; int m = n; return m; }" => "int f(int n) { int m = n + 1; return m; }";

    /// A range of cases ends before it starts.
    EMPTY_RANGE = "empty-range", ByDefault,
        "void f(int n) { switch (n) case 9 ... 1:; }" => "void f(int n) { switch (n) case 1 ... 9:; }";
}

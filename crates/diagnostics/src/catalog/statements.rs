//! Rules on statements.

crate::rule::rules! {
    topic 5;

    /// A jump has no target, or enters a scope that it may not enter.
    INVALID_JUMP = "invalid-jump", Always, "void f(void) { break; }" => "void f(void) { return; }";
}

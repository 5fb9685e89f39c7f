//! Rules on valid code that is probably not what was meant.

crate::rule::rules! {
    topic 7;

    /// An integer is divided by a constant zero, which is undefined.
    DIV_BY_ZERO = "div-by-zero", ByDefault, "int f(int n) { return n / 0; }" => "int f(int n) { return n / 2; }";
}

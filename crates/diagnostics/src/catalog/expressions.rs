//! Rules on expressions.

crate::rule::rules! {
    topic 4;

    /// A name is used where no declaration of it is visible.
    UNDECLARED = "undeclared", Always, "int f(int count) { return cuont; }" => "int f(int count) { return count; }";
}

//! Rules that need the control flow of a function.

crate::rule::rules! {
    topic 9;

    /// Control can reach the end of a function that must return a value.
    RETURN_TYPE = "return-type", By ["all"], "int f(int n) { if (n) return 1; }" => "int f(int n) { if (n) return 1; return 0; }";
}

//! Rules on unused things, and habits that a project may ask to be warned of.

crate::rule::rules! {
    topic 8;

    /// A statement or the left operand of a comma computes a value and has no effect.
    UNUSED_VALUE = "unused-value", By ["unused"], "void f(int *p) { *p + 1; }" => "void f(int *p) { *p += 1; }";
}

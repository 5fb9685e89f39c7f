//! Rules on declarations, types and initializers.

crate::rule::rules! {
    topic 3;

    /// Two declarations of one name disagree.
    REDECLARATION = "redeclaration", Always, "int n;\nlong n;" => "int n;\nint n;";
}

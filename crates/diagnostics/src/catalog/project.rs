//! Rules on inputs, and on what shows only across files.

crate::rule::rules! {
    topic 10;

    /// A file holds bytes that no C source has.
    UNREADABLE_INPUT = "unreadable-input", Always, "#include \"/\"" => "#include <stddef.h>";
}

//! Rules of the parser.

crate::rule::rules! {
    topic 2;

    /// The tokens do not fit C's grammar.
    SYNTAX = "syntax", Always, "int n = 1" => "int n = 1;";
}

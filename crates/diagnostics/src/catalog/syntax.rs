//! Rules of the parser.

crate::rule::rules! {
    topic 2;

    /// The tokens do not fit C's grammar. The check goes on as if the likeliest fix had been made.
    SYNTAX = "syntax", Always, "int n = 1" => "int n = 1;";

    /// A name appears where only a type can, but no typedef declares it. It is reported once for each declaration
    /// or function, or once in all if it is a name of the standard library.
    UNKNOWN_TYPE = "unknown-type", Always, "uint8_t byte;" => "#include <stdint.h>\nuint8_t byte;";

    /// The last member of a struct or union has no ';' after it, which only GNU C accepts.
    STRUCT_SEMICOLON = "struct-semicolon", ByDefault, "struct box { int size };" => "struct box { int size; };";
}

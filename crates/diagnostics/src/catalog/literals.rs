//! Rules on numbers, character constants and string literals.

crate::rule::rules! {
    topic 11;

    /// A number, character constant or string literal is malformed, and so has no value.
    LITERAL = "literal", Always, "int mode = 0789;" => "int mode = 0755;";

    /// An integer constant fits no type that its form allows, so its value or its sign is not what it seems.
    INTEGER_CONSTANT_RANGE = "integer-constant-range", ByDefault,
        "unsigned long long most = 18446744073709551615;" => "unsigned long long most = 18446744073709551615u;";

    /// A constant, or the result of arithmetic on constants, is out of the range of its type or of the type that it is
    /// converted to.
    OVERFLOW = "overflow", ByDefault, "float huge = 1e60f;" => "double huge = 1e60;";

    /// The type `long long` is not in C89.
    LONG_LONG = "long-long", By ["pedantic"],
        "// flags: -std=c89\ndouble big = 1LL;" => "// flags: -std=c89\ndouble big = 1L;";

    /// A character constant holds several characters. Its value depends on the compiler, and a string may have been
    /// meant.
    MULTICHAR = "multichar", ByDefault, "int newline = '/n';" => "int newline = '\\n';";

    /// A character or an escape sequence does not fit the literal's type, so part of it is lost. A hexadecimal escape
    /// takes every hexadecimal digit that follows it.
    CHARACTER_RANGE = "character-range", ByDefault, "char text[] = \"\\x1bc\";" => "char text[] = \"\\x1b\" \"c\";";

    /// A backslash comes before a character that starts no escape sequence, and is dropped.
    UNKNOWN_ESCAPE_SEQUENCE = "unknown-escape-sequence", ByDefault,
        "char pattern[] = \"\\d+\";" => "char pattern[] = \"\\\\d+\";";

    /// A string is longer than the standard requires compilers to accept: 509 characters in C89, and 4095 since.
    OVERLENGTH_STRINGS = "overlength-strings", By ["pedantic"],
        "// flags: -std=c89\n#define X8(s) s s s s s s s s\nchar ruler[] = X8(X8(\"-------+\"));"
        => "// flags: -std=c89\n#define X8(s) s s s s s s s s\nchar ruler[] = X8(\"-------+\");";
}

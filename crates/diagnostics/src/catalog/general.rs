//! Rules that several stages report.

crate::rule::rules! {
    topic 0;

    /// The code is valid GNU C, or valid in another version of the standard, but not in the one that `-std` names.
    PEDANTIC = "pedantic", By [], "// flags: -std=c17\nint none[0];" => "int one[1];";

    /// The input is past one of the limits on nesting, expansion or size, which are far above what real code needs.
    LIMIT = "limit", Always, "#include __FILE__" => "#pragma once\n#include __FILE__";

    /// A comment `ctyck: ignore[NAME]` in a source file silences nothing. It is not judged inside an `#if`, in a header, or
    /// while that warning is off or depends on other files.
    UNUSED_IGNORE = "unused-ignore", By [],
        "int n = 1; // ctyck: ignore[overflow]" => "char n = 1000; // ctyck: ignore[overflow]";

    /// An attribute is unknown, or has no meaning where it is written, so it is ignored.
    ATTRIBUTES = "attributes", ByDefault, "int n __attribute__((unsued));" => "int n __attribute__((unused));";
}

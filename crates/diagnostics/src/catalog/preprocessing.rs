//! Rules of the preprocessor.

crate::rule::rules! {
    topic 1;

    /// The preprocessor reached an `#error` directive.
    ERROR_DIRECTIVE = "error-directive", Always, "#ifndef SIZE\n#error no size\n#endif" => "#define SIZE 4\n#ifndef SIZE\n#error no size\n#endif";
}

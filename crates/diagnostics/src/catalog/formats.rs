//! Rules on format strings and on other arguments of well-known functions.

crate::rule::rules! {
    topic 6;

    /// A format string does not fit its arguments.
    FORMAT = "format", By ["all"], "#include <stdio.h>\nvoid f(long n) { printf(\"%d\", n); }" => "#include <stdio.h>\nvoid f(long n) { printf(\"%ld\", n); }";
}

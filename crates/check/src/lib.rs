//! The rules of C. The syntax tree of one external declaration comes in; diagnostics and its typed tree go out.
//!
//! What always holds:
//! - Between two external declarations, all state is in [`Scopes`](ctyck_scope::Scopes).
//! - An error is reported once. The invalid construct becomes an error node or the error type, which draw no more
//!   diagnostics.
//! - Constants are folded as their nodes are made, so no expression is walked twice.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

/// Reports an error, and returns the error node that replaces the expression.
macro_rules! fail {
    ($check:expr, $rule:ident, $loc:expr, $($message:tt)+) => {{
        ctyck_diagnostics::error!($check.diagnostics, $rule, $loc, $($message)+);
        $check.error_expr($loc)
    }};
}

/// Reports an extension of ISO C, if `-pedantic` asks for that.
macro_rules! pedantic {
    ($check:expr, $loc:expr, $($message:tt)+) => {
        $check.pedantic($loc, format_args!($($message)+))
    };
}

/// Reports a feature that came with the given version of C, if `-pedantic` or a warning such as `-Wc99-c11-compat` asks.
macro_rules! since {
    ($check:expr, $standard:ident, $loc:expr, $($message:tt)+) => {
        if let Some((class, rule)) = $check.rule_for_feature(ctyck_target::Standard::$standard) {
            $check.diagnostics.report(class, rule, $loc, format_args!($($message)+));
        }
    };
}

mod attribute;
mod builtin;
mod checker;
mod constant;
mod cxx_compat;
mod decl;
mod end_of_unit;
mod expr;
mod init;
mod marks;
mod predeclared;
mod stmt;
mod uses;
mod watch;

pub(crate) use checker::Check;
pub use checker::Checker;
pub(crate) use expr::Purpose;
pub use watch::{CallSite, Cursor, CursorPosition, Reference, Referent, Role, Watch};

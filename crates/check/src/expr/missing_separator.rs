//! A call that was never meant: a `,` or `;` is missing before a `(`, as in `f(p NULL)`.

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{FunctionType, Type};
use ctyck_source::Loc;
use ctyck_typed::Expr;

use crate::Check;

impl Check<'_, '_> {
    /// Reports the call if it cannot be right, and its `(` at `open` starts a line or a macro's expansion.
    #[inline]
    pub(super) fn lacks_separator(&self, callee: &Expr, call: &ast::Call, open: Loc) -> bool {
        let function = callee.ty.function().or_else(|| callee.ty.pointee().and_then(Type::function));
        let lacks_arguments =
            |function: FunctionType| function.has_prototype && function.parameters.len() > call.arguments.len();
        let is_wrong = function.is_none_or(lacks_arguments);
        is_wrong && !callee.ty.holds_error() && self.report_missing_separator(call, open, function.is_some())
    }

    #[cold]
    fn report_missing_separator(&self, call: &ast::Call, open: Loc, is_function: bool) -> bool {
        let sources = self.diagnostics.sources();
        let used_at = sources.used_at(open);
        let Some((file, offset, _)) = sources.text_at(used_at) else { return false };
        if sources.used_at(call.callee.loc).raw() >= used_at.raw() {
            return false;
        }
        let before = &file.text()[..offset as usize];
        let gap = &before[before.trim_ascii_end().len()..];
        let starts_line = gap.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        let outermost = std::iter::successors(sources.expansion(open), |inner| sources.expansion(inner.used_at)).last();
        // A function's own arguments may well start on the next line.
        let next = match outermost {
            Some(expansion) => expansion.name.as_str(),
            None if starts_line && !is_function => "(",
            None => return false,
        };
        let missing = if starts_line { "';' or ','" } else { "','" };
        error!(self.diagnostics, SYNTAX, used_at, "expected {missing} before '{next}'")
            .note(call.callee.start(), format_args!("without it, this is called as a function"));
        true
    }
}

//! Values that are computed and thrown away.

use ctyck_diagnostics::catalog::UNUSED_VALUE;
use ctyck_diagnostics::warning;
use ctyck_scope::AttributeFlags;
use ctyck_typed::{Call, Expr, ExprFlags, ExprKind};

use crate::Lint;
use crate::form::is_modification;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiscardSite {
    Statement,
    BeforeComma,
}

impl Lint<'_> {
    #[inline]
    pub(crate) fn check_discarded(&self, expr: &Expr, site: DiscardSite) {
        if !is_modification(expr) {
            self.check_discarded_value(expr.as_written(), site);
        }
    }

    /// A comma's left operand is judged when the walk comes to that comma.
    fn check_discarded_value(&self, expr: &Expr, site: DiscardSite) {
        let last = if let ExprKind::Comma(_, last) = expr.kind { last.as_written() } else { expr };
        let is_after_comma = matches!(expr.kind, ExprKind::Comma(..));
        match last.kind {
            ExprKind::Call(call) => self.check_ignored_result(last, call, AttributeFlags::NODISCARD),
            // For clang, a cast to `void` excuses `warn_unused_result` too.
            ExprKind::Convert(inner) if last.ty.is_void() && !self.target.is_clang() => {
                if let ExprKind::Call(call) = inner.kind {
                    self.check_ignored_result(inner, call, AttributeFlags::empty());
                }
            }
            _ => {}
        }
        // A macro such as `({ 0; })` stands for a call, whose result may be ignored.
        let is_exempt = last.ty.is_void() || last.is(ExprFlags::STATEMENT_VALUE) || is_volatile_access(last);
        if is_exempt || !self.wants(UNUSED_VALUE) {
            return;
        }
        let message = if last.is(ExprFlags::SIDE_EFFECTS) {
            if is_after_comma || !is_useless_operator(last) {
                return;
            }
            "unused value: the result of this operator is thrown away"
        } else if is_after_comma {
            let is_cast = matches!(last.kind, ExprKind::Convert(_));
            if is_cast && expr.is(ExprFlags::SIDE_EFFECTS) {
                return;
            }
            "right operand of the comma has no effect"
        } else {
            match site {
                DiscardSite::Statement => "statement has no effect",
                DiscardSite::BeforeComma => "left operand of the comma has no effect",
            }
        };
        warning!(self.diagnostics, UNUSED_VALUE, last.loc, "{message}");
    }

    /// `also` adds `nodiscard`, unless a cast to `void` has excused it.
    fn check_ignored_result(&self, expr: &Expr, call: &Call, also: AttributeFlags) {
        if expr.ty.is_void() || !self.is_live() {
            return;
        }
        let of_type = || expr.ty.tag()?.body()?.attributes;
        for attributes in call.attributes().into_iter().chain(of_type()).map(|slot| slot.get()) {
            let flags = attributes.flags & (AttributeFlags::WARN_UNUSED_RESULT | also);
            if !flags.is_empty() {
                let is_nodiscard = flags.contains(AttributeFlags::NODISCARD);
                let attribute = if is_nodiscard { "nodiscard" } else { "warn_unused_result" };
                let callee =
                    call.function().map_or("a function".to_owned(), |function| format!("'{}'", function.name()));
                let reason = match attributes.message {
                    Some(text) if is_nodiscard => format!(": {text}"),
                    _ => String::new(),
                };
                warning!(
                    self.diagnostics,
                    UNUSED_RESULT,
                    expr.start(),
                    "ignoring the result of {callee}, which is declared '{attribute}'{reason}"
                );
                return;
            }
        }
    }
}

fn is_volatile_access(expr: &Expr) -> bool {
    expr.is(ExprFlags::LVALUE) && expr.ty.is_volatile()
}

/// Whether the outermost operator does nothing, though its operands have effects.
fn is_useless_operator(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::AddressOf(_) => true,
        ExprKind::Dereference(_) | ExprKind::Index(..) | ExprKind::Member(..) => !expr.ty.is_atomic(),
        // `ready && start();` is an `if` in disguise.
        ExprKind::And(_, right) | ExprKind::Or(_, right) => {
            let is_plain_read = !right.is(ExprFlags::SIDE_EFFECTS) && right.constant.is_none();
            is_plain_read || matches!(right.kind, ExprKind::Binary(..))
        }
        _ => false,
    }
}

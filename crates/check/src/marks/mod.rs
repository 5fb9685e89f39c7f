//! The rules of types that are stronger than C's own: those of `--sparse`, and distinct typedefs.
//!
//! C's rules run as ever, and cannot see a [mark](ctyck_scope::Marks). Where an operand holds one, they also call the
//! rules here, which warn, and give the result its marks. Without the options no type holds one.

mod cast;
mod conversion;
mod declaration;
mod deferred;
mod operators;

use std::fmt::Arguments;

use ctyck_diagnostics::{Rule, catalog};
use ctyck_scope::{Brand, DeferredWarning, MarkDifference, SymbolKind};
use ctyck_source::{Loc, Name, Spelling};
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, UnaryOp};

pub(crate) use self::declaration::{differ_to_sparse, is_forced};
pub(crate) use self::deferred::report_deferred;
use crate::Check;

impl Check<'_, '_> {
    fn warn_of_marks(&mut self, rule: &'static Rule, loc: Loc, message: Arguments) {
        self.warn_with_declaration(rule, loc, message, None);
    }

    /// `declared` is a name and its declaration, for a note.
    fn report_difference(
        &mut self,
        difference: MarkDifference,
        loc: Loc,
        context: Arguments,
        declared: Option<(Name, Loc)>,
    ) {
        let rule = match difference {
            MarkDifference::Space(..) => catalog::ADDRESS_SPACE,
            MarkDifference::Noderef => catalog::NODEREF,
            MarkDifference::Brand(..) if difference.is_of_sparse() => catalog::BITWISE,
            MarkDifference::Brand(..) => catalog::DISTINCT_TYPE,
        };
        self.warn_with_declaration(rule, loc, format_args!("{}: {context}", difference.in_words()), declared);
    }

    fn warn_with_declaration(
        &mut self,
        rule: &'static Rule,
        loc: Loc,
        message: Arguments,
        declared: Option<(Name, Loc)>,
    ) {
        // An association of `_Generic` that is not chosen is written for other types.
        if self.mode.is_unselected || !self.diagnostics.may_warn(rule) {
            return;
        }
        match self.deferring_function().filter(|_| rule != catalog::DISTINCT_TYPE) {
            Some(function) => {
                let message = Spelling::new(message.to_string().as_bytes());
                self.scopes.defer(DeferredWarning { function, rule: rule.id, loc, message, declared });
            }
            None => deferred::report(self.diagnostics, rule, loc, message, declared),
        }
    }

    /// Level 1 of `-Wdistinct-type` lets a value be used as one of the type that it is made of.
    fn may_shed(&self, brand: Option<Brand>) -> bool {
        matches!(brand, Some(Brand::Distinct(_))) && self.diagnostics.level(catalog::DISTINCT_TYPE) < 2
    }
}

fn is_bitwise(brand: Option<Brand>) -> bool {
    matches!(brand, Some(Brand::Bitwise(_)))
}

/// Whether a value can stand where one with `brand` is wanted.
fn fits(value: &Expr, brand: Option<Brand>) -> bool {
    match (value.ty.brand(), brand) {
        (own, wanted) if own == wanted => true,
        (Some(Brand::Mixed), _) | (_, Some(Brand::Mixed)) => true,
        (None, Some(Brand::Bitwise(_))) => is_plain_zero(value),
        (None, Some(Brand::Distinct(_))) => has_no_type_of_its_own(value, 0),
        _ => false,
    }
}

/// Zero is the same in every byte order. As in sparse, it must be written out, and not be the result of a sum.
fn is_plain_zero(value: &Expr) -> bool {
    let is_enumerator = value.symbol().is_some_and(|symbol| symbol.kind() == SymbolKind::Enumerator);
    (is_enumerator || matches!(value.kind, ExprKind::Literal)) && value.integer() == Some(0)
}

/// `NULL` fits every address space, but `(void __user *)0` has chosen one.
fn is_plain_null(value: &Expr) -> bool {
    value.is(ExprFlags::NULL_POINTER_CONSTANT) && !value.ty.holds_mark()
}

/// A constant, a truth value, a function's address, or what is made of those alone, as in `on ? 1 << n : 0`.
fn has_no_type_of_its_own(value: &Expr, depth: u32) -> bool {
    const MAX_DEPTH: u32 = 32;
    let is_free = |operand| depth < MAX_DEPTH && has_no_type_of_its_own(operand, depth + 1);
    let value = value.as_written();
    if value.is(ExprFlags::INTEGER_CONSTANT | ExprFlags::NULL_POINTER_CONSTANT | ExprFlags::UNTYPED) {
        return true;
    }
    match value.kind {
        ExprKind::Literal | ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Unary(UnaryOp::Not, _) => true,
        ExprKind::Binary(op, ..) if op.is_comparison() => true,
        ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, shifted, _) => is_free(shifted),
        ExprKind::Binary(_, left, right) => is_free(left) && is_free(right),
        ExprKind::Unary(_, operand) | ExprKind::Comma(_, operand) => is_free(operand),
        ExprKind::Conditional(choice) => is_free(choice.then.unwrap_or(choice.condition)) && is_free(choice.otherwise),
        ExprKind::AddressOf(operand) => operand.ty.is_function(),
        // Whether a `const` variable is folded depends on `-O`, and no warning should.
        ExprKind::Symbol(_) | ExprKind::Member(..) | ExprKind::Index(..) => value.ty.is_function(),
        _ => value.constant.is_some(),
    }
}

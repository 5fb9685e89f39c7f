//! `sizeof`, `_Alignof` (C17 6.5.3.4), `_Countof`, `_Maxof` and `_Minof`.

use ctyck_diagnostics::{catalog, error};
use ctyck_parser::ast::{MeasureOp, TypeName, TypeOrExpr};
use ctyck_scope::{Length, Type};
use ctyck_source::Loc;
use ctyck_target::Standard;
use ctyck_typed::{Expr, ExprFlags, ExprKind, Measure};

use super::node::{INTEGER, inherited};
use crate::Check;
use crate::constant::limit_of;

impl<'a> Check<'_, 'a> {
    pub(super) fn measure(&mut self, op: MeasureOp, operand: TypeOrExpr<'a>, loc: Loc) -> &'a Expr<'a> {
        let start = self.bounds.len();
        let (ty, operand) = self.unevaluated(|check| match operand {
            TypeOrExpr::Type(type_name) => (check.type_name(type_name), None),
            TypeOrExpr::Expr(expr) => {
                let expr = check.expr(expr);
                (check.observed_type(expr), Some(expr))
            }
        });
        let bounds = self.take_bounds(start);
        if !self.is_measurable(op, ty, operand, loc) {
            return self.error_expr(loc);
        }
        self.note_whole_use(ty);
        let size_t = self.scopes.types.size_t();
        let value = match op {
            MeasureOp::Sizeof if !ty.is_complete() => Some(1),
            MeasureOp::Sizeof => ty.size(),
            MeasureOp::Countof => {
                self.c2y_feature(loc, format_args!("'_Countof'"));
                match ty.length() {
                    Some(Length::Fixed(length)) => Some(length),
                    _ => None,
                }
            }
            MeasureOp::Alignof | MeasureOp::GnuAlignof => {
                if op == MeasureOp::Alignof && self.rule_for_feature(Standard::C11).is_some() {
                    since!(self, C11, loc, "ISO C before C11 does not have '_Alignof'");
                } else if op == MeasureOp::Alignof && operand.is_some() {
                    pedantic!(self, loc, "ISO C does not allow '_Alignof' on an expression");
                }
                let is_minimum = op == MeasureOp::Alignof && operand.is_none();
                let align = if is_minimum { self.minimum_alignment(ty) } else { preferred_alignment(ty, operand) };
                return self.integer_literal(align.into(), size_t, loc);
            }
        };
        let kind =
            ExprKind::Measure(self.arena.alloc(Measure { counts_elements: op == MeasureOp::Countof, ty, operand }));
        match value {
            Some(value) => self.integer_node(kind, value.into(), size_t, loc),
            None => {
                let flags = operand.map_or(ExprFlags::empty(), inherited);
                self.with_bounds(bounds, self.node(kind, size_t, loc, flags))
            }
        }
    }

    /// `_Maxof` and `_Minof`.
    pub(super) fn limit(&mut self, type_name: &'a TypeName<'a>, is_maximum: bool, loc: Loc) -> &'a Expr<'a> {
        let keyword = if is_maximum { "_Maxof" } else { "_Minof" };
        pedantic!(self, loc, "ISO C does not have '{keyword}'");
        let ty = self.unevaluated_type_name(type_name).unqualified();
        match ty.integer() {
            Some(integer) => self.folded(ExprKind::Literal, ty, loc, INTEGER, Some(limit_of(integer, is_maximum))),
            None if ty.holds_error() => self.error_expr(loc),
            None => fail!(self, INVALID_OPERANDS, loc, "'{keyword}' needs an integer type, not {}", ty.quoted()),
        }
    }

    // C17 6.5.3.4p1
    fn is_measurable(&self, op: MeasureOp, ty: Type, operand: Option<&Expr>, loc: Loc) -> bool {
        let keyword = match op {
            MeasureOp::Sizeof => "sizeof",
            MeasureOp::Alignof => "_Alignof",
            MeasureOp::GnuAlignof => "__alignof__",
            MeasureOp::Countof => "_Countof",
        };
        if ty.holds_error() {
            return false;
        }
        if operand.is_some_and(|operand| operand.bit_field().is_some()) {
            error!(self.diagnostics, INVALID_OPERANDS, loc, "'{keyword}' cannot be applied to a bit-field");
            return false;
        }
        if op == MeasureOp::Countof && !ty.is_array() {
            error!(self.diagnostics, INVALID_OPERANDS, loc, "'{keyword}' needs an array, not {}", ty.quoted());
            return false;
        }
        if ty.is_void() || ty.is_function() {
            self.extension(
                catalog::POINTER_ARITH,
                loc,
                format_args!("ISO C does not allow '{keyword}' on {}", ty.quoted()),
            );
            return true;
        }
        let has_own_alignment =
            matches!(op, MeasureOp::Alignof | MeasureOp::GnuAlignof) && operand.is_some_and(is_declared);
        let has_element_alignment =
            matches!(op, MeasureOp::Alignof | MeasureOp::GnuAlignof) && ty.is_array() && self.dialect.c2y();
        if !ty.is_complete() && !has_own_alignment && !has_element_alignment {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "'{keyword}' cannot be applied to the incomplete type {}",
                ty.quoted()
            );
            return false;
        }
        true
    }
}

fn is_declared(operand: &Expr) -> bool {
    matches!(operand.kind, ExprKind::Symbol(_) | ExprKind::Member(..))
}

/// A variable or a member has its own alignment, which may differ from its type's.
fn preferred_alignment(ty: Type, operand: Option<&Expr>) -> u32 {
    match operand.map(|operand| operand.kind) {
        Some(ExprKind::Member(_, member)) => member.get().align,
        Some(ExprKind::Symbol(symbol)) => symbol.attributes().align.unwrap_or(ty.preferred_align()),

        _ => ty.preferred_align(),
    }
}

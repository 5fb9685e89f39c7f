//! Binary arithmetic, the logical operators and the comma (C17 6.5.5 to 6.5.17).

use ctyck_parser::ast::{self, BinaryOp as Syntax};
use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};
use smallvec::SmallVec;

use super::node::{combined, inherited};
use crate::Check;
use crate::constant::{fold_binary, wrapped_constant};

pub(super) fn truth_value<'a>(holds: bool) -> Constant<'a> {
    Constant::Integer(Wide::new(holds.into()))
}

fn operator(op: Syntax) -> BinaryOp {
    match op {
        Syntax::Multiply => BinaryOp::Multiply,
        Syntax::Divide => BinaryOp::Divide,
        Syntax::Remainder => BinaryOp::Remainder,
        Syntax::Add => BinaryOp::Add,
        Syntax::Subtract => BinaryOp::Subtract,
        Syntax::ShiftLeft => BinaryOp::ShiftLeft,
        Syntax::ShiftRight => BinaryOp::ShiftRight,
        Syntax::Less => BinaryOp::Less,
        Syntax::Greater => BinaryOp::Greater,
        Syntax::LessEqual => BinaryOp::LessEqual,
        Syntax::GreaterEqual => BinaryOp::GreaterEqual,
        Syntax::Equal => BinaryOp::Equal,
        Syntax::NotEqual => BinaryOp::NotEqual,
        Syntax::BitAnd | Syntax::LogicalAnd => BinaryOp::BitAnd,
        Syntax::BitXor => BinaryOp::BitXor,
        Syntax::BitOr | Syntax::LogicalOr => BinaryOp::BitOr,
    }
}

pub(super) fn needs_integers(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr)
}

impl<'a> Check<'_, 'a> {
    /// A run of binary and comma operators. It leans to the left and may be any length, so it is walked in a loop.
    pub(super) fn operator_chain(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let mut links = SmallVec::<[&ast::Expr; 8]>::new();
        let mut first = expr;
        while let ast::ExprKind::Binary { left, .. } | ast::ExprKind::Comma { left, .. } = first.kind {
            links.push(first);
            first = left;
        }
        let mut result = self.expr(first);
        for link in links.iter().rev() {
            result = match link.kind {
                ast::ExprKind::Binary { op: op @ (Syntax::LogicalAnd | Syntax::LogicalOr), right, .. } => {
                    self.logical(op == Syntax::LogicalOr, result, right, link.loc)
                }
                ast::ExprKind::Binary { op, right, .. } => {
                    let left = self.read(result);
                    let right = self.value(right);
                    self.binary(op, left, right, link.loc)
                }
                ast::ExprKind::Comma { right, .. } => self.comma(result, right, link.loc),
                _ => result,
            };
        }
        result
    }

    fn comma(&mut self, left: &'a Expr<'a>, right: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let left = if left.ty.is_void() { left } else { self.read(left) };
        let right = self.value_or_void(right);
        // C17 6.6p3 lets a comma stand in a constant expression only where it is not evaluated.
        let flags = combined(left, right) - ExprFlags::INTEGER_CONSTANT;
        let kind = ExprKind::Comma(left, right);
        if self.mode.folds_objects && left.constant.is_some() {
            return self.folded(
                kind,
                right.ty.unqualified(),
                loc,
                flags | ExprFlags::FOLDED_AS_EXTENSION,
                right.constant.copied(),
            );
        }
        self.node(kind, right.ty.unqualified(), loc, flags)
    }

    fn logical(&mut self, is_or: bool, left: &'a Expr<'a>, right: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let left = self.read(left);
        if self.has_vector_logic(left) {
            return self.vector_logical(is_or, left, right, loc);
        }
        let left = self.require_scalar(left);
        let known = self.known_truth(left);
        let short_circuits = known == Some(is_or);
        let right = self.dead_if(short_circuits, |check| check.condition(right));
        if left.ty.holds_error() || right.ty.holds_error() {
            return self.error_expr(loc);
        }
        let mut flags = combined(left, right);
        let mut value = None;
        if short_circuits {
            // The right operand is not evaluated, so only its form matters to an integer constant expression.
            let has_integer_form = right.is(ExprFlags::INTEGER_OPERANDS);
            flags = (flags & ExprFlags::INTEGER_OPERANDS) | inherited(left);
            flags.set(ExprFlags::INTEGER_CONSTANT, left.is(ExprFlags::INTEGER_CONSTANT) && has_integer_form);

            value = known;
        } else if known.is_some() {
            value = self.known_truth(right);
        } else if self.mode.folds_addresses && !left.is(ExprFlags::SIDE_EFFECTS) {
            value = self.known_truth(right).filter(|&truth| truth == is_or);
        }
        let kind = if is_or { ExprKind::Or(left, right) } else { ExprKind::And(left, right) };
        self.folded(kind, self.scopes.types.int(), loc, flags, value.map(truth_value))
    }

    /// Any operator that evaluates both its operands, which have been read.
    #[inline]
    pub(super) fn binary(&mut self, op: Syntax, left: &'a Expr<'a>, right: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let op = operator(op);
        let result = self.unmarked_binary(op, left, right, loc);
        if left.ty.holds_mark() || right.ty.holds_mark() {
            self.marked_binary(op, [left, right], result)
        } else {
            result
        }
    }

    fn unmarked_binary(&mut self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let a = left.ty;
        let b = right.ty;
        let are_integers = a.is_integer() && b.is_integer();
        let is_ordering = op.is_comparison() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if are_integers && matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            let left = self.promote(left);
            let right = self.promote(right);
            return self.operation(op, left, right, left.ty.unqualified(), loc);
        }
        let are_numbers = if is_ordering { a.is_real() && b.is_real() } else { a.is_arithmetic() && b.is_arithmetic() };
        if are_integers || (are_numbers && !needs_integers(op)) {
            let (left, right, common) = self.usual_conversions(left, right, loc);
            let ty = if op.is_comparison() && !common.holds_error() { self.scopes.types.int() } else { common };
            return self.operation(op, left, right, ty, loc);
        }
        let result = match op {
            _ if a.holds_error() || b.holds_error() => Some(self.error_expr(loc)),
            _ if a.is_vector() || b.is_vector() => self.vector_operation(op, left, right, loc),
            _ if op.is_comparison() => self.pointer_comparison(op, left, right, loc),
            BinaryOp::Add if a.is_pointer() && b.is_integer() => {
                Some(self.pointer_offset(BinaryOp::PointerAdd, left, right, loc))
            }
            BinaryOp::Add if a.is_integer() && b.is_pointer() => {
                Some(self.pointer_offset(BinaryOp::PointerAdd, right, left, loc))
            }
            BinaryOp::Subtract if a.is_pointer() && b.is_integer() => {
                Some(self.pointer_offset(BinaryOp::PointerSubtract, left, right, loc))
            }
            BinaryOp::Subtract => self.pointer_difference(left, right, loc),
            _ => None,
        };
        result.unwrap_or_else(|| {
            fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "invalid operands to binary '{}': {} and {}",
                op.spelling(),
                a.quoted(),
                b.quoted()
            )
        })
    }

    /// The node for an operator whose operands have been converted.
    #[inline]
    pub(super) fn operation(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        ty: Type,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let mut flags = combined(left, right);
        let constant = match (left.constant, right.constant) {
            (Some(&a), Some(&b)) => self.accept_fold(fold_binary(op, a, b, left.ty, self.arena), ty, loc, &mut flags),
            _ if self.mode.folds_addresses && !flags.contains(ExprFlags::SIDE_EFFECTS) => {
                self.independent_value(op, left, right).and_then(|value| wrapped_constant(ty, value))
            }
            _ => None,
        };
        self.folded(ExprKind::Binary(op, left, right), ty, loc, flags, constant)
    }
}

//! Binary arithmetic, the logical operators and the comma (C17 6.5.5 to 6.5.17).

use ctyck_diagnostics::{Class, catalog, error};
use ctyck_parser::ast::{self, BinaryOp as Syntax};
use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};
use smallvec::SmallVec;

use super::node::{combined, inherited};
use crate::Check;
use crate::constant::fold_binary;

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
    pub(super) fn chain(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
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
                    let (left, right) = (self.read(result), self.value(right));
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
        self.node(ExprKind::Comma(left, right), right.ty.unqualified(), loc, flags)
    }

    fn logical(&mut self, is_or: bool, left: &'a Expr<'a>, right: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let left = self.read(left);
        let left = self.require_scalar(left);
        let known = self.known_truth(left);
        let is_settled = known == Some(is_or);
        let right = self.dead_if(is_settled, |check| check.condition(right));
        if left.ty.holds_error() || right.ty.holds_error() {
            return self.error_expr(loc);
        }
        let (mut flags, mut value) = (combined(left, right), known.and_then(|_| self.known_truth(right)));
        if is_settled {
            flags = flags & ExprFlags::INTEGER_OPERANDS | inherited(left);
            flags.set(
                ExprFlags::INTEGER_CONSTANT,
                left.is(ExprFlags::INTEGER_CONSTANT) && right.is(ExprFlags::INTEGER_OPERANDS),
            );
            flags.set(
                ExprFlags::FOLDED_AS_EXTENSION,
                right.constant.is_none() && !right.is(ExprFlags::INTEGER_OPERANDS),
            );
            value = known;
        }
        let kind = if is_or { ExprKind::Or(left, right) } else { ExprKind::And(left, right) };
        self.folded(kind, self.scopes.types.int(), loc, flags, value.map(truth_value))
    }

    /// Any operator that evaluates both its operands, which have been read.
    pub(super) fn binary(&mut self, op: Syntax, left: &'a Expr<'a>, right: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let (op, a, b) = (operator(op), left.ty, right.ty);
        let are_integers = a.is_integer() && b.is_integer();
        let is_ordering = op.is_comparison() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if are_integers && matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            let (left, right) = (self.promote(left), self.promote(right));
            return self.operation(op, left, right, left.ty.unqualified(), loc);
        }
        let are_numbers = if is_ordering { a.is_real() && b.is_real() } else { a.is_arithmetic() && b.is_arithmetic() };
        if are_integers || are_numbers && !needs_integers(op) {
            let (left, right, common) = self.usual_conversions(left, right, loc);
            let ty = if op.is_comparison() && !common.holds_error() { self.scopes.types.int() } else { common };
            return self.operation(op, left, right, ty, loc);
        }
        let result = match op {
            _ if a.holds_error() || b.holds_error() => Some(self.error_expr(loc)),
            _ if a.is_vector() || b.is_vector() => self.vector_operation(op, left, right, loc),
            _ if op.is_comparison() => self.pointer_comparison(op, left, right, loc),
            BinaryOp::Add if a.is_pointer() && b.is_integer() => {
                Some(self.pointer_step(BinaryOp::PointerAdd, left, right, loc))
            }
            BinaryOp::Add if a.is_integer() && b.is_pointer() => {
                Some(self.pointer_step(BinaryOp::PointerAdd, right, left, loc))
            }
            BinaryOp::Subtract if a.is_pointer() && b.is_integer() => {
                Some(self.pointer_step(BinaryOp::PointerSubtract, left, right, loc))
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
                flags |= ExprFlags::FOLDED_AS_EXTENSION;
                let value = self.independent_value(op, left, right).zip(ty.integer());
                value.map(|(value, integer)| Constant::Integer(Wide::new(integer.wrap(value))))
            }
            _ => None,
        };
        self.folded(ExprKind::Binary(op, left, right), ty, loc, flags, constant)
    }

    /// The value of an integer operation that does not depend on its unknown operands, which gcc folds too.
    fn independent_value(&self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<i128> {
        let symbols = [left, right].map(|side| side.as_written().symbol());
        match op {
            BinaryOp::Multiply | BinaryOp::BitAnd if left.integer() == Some(0) || right.integer() == Some(0) => Some(0),
            BinaryOp::Subtract if symbols[0].is_some() && symbols[0] == symbols[1] => Some(0),
            // Looking into a chain at each of its links would take quadratic time.
            BinaryOp::Subtract if !matches!(left.kind, ExprKind::Binary(..)) => self.distance(left, right),
            _ => None,
        }
    }

    /// Whether arithmetic on this pointer type is allowed (C17 6.5.6p2).
    #[inline]
    pub(super) fn can_step(&self, pointer: Type, loc: Loc) -> bool {
        let Some(pointee) = pointer.pointee().filter(|pointee| !pointee.is_complete()) else { return true };
        if !pointee.is_void() && !pointee.is_function() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "arithmetic on a pointer to the incomplete type {}",
                pointee.quoted()
            );
            return false;
        }
        self.extension(
            catalog::POINTER_ARITH,
            loc,
            format_args!("arithmetic on a pointer of type {}", pointer.quoted()),
        );
        true
    }

    fn pointer_step(&mut self, op: BinaryOp, pointer: &'a Expr<'a>, count: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        if !self.can_step(pointer.ty, loc) {
            return self.error_expr(loc);
        }
        let (count, ty) = (self.promote(count), pointer.ty.unqualified());
        let (kind, flags) = (ExprKind::Binary(op, pointer, count), inherited(pointer) | inherited(count));
        let node = self.node(kind, ty, loc, flags);
        match pointer.constant.and_then(|_| self.address(node)) {
            Some(address) => self.folded(kind, ty, loc, flags, self.pointer_constant(address.offset.into(), ty)),
            None => node,
        }
    }

    fn pointer_difference(&mut self, left: &'a Expr<'a>, right: &'a Expr<'a>, loc: Loc) -> Option<&'a Expr<'a>> {
        let (a, b) = (left.ty.pointee()?, right.ty.pointee()?);
        if !self.compatibility.holds_unqualified(a, b)
            || a.is_atomic() != b.is_atomic()
            || !self.encloses_address_space(a, b)
        {
            return None;
        }
        if !self.can_step(left.ty, loc) || a.is_complete() && !self.can_step(right.ty, loc) {
            return Some(self.error_expr(loc));
        }
        let size = if a.is_complete() { a.size() } else { Some(1) };
        if size == Some(0) && !a.is_array() {
            self.diagnostics.report(
                Class::Error,
                catalog::INVALID_OPERANDS,
                loc,
                format_args!("subtracting pointers to the empty type {}", a.quoted()),
            );
        }
        let count = self.distance(left, right).zip(size).and_then(|(bytes, size)| bytes.checked_div(size.into()));
        let (kind, flags) =
            (ExprKind::Binary(BinaryOp::PointerDifference, left, right), inherited(left) | inherited(right));
        Some(self.folded(
            kind,
            self.scopes.types.ptrdiff_t(),
            loc,
            flags,
            count.map(|count| Constant::Integer(Wide::new(count))),
        ))
    }
}

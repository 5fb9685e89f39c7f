//! Operators on GNU vectors.

use ctyck_scope::{Kind, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};

use super::binary::needs_integers;
use super::node::inherited;
use crate::Check;
use crate::constant::fold_conversion;

/// The element and the count.
fn shape(ty: Type) -> Option<(Type, u32)> {
    if let Kind::Vector(element, count) = ty.kind() { Some((element, count)) } else { None }
}

impl<'a> Check<'_, 'a> {
    /// Whether one vector may be assigned to another of a different type.
    pub(super) fn vectors_convert(&self, to: Type, from: Type) -> bool {
        let is_integer = |ty: Type| ty.element().is_some_and(Type::is_integer);
        self.dialect.lax_vector_conversions && to.size() == from.size() && is_integer(to) == is_integer(from)
    }

    /// `None` if the operator does not take these operands.
    pub(super) fn vector_operation(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        loc: Loc,
    ) -> Option<&'a Expr<'a>> {
        let is_typed_vector = |side: &Expr| side.ty.is_vector() && !side.is(ExprFlags::UNTYPED);
        let ty = if is_typed_vector(left) || !right.ty.is_vector() { left.ty } else { right.ty }.unqualified();
        let (element, count) = shape(ty)?;
        if needs_integers(op) && !element.is_integer() {
            return None;
        }
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let mut operands = [left, right];
        for (index, side) in operands.iter_mut().enumerate() {
            *side = match shape(side.ty) {
                _ if side.is(ExprFlags::UNTYPED) => self.convert(side, ty),
                _ if side.ty.is_same_unqualified(ty) => side,
                Some((other, lanes)) => {
                    let are_alike =
                        other.is_integer() && element.is_integer() && (is_shift || other.size() == element.size());
                    if lanes != count || !are_alike {
                        return None;
                    }
                    let kind = if other.size() == element.size() {
                        ExprKind::Reinterpret(side)
                    } else {
                        ExprKind::Convert(side)
                    };
                    self.node(kind, ty, side.loc, inherited(side) | ExprFlags::IMPLICIT)
                }
                None if !side.ty.is_real() || element.is_integer() && !side.ty.is_integer() => return None,
                None if is_shift && index == 1 || self.fits_element(side, element) => {
                    let scalar = self.convert(side, element);
                    self.convert(scalar, ty)
                }
                None => {
                    return Some(fail!(
                        self,
                        INVALID_OPERANDS,
                        loc,
                        "converting the scalar {} to the vector {} involves truncation",
                        side.ty.quoted(),
                        ty.quoted()
                    ));
                }
            };
        }
        let [left, right] = operands;
        let (kind, flags) = (ExprKind::Binary(op, left, right), inherited(left) | inherited(right));
        if !op.is_comparison() {
            return Some(self.node(kind, ty, loc, flags));
        }
        // A comparison's lanes are signed integers, and may be taken as any vector of that size.
        let lane = self.scopes.types.integer_of_size(element.size()?, true)?;
        let mask = self.scopes.types.vector(lane, count);
        Some(self.node(kind, mask, loc, flags))
    }

    fn fits_element(&self, scalar: &'a Expr<'a>, element: Type) -> bool {
        if let Some(&value) = scalar.constant {
            let there = fold_conversion(value, scalar.ty, element, self.arena).map(|folded| folded.value());
            let back = there.and_then(|there| fold_conversion(there, element, scalar.ty, self.arena));
            let in_other_sign = |value: Constant| match (value, element.integer()) {
                (Constant::Integer(value), Some(lane)) => {
                    ctyck_scope::Integer { is_signed: !lane.is_signed, ..lane }.holds(value.get(), true)
                }
                _ => false,
            };
            return back.is_some_and(|back| back.value() == value) || in_other_sign(value);
        }
        match (scalar.ty.integer(), element.float()) {
            (Some(integer), Some((_, format))) => u32::from(integer.bits) <= ctyck_literal::Float::precision(format),
            _ => scalar.ty.size() <= element.size(),
        }
    }
}

/// Whether `value` is a comparison of vectors, whose type gcc leaves open.
pub(super) fn is_mask_for(value: &Expr, ty: Type) -> bool {
    matches!(value.kind, ExprKind::Binary(op, ..) if op.is_comparison()) && value.ty.size() == ty.size()
}

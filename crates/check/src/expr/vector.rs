//! Operators on GNU vectors.

use ctyck_literal::Float;
use ctyck_scope::{Integer, Kind, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};

use super::binary::needs_integers;
use super::node::inherited;
use crate::Check;
use crate::constant::{Folded, fold_conversion};

/// The element type and the number of elements, if `ty` is a vector.
pub(crate) fn lanes(ty: Type) -> Option<(Type, u32)> {
    match ty.kind() {
        Kind::Vector(element, count) => Some((element, count)),
        _ => None,
    }
}

impl<'a> Check<'_, 'a> {
    /// Whether one vector may be assigned to another of a different type.
    pub(super) fn vectors_convert(&self, to: Type, from: Type) -> bool {
        let is_integer = |ty: Type| ty.element().is_some_and(Type::is_integer);
        let is_lax =
            self.target.is_clang() || self.dialect.lax_vector_conversions && is_integer(to) == is_integer(from);
        is_lax && to.size() == from.size()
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
        let vector = if is_typed_vector(left) || !right.ty.is_vector() { left } else { right };
        let ty = vector.ty.unqualified();
        let (element, count) = lanes(ty)?;
        if needs_integers(op) && !element.is_integer() {
            return None;
        }
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let mut operands = [left, right];
        for (index, side) in operands.iter_mut().enumerate() {
            let is_shift_count = is_shift && index == 1;
            *side = match lanes(side.ty) {
                _ if side.is(ExprFlags::UNTYPED) => self.convert(side, ty),
                _ if side.ty.is_same_unqualified(ty) => side,
                Some(_) if self.target.is_clang() && !is_shift && side.ty.size() == ty.size() => {
                    self.node(ExprKind::Reinterpret(side), ty, side.loc, inherited(side) | ExprFlags::IMPLICIT)
                }
                Some((other, other_count)) => {
                    let are_alike =
                        other.is_integer() && element.is_integer() && (is_shift || other.size() == element.size());
                    if other_count != count || !are_alike {
                        return None;
                    }
                    let kind = if other.size() == element.size() {
                        ExprKind::Reinterpret(side)
                    } else {
                        ExprKind::Convert(side)
                    };
                    self.node(kind, ty, side.loc, inherited(side) | ExprFlags::IMPLICIT)
                }
                None if !side.ty.is_real() => return None,
                None if element.is_integer() && !side.ty.is_integer() => return None,
                None if is_shift_count || self.target.is_clang() || self.fits_element(side, element) => {
                    let scalar = self.convert(side, element);
                    self.convert(scalar, ty)
                }
                None => {
                    return Some(fail!(
                        self,
                        INVALID_OPERANDS,
                        loc,
                        "scalar operand of type {} would be truncated to fit the elements of {}",
                        side.ty.quoted(),
                        ty.quoted()
                    ));
                }
            };
        }
        let [left, right] = operands;
        let kind = ExprKind::Binary(op, left, right);
        let flags = inherited(left) | inherited(right);
        if !op.is_comparison() {
            return Some(self.node(kind, ty, loc, flags));
        }
        // A comparison's lanes are signed integers, and may be taken as any vector of that size.
        let lane = self.scopes.types.integer_of_size(element.size()?, true)?;
        let mask = self.scopes.types.vector(lane, count);
        Some(self.node(kind, mask, loc, flags))
    }

    /// Whether a scalar converts to the element type without losing anything.
    fn fits_element(&self, scalar: &'a Expr<'a>, element: Type) -> bool {
        if let Some(&value) = scalar.constant {
            let converted = fold_conversion(value, scalar.ty, element, self.arena).map(Folded::value);
            let restored = converted.and_then(|converted| fold_conversion(converted, element, scalar.ty, self.arena));
            return restored.map(Folded::value) == Some(value) || fits_with_other_sign(value, element);
        }
        match (scalar.ty.integer(), element.float()) {
            (Some(integer), Some((_, format))) => u32::from(integer.bits) <= Float::precision(format),
            _ => scalar.ty.size() <= element.size(),
        }
    }
}

fn fits_with_other_sign(value: Constant, element: Type) -> bool {
    let (Constant::Integer(value), Some(lane)) = (value, element.integer()) else { return false };
    let other_sign = Integer { is_signed: !lane.is_signed, ..lane };
    other_sign.holds(value.get(), true)
}

/// Whether `value` is a comparison of vectors, whose type gcc leaves open.
pub(super) fn is_mask_for(value: &Expr, ty: Type) -> bool {
    matches!(value.kind, ExprKind::Binary(op, ..) if op.is_comparison()) && value.ty.size() == ty.size()
}

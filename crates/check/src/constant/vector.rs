//! Operators on constant vectors, which gcc folds in a static initializer.

use ctyck_scope::{Type, Wide};
use ctyck_typed::{Constant, Expr, ExprFlags, ExprKind, Initializer, Part, UnaryOp};

use super::{Folded, fold_binary, fold_conversion, fold_unary};
use crate::Check;
use crate::expr::lanes;

/// A longer vector, or one with more operators, is not folded.
const MAX_LANES: u32 = 256;
const MAX_DEPTH: u32 = 256;

impl<'a> Check<'_, 'a> {
    /// The result of an operator on vectors, as a compound literal.
    pub(super) fn folded_vector(&mut self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let (ty, _) = lanes(value.ty)?;
        if value.is(ExprFlags::LVALUE) {
            return None;
        }
        let size = ty.size()?;
        let constants = self.lane_values(value, MAX_DEPTH)?;
        let part = |(index, constant)| {
            let value = Some(self.literal(constant, ty, value.loc));
            Part { offset: index as u64 * size, bit_field: None, ty, value, repeat: None }
        };
        let parts = self.arena.alloc_slice_fill_iter(constants.into_iter().enumerate().map(part));
        Some(self.static_compound_literal(Initializer::Parts(parts), value))
    }

    fn lane_values(&self, vector: &'a Expr<'a>, depth: u32) -> Option<Vec<Constant<'a>>> {
        let (element, count) = lanes(vector.ty).filter(|&(_, count)| count <= MAX_LANES)?;
        let depth = depth.checked_sub(1)?;
        let arena = self.arena;
        let convert = |value, from: Type| fold_conversion(value, from, element, arena).map(Folded::value);
        match vector.kind {
            ExprKind::Unary(op, operand) => {
                let values = self.lane_values(operand, depth)?.into_iter();
                values.map(|value| fold_unary(op, value, element, arena).map(Folded::value)).collect()
            }
            ExprKind::Binary(op, left, right) => {
                let (operand, _) = lanes(left.ty)?;
                let lane = |(a, b)| {
                    let value = fold_binary(op, a, b, operand, arena)?.value();
                    // A comparison that holds sets every bit of its lane.
                    if op.is_comparison() {
                        fold_unary(UnaryOp::Negate, value, element, arena).map(Folded::value)
                    } else {
                        Some(value)
                    }
                };
                self.lane_values(left, depth)?.into_iter().zip(self.lane_values(right, depth)?).map(lane).collect()
            }
            ExprKind::Convert(scalar) if !scalar.ty.is_vector() => {
                Some(vec![convert(*scalar.constant?, scalar.ty)?; count as usize])
            }
            ExprKind::Reinterpret(bits) if !bits.ty.is_vector() => {
                let width = u32::from(element.integer()?.bits);
                let lane = |index| convert(Constant::Integer(Wide::new(bits.integer()? >> (index * width))), bits.ty);
                (0..count).map(lane).collect()
            }
            ExprKind::Convert(other) | ExprKind::Reinterpret(other) => {
                let (from, _) = lanes(other.ty).filter(|&(_, other_count)| other_count == count)?;
                let keeps_bits = from.is_integer() && element.is_integer();
                if matches!(vector.kind, ExprKind::Reinterpret(_)) && !keeps_bits {
                    return None;
                }
                self.lane_values(other, depth)?.into_iter().map(|value| convert(value, from)).collect()
            }
            _ => {
                let lane = |index: u32| {
                    let index = self.integer_literal(index.into(), self.scopes.types.int(), vector.loc);
                    let kind = ExprKind::Index(vector, index);
                    self.stored_constant(self.node(kind, element, vector.loc, ExprFlags::LVALUE))
                };
                (0..count).map(lane).collect()
            }
        }
    }
}

//! Operators on constant vectors, which gcc folds in a static initializer.

use ctyck_literal::Float;
use ctyck_scope::{Type, Wide};
use ctyck_target::FloatFormat;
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
            ExprKind::Convert(other) => {
                let (from, _) = lanes(other.ty).filter(|&(_, other_count)| other_count == count)?;
                self.lane_values(other, depth)?.into_iter().map(|value| convert(value, from)).collect()
            }
            ExprKind::Reinterpret(other) => {
                let mut values = match lanes(other.ty) {
                    Some((from, _)) => self.reinterpreted(&self.lane_values(other, depth)?, from, element)?,
                    None => self.reinterpreted(&[*other.constant?], other.ty, element)?,
                };
                // clang's vector of three lanes has the size of four.
                values.resize(count as usize, convert(Constant::Integer(Wide::new(0)), self.scopes.types.int())?);
                Some(values)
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

    /// The values of type `to` that have the same bytes in memory as `values` of type `from`.
    fn reinterpreted(&self, values: &[Constant<'a>], from: Type, to: Type) -> Option<Vec<Constant<'a>>> {
        let from_size = from.size().filter(|&size| size <= 16)? as usize;
        let to_size = to.size().filter(|&size| size <= 16)? as usize;
        // The place of a byte in its value, from the least significant one.
        let place = |index: usize, size: usize| if self.target.triple.is_big_endian { size - 1 - index } else { index };
        let mut bytes = Vec::new();
        for &value in values {
            let bits = match value {
                Constant::Integer(integer) => integer.get() as u128,
                Constant::Float(float) if is_plain_binary(from) => float.bits(),
                _ => return None,
            };
            bytes.extend((0..from_size).map(|index| bits.to_le_bytes()[place(index, from_size)]));
        }
        let lane = |bytes: &[u8]| {
            let placed = bytes.iter().enumerate().map(|(index, &byte)| u128::from(byte) << (8 * place(index, to_size)));
            let bits: u128 = placed.sum();
            match to.float() {
                Some((_, format)) => is_plain_binary(to).then(|| Constant::Float(Float::from_bits(format, bits))),
                None => Some(Constant::Integer(Wide::new(to.integer()?.wrap(bits as i128)))),
            }
        };
        bytes.chunks_exact(to_size).map(lane).collect()
    }
}

/// Whether a constant of this floating type holds the very bits that memory does.
fn is_plain_binary(ty: Type) -> bool {
    ty.float().is_some_and(|(kind, format)| {
        !kind.is_decimal() && !matches!(format, FloatFormat::X87Extended | FloatFormat::DoubleDouble)
    })
}

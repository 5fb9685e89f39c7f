//! Arithmetic that reports overflow: `__builtin_add_overflow`, `__builtin_add_overflow_p` and the like.

use ctyck_scope::{Integer, Type};
use ctyck_target::IntKind;
use ctyck_target::builtins::{Arithmetic, SpecialBuiltin};
use ctyck_typed::Expr;

use super::BuiltinSite;
use crate::Check;
use crate::constant::wrapped_constant;

impl<'a> Check<'_, 'a> {
    pub(super) fn overflow_call(&mut self, site: BuiltinSite<'a>, operation: Arithmetic) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 3..=3)?;
        for index in 0..2 {
            self.require(site, index, operands[index].ty.is_integer(), "an integer")?;
        }
        let bool = self.scopes.types.integer(IntKind::Bool);
        let is_plain = |ty: Type| ty.is_integer() && !ty.is_bool() && !ty.is_enum();
        if matches!(site.special, SpecialBuiltin::Overflow(_)) {
            let result = operands[2].ty.pointee().filter(|&ty| is_plain(ty) && !ty.is_const() && !ty.is_atomic());
            self.require(
                site,
                2,
                result.is_some(),
                "a pointer to a modifiable integer other than a 'bool' or an enum",
            )?;
            return Some(self.effect(site, &operands, bool));
        }
        self.require(site, 2, is_plain(operands[2].ty), "an integer other than a 'bool' or an enum")?;
        let declared = operands[2].ty.integer()?;
        let result = Integer { bits: operands[2].bit_field().map_or(declared.bits, |field| field.width), ..declared };
        let overflows = overflows(operation, operands[0], operands[1], result);
        Some(self.computed(site, &operands, bool, overflows.and_then(|truth| wrapped_constant(bool, truth.into()))))
    }
}

/// Computes with a sign and a magnitude, so that every pair of 128-bit operands is exact or plainly too large.
fn overflows(operation: Arithmetic, left: &Expr, right: &Expr, result: Integer) -> Option<bool> {
    let split = |operand: &Expr| {
        let value = operand.integer()?;
        let is_negative = value < 0 && operand.ty.integer()?.is_signed;
        Some((is_negative, if is_negative { value.unsigned_abs() } else { value as u128 }))
    };
    let (left_negative, left) = split(left)?;
    let (right_negative, right) = split(right)?;
    let right_negative = right_negative != (operation == Arithmetic::Subtract);
    let (is_negative, magnitude) = match operation {
        Arithmetic::Multiply => (left_negative != right_negative, left.checked_mul(right)),
        _ if left_negative == right_negative => (left_negative, left.checked_add(right)),
        _ => (if left > right { left_negative } else { right_negative }, Some(left.abs_diff(right))),
    };
    let max_magnitude = if is_negative { result.min().unsigned_abs() } else { result.max() };
    Some(magnitude.is_none_or(|magnitude| magnitude > max_magnitude))
}

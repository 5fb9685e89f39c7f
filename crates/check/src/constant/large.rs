//! Arithmetic on constants of a `_BitInt` that is wider than 128 bits.

use ctyck_literal::Float;
use ctyck_scope::{Integer, Wide};
use ctyck_source::Spelling;
use ctyck_target::FloatFormat;
use ctyck_typed::{BinaryOp, Constant};
use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::arithmetic::{Folded, compare};

/// The mathematical value of a constant of type `ty`.
pub(super) fn value_of(constant: Constant, ty: Integer) -> Option<BigInt> {
    match constant {
        Constant::Integer(value) if ty.is_signed => Some(value.get().into()),
        Constant::Integer(value) => Some((value.get() as u128).into()),
        Constant::Large(digits) => BigInt::parse_bytes(digits.as_bytes(), 16),
        _ => None,
    }
}

fn wrap(value: &BigInt, ty: Integer) -> BigInt {
    let modulus = BigInt::from(1) << ty.bits;
    let low: BigInt = value & (&modulus - 1);
    if ty.is_signed && low.bit(u64::from(ty.bits) - 1) { low - modulus } else { low }
}

/// `value` reduced to the range of `ty`, which may be of any width.
pub(super) fn wrapped<'a>(value: &BigInt, ty: Integer) -> Constant<'a> {
    let value = wrap(value, ty);
    let bits_of_unsigned = || value.to_u128().filter(|_| ty.bits == 128).map(|bits| bits as i128);
    match value.to_i128().or_else(bits_of_unsigned) {
        Some(small) => Constant::Integer(Wide::new(small)),
        None => Constant::Large(Spelling::new(value.to_str_radix(16).as_bytes())),
    }
}

/// The largest or the smallest value of a type of any width.
pub(crate) fn limit_of<'a>(ty: Integer, is_maximum: bool) -> Constant<'a> {
    let minimum = if ty.is_signed { BigInt::from(-1) << (ty.bits - 1) } else { BigInt::ZERO };
    wrapped(&if is_maximum { !minimum } else { minimum }, ty)
}

pub(super) fn to_float(value: &BigInt, format: FloatFormat) -> Option<Float> {
    let magnitude = Float::parse(format, &format!("{:#x}p0", value.magnitude()))?;
    Some(if value.is_negative() { -magnitude } else { magnitude })
}

/// Truncates toward zero.
pub(super) fn from_float<'a>(value: Float, ty: Integer) -> Option<Folded<'a>> {
    let exponent = value.exponent()?;
    // All the bits of any format's significand fit before the point.
    let excess = (exponent - 120).max(0);
    let whole = BigInt::from_i128(value.scaled(-excess).to_i128(128).value)? << excess;
    let constant = wrapped(&whole, ty);
    Some(if wrap(&whole, ty) == whole { Folded::Exact(constant) } else { Folded::Overflowed(constant) })
}

pub(super) fn fold<'a>(op: BinaryOp, left: Constant, right: Constant, ty: Integer) -> Option<Folded<'a>> {
    let a = value_of(left, ty)?;
    if let BinaryOp::ShiftLeft | BinaryOp::ShiftRight = op {
        let Constant::Integer(count) = right else { return None };
        return shift(op, &a, count.get(), ty);
    }
    let b = value_of(right, ty)?;
    let exact = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide | BinaryOp::Remainder if b.is_zero() => return None,
        BinaryOp::Divide => a / b,
        BinaryOp::Remainder => a % b,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::BitOr => a | b,
        _ => return compare(op, Some(a.cmp(&b))),
    };
    let constant = wrapped(&exact, ty);
    let overflows = ty.is_signed && wrap(&exact, ty) != exact;
    Some(if overflows { Folded::Overflowed(constant) } else { Folded::Exact(constant) })
}

fn shift<'a>(op: BinaryOp, value: &BigInt, count: i128, ty: Integer) -> Option<Folded<'a>> {
    let count = u128::try_from(count).ok()?.min(ty.bits.into()) as u16;
    let exact = if op == BinaryOp::ShiftLeft { value << count } else { value >> count };
    let loses_bits = op == BinaryOp::ShiftLeft && (value.is_negative() || wrap(&exact, ty) != exact);
    let is_undefined = count == ty.bits || (ty.is_signed && loses_bits);
    let constant = wrapped(&exact, ty);
    Some(if is_undefined { Folded::Undefined(constant) } else { Folded::Exact(constant) })
}

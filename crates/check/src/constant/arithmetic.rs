//! The target's arithmetic on constants. `None` means that the operation cannot be folded.

use std::cmp::Ordering;

use bumpalo::Bump;
use ctyck_literal::{Float, FloatOp};
use ctyck_scope::{Integer, Kind, Type, Wide};
use ctyck_typed::{BinaryOp, Constant, UnaryOp};

use super::large;

#[derive(Clone, Copy)]
pub(crate) enum Folded<'a> {
    Exact(Constant<'a>),
    /// A signed operation overflowed, and this is the wrapped value.
    Overflowed(Constant<'a>),
    /// The standard gives no value, but gcc folds to this one.
    Undefined(Constant<'a>),
}

impl<'a> Folded<'a> {
    pub(crate) fn value(self) -> Constant<'a> {
        let (Folded::Exact(value) | Folded::Overflowed(value) | Folded::Undefined(value)) = self;
        value
    }
}

fn integer<'a>(value: i128) -> Constant<'a> {
    Constant::Integer(Wide::new(value))
}

fn truth<'a>(holds: bool) -> Option<Folded<'a>> {
    Some(Folded::Exact(integer(holds.into())))
}

/// How a type's constants are held as integers.
#[inline]
fn integer_form(ty: Type) -> Option<Integer> {
    match ty.kind() {
        Kind::Pointer(_) | Kind::Nullptr => Some(Integer { kind: None, bits: ty.size()? as u16 * 8, is_signed: false }),
        _ => ty.integer(),
    }
}

fn zero<'a>(ty: Type) -> Constant<'a> {
    ty.float().map_or(integer(0), |(_, format)| Constant::Float(Float::zero(format)))
}

fn parts<'a>(value: Constant<'a>, part: Type) -> [Constant<'a>; 2] {
    match value {
        Constant::Complex(parts) => *parts,
        _ => [value, zero(part)],
    }
}

#[inline]
pub(crate) fn fold_conversion<'a>(value: Constant<'a>, from: Type, to: Type, arena: &'a Bump) -> Option<Folded<'a>> {
    match (value, integer_form(to)) {
        (_, Some(to)) if to.is_bool() => truth(!value.is_zero()),
        (Constant::Integer(value), Some(to)) if to.bits <= 128 => Some(Folded::Exact(integer(to.wrap(value.get())))),
        _ => fold_rare_conversion(value, from, to, arena),
    }
}

fn fold_rare_conversion<'a>(value: Constant<'a>, from: Type, to: Type, arena: &'a Bump) -> Option<Folded<'a>> {
    if let Kind::Complex(part) = to.kind() {
        let convert = |value| fold_conversion(value, from.real_part(), part, arena).map(Folded::value);
        let [real, imaginary] = parts(value, from.real_part());
        return Some(Folded::Exact(Constant::Complex(arena.alloc([convert(real)?, convert(imaginary)?]))));
    }
    let from_is_signed = integer_form(from).is_some_and(|from| from.is_signed);
    Some(match (value, to.float()) {
        (Constant::Complex([real, _]), _) => fold_conversion(*real, from.real_part(), to, arena)?,
        (Constant::Float(value), Some((_, format))) => Folded::Exact(Constant::Float(value.convert(format).value)),
        (Constant::Integer(value), Some((_, format))) => Folded::Exact(Constant::Float(match value.get() {
            value if from_is_signed => Float::from_i128(format, value).value,
            value => Float::from_u128(format, value as u128).value,
        })),
        (Constant::Large(_), Some((_, format))) => {
            Folded::Exact(Constant::Float(large::to_float(&large::value_of(value, from.integer()?)?, format)?))
        }
        (Constant::Integer(_) | Constant::Large(_), None) => {
            Folded::Exact(large::wrapped(&large::value_of(value, integer_form(from)?)?, integer_form(to)?))
        }
        (Constant::Float(value), None) => {
            let to = to.integer()?;
            if to.bits > 128 {
                return large::from_float(value, to);
            }
            let (value, overflows) = if to.is_signed {
                let rounded = value.to_i128(to.bits.into());
                (rounded.value, rounded.overflows)
            } else {
                let rounded = value.to_u128(to.bits.into());
                (rounded.value as i128, rounded.overflows)
            };
            if overflows { Folded::Overflowed(integer(value)) } else { Folded::Exact(integer(value)) }
        }
    })
}

/// `ty` is the operand's type.
pub(crate) fn fold_unary<'a>(op: UnaryOp, value: Constant<'a>, ty: Type, arena: &'a Bump) -> Option<Folded<'a>> {
    let negate = |part| fold_unary(UnaryOp::Negate, part, ty.real_part(), arena).map(Folded::value);
    Some(Folded::Exact(match (op, value) {
        (UnaryOp::Plus, _) => value,
        (UnaryOp::Not, _) => integer(value.is_zero().into()),
        (UnaryOp::Real, _) => parts(value, ty)[0],
        (UnaryOp::Imaginary, _) => parts(value, ty)[1],
        (UnaryOp::Negate, Constant::Integer(_) | Constant::Large(_)) => {
            return fold_binary(BinaryOp::Subtract, integer(0), value, ty, arena);
        }
        (UnaryOp::Negate, Constant::Float(value)) => Constant::Float(-value),
        (UnaryOp::Negate, Constant::Complex([a, b])) => Constant::Complex(arena.alloc([negate(*a)?, negate(*b)?])),
        (UnaryOp::Complement, Constant::Complex([a, b])) => Constant::Complex(arena.alloc([*a, negate(*b)?])),
        (UnaryOp::Complement, Constant::Integer(bits)) if ty.integer()?.bits <= 128 => {
            integer(ty.integer()?.wrap(!bits.get()))
        }
        (UnaryOp::Complement, Constant::Integer(_) | Constant::Large(_)) => {
            large::wrapped(&!large::value_of(value, ty.integer()?)?, ty.integer()?)
        }
        (UnaryOp::Complement, Constant::Float(_)) => return None,
    }))
}

/// `ty` is the left operand's type.
#[inline]
pub(crate) fn fold_binary<'a>(
    op: BinaryOp,
    left: Constant<'a>,
    right: Constant<'a>,
    ty: Type,
    arena: &'a Bump,
) -> Option<Folded<'a>> {
    match (left, right) {
        (Constant::Integer(a), Constant::Integer(b)) if let ty @ Integer { bits: ..=128, .. } = integer_form(ty)? => {
            fold_integers(op, a.get(), b.get(), ty)
        }
        (Constant::Integer(_) | Constant::Large(_), Constant::Integer(_) | Constant::Large(_)) => {
            large::fold(op, left, right, ty.integer()?)
        }
        (Constant::Float(a), Constant::Float(b)) => fold_floats(op, a, b),
        _ => fold_complex(op, left, right, ty.real_part(), arena),
    }
}

pub(super) fn compare<'a>(op: BinaryOp, order: Option<Ordering>) -> Option<Folded<'a>> {
    truth(match op {
        BinaryOp::Less => order.is_some_and(Ordering::is_lt),
        BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
        BinaryOp::LessEqual => order.is_some_and(Ordering::is_le),
        BinaryOp::GreaterEqual => order.is_some_and(Ordering::is_ge),
        BinaryOp::Equal => order.is_some_and(Ordering::is_eq),
        BinaryOp::NotEqual => !order.is_some_and(Ordering::is_eq),
        _ => return None,
    })
}

fn fold_integers<'a>(op: BinaryOp, a: i128, b: i128, ty: Integer) -> Option<Folded<'a>> {
    let unsigned_a = a as u128;
    let unsigned_b = b as u128;
    let (value, overflowed) = match op {
        BinaryOp::Add => a.overflowing_add(b),
        BinaryOp::Subtract => a.overflowing_sub(b),
        BinaryOp::Multiply => a.overflowing_mul(b),
        BinaryOp::Divide | BinaryOp::Remainder if b == 0 => return None,
        BinaryOp::Divide if ty.is_signed => a.overflowing_div(b),
        BinaryOp::Divide => ((unsigned_a / unsigned_b) as i128, false),
        BinaryOp::Remainder if ty.is_signed => (a.wrapping_rem(b), a == ty.min() && b == -1),
        BinaryOp::Remainder => ((unsigned_a % unsigned_b) as i128, false),
        BinaryOp::BitAnd => (a & b, false),
        BinaryOp::BitXor => (a ^ b, false),
        BinaryOp::BitOr => (a | b, false),
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => return fold_shift(op, a, b, ty),
        _ if ty.is_signed => return compare(op, Some(a.cmp(&b))),
        _ => return compare(op, Some(unsigned_a.cmp(&unsigned_b))),
    };
    let wrapped = ty.wrap(value);
    if ty.is_signed && (overflowed || wrapped != value) {
        Some(Folded::Overflowed(integer(wrapped)))
    } else {
        Some(Folded::Exact(integer(wrapped)))
    }
}

fn fold_shift<'a>(op: BinaryOp, value: i128, count: i128, ty: Integer) -> Option<Folded<'a>> {
    let count = u32::try_from(count).ok()?;
    let shifted = match op {
        BinaryOp::ShiftLeft => value.unbounded_shl(count),
        _ if ty.is_signed => value.unbounded_shr(count),
        _ => (value as u128).unbounded_shr(count) as i128,
    };
    let wrapped = ty.wrap(shifted);
    let loses_bits = op == BinaryOp::ShiftLeft && (value < 0 || wrapped.unbounded_shr(count) != value);
    if count >= ty.bits.into() || (ty.is_signed && loses_bits) {
        Some(Folded::Undefined(integer(wrapped)))
    } else {
        Some(Folded::Exact(integer(wrapped)))
    }
}

fn fold_floats<'a>(op: BinaryOp, a: Float, b: Float) -> Option<Folded<'a>> {
    let op = match op {
        BinaryOp::Add => FloatOp::Add,
        BinaryOp::Subtract => FloatOp::Subtract,
        BinaryOp::Multiply => FloatOp::Multiply,
        BinaryOp::Divide => FloatOp::Divide,
        _ => return compare(op, a.compare(b)),
    };
    Some(Folded::Exact(Constant::Float(a.apply(op, b))))
}

fn fold_complex<'a>(
    op: BinaryOp,
    left: Constant<'a>,
    right: Constant<'a>,
    part: Type,
    arena: &'a Bump,
) -> Option<Folded<'a>> {
    use BinaryOp::*;
    let apply = |op, x, y| fold_binary(op, x, y, part, arena).map(Folded::value);
    // `w * x op y * z`, for the operands `a + bi` and `c + di`.
    let products = |op, w, x, y, z| apply(op, apply(Multiply, w, x)?, apply(Multiply, y, z)?);
    let [a, b] = parts(left, part);
    let [c, d] = parts(right, part);
    let is_real = |value| !matches!(value, Constant::Complex(_));
    let result = match op {
        Equal | NotEqual => {
            let are_equal = !apply(Equal, a, c)?.is_zero() && !apply(Equal, b, d)?.is_zero();
            return truth(are_equal == (op == Equal));
        }
        Add | Subtract => [apply(op, a, c)?, apply(op, b, d)?],
        Multiply | Divide if is_real(right) => [apply(op, a, c)?, apply(op, b, c)?],
        Multiply if is_real(left) => [apply(op, a, c)?, apply(op, a, d)?],
        Multiply => [products(Subtract, a, c, b, d)?, products(Add, a, d, b, c)?],
        Divide => {
            let norm = products(Add, c, c, d, d)?;
            [apply(Divide, products(Add, a, c, b, d)?, norm)?, apply(Divide, products(Subtract, b, c, a, d)?, norm)?]
        }
        _ => return None,
    };
    Some(Folded::Exact(Constant::Complex(arena.alloc(result))))
}

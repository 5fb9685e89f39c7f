//! The values of calls of library functions and plain builtins with constant arguments, which gcc allows in
//! initializers.

use ctyck_literal::Float;
use ctyck_scope::Type;
use ctyck_target::FloatFormat;
use ctyck_target::builtins::Builtin;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};

use super::floating::{classify, float_value};
use super::{bits, constant_flags};
use crate::Check;
use crate::constant::wrapped_constant;

impl<'a> Check<'_, 'a> {
    pub(super) fn fold_call(&mut self, builtin: Builtin, call: &'a Expr<'a>) -> &'a Expr<'a> {
        let ExprKind::Call(typed) = call.kind else { return call };
        let is_constant = |argument: &&Expr| argument.constant.is_some() || string_value(argument).is_some();
        if !typed.arguments.iter().all(is_constant) {
            return call;
        }
        let stem = builtin.stem();
        let arguments = typed.arguments;
        let value = match call.ty.float() {
            Some((_, format)) => float_result(stem, arguments, format).map(Constant::Float),
            None if stem == "conj" => complex_parts(arguments).map(|[real, imaginary]| {
                Constant::Complex(self.arena.alloc([Constant::Float(real), Constant::Float(-imaginary)]))
            }),
            None => integer_result(stem, arguments, call.ty).and_then(|value| wrapped_constant(call.ty, value)),
        };
        if value.is_none() {
            return call;
        }
        let flags =
            if builtin.is_library_name() { ExprFlags::FOLDED_AS_EXTENSION } else { constant_flags(call.ty, value) };
        self.folded(call.kind, call.ty, call.loc, flags, value)
    }
}

/// The bytes from where a pointer points in a narrow string literal, without its terminator.
fn string_value<'a>(pointer: &Expr<'a>) -> Option<&'a [u8]> {
    let (pointer, offset) = match pointer.as_written().kind {
        ExprKind::Binary(BinaryOp::PointerAdd, base, offset) => (base, usize::try_from(offset.integer()?).ok()?),
        _ => (pointer, 0),
    };
    match pointer.as_written().kind {
        ExprKind::String(string) if string.unit_size == 1 => string.bytes.get(offset..),
        _ => None,
    }
}

fn complex_parts(arguments: &[&Expr]) -> Option<[Float; 2]> {
    match arguments.first()?.constant? {
        Constant::Complex([Constant::Float(real), Constant::Float(imaginary)]) => Some([*real, *imaginary]),
        _ => None,
    }
}

fn integer_result(stem: &str, arguments: &[&Expr], result: Type) -> Option<i128> {
    let terminated = |index: usize| string_value(arguments.get(index)?)?.split(|&byte| byte == 0).next();
    let count = || usize::try_from(arguments.get(2)?.integer()?).ok();
    let first = arguments.first()?;
    match stem {
        "strlen" => Some(terminated(0)?.len() as i128),
        "strcmp" => Some(terminated(0)?.cmp(terminated(1)?) as i128),
        "strncmp" => Some(terminated(0)?.iter().take(count()?).cmp(terminated(1)?.iter().take(count()?)) as i128),
        "strspn" | "strcspn" => {
            let set = terminated(1)?;
            let text = terminated(0)?;
            let end = if stem == "strspn" {
                text.iter().position(|byte| !set.contains(byte))
            } else {
                text.iter().position(|byte| set.contains(byte))
            };
            Some(end.unwrap_or(text.len()) as i128)
        }
        "memcmp" | "bcmp" => {
            let bytes = |index: usize| Some([string_value(arguments.get(index)?)?, &[0]].concat());
            Some(bytes(0)?.get(..count()?)?.cmp(bytes(1)?.get(..count()?)?) as i128)
        }
        "abs" | "labs" | "llabs" | "imaxabs" => first.integer()?.checked_abs(),
        "isdigit" => Some((0x30..=0x39).contains(&first.integer()?).into()),
        "isascii" => Some((0..0x80).contains(&first.integer()?).into()),
        "toascii" => Some(first.integer()? & 0x7f),
        "lround" | "llround" | "lceil" | "llceil" | "lfloor" | "llfloor" => {
            let rounded = float_result(stem.trim_start_matches('l'), arguments, FloatFormat::Double)?;
            let converted = rounded.to_i128(result.integer()?.bits.into());
            if converted.overflows { None } else { Some(converted.value) }
        }
        _ => match float_value(first) {
            Some(value) => classify(stem, value),
            None => bits::evaluate(stem, first.integer()?, u32::from(first.ty.integer()?.bits).min(128)),
        },
    }
}

fn float_result(stem: &str, arguments: &[&Expr], format: FloatFormat) -> Option<Float> {
    let argument = |index: usize| float_value(arguments.get(index)?);
    match stem {
        "inf" | "huge_val" => Some(Float::infinity(format)),
        "nan" => string_value(arguments.first()?).map(|_| Float::nan(format)),
        "nans" => string_value(arguments.first()?).map(|_| Float::signaling_nan(format)),
        "fabs" => Some(argument(0)?.abs()),
        "copysign" => Some(if argument(1)?.is_negative() { -argument(0)?.abs() } else { argument(0)?.abs() }),
        "creal" => Some(complex_parts(arguments)?[0]),
        "cimag" => Some(complex_parts(arguments)?[1]),
        _ => {
            let number = |index: usize| {
                let as_integer = || arguments.get(index)?.integer().map(|value| value as f64);
                let as_double = |value: Float| f64::from_bits(value.convert(FloatFormat::Double).value.bits() as u64);
                argument(index).map(as_double).or_else(as_integer)
            };
            let value = approximate(stem, number(0)?, number(1)).filter(|value| value.is_finite())?;
            Some(Float::from_bits(FloatFormat::Double, value.to_bits().into()).convert(format).value)
        }
    }
}

/// In double precision, which is enough to tell that a call is a constant and what range it lies in.
fn approximate(stem: &str, x: f64, y: Option<f64>) -> Option<f64> {
    Some(match stem {
        "acos" => x.acos(),
        "acosh" => x.acosh(),
        "asin" => x.asin(),
        "asinh" => x.asinh(),
        "atan" => x.atan(),
        "atan2" => x.atan2(y?),
        "atanh" => x.atanh(),
        "cbrt" => x.cbrt(),
        "ceil" => x.ceil(),
        "cos" => x.cos(),
        "cosh" => x.cosh(),
        "exp" => x.exp(),
        "exp10" => 10f64.powf(x),
        "exp2" => x.exp2(),
        "expm1" => x.exp_m1(),
        "fdim" => (x - y?).max(0.0),
        "floor" => x.floor(),
        "fmax" => x.max(y?),
        "fmin" => x.min(y?),
        "fmod" => x % y?,
        "hypot" => x.hypot(y?),
        "ldexp" | "scalbn" | "scalbln" => x * y?.exp2(),
        "log" => x.ln(),
        "log10" => x.log10(),
        "log1p" => x.ln_1p(),
        "log2" => x.log2(),
        "pow" | "powi" => x.powf(y?),
        "round" => x.round(),
        "roundeven" => x.round_ties_even(),
        "sin" => x.sin(),
        "sinh" => x.sinh(),
        "sqrt" => x.sqrt(),
        "tan" => x.tan(),
        "tanh" => x.tanh(),
        "trunc" => x.trunc(),
        _ => return None,
    })
}

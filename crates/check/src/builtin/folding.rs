//! The values of calls of library functions and plain builtins with constant arguments, which gcc allows in
//! initializers.

use ctyck_literal::Float;
use ctyck_scope::Type;
use ctyck_target::FloatFormat;
use ctyck_target::builtins::Builtin;
use ctyck_typed::{Constant, Expr, ExprFlags, ExprKind};

use super::floating::{classify, float_value};
use super::{bits, constant_flags, math};
use crate::Check;
use crate::constant::wrapped_constant;

impl<'a> Check<'_, 'a> {
    pub(super) fn fold_call(&mut self, builtin: Builtin, call: &'a Expr<'a>) -> &'a Expr<'a> {
        let ExprKind::Call(typed) = call.kind else { return call };
        let arguments = typed.arguments;
        let may_be_constant = |argument: &&Expr| {
            argument.constant.is_some() || argument.ty.is_pointer() && !argument.is(ExprFlags::SIDE_EFFECTS)
        };
        if !arguments.iter().all(may_be_constant) {
            return call;
        }
        let stem = builtin.stem();
        if call.ty.is_pointer() {
            let pointer = if self.mode.folds_addresses { self.string_pointer(stem, call, arguments) } else { None };
            return pointer.unwrap_or(call);
        }
        let value = match call.ty.real_part().float() {
            Some((_, format)) if call.ty.is_complex() => math::complex_result(stem, arguments, format)
                .map(|parts| Constant::Complex(self.arena.alloc(parts.map(Constant::Float)))),
            Some((_, format)) => self.float_result(stem, arguments, format).map(Constant::Float),
            None => self.integer_result(stem, arguments, call.ty).and_then(|value| wrapped_constant(call.ty, value)),
        };
        if value.is_none() {
            return call;
        }
        let flags =
            if builtin.is_library_name() { ExprFlags::FOLDED_AS_EXTENSION } else { constant_flags(call.ty, value) };
        self.folded(call.kind, call.ty, call.loc, flags, value)
    }

    fn integer_result(&self, stem: &str, arguments: &[&'a Expr<'a>], result: Type) -> Option<i128> {
        let first = arguments.first()?;
        if first.ty.is_pointer() {
            return self.string_number(stem, arguments);
        }
        match stem {
            "abs" | "labs" | "llabs" | "imaxabs" | "uabs" | "ulabs" | "ullabs" | "umaxabs" => {
                first.integer()?.checked_abs()
            }
            "bitreverse" => Some(((first.integer()? as u128).reverse_bits() >> (128 - result.integer()?.bits)) as i128),
            "rotateleft" | "rotateright" => {
                let bits = i128::from(result.integer()?.bits);
                let count = arguments.get(1)?.integer()?;
                let left = if stem == "rotateleft" { count } else { -count }.rem_euclid(bits);
                Some(first.integer()? << left | first.integer()? >> (bits - left))
            }
            "isdigit" => Some((0x30..=0x39).contains(&first.integer()?).into()),
            "isascii" => Some((0..0x80).contains(&first.integer()?).into()),
            "toascii" => Some(first.integer()? & 0x7f),
            "ilogb" => float_value(first).filter(|value| !value.is_zero())?.exponent().map(i128::from),
            "iround" | "lround" | "llround" | "iceil" | "lceil" | "llceil" | "ifloor" | "lfloor" | "llfloor" => {
                let rounded = math::real_result(stem.trim_start_matches(['i', 'l']), arguments, FloatFormat::Double)?;
                let converted = rounded.to_i128(result.integer()?.bits.into());
                if converted.overflows { None } else { Some(converted.value) }
            }
            _ => match float_value(first) {
                Some(value) => classify(stem, value),
                None => bits::evaluate(stem, first.integer()?, u32::from(first.ty.integer()?.bits).min(128)),
            },
        }
    }

    fn float_result(&self, stem: &str, arguments: &[&'a Expr<'a>], format: FloatFormat) -> Option<Float> {
        match stem {
            "inf" | "huge_val" => Some(Float::infinity(format)),
            "nan" => self.constant_string(arguments.first()?).map(|_| Float::nan(format)),
            "nans" => self.constant_string(arguments.first()?).map(|_| Float::signaling_nan(format)),
            _ => math::real_result(stem, arguments, format),
        }
    }
}

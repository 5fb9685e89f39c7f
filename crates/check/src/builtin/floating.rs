//! The type-generic builtins behind `math.h`'s classification and comparison macros, and `CMPLX` (C17 7.12.3, 7.12.14).

use std::cmp::Ordering;

use ctyck_literal::Float;
use ctyck_typed::{Constant, Expr};

use super::BuiltinSite;
use crate::Check;
use crate::constant::wrapped_constant;

pub(super) fn float_value(operand: &Expr) -> Option<Float> {
    match operand.constant {
        Some(Constant::Float(value)) => Some(*value),
        _ => None,
    }
}

/// The result of a builtin that classifies a value.
pub(super) fn classify(stem: &str, value: Float) -> Option<i128> {
    let is_finite = !value.is_nan() && !value.is_infinite();
    Some(i128::from(match stem {
        "isnan" => value.is_nan(),
        "isinf_sign" if value.is_infinite() && value.is_negative() => return Some(-1),
        "isinf" | "isinf_sign" => value.is_infinite(),
        "isfinite" | "finite" => is_finite,
        "isnormal" => is_finite && !value.is_zero() && !value.is_subnormal(),
        "issignaling" => value.is_signaling(),
        "signbit" => value.is_negative(),
        _ => return None,
    }))
}

impl<'a> Check<'_, 'a> {
    pub(super) fn float_test(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 1..=1)?;
        self.require(site, 0, operands[0].ty.is_real_floating(), "a real floating value")?;
        let value = float_value(operands[0]).and_then(|value| classify(site.stem, value));
        Some(self.computed_int(site, &operands, value))
    }

    pub(super) fn float_comparison(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 2..=2)?;
        let has_float = operands.iter().any(|operand| operand.ty.is_real_floating());
        for index in 0..2 {
            self.require(site, index, has_float && operands[index].ty.is_real(), "a real floating value")?;
        }
        let (left, right, _) = self.usual_conversions(operands[0], operands[1], site.loc);
        let value = float_value(left).zip(float_value(right)).map(|(left, right)| {
            let test = match site.stem {
                "isgreater" => Ordering::is_gt,
                "isgreaterequal" => Ordering::is_ge,
                "isless" => Ordering::is_lt,
                "islessequal" => Ordering::is_le,
                "islessgreater" => Ordering::is_ne,
                "iseqsig" => Ordering::is_eq,
                _ => return left.compare(right).is_none(),
            };
            left.compare(right).is_some_and(test)
        });
        Some(self.computed_int(site, &[left, right], value.map(i128::from)))
    }

    /// The first five operands are the results for a NaN, an infinity, a normal value, a subnormal one and zero.
    pub(super) fn fpclassify(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let mut operands = self.operands(site, 6..=6)?;
        for index in 0..5 {
            operands[index] = self.pass_as(site, index, operands[index], self.scopes.types.int())?;
            self.require_constant(site, index, operands[index].integer().is_some())?;
        }
        self.require(site, 5, operands[5].ty.is_real_floating(), "a real floating value")?;
        let value = float_value(operands[5]).and_then(|value| {
            let index = if value.is_nan() {
                0
            } else if value.is_infinite() {
                1
            } else if value.is_subnormal() {
                3
            } else if value.is_zero() {
                4
            } else {
                2
            };
            operands[index].integer()
        });
        Some(self.computed_int(site, &operands, value))
    }

    pub(super) fn make_complex(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 2..=2)?;
        let part = operands[0].ty;
        self.require(site, 0, part.float().is_some_and(|(kind, _)| !kind.is_decimal()), "a real floating value")?;
        self.require(site, 1, operands[1].ty.is_same_unqualified(part), "of the same type as the first")?;
        let parts = operands[0].constant.zip(operands[1].constant);
        let value = parts.map(|(&real, &imaginary)| Constant::Complex(self.arena.alloc([real, imaginary])));
        let ty = self.scopes.types.complex(part);
        Some(self.computed(site, &operands, ty, value))
    }

    fn computed_int(&mut self, site: BuiltinSite<'a>, operands: &[&'a Expr<'a>], value: Option<i128>) -> &'a Expr<'a> {
        let int = self.scopes.types.int();
        self.computed(site, operands, int, value.and_then(|value| wrapped_constant(int, value)))
    }
}

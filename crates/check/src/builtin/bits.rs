//! The builtins that count and move bits, in their type-generic forms and as constants.

use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::Expr;

use super::BuiltinSite;
use crate::Check;
use crate::constant::wrapped_constant;

impl<'a> Check<'_, 'a> {
    pub(super) fn bit_call(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        use SpecialBuiltin::*;
        let allowed = match site.special {
            CountZeros => 1..=2,
            StdcRotate => 2..=2,
            _ => 1..=1,
        };
        let operands = self.operands(site, allowed)?;
        let ty = operands[0].ty.unqualified();
        let wants_signed = site.special == CountSigned;
        let integer =
            ty.integer().filter(|integer| integer.is_signed == wants_signed && !ty.is_bool() && !ty.is_enum());
        let what = if wants_signed { "a signed integer" } else { "an unsigned integer" };
        self.require(site, 0, integer.is_some(), what)?;
        self.require(site, 1, operands.get(1).is_none_or(|second| second.ty.is_integer()), "an integer")?;

        let result = match site.special {
            StdcRound | StdcRotate => ty,
            _ => site.callee.ty().function()?.result,
        };
        let width = u32::from(integer?.bits);
        let second = operands.get(1).and_then(|second| second.integer());
        let operand = if width <= 128 { operands[0].integer() } else { None };
        let value = operand.and_then(|value| match site.special {
            CountZeros if value == 0 => second,
            StdcRotate => rotated(site.stem, value as u128, second?, width),
            CountZeros | CountUnsigned | CountSigned => evaluate(site.stem.trim_end_matches('g'), value, width),
            _ => evaluate(site.stem, value, width),
        });
        let constant = value.and_then(|value| wrapped_constant(result, value));
        Some(self.computed(site, &operands, result, constant))
    }
}

fn rotated(stem: &str, value: u128, count: i128, width: u32) -> Option<i128> {
    let count = (u128::try_from(count).ok()? % u128::from(width)) as u32;
    let left = if stem.ends_with("left") { count } else { width - count };
    Some((value.unbounded_shl(left) | value.unbounded_shr(width - left)) as i128)
}

/// The result for an operand of `width` bits, if the builtin counts or moves bits and the result is defined.
pub(super) fn evaluate(stem: &str, value: i128, width: u32) -> Option<i128> {
    let mask = u128::MAX >> (128 - width);
    let bits = value as u128 & mask;
    let inverse = !(value as u128) & mask;
    let leading = |bits: u128| bits.leading_zeros() - (128 - width);
    let trailing = |bits: u128| bits.trailing_zeros().min(width);
    let position = |zeros: u32| if zeros == width { 0 } else { zeros + 1 };
    let count = match stem {
        "clz" if bits != 0 => leading(bits),
        "ctz" if bits != 0 => trailing(bits),
        "clrsb" => leading(bits).max(leading(inverse)) - 1,
        "ffs" | "stdc_first_trailing_one" => position(trailing(bits)),
        "parity" => bits.count_ones() % 2,
        "popcount" | "stdc_count_ones" => bits.count_ones(),
        "stdc_count_zeros" => inverse.count_ones(),
        "stdc_leading_zeros" => leading(bits),
        "stdc_leading_ones" => leading(inverse),
        "stdc_trailing_zeros" => trailing(bits),
        "stdc_trailing_ones" => trailing(inverse),
        "stdc_first_leading_one" => position(leading(bits)),
        "stdc_first_leading_zero" => position(leading(inverse)),
        "stdc_first_trailing_zero" => position(trailing(inverse)),
        "stdc_bit_width" => width - leading(bits),
        "stdc_has_single_bit" => bits.is_power_of_two().into(),
        "stdc_bit_floor" => return Some(bits.checked_ilog2().map_or(0, |log| 1 << log)),
        "stdc_bit_ceil" => return Some(bits.checked_next_power_of_two().unwrap_or(0) as i128),
        "bswap" => return Some((bits.swap_bytes() >> (128 - width)) as i128),
        _ => return None,
    };
    Some(count.into())
}

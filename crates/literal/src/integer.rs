//! The values and types of integer constants (C23 6.4.4.2).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::{Loc, Spelling};
use ctyck_target::{IntKind, Standard};

use crate::Literals;
use crate::number::Parts;

const BITINT_MAXWIDTH: u32 = 65535;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Integer {
    /// Of a wider `_BitInt`, the low 128 bits.
    pub value: u128,
    /// The hexadecimal digits of a value that no `i128` holds, if the type is wider than 128 bits.
    pub large: Option<Spelling>,
    pub ty: IntegerType,
    pub is_imaginary: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum IntegerType {
    Standard(IntKind),
    BitInt { width: u32, is_signed: bool },
}

#[derive(Clone, Copy, Default)]
struct Suffix {
    is_unsigned: bool,
    longs: usize,
    is_bit_precise: bool,
    is_imaginary: bool,
}

impl Suffix {
    fn parse(mut text: &[u8]) -> Option<Suffix> {
        let mut suffix = Suffix::default();
        loop {
            let is_sized = suffix.longs > 0 || suffix.is_bit_precise;
            let len = match text {
                [] if suffix.is_bit_precise && suffix.is_imaginary => return None,
                [] => return Some(suffix),
                [b'u' | b'U', ..] if !suffix.is_unsigned => {
                    suffix.is_unsigned = true;
                    1
                }
                [b'i' | b'I' | b'j' | b'J', ..] if !suffix.is_imaginary => {
                    suffix.is_imaginary = true;
                    1
                }
                [letter @ (b'l' | b'L'), rest @ ..] if !is_sized => {
                    suffix.longs = if rest.first() == Some(letter) { 2 } else { 1 };
                    suffix.longs
                }
                [b'w', b'b', ..] | [b'W', b'B', ..] if !is_sized => {
                    suffix.is_bit_precise = true;
                    2
                }
                _ => return None,
            };
            text = &text[len..];
        }
    }
}

impl Literals<'_> {
    pub(crate) fn integer(&self, parts: &Parts, loc: Loc) -> Option<Integer> {
        let suffix = self.integer_suffix(parts, loc)?;
        if suffix.is_bit_precise {
            return self.bit_precise(parts, suffix, loc);
        }
        let value = self.intmax_value(parts, suffix, loc);
        let ty = IntegerType::Standard(self.integer_kind(value, parts.radix == 10, suffix, loc));
        Some(Integer { value: value.into(), large: None, ty, is_imaginary: suffix.is_imaginary })
    }

    pub(crate) fn condition_integer(&self, parts: &Parts, loc: Loc) -> Option<(u64, bool)> {
        let suffix = self.integer_suffix(parts, loc)?;
        if suffix.is_imaginary {
            return self.reject(loc, format_args!("imaginary constant in '#if', which takes only integers"));
        }
        let value = self.intmax_value(parts, suffix, loc);
        Some((value, suffix.is_unsigned || i64::try_from(value).is_err()))
    }

    fn integer_suffix(&self, parts: &Parts, loc: Loc) -> Option<Suffix> {
        if parts.radix < 10
            && let Some(digit) = digit_values(parts).find(|&digit| digit >= parts.radix)
        {
            let reason =
                if parts.radix == 2 { "a binary constant has only 0 and 1" } else { "a leading 0 means octal" };
            return self.reject(loc, format_args!("invalid digit '{digit}': {reason}"));
        }
        let Some(suffix) = Suffix::parse(parts.suffix) else {
            let text = String::from_utf8_lossy(parts.suffix);
            return self
                .reject(loc, format_args!("invalid suffix '{text}': an integer constant takes 'u', 'l' or 'll'"));
        };
        if suffix.longs == 2
            && !self.in_extension
            && let Some(class) = self.diagnostics.class_for_feature(catalog::LONG_LONG, !self.dialect.c99())
        {
            self.warn(class, catalog::LONG_LONG, loc, format_args!("ISO C has no 'long long' constants before C99"));
        }
        if suffix.is_bit_precise {
            self.since(Standard::C23, loc, format_args!("ISO C has no suffix 'wb' or 'uwb' before C23"));
        }
        if suffix.is_imaginary {
            self.pedantic(loc, format_args!("ISO C has no imaginary integer constants"));
        }
        Some(suffix)
    }

    /// Like gcc, keeps the low bits of a value that `uintmax_t` cannot hold.
    fn intmax_value(&self, parts: &Parts, suffix: Suffix, loc: Loc) -> u64 {
        let mut value = 0u64;
        let mut overflows = false;
        for digit in digit_values(parts) {
            let wide = u128::from(value) * u128::from(parts.radix) + u128::from(digit);
            value = wide as u64;
            overflows |= wide >> 64 != 0;
        }
        let warn = |class, message| self.warn(class, catalog::INTEGER_CONSTANT_RANGE, loc, format_args!("{message}"));
        if overflows {
            warn(Class::Pedwarn, "integer constant is too large: it needs more than 64 bits");
        } else if parts.radix == 10 && !suffix.is_unsigned && i64::try_from(value).is_err() {
            let class = if self.dialect.c99() { Class::Pedwarn } else { Class::Warning };
            warn(class, "integer constant is too large for 'long long'; add 'u' to make it unsigned");
        }
        value
    }

    // C17 6.4.4.1p5. C89 has `unsigned long` in a decimal constant's list too.
    fn integer_kind(&self, value: u64, is_decimal: bool, suffix: Suffix, loc: Loc) -> IntKind {
        let needed = u64::BITS - value.leading_zeros();
        let mut kind =
            if self.target.has_int128 && !self.target.is_clang() { IntKind::Int128 } else { IntKind::UnsignedLongLong };
        for signed in [IntKind::Int, IntKind::Long, IntKind::LongLong].into_iter().skip(suffix.longs) {
            let width = u32::from(self.target.int_layout(signed).size) * 8;
            if needed < width && !suffix.is_unsigned {
                kind = signed;
                break;
            }
            let may_be_unsigned = suffix.is_unsigned || !is_decimal;
            let is_c89_long = signed == IntKind::Long && !self.dialect.c99();
            if needed <= width && (may_be_unsigned || is_c89_long) {
                if !may_be_unsigned && needed < 64 {
                    let message = format_args!("decimal constant is unsigned in C89, but signed from C99 on");
                    self.warn(Class::Warning, catalog::INTEGER_CONSTANT_RANGE, loc, message);
                }
                kind = signed.unsigned();
                break;
            }
        }
        if !self.dialect.c99() && suffix.longs < 2 && kind.signed() == IntKind::LongLong {
            self.extension(
                catalog::LONG_LONG,
                loc,
                format_args!("integer constant needs 'long long', which C89 lacks"),
            );
        }
        kind
    }

    fn bit_precise(&self, parts: &Parts, suffix: Suffix, loc: Loc) -> Option<Integer> {
        let mut limbs: Vec<u64> = Vec::new();
        for digit in digit_values(parts) {
            let mut carry = u128::from(digit);
            for limb in &mut limbs {
                carry += u128::from(*limb) * u128::from(parts.radix);
                *limb = carry as u64;
                carry >>= 64;
            }
            if carry != 0 {
                limbs.push(carry as u64);
            }
            if limbs.len() as u32 > BITINT_MAXWIDTH.div_ceil(64) {
                break;
            }
        }
        let is_signed = !suffix.is_unsigned;
        let value_bits = limbs.last().map_or(1, |top| limbs.len() as u32 * 64 - top.leading_zeros());
        let width = value_bits + u32::from(is_signed);
        if width > BITINT_MAXWIDTH {
            return self.reject(loc, format_args!("integer constant is too large for '_BitInt({BITINT_MAXWIDTH})'"));
        }
        let value = limbs.iter().take(2).rev().fold(0, |value, &limb| value << 64 | u128::from(limb));
        let large = (width > 128).then(|| {
            let digits = String::from_iter(limbs.iter().rev().map(|limb| format!("{limb:016x}")));
            Spelling::new(digits.trim_start_matches('0').as_bytes())
        });
        Some(Integer { value, large, ty: IntegerType::BitInt { width, is_signed }, is_imaginary: false })
    }
}

fn digit_values(parts: &Parts) -> impl Iterator<Item = u32> {
    parts.digits.iter().filter_map(|&byte| char::from(byte).to_digit(16))
}

//! The values and types of floating constants (C23 6.4.4.3, H.5.2).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::Loc;
use ctyck_target::{FloatFormat, Standard, Target};

use crate::number::{Parts, strip_imaginary};
use crate::{Float, Literals};

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Floating {
    /// In the format that [`FloatSuffix::format`] gives.
    pub value: Float,
    pub suffix: FloatSuffix,
    pub is_imaginary: bool,
}

/// The type that a suffix names. `q` names `Float128`, and `w` names `LongDouble`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FloatSuffix {
    Float,
    Double,
    LongDouble,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    BFloat16,
    Decimal32,
    Decimal64,
    Decimal128,
}

impl FloatSuffix {
    /// `None` if the target lacks the type. Decimal values are approximated in the widest binary format.
    pub fn format(self, target: &Target) -> Option<FloatFormat> {
        match self {
            FloatSuffix::Float | FloatSuffix::Float32 => Some(FloatFormat::Single),
            FloatSuffix::Double => Some(target.double_format),
            FloatSuffix::LongDouble => Some(target.long_double_format),
            FloatSuffix::Float16 => target.has_float16.then_some(FloatFormat::Half),
            FloatSuffix::Float64 | FloatSuffix::Float32x => Some(FloatFormat::Double),
            FloatSuffix::Float128 => target.has_float128.then_some(FloatFormat::Quad),
            FloatSuffix::Float64x => target.float64x_format(),
            FloatSuffix::BFloat16 => target.has_bfloat16.then_some(FloatFormat::BrainHalf),
            FloatSuffix::Decimal32 | FloatSuffix::Decimal64 | FloatSuffix::Decimal128 => {
                target.has_decimal_floats.then_some(FloatFormat::Quad)
            }
        }
    }

    pub fn is_decimal(self) -> bool {
        matches!(self, FloatSuffix::Decimal32 | FloatSuffix::Decimal64 | FloatSuffix::Decimal128)
    }

    fn spelling(self) -> &'static str {
        match self {
            FloatSuffix::Float => "float",
            FloatSuffix::Double => "double",
            FloatSuffix::LongDouble => "long double",
            FloatSuffix::Float16 => "_Float16",
            FloatSuffix::Float32 => "_Float32",
            FloatSuffix::Float64 => "_Float64",
            FloatSuffix::Float128 => "_Float128",
            FloatSuffix::Float32x => "_Float32x",
            FloatSuffix::Float64x => "_Float64x",
            FloatSuffix::BFloat16 => "__bf16",
            FloatSuffix::Decimal32 => "_Decimal32",
            FloatSuffix::Decimal64 => "_Decimal64",
            FloatSuffix::Decimal128 => "_Decimal128",
        }
    }
}

#[derive(PartialEq)]
enum Since {
    C89,
    C23,
    Gnu,
}

fn parse_suffix(text: &[u8], target: &Target) -> Option<(FloatSuffix, Since)> {
    Some(match text {
        b"" => (FloatSuffix::Double, Since::C89),
        b"f" | b"F" => (FloatSuffix::Float, Since::C89),
        b"l" | b"L" => (FloatSuffix::LongDouble, Since::C89),
        b"f16" | b"F16" => (FloatSuffix::Float16, Since::C23),
        b"f32" | b"F32" => (FloatSuffix::Float32, Since::C23),
        b"f64" | b"F64" => (FloatSuffix::Float64, Since::C23),
        b"f128" | b"F128" => (FloatSuffix::Float128, Since::C23),
        b"f32x" | b"F32x" => (FloatSuffix::Float32x, Since::C23),
        b"f64x" | b"F64x" => (FloatSuffix::Float64x, Since::C23),
        b"df" | b"DF" | b"d32" | b"D32" => (FloatSuffix::Decimal32, Since::C23),
        b"dd" | b"DD" | b"d64" | b"D64" => (FloatSuffix::Decimal64, Since::C23),
        b"dl" | b"DL" | b"d128" | b"D128" => (FloatSuffix::Decimal128, Since::C23),
        b"d" | b"D" => (FloatSuffix::Double, Since::Gnu),
        b"bf16" | b"BF16" => (FloatSuffix::BFloat16, Since::Gnu),
        b"q" | b"Q" => (FloatSuffix::Float128, Since::Gnu),
        b"w" | b"W" if target.long_double_format == FloatFormat::X87Extended => (FloatSuffix::LongDouble, Since::Gnu),
        _ => return None,
    })
}

impl Literals<'_> {
    pub(crate) fn floating(&self, parts: &Parts, loc: Loc) -> Option<Floating> {
        let (suffix_text, is_imaginary) = strip_imaginary(parts.suffix);
        let written = String::from_utf8_lossy(parts.suffix);
        let is_hex = parts.radix == 16;
        let parsed = match suffix_text {
            [] if self.dialect.single_precision_constants => Some((FloatSuffix::Float, Since::C89)),
            _ => parse_suffix(suffix_text, self.target),
        };
        let is_allowed = |suffix: FloatSuffix| !suffix.is_decimal() || !is_hex && !is_imaginary;
        let Some((suffix, since)) = parsed.filter(|&(suffix, _)| is_allowed(suffix)) else {
            return self.reject(loc, format_args!("invalid suffix '{written}': a floating constant takes 'f' or 'l'"));
        };
        let Some(format) = suffix.format(self.target) else {
            return self.reject(loc, format_args!("unsupported suffix '{written}': this target lacks its type"));
        };

        if is_hex && !self.dialect.c99() {
            self.since(Standard::C99, loc, format_args!("ISO C has no hexadecimal floating constants before C99"));
        }
        if is_imaginary {
            self.since(Standard::C2y, loc, format_args!("ISO C has no imaginary constants before C2y"));
        }
        if since == Since::Gnu {
            self.pedantic(loc, format_args!("the suffix '{written}' is a GNU extension"));
        } else if since == Since::C23 {
            self.since(Standard::C23, loc, format_args!("ISO C has no suffix '{written}' before C23"));
        }

        let mut text = String::from(if is_hex { "0x" } else { "" });
        text.extend(parts.digits.iter().filter(|&&byte| byte != b'\'').map(|&byte| char::from(byte)));
        let value = Float::parse(format, &text).expect("`split_number` has checked the form");
        if !suffix.is_decimal() {
            self.check_range(value, suffix, parts, loc);
        }
        Some(Floating { value, suffix, is_imaginary })
    }

    fn check_range(&self, value: Float, suffix: FloatSuffix, parts: &Parts, loc: Loc) {
        let exponent_letter = if parts.radix == 16 { b'p' } else { b'e' };
        let mut significand = parts.digits.iter().take_while(|byte| byte.to_ascii_lowercase() != exponent_letter);
        if value.is_infinite() {
            let message = format_args!("floating constant overflows '{}', and becomes infinity", suffix.spelling());
            self.warn(Class::Warning, catalog::OVERFLOW, loc, message);
        } else if value.is_zero() && significand.any(|byte| !b"0.'".contains(byte)) {
            let message = format_args!("floating constant underflows '{}', and becomes zero", suffix.spelling());
            self.warn(Class::Warning, catalog::OVERFLOW, loc, message);
        }
    }
}

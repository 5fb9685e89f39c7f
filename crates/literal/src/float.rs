//! Floating values in the target's formats, computed in software so that no result depends on the host.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use ctyck_target::FloatFormat;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Round, Status, StatusAnd};

/// Runs `$body` with `$T` as the type that computes in `$format`.
macro_rules! with_type {
    ($format:expr, $T:ident => $body:expr) => {
        with_type!($format, $T => $body;
            BrainHalf: BFloat,
            Half: Half,
            Single: Single,
            Double: Double,
            X87Extended: X87DoubleExtended,
            DoubleDouble: Quad,
            Quad: Quad
        )
    };
    ($format:expr, $T:ident => $body:expr; $($variant:ident: $ty:ident),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $T = $ty;
                $body
            })*
        }
    };
}

/// `==` compares format and bits; [`Float::compare`] compares as C does. `{}` prints the shortest decimal that reads
/// back as the same value, and `{:x}` prints an exact hexadecimal constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    /// Two words and not a `u128`, whose alignment would pad every node that holds a value.
    words: [u64; 2],
    format: FloatFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FloatOp {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// The result of a conversion.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Rounded<T> {
    pub value: T,
    pub is_exact: bool,
    /// The value was out of range, and is now an infinity or the nearest integer in range.
    pub overflows: bool,
}

impl Float {
    pub const fn from_bits(format: FloatFormat, bits: u128) -> Float {
        Float { words: [bits as u64, (bits >> 64) as u64], format }
    }

    pub const fn bits(self) -> u128 {
        self.words[0] as u128 | (self.words[1] as u128) << 64
    }

    pub const fn format(self) -> FloatFormat {
        self.format
    }

    pub const fn zero(format: FloatFormat) -> Float {
        Float::from_bits(format, 0)
    }

    pub fn infinity(format: FloatFormat) -> Float {
        Float::from_bits(format, with_type!(format, T => T::INFINITY.to_bits()))
    }

    pub fn nan(format: FloatFormat) -> Float {
        Float::from_bits(format, with_type!(format, T => T::NAN.to_bits()))
    }

    pub fn signaling_nan(format: FloatFormat) -> Float {
        Float::from_bits(format, with_type!(format, T => T::snan(None).to_bits()))
    }

    /// The bits in a format's significand, with the leading one.
    pub fn precision(format: FloatFormat) -> u32 {
        with_type!(format, T => T::PRECISION as u32)
    }

    /// Reads a decimal or hexadecimal constant without a suffix, rounding to the nearest value.
    pub fn parse(format: FloatFormat, text: &str) -> Option<Float> {
        let bits = match format {
            // The standard library rounds correctly too, and much faster.
            FloatFormat::Double if !text.starts_with("0x") => text.parse::<f64>().ok()?.to_bits().into(),
            FloatFormat::Single if !text.starts_with("0x") => text.parse::<f32>().ok()?.to_bits().into(),
            _ => with_type!(format, T => T::from_str_r(text, Round::NearestTiesToEven).ok()?.value.to_bits()),
        };
        Some(Float::from_bits(format, bits))
    }

    pub fn from_i128(format: FloatFormat, value: i128) -> Rounded<Float> {
        rounded(format, with_type!(format, T => T::from_i128(value).map(T::to_bits)))
    }

    pub fn from_u128(format: FloatFormat, value: u128) -> Rounded<Float> {
        rounded(format, with_type!(format, T => T::from_u128(value).map(T::to_bits)))
    }

    /// Truncates to a signed integer of `width` bits. A NaN overflows, to zero.
    pub fn to_i128(self, width: u32) -> Rounded<i128> {
        // The library cannot do a sign bit alone.
        let rounded = truncated(self.widened().to_i128(width.clamp(2, 128) as usize));
        if width > 1 || (-1..=0).contains(&rounded.value) {
            return rounded;
        }
        Rounded { value: rounded.value.clamp(-1, 0), is_exact: false, overflows: true }
    }

    /// Truncates to an unsigned integer of `width` bits. A NaN overflows, to zero.
    pub fn to_u128(self, width: u32) -> Rounded<u128> {
        truncated(self.widened().to_u128(width.clamp(1, 128) as usize))
    }

    pub fn convert(self, format: FloatFormat) -> Rounded<Float> {
        if format == self.format {
            return Rounded { value: self, is_exact: true, overflows: false };
        }
        rounded(format, with_type!(format, T => self.widened().convert(&mut false).map(T::to_bits)))
    }

    /// The result has the format of `self`, to which `right` is first converted.
    pub fn apply(self, op: FloatOp, right: Float) -> Float {
        let right = right.convert(self.format).value;
        let bits = with_type!(self.format, T => {
            let left = T::from_bits(self.bits());
            let right = T::from_bits(right.bits());
            let result = match op {
                FloatOp::Add => left + right,
                FloatOp::Subtract => left - right,
                FloatOp::Multiply => left * right,
                FloatOp::Divide => left / right,
            };
            result.value.to_bits()
        });
        Float::from_bits(self.format, bits)
    }

    /// `None` if either is a NaN. The formats may differ.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        self.widened().partial_cmp(&other.widened())
    }

    pub fn abs(self) -> Float {
        if self.is_negative() { -self } else { self }
    }

    /// The exponent of the leading bit, which is 0 for a zero. `None` for an infinity or a NaN.
    pub fn exponent(self) -> Option<i32> {
        if self.is_nan() || self.is_infinite() {
            return None;
        }
        Some(if self.is_zero() { 0 } else { self.widened().ilogb() })
    }

    /// Times two to the power of `exponent`.
    pub fn scaled(self, exponent: i32) -> Float {
        Float::from_bits(
            self.format,
            with_type!(self.format, T => T::from_bits(self.bits()).scalbn(exponent).to_bits()),
        )
    }

    /// The next larger value of the format.
    pub fn next_up(self) -> Float {
        Float::from_bits(self.format, with_type!(self.format, T => T::from_bits(self.bits()).next_up().value.to_bits()))
    }

    pub fn is_zero(self) -> bool {
        self.bits() & !self.sign_bit() == 0
    }

    pub fn is_nan(self) -> bool {
        with_type!(self.format, T => T::from_bits(self.bits()).is_nan())
    }

    pub fn is_signaling(self) -> bool {
        with_type!(self.format, T => T::from_bits(self.bits()).is_signaling())
    }

    pub fn is_infinite(self) -> bool {
        self.abs() == Float::infinity(self.format)
    }

    pub fn is_subnormal(self) -> bool {
        with_type!(self.format, T => T::from_bits(self.bits()).is_denormal())
    }

    /// The sign bit, which zeros and NaNs have too.
    pub fn is_negative(self) -> bool {
        self.bits() & self.sign_bit() != 0
    }

    fn sign_bit(self) -> u128 {
        1 << (with_type!(self.format, T => T::BITS) - 1)
    }

    /// Every format's values are values of the widest.
    fn widened(self) -> Quad {
        with_type!(self.format, T => T::from_bits(self.bits()).convert(&mut false).value)
    }

    /// Writes the sign, and the rest too if it has no digits. Returns whether digits are to follow.
    fn write_start(self, f: &mut fmt::Formatter) -> Result<bool, fmt::Error> {
        let sign = if self.is_negative() { "-" } else { "" };
        let word = if self.is_nan() {
            "nan"
        } else if self.is_infinite() {
            "inf"
        } else {
            ""
        };
        write!(f, "{sign}{word}")?;
        Ok(word.is_empty())
    }
}

fn rounded(format: FloatFormat, bits: StatusAnd<u128>) -> Rounded<Float> {
    let is_exact = !bits.status.contains(Status::INEXACT);
    let overflows = bits.status.contains(Status::OVERFLOW);
    Rounded { value: Float::from_bits(format, bits.value), is_exact, overflows }
}

fn truncated<T>(StatusAnd { status, value }: StatusAnd<T>) -> Rounded<T> {
    Rounded { value, is_exact: status == Status::OK, overflows: status.contains(Status::INVALID_OP) }
}

impl Neg for Float {
    type Output = Float;

    fn neg(self) -> Float {
        Float::from_bits(self.format, self.bits() ^ self.sign_bit())
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.write_start(f)? {
            return Ok(());
        }
        const MAX_DIGITS: usize = 36;
        let magnitude = self.abs();
        let mut candidates = (1..=MAX_DIGITS).map(|digits| format!("{:8.digits$}", magnitude.widened()));
        let text = candidates.find(|text| Float::parse(self.format, text) == Some(magnitude));
        let text = text.unwrap_or_else(|| magnitude.widened().to_string()).replace('E', "e");
        write!(f, "{text}{}", if text.contains(['.', 'e']) { "" } else { ".0" })
    }
}

impl fmt::LowerHex for Float {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.write_start(f)? {
            return Ok(());
        }
        if self.is_zero() {
            return f.write_str("0x0p+0");
        }
        let exponent = self.widened().ilogb();
        let fraction = self.widened().scalbn(-exponent).to_bits() & ((1 << (Quad::PRECISION - 1)) - 1);
        let digits = format!(".{fraction:028x}");
        write!(f, "0x1{}p{exponent:+}", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! The values of `math.h`'s and `complex.h`'s functions for constant arguments.
//!
//! Those that must round are computed in double precision, which is enough to tell that a call is a constant and what
//! range it lies in.

use std::cmp::Ordering;
use std::f64::consts::{LOG2_10, LOG2_E, PI};

use ctyck_literal::Float;
use ctyck_target::FloatFormat;
use ctyck_typed::{Constant, Expr};
use num_complex::Complex64;

use super::floating::float_value;

fn to_double(value: Float) -> f64 {
    f64::from_bits(value.convert(FloatFormat::Double).value.bits() as u64)
}

/// gcc folds no call that overflows, or that is outside its function's domain.
fn from_double(value: f64, format: FloatFormat) -> Option<Float> {
    let value = Float::from_bits(FloatFormat::Double, value.to_bits().into()).convert(format).value;
    value.exponent().map(|_| value)
}

fn complex_parts(argument: &Expr) -> Option<[Float; 2]> {
    match argument.constant? {
        Constant::Complex([Constant::Float(real), Constant::Float(imaginary)]) => Some([*real, *imaginary]),
        _ => None,
    }
}

fn complex_value(argument: &Expr) -> Option<Complex64> {
    let [real, imaginary] = complex_parts(argument)?.map(to_double);
    Some(Complex64::new(real, imaginary))
}

pub(super) fn real_result(stem: &str, arguments: &[&Expr], format: FloatFormat) -> Option<Float> {
    let argument = |index: usize| float_value(arguments.get(index)?);
    let first = arguments.first()?;
    match stem {
        "fabs" => Some(argument(0)?.abs()),
        "copysign" => Some(if argument(1)?.is_negative() { -argument(0)?.abs() } else { argument(0)?.abs() }),
        "creal" => Some(complex_parts(first)?[0]),
        "cimag" => Some(complex_parts(first)?[1]),
        "cabs" => from_double(complex_value(first)?.norm(), format),
        "carg" => from_double(complex_value(first)?.arg(), format),
        "ceil" | "floor" | "round" | "roundeven" | "trunc" if argument(0)?.exponent().is_none() => argument(0),
        "ldexp" | "scalbn" | "scalbln" => {
            let scaled = argument(0)?.scaled(arguments.get(1)?.integer()?.try_into().ok()?);
            scaled.exponent().map(|_| scaled)
        }
        "nextafter" | "nexttoward" => Some(match argument(0)?.compare(argument(1)?)? {
            Ordering::Less => argument(0)?.next_up(),
            Ordering::Equal => argument(1)?.convert(format).value,
            Ordering::Greater => -(-argument(0)?).next_up(),
        }),
        "logb" if !argument(0)?.is_zero() => from_double(argument(0)?.exponent()?.into(), format),
        "significand" => Some(argument(0)?.scaled(-argument(0)?.exponent()?)),
        _ => {
            let number = |argument: &&Expr| match argument.constant? {
                Constant::Integer(value) => Some(value.get() as f64),
                Constant::Float(value) => Some(to_double(*value)),
                _ => None,
            };
            let numbers: Vec<f64> = arguments.iter().map(number).collect::<Option<_>>()?;
            let result = approximate(stem, &numbers)?;
            match binary_logarithm(stem, &numbers) {
                Some(logarithm) if !result.is_normal() => power_of_two(logarithm, format),
                _ => from_double(result, format),
            }
        }
    }
}

/// Of the functions whose positive result can lie past the range of a `double`, and within that of a wider type.
fn binary_logarithm(stem: &str, arguments: &[f64]) -> Option<f64> {
    Some(match (stem, arguments) {
        ("exp", &[x]) => x * LOG2_E,
        ("exp2", &[x]) => x,
        ("exp10" | "pow10", &[x]) => x * LOG2_10,
        ("cosh", &[x]) => x.abs() * LOG2_E - 1.0,
        ("expm1", &[x]) if x > 1.0 => x * LOG2_E,
        ("sinh", &[x]) if x > 1.0 => x * LOG2_E - 1.0,
        ("tgamma", &[x]) if x > 1.0 => libm::lgamma(x) * LOG2_E,
        ("pow" | "powi", &[x, y]) if x > 0.0 => y * x.log2(),
        _ => return None,
    })
}

fn power_of_two(exponent: f64, format: FloatFormat) -> Option<Float> {
    const MAX_EXPONENT: f64 = 1e6;
    let whole = exponent.floor().clamp(-MAX_EXPONENT, MAX_EXPONENT);
    let power = from_double((exponent - whole).exp2(), format)?.scaled(whole as i32);
    power.exponent().map(|_| power)
}

pub(super) fn complex_result(stem: &str, arguments: &[&Expr], format: FloatFormat) -> Option<[Float; 2]> {
    let [real, imaginary] = complex_parts(arguments.first()?)?;
    let z = complex_value(arguments.first()?)?;
    let result = match stem {
        "conj" => return Some([real, -imaginary]),
        "cproj" if z.is_finite() => return Some([real, imaginary]),
        "cacos" => z.acos(),
        "cacosh" => z.acosh(),
        "casin" => z.asin(),
        "casinh" => z.asinh(),
        "catan" => z.atan(),
        "catanh" => z.atanh(),
        "ccos" => z.cos(),
        "ccosh" => z.cosh(),
        "cexp" => z.exp(),
        "clog" => z.ln(),
        "cpow" => z.powc(complex_value(arguments.get(1)?)?),
        "csin" => z.sin(),
        "csinh" => z.sinh(),
        "csqrt" => z.sqrt(),
        "ctan" => z.tan(),
        "ctanh" => z.tanh(),
        _ => return None,
    };
    Some([from_double(result.re, format)?, from_double(result.im, format)?])
}

fn approximate(stem: &str, arguments: &[f64]) -> Option<f64> {
    // The Bessel functions take time in proportion to their order.
    const MAX_ORDER: f64 = 1000.0;
    Some(match (stem, arguments) {
        ("acos", &[x]) => x.acos(),
        ("acosh", &[x]) => x.acosh(),
        ("acospi", &[x]) => x.acos() / PI,
        ("asin", &[x]) => x.asin(),
        ("asinh", &[x]) => x.asinh(),
        ("asinpi", &[x]) => x.asin() / PI,
        ("atan", &[x]) => x.atan(),
        ("atan2", &[x, y]) => x.atan2(y),
        ("atan2pi", &[x, y]) => x.atan2(y) / PI,
        ("atanh", &[x]) => x.atanh(),
        ("atanpi", &[x]) => x.atan() / PI,
        ("cbrt", &[x]) => x.cbrt(),
        ("ceil", &[x]) => x.ceil(),
        ("cos", &[x]) => x.cos(),
        ("cosh", &[x]) => x.cosh(),
        ("cospi", &[x]) => (x * PI).cos(),
        ("erf", &[x]) => libm::erf(x),
        ("erfc", &[x]) => libm::erfc(x),
        ("exp", &[x]) => x.exp(),
        ("exp10" | "pow10", &[x]) => 10f64.powf(x),
        ("exp2", &[x]) => x.exp2(),
        ("expm1", &[x]) => x.exp_m1(),
        ("fdim", &[x, y]) => (x - y).max(0.0),
        ("floor", &[x]) => x.floor(),
        ("fma", &[x, y, z]) => x.mul_add(y, z),
        ("fmax", &[x, y]) => x.max(y),
        ("fmin", &[x, y]) => x.min(y),
        ("fmod", &[x, y]) => x % y,
        ("hypot", &[x, y]) => x.hypot(y),
        ("j0", &[x]) => libm::j0(x),
        ("j1", &[x]) => libm::j1(x),
        ("log", &[x]) => x.ln(),
        ("log10", &[x]) => x.log10(),
        ("log1p", &[x]) => x.ln_1p(),
        ("log2", &[x]) => x.log2(),
        ("pow" | "powi", &[x, y]) => x.powf(y),
        ("remainder" | "drem", &[x, y]) => libm::remainder(x, y),
        ("round", &[x]) => x.round(),
        ("roundeven", &[x]) => x.round_ties_even(),
        ("sin", &[x]) => x.sin(),
        ("sinh", &[x]) => x.sinh(),
        ("sinpi", &[x]) => (x * PI).sin(),
        ("sqrt", &[x]) => x.sqrt(),
        ("tan", &[x]) => x.tan(),
        ("tanh", &[x]) => x.tanh(),
        ("tanpi", &[x]) => (x * PI).tan(),
        ("tgamma", &[x]) => libm::tgamma(x),
        ("trunc", &[x]) => x.trunc(),
        ("y0", &[x]) => libm::y0(x),
        ("y1", &[x]) => libm::y1(x),
        ("jn", &[order, x]) if order.abs() <= MAX_ORDER => libm::jn(order as i32, x),
        ("yn", &[order, x]) if order.abs() <= MAX_ORDER => libm::yn(order as i32, x),
        _ => return None,
    })
}

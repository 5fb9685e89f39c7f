//! The macros that describe the floating types, for `<float.h>`.

use super::{Compiler, Definitions};
use crate::{Arch, FloatFormat};

const COUNTS: [&str; 7] = ["MANT_DIG", "DIG", "DECIMAL_DIG", "MIN_EXP", "MIN_10_EXP", "MAX_EXP", "MAX_10_EXP"];
const VALUES: [&str; 4] = ["MAX", "MIN", "EPSILON", "DENORM_MIN"];

/// A format's [`COUNTS`] and [`VALUES`] (C17 5.2.4.2.2).
fn characteristics(format: FloatFormat) -> ([&'static str; 7], [&'static str; 4]) {
    match format {
        FloatFormat::Half | FloatFormat::BrainHalf => (
            ["11", "3", "5", "(-13)", "(-4)", "16", "4"],
            [
                "6.55040000000000000000000000000000000e+4",
                "6.10351562500000000000000000000000000e-5",
                "9.76562500000000000000000000000000000e-4",
                "5.96046447753906250000000000000000000e-8",
            ],
        ),
        FloatFormat::Single => (
            ["24", "6", "9", "(-125)", "(-37)", "128", "38"],
            [
                "3.40282346638528859811704183484516925e+38",
                "1.17549435082228750796873653722224568e-38",
                "1.19209289550781250000000000000000000e-7",
                "1.40129846432481707092372958328991613e-45",
            ],
        ),
        FloatFormat::Double => (
            ["53", "15", "17", "(-1021)", "(-307)", "1024", "308"],
            [
                "1.79769313486231570814527423731704357e+308",
                "2.22507385850720138309023271733240406e-308",
                "2.22044604925031308084726333618164062e-16",
                "4.94065645841246544176568792868221372e-324",
            ],
        ),
        FloatFormat::X87Extended => (
            ["64", "18", "21", "(-16381)", "(-4931)", "16384", "4932"],
            [
                "1.18973149535723176502126385303097021e+4932",
                "3.36210314311209350626267781732175260e-4932",
                "1.08420217248550443400745280086994171e-19",
                "3.64519953188247460252840593361941982e-4951",
            ],
        ),
        FloatFormat::DoubleDouble => (
            ["106", "31", "33", "(-968)", "(-291)", "1024", "308"],
            [
                "1.79769313486231580793728971405301e+308",
                "2.00416836000897277799610805135016e-292",
                "4.94065645841246544176568792868221e-324",
                "4.94065645841246544176568792868221e-324",
            ],
        ),
        FloatFormat::Quad => (
            ["113", "33", "36", "(-16381)", "(-4931)", "16384", "4932"],
            [
                "1.18973149535723176508575932662800702e+4932",
                "3.36210314311209350626267781732175260e-4932",
                "1.92592994438723585305597794258492732e-34",
                "6.47517511943802511092443895822764655e-4966",
            ],
        ),
    }
}

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    let target = &compiler.target;
    let has_double = target.double_format == FloatFormat::Double;
    let is_gcc = !target.is_clang();
    let float64x = target.float64x_format();
    // On i386 it needs SSE2.
    let has_half = target.has_float16 && target.arch() != Arch::I386 && !compiler.for_lang_c;
    let types = [
        ("FLT", "", "F", FloatFormat::Single, true),
        ("DBL", "((double)", "L)", target.double_format, true),
        ("LDBL", "", "L", target.long_double_format, true),
        ("FLT16", "", "F16", FloatFormat::Half, has_half),
        ("FLT32", "", "F32", FloatFormat::Single, is_gcc),
        ("FLT64", "", "F64", FloatFormat::Double, is_gcc && has_double),
        ("FLT128", "", "F128", FloatFormat::Quad, is_gcc && target.has_float128),
        ("FLT32X", "", "F32x", FloatFormat::Double, is_gcc && has_double),
        ("FLT64X", "", "F64x", float64x.unwrap_or(FloatFormat::Quad), is_gcc && float64x.is_some()),
    ];
    for (name, before, after, format, exists) in types {
        if !exists {
            continue;
        }
        let (counts, values) = characteristics(format);
        let features = [("HAS_DENORM", "1"), ("HAS_INFINITY", "1"), ("HAS_QUIET_NAN", "1"), ("IS_IEC_60559", "2")];
        for (what, count) in COUNTS.into_iter().zip(counts).chain(features) {
            macros.0.extend(["#define __", name, "_", what, "__ ", count, "\n"]);
        }
        for (what, value) in VALUES.into_iter().zip(values).chain([("NORM_MAX", values[0])]) {
            macros.0.extend(["#define __", name, "_", what, "__ ", before, value, after, "\n"]);
        }
    }
    macros.list("__FLT_RADIX__=2 __DEC_EVAL_METHOD__=2");
    macros.define("__DECIMAL_DIG__", characteristics(target.long_double_format).0[2]);
    if compiler.for_lang_c {
        return;
    }
    macros.list_if(!is_gcc && target.has_float128, "__FLOAT128__ __SIZEOF_FLOAT128__=16");
    if is_gcc && target.arch().is_x86() {
        macros.list("__DECIMAL_BID_FORMAT__ __SIZEOF_FLOAT128__=16");
        macros.define("__SIZEOF_FLOAT80__", target.float64x().size);
        for (bits, digits, max, suffix) in [(32, 7, 96, "DF"), (64, 16, 384, "DD"), (128, 34, 6144, "DL")] {
            let min = max - 1;
            let nines = "9".repeat(digits - 1);
            let zeros = "0".repeat(digits - 2);
            let max_exp = max + 1;
            let min_exp = min - 1;
            let epsilon = digits - 1;
            macros.list(&format!(
                "__DEC{bits}_MANT_DIG__={digits} __DEC{bits}_MAX_EXP__={max_exp} __DEC{bits}_MIN_EXP__=(-{min_exp})
                __DEC{bits}_MAX__=9.{nines}E{max}{suffix} __DEC{bits}_MIN__=1E-{min}{suffix}
                __DEC{bits}_EPSILON__=1E-{epsilon}{suffix} __DEC{bits}_SUBNORMAL_MIN__=0.{zeros}1E-{min}{suffix}"
            ));
        }
    }
}

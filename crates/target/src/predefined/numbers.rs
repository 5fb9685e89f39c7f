//! The macros that describe a target's integer and floating types.

use std::ops::RangeInclusive;

use crate::{Arch, FloatFormat, IntKind, Library, Os, Target};

use super::Compiler;
use super::Definitions;

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    let target = &compiler.target;
    macros.list("__CHAR_BIT__=8");
    macros.list_if(!target.char_is_signed, "__CHAR_UNSIGNED__");
    macros.list_if(target.pointer.size == 8 && target.long.size == 8, "_LP64 __LP64__");
    let is_ilp32 = [target.int, target.long, target.pointer].iter().all(|layout| layout.size == 4);
    let says_ilp32 = target.is_clang() || matches!(target.arch().widest(), Arch::X86_64 | Arch::Aarch64);
    macros.list_if(is_ilp32 && says_ilp32, "_ILP32 __ILP32__");
    macros.define("__BIGGEST_ALIGNMENT__", target.biggest_align);
    let sizes = [
        ("SHORT", target.short),
        ("INT", target.int),
        ("LONG", target.long),
        ("LONG_LONG", target.long_long),
        ("FLOAT", target.float),
        ("DOUBLE", target.double),
        ("LONG_DOUBLE", target.long_double),
        ("POINTER", target.pointer),
        ("SIZE_T", target.int_layout(target.size_type)),
        ("PTRDIFF_T", target.int_layout(target.ptrdiff_type)),
        ("WCHAR_T", target.int_layout(target.wchar_type)),
        ("WINT_T", target.int_layout(target.wint_type)),
    ];
    for (name, layout) in sizes {
        macros.define(format_args!("__SIZEOF_{name}__"), layout.size);
    }
    macros.list_if(target.has_int128 && !compiler.for_lang_c, "__SIZEOF_INT128__=16");
    macros.list_if(compiler.dialect.c23() || target.is_clang(), "__BITINT_MAXWIDTH__=65535");
    Integers { macros, target }.define_all(compiler.dialect.c23());
    define_floats(macros, compiler);
}

struct Integers<'a> {
    macros: &'a mut Definitions,
    target: &'a Target,
}

/// As gcc spells them.
fn spelling(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Short => "short int",
        IntKind::UnsignedShort => "short unsigned int",
        IntKind::Long => "long int",
        IntKind::UnsignedLong => "long unsigned int",
        IntKind::LongLong => "long long int",
        IntKind::UnsignedLongLong => "long long unsigned int",
        kind => kind.spelling(),
    }
}

impl Integers<'_> {
    fn define_all(&mut self, is_c23: bool) {
        use IntKind::*;
        let target = self.target;
        for (name, kind) in
            [("SCHAR", SignedChar), ("SHRT", Short), ("INT", Int), ("LONG", Long), ("LONG_LONG", LongLong)]
        {
            self.limits(name, kind, true);
        }
        let sig_atomic = if target.arch() == Arch::Avr { Char } else { Int };
        for (name, kind) in [("WCHAR", target.wchar_type), ("WINT", target.wint_type), ("SIG_ATOMIC", sig_atomic)] {
            self.typedef(name, kind, true);
            match target.is_signed(kind) {
                true => self.macros.define(format_args!("__{name}_MIN__"), format_args!("(-__{name}_MAX__ - 1)")),
                false => self.macros.define(format_args!("__{name}_MIN__"), format_args!("0{}", self.suffix(kind))),
            }
        }
        self.typedef("SIZE", target.size_type, true);
        self.typedef("PTRDIFF", target.ptrdiff_type, true);
        self.macros.list_if(is_c23, "__CHAR8_TYPE__=__UINT8_TYPE__");
        self.macros.define("__CHAR16_TYPE__", spelling(target.char16_type));
        self.macros.define("__CHAR32_TYPE__", spelling(target.char32_type));
        self.pair("INTPTR", target.intptr_type, true);
        self.pair("INTMAX", target.intmax_type, true);
        self.constants("INTMAX", target.intmax_type);

        let int16 = if target.arch() == Arch::Avr { Int } else { Short };
        let exact = [SignedChar, int16, target.int32_type, target.int64_type];
        let fast = match (target.os(), target.arch()) {
            _ if target.is_clang() => exact,
            (Os::Linux, _) if target.triple.library == Library::Musl => [SignedChar, Int, Int, exact[3]],
            (Os::Linux, _) => [SignedChar, target.intptr_type, target.intptr_type, exact[3]],
            (Os::Mingw | Os::MacOs | Os::Ios, _) | (_, Arch::Avr) => exact,
            (_, Arch::Msp430) => [Int, Int, Long, exact[3]],
            _ => [Int, Int, Int, exact[3]],
        };
        for ((bits, exact), fast) in [8, 16, 32, 64].into_iter().zip(exact).zip(fast) {
            self.pair(&format!("INT{bits}"), exact, false);
            self.constants(&format!("INT{bits}"), exact);
            self.pair(&format!("INT_LEAST{bits}"), exact, true);
            self.pair(&format!("INT_FAST{bits}"), fast, true);
        }
    }

    /// For a constant of the promoted type.
    fn suffix(&self, kind: IntKind) -> &'static str {
        match kind {
            IntKind::UnsignedShort if self.target.short.size == self.target.int.size => "U",
            IntKind::UnsignedInt => "U",
            IntKind::Long => "L",
            IntKind::UnsignedLong => "UL",
            IntKind::LongLong => "LL",
            IntKind::UnsignedLongLong => "ULL",
            _ => "",
        }
    }

    fn limits(&mut self, name: &str, kind: IntKind, with_width: bool) {
        let width = u32::from(self.target.int_layout(kind).size) * 8;
        let max = u64::MAX >> (64 - width + u32::from(self.target.is_signed(kind)));
        self.macros.define(format_args!("__{name}_MAX__"), format_args!("{max:#x}{}", self.suffix(kind)));
        if with_width {
            self.macros.define(format_args!("__{name}_WIDTH__"), width);
        }
    }

    fn typedef(&mut self, name: &str, kind: IntKind, with_width: bool) {
        let spelling = match kind {
            IntKind::Short | IntKind::UnsignedShort if self.target.is_clang() => kind.spelling(),
            _ => spelling(kind),
        };
        self.macros.define(format_args!("__{name}_TYPE__"), spelling);
        if self.target.is_clang() && (name.contains("INT") && name != "WINT" || matches!(name, "SIZE" | "PTRDIFF")) {
            self.formats(name, kind);
        }
        self.limits(name, kind, with_width);
    }

    /// clang's macros for `<inttypes.h>`.
    fn formats(&mut self, name: &str, kind: IntKind) {
        let length = match kind.signed() {
            IntKind::SignedChar => "hh",
            IntKind::Short => "h",
            IntKind::Long => "l",
            IntKind::LongLong => "ll",
            _ => "",
        };
        let letters: &[&str] = if self.target.is_signed(kind) { &["d", "i"] } else { &["o", "u", "x", "X"] };
        for letter in letters {
            self.macros.0.extend(["#define __", name, "_FMT", letter, "__ \"", length, letter, "\"\n"]);
        }
    }

    /// A signed type and its unsigned one.
    fn pair(&mut self, name: &str, kind: IntKind, with_width: bool) {
        self.typedef(name, kind, with_width);
        self.typedef(&format!("U{name}"), kind.unsigned(), false);
    }

    fn constants(&mut self, name: &str, kind: IntKind) {
        for (sign, suffix) in [("", self.suffix(kind)), ("U", self.suffix(kind.unsigned()))] {
            let paste = if suffix.is_empty() { "" } else { " ## " };
            self.macros.define(format_args!("__{sign}{name}_C(c)"), format_args!("c{paste}{suffix}"));
            if self.target.is_clang() {
                self.macros.define(format_args!("__{sign}{name}_C_SUFFIX__"), suffix);
            }
        }
    }
}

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

fn define_floats(macros: &mut Definitions, compiler: &Compiler) {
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
    for (name, before, after, format, _) in types.into_iter().filter(|row| row.4) {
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

/// What the chosen processor can do.
pub(super) struct Hardware {
    /// The sizes that it can compare and swap.
    pub lock_free: Option<RangeInclusive<u8>>,
    pub has_ieee_floats: bool,
    pub has_fused_multiply_add: bool,
    /// `FLT_EVAL_METHOD`
    pub evaluation: u8,
}

pub(super) fn define_for_hardware(
    macros: &mut Definitions,
    compiler: &Compiler,
    hardware: Hardware,
    is_fast_math: bool,
) {
    let target = &compiler.target;
    let is_lock_free = |size| hardware.lock_free.as_ref().is_some_and(|sizes| sizes.contains(&size));
    for size in [1, 2, 4, 8, 16].into_iter().filter(|&size| is_lock_free(size)) {
        macros.define(format_args!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}"), 1);
    }
    let types =
        [("BOOL", 1), ("CHAR", 1), ("CHAR8_T", 1), ("CHAR16_T", 2), ("CHAR32_T", 4), ("SHORT", 2), ("LLONG", 8)];
    let wchar = target.int_layout(target.wchar_type);
    let varying = [("WCHAR_T", wchar), ("INT", target.int), ("LONG", target.long), ("POINTER", target.pointer)];
    for (name, size) in types.into_iter().chain(varying.map(|(name, layout)| (name, layout.size))) {
        if name != "CHAR8_T" || compiler.dialect.c23() {
            let answer = if is_lock_free(size) { 2 } else { 1 };
            macros.define(format_args!("__GCC_ATOMIC_{name}_LOCK_FREE"), answer);
            if target.is_clang() {
                macros.define(format_args!("__CLANG_ATOMIC_{name}_LOCK_FREE"), answer);
            }
        }
    }
    macros.define("__FLT_EVAL_METHOD__", hardware.evaluation);
    if target.is_clang() {
        return;
    }
    let conformance = if hardware.has_ieee_floats && !is_fast_math { 2 } else { 0 };
    macros.define("__GCC_IEC_559", conformance);
    macros.define("__GCC_IEC_559_COMPLEX", conformance);
    macros.define("__FLT_EVAL_METHOD_TS_18661_3__", hardware.evaluation);
    let fused = "__FP_FAST_FMA __FP_FAST_FMAF __FP_FAST_FMAF32 __FP_FAST_FMAF32x __FP_FAST_FMAF64";
    macros.list_if(hardware.has_fused_multiply_add, fused);
}

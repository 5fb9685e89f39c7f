use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use ctyck_diagnostics::{Control, Diagnostics};
use ctyck_source::{Loc, SourceFile, SourceMap, Spelling};
use ctyck_target::{Dialect, FloatFormat, IntKind, ScalarLayout, Standard, Target};

use crate::{Encoding, Float, FloatOp, FloatSuffix, IntegerType, Literals, Number};

const LP64: Target = Target::X86_64_LINUX;
const ILP32: Target = Target { long: ScalarLayout::new(4, 4), has_int128: false, ..LP64 };

/// Gives the result and the messages.
fn read<T>(standard: Standard, target: Target, read: impl FnOnce(Literals, Loc) -> T) -> (T, String) {
    let sources = Rc::new(SourceMap::default());
    let file = Arc::new(SourceFile::new(b"\n".to_vec()));
    let loc = sources.include(file, std::path::Path::new("a.c").into(), Loc::NONE, false).unwrap();
    let diagnostics = Diagnostics::new(sources, Control::default());
    let result = read(Literals::new(&Dialect { standard, ..Dialect::default() }, &target, &diagnostics), loc);
    (result, diagnostics.take().into_iter().map(|found| found.message).collect())
}

fn number(standard: Standard, target: Target, text: &str) -> (Option<Number>, String) {
    read(standard, target, |literals, loc| literals.number(Spelling::new(text.as_bytes()), loc))
}

#[test]
fn integers_take_the_first_type_that_fits() {
    use {IntKind::*, Standard::*};
    for (standard, target, text, value, kind) in [
        (C17, LP64, "0", 0, Int),
        (C17, LP64, "0755", 0o755, Int),
        (C17, LP64, "2147483648", 1 << 31, Long),
        (C17, LP64, "0x80000000", 1 << 31, UnsignedInt),
        (C17, ILP32, "2147483648", 1 << 31, LongLong),
        (C89, ILP32, "2147483648", 1 << 31, UnsignedLong),
        (C17, LP64, "0xffffffffffffffffLL", u64::MAX.into(), UnsignedLongLong),
        (C17, LP64, "9223372036854775808", 1 << 63, Int128),
        (C17, LP64, "1lU", 1, UnsignedLong),
        (C23, LP64, "0b1'0000'0000", 256, Int),
    ] {
        let (Some(Number::Integer(integer)), _) = number(standard, target, text) else { panic!("{text}") };
        assert_eq!((integer.value, integer.ty), (value, IntegerType::Standard(kind)), "{text}");
    }
}

#[test]
fn bit_precise_integers_take_the_least_width() {
    let two_to_128 = "340282366920938463463374607431768211456uwb";
    for (text, width, is_signed) in [("0wb", 2, true), ("0uwb", 1, false), ("255WB", 9, true), (two_to_128, 129, false)]
    {
        let (Some(Number::Integer(integer)), _) = number(Standard::C23, LP64, text) else { panic!("{text}") };
        assert_eq!(integer.ty, IntegerType::BitInt { width, is_signed }, "{text}");
    }
}

#[test]
fn malformed_numbers_have_no_value() {
    for text in
        ["089", "0b12", "0x", "1lL", "1lul", "1f", "1.2.3", "1e+", "0x1.8", "0x.p1", "0b1.0", "1'.0", "1'u", "0x1p0df"]
    {
        let (value, messages) = number(Standard::C23, LP64, text);
        assert!(value.is_none() && !messages.is_empty(), "{text}: {messages}");
    }
}

/// `Float::parse` must take every form that `split_number` lets through.
#[test]
fn each_short_number_has_a_value_or_an_error() {
    let mut texts =
        Vec::from(["0", "9", ".1", "0x", "0x.", "1e9999999999999999999", "0x1p-9999999999999999999"].map(String::from));
    for _ in 0..3 {
        let longer = texts
            .iter()
            .flat_map(|text| ["0", "9", ".", "e", "e-", "p", "p+", "'", "f"].map(|end| format!("{text}{end}")));
        texts.extend(Vec::from_iter(longer));
    }
    for text in texts.iter().flat_map(|text| ["", "L", "f16"].map(|suffix| format!("{text}{suffix}"))) {
        let (value, messages) = number(Standard::C23, LP64, &text);
        assert!(value.is_some() || !messages.is_empty(), "{text}");
    }
}

#[test]
fn conditions_compute_in_intmax() {
    let value = |text: &str| {
        read(Standard::C17, LP64, |literals, loc| literals.condition_number(Spelling::new(text.as_bytes()), loc)).0
    };
    assert_eq!(value("0xffffffff"), Some((0xffff_ffff, false)));
    assert_eq!(value("0x8000000000000000"), Some((1 << 63, true)));
    assert_eq!(value("1u"), Some((1, true)));
    assert_eq!(value("1.0"), None);
}

#[test]
fn floating_constants_round_to_their_type() {
    for (text, suffix, hex, decimal, message) in [
        ("0.1", FloatSuffix::Double, "0x1.999999999999ap-4", "0.1", ""),
        (".1f", FloatSuffix::Float, "0x1.99999ap-4", "0.1", ""),
        ("0.1L", FloatSuffix::LongDouble, "0x1.999999999999999ap-4", "0.1", ""),
        ("09.", FloatSuffix::Double, "0x1.2p+3", "9.0", ""),
        ("0X1P-1074", FloatSuffix::Double, "0x1p-1074", "5.0e-324", ""),
        ("65504.0if16", FloatSuffix::Float16, "0x1.ffcp+15", "6.55e+4", ""),
        ("1e39f", FloatSuffix::Float, "inf", "inf", "overflows"),
        ("1e-99999999999L", FloatSuffix::LongDouble, "0x0p+0", "0.0", "underflows"),
    ] {
        let (Some(Number::Floating(floating)), messages) = number(Standard::C17, LP64, text) else { panic!("{text}") };
        assert_eq!(floating.suffix, suffix, "{text}");
        assert_eq!(format!("{:x}", floating.value), hex);
        assert_eq!(floating.value.to_string(), decimal);
        assert!(messages.contains(message) && messages.is_empty() == message.is_empty(), "{text}: {messages}");
    }
}

#[test]
fn arithmetic_and_conversions_say_what_they_lose() {
    let double = |text| Float::parse(FloatFormat::Double, text).unwrap();
    assert_eq!(double("0.1").apply(FloatOp::Add, double("0.2")).bits(), (0.1f64 + 0.2).to_bits().into());
    assert!(double("0").apply(FloatOp::Divide, double("0")).compare(double("0")).is_none());
    assert!((-double("0")).is_zero() && (-double("0")).is_negative());
    assert!(double("0.5").convert(FloatFormat::Half).is_exact);
    assert!(!double("0.1").convert(FloatFormat::Single).is_exact);
    assert!(double("1e300").convert(FloatFormat::Single).overflows);
    assert!(double("1e999").convert(FloatFormat::X87Extended).value.is_infinite());
    assert!(!Float::from_i128(FloatFormat::Single, (1 << 24) + 1).is_exact);
    assert_eq!((-double("2.9")).to_i128(32).value, -2);
    assert_eq!((-double("2147483648")).to_i128(32).value, i32::MIN.into());
    let one_bit = |value: Float| (value.to_i128(1).value, value.to_i128(1).overflows);
    let values = [double("0.5"), double("1"), -double("1.5"), -double("2")];
    assert_eq!(values.map(one_bit), [(0, false), (0, true), (-1, false), (-1, true)]);
    let too_big = double("3e9").to_i128(32);
    assert_eq!((too_big.value, too_big.overflows), (i32::MAX.into(), true));
    assert!(!(-double("0.5")).to_u128(8).overflows && (-double("1")).to_u128(8).overflows);
}

#[test]
fn characters_have_the_values_that_gcc_gives() {
    for (text, value, message) in [
        ("'a'", Some(97), ""),
        (r"'\377'", Some(-1), ""),
        (r"u8'\377'", Some(255), ""),
        (r"'\''", Some(39), ""),
        ("L'é'", Some(0xe9), ""),
        (r"L'\xffffffff'", Some(-1), ""),
        ("'ab'", Some(0x6162), "multi-character"),
        ("'abcde'", Some(0x6263_6465), "too long"),
        (r"'\x100'", Some(0), "out of range"),
        (r"'\q'", Some(113), "unknown escape"),
        ("''", None, "empty"),
        ("u8'é'", None, "one code unit"),
    ] {
        let (character, messages) =
            read(Standard::C23, LP64, |literals, loc| literals.character(Spelling::new(text.as_bytes()), loc));
        assert_eq!(character.map(|character| character.value), value, "{text}");
        assert!(messages.contains(message) && messages.is_empty() == message.is_empty(), "{text}: {messages}");
    }
}

#[test]
fn strings_join_after_their_escapes_are_read() {
    let arena = Bump::new();
    let join = |pieces: &[&str]| {
        read(Standard::C17, LP64, |literals, loc| {
            literals.string(pieces.iter().map(|text| (Spelling::new(text.as_bytes()), loc)), &arena)
        })
    };
    assert_eq!(join(&[r#""\x1""#, r#""2\n\0123""#]).0.bytes, b"\x012\n\n3");
    assert_eq!(join(&[r#""\u00e9""#]).0.bytes, "é".as_bytes());
    assert_eq!(join(&[r#"R"x(a\n)")x""#]).0.bytes, br#"a\n)""#);
    let wide = join(&[r#""é""#, r#"u"\U0001F600""#]).0;
    let units: Vec<_> = (0..).map_while(|index| wide.unit(index)).collect();
    assert_eq!((wide.encoding, units), (Encoding::Utf16, vec![0xe9, 0xd83d, 0xde00, 0]));
    assert!(join(&[r#"L"a""#, r#"u"b""#]).1.contains("cannot concatenate"));
    let latin1 = Spelling::new(b"L\"\xe9\"");
    assert!(read(Standard::C17, LP64, |literals, loc| literals.string([(latin1, loc)], &arena)).1.contains("UTF-8"));
    assert!(join(&[r#""\ud800""#]).1.contains("invalid universal character"));
}

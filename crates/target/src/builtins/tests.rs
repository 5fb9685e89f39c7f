use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

use super::row::Known;
use super::table::ROWS;
use super::*;
use crate::Standard;

const TARGET: &Target = &Target::X86_64_LINUX;

/// Every name in the table, with its prefix if it can have one.
fn all_names() -> impl Iterator<Item = (String, &'static Row)> {
    ROWS.iter().flat_map(|row| {
        let prefix = if row.known == Known::Bare { "" } else { "__builtin_" };
        row.stems.split(' ').flat_map(move |stem| {
            row.suffixes.all().iter().map(move |(suffix, _)| (format!("{prefix}{stem}{suffix}"), row))
        })
    })
}

fn find(name: &str, dialect: Dialect) -> Option<Builtin> {
    Builtin::find(Name::new(name), &dialect, TARGET)
}

#[test]
fn every_name_finds_its_own_row() {
    for (name, row) in all_names() {
        let clang = Target::new(TARGET.triple, crate::Family::Clang);
        let of_clang = || Builtin::find(Name::new(&name), &Dialect::default(), &clang);
        let builtin =
            find(&name, Dialect::default()).or_else(of_clang).unwrap_or_else(|| panic!("{name} is not found"));
        assert!(std::ptr::eq(builtin.row, row), "{name} is in two rows");
        // Some of clang's take operands of any type, and only their result is checked.
        let takes_anything = row.signature == "void*()" || !builtin.exists_on(TARGET);
        assert!(builtin.signature().has_prototype || builtin.special().is_some() || takes_anything);
    }
}

#[test]
fn library_names_follow_the_dialect() {
    let iso = |standard| Dialect { standard, gnu: false, ..Dialect::default() };
    assert!(find("sqrt", iso(Standard::C89)).is_some() && find("sqrtf", iso(Standard::C89)).is_none());
    assert!(find("strdup", iso(Standard::C17)).is_none() && find("strdup", iso(Standard::C23)).is_some());
    assert!(find("index", iso(Standard::C23)).is_none() && find("index", Dialect::default()).is_some());
    let freestanding = Dialect { freestanding: true, ..Dialect::default() };
    assert!(find("memcpy", freestanding).is_none() && find("__builtin_memcpy", freestanding).is_some());
    for name in ["expect", "__builtin___atomic_load", "__builtin_", "sqrtx", "modff8"] {
        assert!(find(name, Dialect::default()).is_none(), "{name}");
    }
}

#[test]
fn attributes_follow_the_target_and_the_syntax() {
    let arm = Target::from_triple("arm-none-eabi").unwrap();
    assert_eq!(AttributeKind::find(Name::new("__regparm__"), TARGET), Some(AttributeKind::Regparm));
    assert_eq!(AttributeKind::find(Name::new("regparm"), &arm), None);
    assert_eq!(AttributeKind::find(Name::new("nodiscard"), TARGET), None);
    assert_eq!(has_c_attribute(None, Name::new("nodiscard"), TARGET), 202_311);
    assert_eq!(has_c_attribute(None, Name::new("packed"), TARGET), 0);
    assert_eq!(has_c_attribute(Some(Name::new("gnu")), Name::new("packed"), TARGET), 1);
    assert_eq!(has_attribute(None, Name::new("packed"), TARGET), 1);
}

fn spell(spec: &TypeSpec) -> String {
    let base = match spec.base {
        Base::Opaque => "void".to_owned(),
        Base::Bool => "_Bool".to_owned(),
        Base::Bytes2 => "unsigned short".to_owned(),
        Base::UnsignedInt | Base::Bytes4 => "unsigned".to_owned(),
        Base::UnsignedLong | Base::Bytes8 => "unsigned long".to_owned(),
        Base::LongLong => "long long".to_owned(),
        Base::UnsignedLongLong => "unsigned long long".to_owned(),
        Base::LongDouble => "long double".to_owned(),
        Base::SignedSize => "__PTRDIFF_TYPE__".to_owned(),
        Base::Uint128 => "unsigned __int128".to_owned(),
        Base::VaList => "__builtin_va_list".to_owned(),
        base @ (Base::Void | Base::Char | Base::Int | Base::Long | Base::Float | Base::Double) => {
            format!("{base:?}").to_lowercase()
        }
        base if format!("{base:?}").starts_with(['F', 'D']) => format!("_{base:?}"),
        base => format!("__{base:?}_TYPE__").to_uppercase(),
    };
    let words = [(spec.is_const, "const "), (spec.is_volatile, "volatile "), (spec.is_complex, "_Complex ")];
    let words: String = words.iter().filter(|(is_present, _)| *is_present).map(|(_, word)| *word).collect();
    let stars = if spec.has_const_pointer { "*const*".to_owned() } else { "*".repeat(spec.pointers.into()) };
    format!("{words}{base}{stars}")
}

/// An older gcc lacks some of the names, and those are passed over.
#[test]
#[ignore = "needs gcc"]
fn signatures_agree_with_gcc() {
    let mut program = String::new();
    for (name, row) in all_names() {
        // The rest are clang's alone.
        let Some(builtin) = find(&name, Dialect::default()) else { continue };
        let signature = builtin.signature();
        if !signature.has_prototype || row.signature.contains("function") || name.ends_with("c23_va_start") {
            continue;
        }
        let mut parameters: Vec<_> = signature.parameters().iter().map(spell).collect();
        parameters.extend(signature.is_variadic.then(|| "...".to_owned()));
        let list = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
        let (result, is_noreturn) = (spell(&signature.result), u8::from(row.flags.contains(BuiltinFlags::NORETURN)));
        let same_type = format!("__builtin_types_compatible_p(__typeof({name}), {result}({list}))");
        let same_flags = format!("__builtin_has_attribute({name}, noreturn) == {is_noreturn}");
        writeln!(
            program,
            "#if __has_builtin({name})\n_Static_assert({same_type} && {same_flags}, \"{name}\");\n#endif"
        )
        .unwrap();
    }
    let mut gcc = Command::new("gcc").args(["-fsyntax-only", "-xc", "-"]).stdin(Stdio::piped()).spawn().unwrap();
    gcc.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    assert!(gcc.wait().unwrap().success());
}

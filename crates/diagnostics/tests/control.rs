//! The warning options, against what gcc does.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Class, Diagnostics, PragmaAction, Severity, WarningFlags, catalog};
use ctyck_source::{Loc, SourceFile, SourceMap};
use ctyck_target::Standard;

const OFF: Option<Severity> = None;
const WARNING: Option<Severity> = Some(Severity::Warning);
const ERROR: Option<Severity> = Some(Severity::Error);

/// A sink, and a place in a user's file.
fn sink(flags: &str, standard: Standard) -> (Diagnostics, Loc) {
    let mut warnings = WarningFlags::default();
    for flag in flags.split_whitespace() {
        assert!(warnings.apply(flag), "{flag}");
    }
    let sources = SourceMap::default();
    let file = Arc::new(SourceFile::new(b"int n;".to_vec()));
    let start = sources.include(file, std::path::Path::new("a.c").into(), Loc::NONE, false).unwrap();
    (Diagnostics::new(Rc::new(sources), warnings.resolve(standard)), start)
}

#[track_caller]
fn assert_severities(class: Class, name: &str, standard: Standard, cases: &[(&str, Option<Severity>)]) {
    for &(flags, expected) in cases {
        let (sink, loc) = sink(flags, standard);
        assert_eq!(sink.severity(class, catalog::find(name).unwrap(), loc), expected, "{name} with {flags}");
    }
}

#[test]
fn a_name_beats_its_groups_in_any_order() {
    let cases = [
        ("", OFF),
        ("-Wall", WARNING),
        ("-Wno-unused-value -Wall", OFF),
        ("-Wunused-value -Wall -Wno-unused", WARNING),
        ("-Wno-unused -Wall", OFF),
        ("-Wall -Wno-all", OFF),
        ("-Wall -w", OFF),
    ];
    assert_severities(Class::Warning, "unused-value", Standard::C17, &cases);
    let cases = [("-Wextra", OFF), ("-Wall", OFF), ("-W -Wall", WARNING), ("-Wunused -Wextra", WARNING)];
    assert_severities(Class::Warning, "unused-parameter", Standard::C17, &cases);
    let cases = [("-Wall", OFF), ("-Wformat=2", WARNING), ("-Wformat=2 -Wformat=1", OFF)];
    assert_severities(Class::Warning, "format-security", Standard::C17, &cases);
}

#[test]
fn werror_reaches_a_group_s_members_and_its_negation_does_not() {
    let cases = [
        ("-Werror", OFF),
        ("-Werror=unused-value", ERROR),
        ("-Werror=unused-value -Wno-error", ERROR),
        ("-Werror=unused-value -Wno-unused-value", OFF),
        ("-Werror=unused", ERROR),
        ("-Wno-error=unused-value", OFF),
        ("-Wall -Wno-error=unused-value -Werror", WARNING),
        ("-Wall -Werror -Wno-error=unused", ERROR),
        ("-Wall -Werror -w", OFF),
    ];
    assert_severities(Class::Warning, "unused-value", Standard::C17, &cases);
}

#[test]
fn a_permerror_is_an_error_from_c99_on_unless_lowered() {
    let cases = [
        ("", ERROR),
        ("-w", ERROR),
        ("-Wno-error", ERROR),
        ("-fpermissive", WARNING),
        ("-fpermissive -Werror", ERROR),
        ("-Wno-error=implicit-int", WARNING),
        ("-Wno-implicit-int", OFF),
        ("-Wall -Wno-implicit", OFF),
    ];
    assert_severities(Class::Permerror, "implicit-int", Standard::C17, &cases);
    assert_severities(Class::Permerror, "implicit-int", Standard::C89, &[("", OFF), ("-Wall", WARNING)]);
    assert_severities(Class::Permerror, "int-conversion", Standard::C89, &[("", WARNING), ("-pedantic-errors", ERROR)]);
}

#[test]
fn pedantic_errors_raises_only_pedwarns() {
    let cases = [("", OFF), ("-pedantic", WARNING), ("-pedantic-errors", ERROR), ("-pedantic-errors -w", OFF)];
    assert_severities(Class::Pedwarn, "pedantic", Standard::C17, &cases);
    assert_severities(Class::Warning, "attributes", Standard::C17, &[("-pedantic-errors", WARNING)]);
}

#[test]
fn a_pragma_holds_from_its_place_until_the_next_unit() {
    let (sink, start) = sink("", Standard::C17);
    let rule = catalog::UNUSED_VALUE;
    assert!(sink.pragma(start.offset(2), &PragmaAction::Error("all".into())));
    assert!(sink.pragma(start.offset(3), &PragmaAction::Ignore("stringop-overflow".into())));
    assert!(!sink.pragma(start.offset(3), &PragmaAction::Ignore("no-such-warning".into())));
    assert!(sink.may_warn(rule));
    assert_eq!([1, 4].map(|at| sink.severity(Class::Warning, rule, start.offset(at))), [OFF, ERROR]);
    sink.report(Class::Warning, rule, start.offset(4), format_args!("unused"));
    assert_eq!(sink.findings().len(), 1);
    sink.reset();
    assert!(!sink.may_warn(rule) && sink.findings().is_empty());
}

//! Matches what a format's directives ask for with the arguments of the call.

use std::fmt::{self, Arguments, Display};

use ctyck_diagnostics::catalog::{FORMAT, FORMAT_SIGNEDNESS, PEDANTIC};
use ctyck_diagnostics::{Class, Rule, warning};
use ctyck_scope::{FloatKind, Format, FormatFamily, Integer, Type};
use ctyck_source::Loc;
use ctyck_target::{IntKind, Target};
use ctyck_typed::{Expr, ValueRange};

use super::FormatString;
use super::conversions::{ArgumentKind, LengthModifier};
use super::directive::{Listener, Request, written};
use crate::Lint;
use crate::form::is_null;

pub(super) struct Matcher<'m, 'a> {
    lint: &'m Lint<'m>,
    string: FormatString<'m>,
    format: Format,
    /// `None` if they come in a `va_list`, or once a fault has made their order uncertain.
    arguments: Option<&'m [&'m Expr<'a>]>,
    next: usize,
    /// Which arguments have been asked for by number, if any has.
    numbered: Option<Vec<bool>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Integer(IntKind),
    Float(FloatKind),
    Void,
}

/// The type that a directive expects.
#[derive(Clone, Copy)]
struct ExpectedType {
    scalar: Scalar,
    typedef: Option<&'static str>,
    pointers: usize,
}

impl<'m, 'a> Matcher<'m, 'a> {
    pub fn new(
        lint: &'m Lint,
        string: FormatString<'m>,
        format: Format,
        arguments: Option<&'m [&'m Expr<'a>]>,
    ) -> Self {
        Matcher { lint, string, format, arguments, next: 0, numbered: None }
    }

    /// The index of the first argument that is left over.
    pub fn finish(self) -> Option<usize> {
        let count = self.arguments?.len();
        let Some(used) = self.numbered else { return (self.next < count).then_some(self.next) };
        let first_unused = used.iter().position(|&is_used| !is_used)?;
        // `scanf` can step over an argument, since all of its arguments are pointers.
        if used[first_unused..].contains(&true) && self.format.family != FormatFamily::Scanf {
            let number = first_unused + 1;
            warning!(
                self.lint.diagnostics,
                FORMAT,
                self.string.loc,
                "format string skips the numbered argument {number}, whose size is then unknown"
            );
            return None;
        }
        Some(first_unused)
    }

    /// The index of the argument that the request refers to.
    fn index_of(&mut self, request: &Request, count: usize) -> Option<usize> {
        let directive = || written(&self.string.text[request.range.clone()]);
        let fault = match request.number {
            None if self.numbered.is_none() && self.next < count => {
                self.next += 1;
                return Some(self.next - 1);
            }
            Some(number) if self.next == 0 && (1..=count).contains(&number) => {
                self.numbered.get_or_insert_with(|| vec![false; count])[number - 1] = true;
                return Some(number - 1);
            }
            None if self.numbered.is_none() => {
                format!("too few arguments for the format string: none is left for '{}'", directive())
            }
            Some(number) if self.next == 0 => {
                format!("too few arguments for the format string: '{}' asks for argument {number}", directive())
            }
            _ => "format string mixes numbered and unnumbered arguments".to_owned(),
        };
        self.fault(FORMAT, request.range.start, format_args!("{fault}"));
        self.lose_track();
        None
    }

    fn check_argument(&self, request: &Request, argument: &Expr, index: usize) {
        let is_scan = self.format.family == FormatFamily::Scanf;
        let expected = ExpectedType::of(request, is_scan, self.lint.target);
        let levels = || std::iter::successors(Some(argument.ty), |ty| ty.pointee());
        let directive = || written(&self.string.text[request.range.clone()]);
        let report = |rule, message: Arguments| {
            self.lint.diagnostics.report(Class::Warning, rule, argument.start(), message);
        };
        let position = index + usize::from(self.format.first_argument);
        let mismatch = |rule| {
            let given = if argument.ty.is_pointer() { argument.ty } else { argument.as_written().ty };
            let given = given.unqualified().quoted();
            let part = request.star.map(|what| format!("the {what} in ")).unwrap_or_default();
            let directive = directive();
            report(
                rule,
                format_args!(
                    "format mismatch: {part}'{directive}' expects '{expected}', but argument {position} has type {given}"
                ),
            );
        };

        let is_nullptr = argument.ty.is_nullptr() && expected.scalar == Scalar::Void;
        match levels().nth(expected.pointers).map(|given| self.fit(expected, given)) {
            Some(Fit::Exact) => {}
            Some(Fit::OtherSign) if expected.pointers > 0 && self.lint.wants(PEDANTIC) => return mismatch(FORMAT),
            Some(Fit::OtherSign) if expected.pointers > 0 || !is_same_in_both_signs(argument) => {
                mismatch(FORMAT_SIGNEDNESS)
            }
            Some(Fit::OtherSign) => {}
            None if is_nullptr => {}
            Some(Fit::None) | None => return mismatch(FORMAT),
        }
        let writes = is_scan || request.argument == ArgumentKind::Count;
        if writes && is_null(argument) {
            report(FORMAT, format_args!("null pointer as argument {position}, which '{}' writes through", directive()));
        } else if writes && levels().nth(1).is_some_and(Type::is_const) {
            report(
                FORMAT,
                format_args!("pointer to 'const' as argument {position}, which '{}' writes through", directive()),
            );
        } else if request.argument == ArgumentKind::String
            && is_null(argument)
            && self.lint.is_live()
            && !self.lint.is_from_macro(self.string.loc)
        {
            report(FORMAT, format_args!("null pointer as argument {position}, which '{}' reads through", directive()));
        }
    }

    fn fit(&self, expected: ExpectedType, given: Type) -> Fit {
        let is_fit = match expected.scalar {
            Scalar::Void => !self.lint.wants(PEDANTIC) || given.is_void() || given.is_character(),
            Scalar::Float(kind) => given.float().is_some_and(|(given, _)| given == kind),
            Scalar::Integer(IntKind::Char) => given.is_character(),
            Scalar::Integer(kind) => match given.integer().and_then(|integer| integer.kind) {
                Some(given) if given != kind && given.signed() == kind.signed() => return Fit::OtherSign,
                given => given == Some(kind),
            },
        };
        if is_fit { Fit::Exact } else { Fit::None }
    }

    /// The directive's own place if the source spells the string so far as it is, and else the string's.
    fn loc_of(&self, offset: usize) -> Loc {
        const MAX_COMPARED: usize = 4096;
        let FormatString { text, loc, .. } = self.string;
        if loc.is_in_macro_body() || offset >= MAX_COMPARED {
            return loc;
        }
        let Some((file, at, _)) = self.lint.diagnostics.sources().text_at(loc) else { return loc };
        let literal = file.text()[at as usize..].strip_prefix(b"\"");
        let is_verbatim = literal.is_some_and(|literal| literal.starts_with(&text[..=offset]));
        if is_verbatim { loc.offset(offset as u32 + 1) } else { loc }
    }
}

enum Fit {
    Exact,
    OtherSign,
    None,
}

/// C17 7.16.1.1p2 lets a value that both types hold be read as either.
fn is_same_in_both_signs(argument: &Expr) -> bool {
    if argument.as_written().ty.is_enum() {
        return true;
    }
    let Some(integer) = argument.ty.integer() else { return false };
    let max = ValueRange::of_type(Integer { is_signed: true, ..integer }).max;
    !ValueRange { min: 0, max }.is_exceeded_by(argument)
}

impl Listener for Matcher<'_, '_> {
    fn fault(&mut self, rule: &'static Rule, offset: usize, message: Arguments) {
        if self.lint.diagnostics.is_enabled(rule, self.string.loc) {
            self.lint.diagnostics.report(Class::Warning, rule, self.loc_of(offset), message);
        }
    }

    fn request(&mut self, request: Request) {
        if let Some(arguments) = self.arguments
            && let Some(index) = self.index_of(&request, arguments.len())
        {
            self.check_argument(&request, arguments[index], index);
        }
    }

    fn lose_track(&mut self) {
        self.arguments = None;
    }
}

impl ExpectedType {
    fn of(request: &Request, is_scan: bool, target: &Target) -> ExpectedType {
        let is_wide = request.length == LengthModifier::Long;
        let is_written = is_scan || request.argument == ArgumentKind::Count;
        let pointers = if is_written { 1 } else { 0 };
        let plain = |scalar, pointers| ExpectedType { scalar, typedef: None, pointers };
        let named =
            |kind, name, pointers| ExpectedType { scalar: Scalar::Integer(kind), typedef: Some(name), pointers };
        let string_pointers = 1 + usize::from(request.allocates);
        match request.argument {
            ArgumentKind::None | ArgumentKind::Pointer => plain(Scalar::Void, 1 + pointers),
            ArgumentKind::String if !is_wide => plain(Scalar::Integer(IntKind::Char), string_pointers),
            ArgumentKind::String | ArgumentKind::WideString => named(target.wchar_type, "wchar_t", string_pointers),
            ArgumentKind::Character if !is_wide => plain(Scalar::Integer(IntKind::Int), 0),
            ArgumentKind::Character | ArgumentKind::WideCharacter => named(promoted(target.wint_type), "wint_t", 0),
            ArgumentKind::Floating => {
                let kind = match request.length {
                    LengthModifier::None if is_scan => FloatKind::Float,
                    LengthModifier::LongDouble => FloatKind::LongDouble,
                    LengthModifier::Decimal32 => FloatKind::Decimal32,
                    LengthModifier::Decimal64 => FloatKind::Decimal64,
                    LengthModifier::Decimal128 => FloatKind::Decimal128,
                    _ => FloatKind::Double,
                };
                plain(Scalar::Float(kind), pointers)
            }
            ArgumentKind::Signed | ArgumentKind::Unsigned | ArgumentKind::Count => {
                let (kind, [signed_name, unsigned_name]) = integer_type(request.length, target);
                let (kind, typedef) = match request.argument {
                    ArgumentKind::Unsigned => (kind.unsigned(), unsigned_name),
                    _ => (kind.signed(), signed_name),
                };
                let scalar = Scalar::Integer(if is_written { kind } else { promoted(kind) });
                ExpectedType { scalar, typedef, pointers }
            }
        }
    }
}

/// With the names of its signed and its unsigned form, where those are typedefs.
fn integer_type(length: LengthModifier, target: &Target) -> (IntKind, [Option<&'static str>; 2]) {
    let kind = match length {
        LengthModifier::Size => return (target.size_type, [Some("ssize_t"), Some("size_t")]),
        LengthModifier::Ptrdiff => return (target.ptrdiff_type, [Some("ptrdiff_t"), None]),
        LengthModifier::Intmax => return (target.intmax_type, [Some("intmax_t"), Some("uintmax_t")]),
        LengthModifier::Char | LengthModifier::Exact(8) | LengthModifier::Fast(8) => IntKind::SignedChar,
        LengthModifier::Short | LengthModifier::Exact(16) => IntKind::Short,
        LengthModifier::Long => IntKind::Long,
        LengthModifier::LongLong | LengthModifier::LongDouble => IntKind::LongLong,
        LengthModifier::Exact(32) => target.int32_type,
        LengthModifier::Exact(_) | LengthModifier::Fast(64) => target.int64_type,
        LengthModifier::Fast(_) => target.ptrdiff_type,
        _ => IntKind::Int,
    };
    (kind, [None, None])
}

fn promoted(kind: IntKind) -> IntKind {
    if matches!(kind.signed(), IntKind::SignedChar | IntKind::Short) { IntKind::Int } else { kind }
}

impl Display for ExpectedType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.typedef.unwrap_or(match self.scalar {
            Scalar::Integer(kind) => kind.spelling(),
            Scalar::Float(kind) => kind.spelling(),
            Scalar::Void => "void",
        });
        write!(f, "{name}{}{}", if self.pointers > 0 { " " } else { "" }, "*".repeat(self.pointers))
    }
}

//! Matches what a format's directives ask for with the arguments of the call.

use std::fmt::{self, Arguments, Display};

use ctyck_diagnostics::catalog::{FORMAT, FORMAT_SIGNEDNESS, PEDANTIC};
use ctyck_diagnostics::{Class, Rule, warning};
use ctyck_scope::{FloatKind, Format, FormatFamily, Type};
use ctyck_source::Loc;
use ctyck_target::{IntKind, Target};
use ctyck_typed::Expr;

use super::FormatString;
use super::conversions::{Length, Operand};
use super::directive::{Listener, Request, written};
use crate::Lint;
use crate::range::Range;
use crate::shape::is_null;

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

/// The type that a directive wants.
#[derive(Clone, Copy)]
struct Wanted {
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
                "the format skips the numbered argument {number}, whose size is then unknown"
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
            None if self.numbered.is_none() => format!("no argument is left for '{}'", directive()),
            Some(number) if self.next == 0 => {
                format!("'{}' asks for argument {number}, and there is none", directive())
            }
            _ => "the format mixes numbered and unnumbered arguments".to_owned(),
        };
        self.fault(FORMAT, request.range.start, format_args!("{fault}"));
        self.lose_track();
        None
    }

    fn check_argument(&self, request: &Request, argument: &Expr, index: usize) {
        let is_scan = self.format.family == FormatFamily::Scanf;
        let wanted = Wanted::of(request, is_scan, self.lint.target);
        let levels = || std::iter::successors(Some(argument.ty), |ty| ty.pointee());
        let report = |rule, fault: Arguments| {
            let directive = written(&self.string.text[request.range.clone()]);
            let subject = request.star.map(|what| format!("the {what} in ")).unwrap_or_default();
            let message = format_args!("{subject}'{directive}' {fault}");
            self.lint.diagnostics.report(Class::Warning, rule, argument.start(), message);
        };
        let position = index + usize::from(self.format.first_argument);
        let mismatch = |rule| {
            let given = if argument.ty.is_pointer() { argument.ty } else { argument.as_written().ty };
            report(
                rule,
                format_args!("expects '{wanted}', but argument {position} has type {}", given.unqualified().quoted()),
            );
        };

        let is_nullptr = argument.ty.is_nullptr() && wanted.scalar == Scalar::Void;
        match levels().nth(wanted.pointers).map(|given| self.fit(wanted, given)) {
            Some(Fit::Exact) => {}
            Some(Fit::OtherSign) if wanted.pointers > 0 && self.lint.wants(PEDANTIC) => return mismatch(FORMAT),
            Some(Fit::OtherSign) if wanted.pointers > 0 || !is_same_in_both_signs(argument) => {
                mismatch(FORMAT_SIGNEDNESS)
            }
            Some(Fit::OtherSign) => {}
            None if is_nullptr => {}
            Some(Fit::None) | None => return mismatch(FORMAT),
        }
        let writes = is_scan || request.operand == Operand::Count;
        if writes && is_null(argument) {
            report(FORMAT, format_args!("writes through argument {position}, which is null"));
        } else if writes && levels().nth(1).is_some_and(Type::is_const) {
            report(FORMAT, format_args!("writes through argument {position}, which points to a constant"));
        } else if request.operand == Operand::String
            && is_null(argument)
            && self.lint.is_live()
            && !self.lint.is_from_macro(self.string.loc)
        {
            report(FORMAT, format_args!("reads through argument {position}, which is null"));
        }
    }

    fn fit(&self, wanted: Wanted, given: Type) -> Fit {
        let is_fit = match wanted.scalar {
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
        let source = Some(loc)
            .filter(|loc| !loc.is_in_macro_body() && offset < MAX_COMPARED)
            .and_then(|loc| self.lint.diagnostics.sources().text_at(loc));
        let is_verbatim = source.is_some_and(|(file, at, _)| {
            file.text()[at as usize..].strip_prefix(b"\"").is_some_and(|rest| rest.starts_with(&text[..=offset]))
        });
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
    let both = argument
        .ty
        .integer()
        .map(|integer| Range { least: 0, most: ((1u128 << (integer.bits.min(128) - 1)) - 1) as i128 });
    argument.as_written().ty.is_enum() || both.is_some_and(|both| Range::of(argument).is_within(both))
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

impl Wanted {
    fn of(request: &Request, is_scan: bool, target: &Target) -> Wanted {
        let is_wide = request.length == Length::Long;
        let by_pointer = usize::from(is_scan || request.operand == Operand::Count);
        let plain = |scalar, pointers| Wanted { scalar, typedef: None, pointers };
        let named = |kind, name, pointers| Wanted { scalar: Scalar::Integer(kind), typedef: Some(name), pointers };
        let string_pointers = 1 + usize::from(request.allocates);
        match request.operand {
            Operand::None | Operand::Pointer => plain(Scalar::Void, 1 + by_pointer),
            Operand::String if !is_wide => plain(Scalar::Integer(IntKind::Char), string_pointers),
            Operand::String | Operand::WideString => named(target.wchar_type, "wchar_t", string_pointers),
            Operand::Character if !is_wide => plain(Scalar::Integer(IntKind::Int), 0),
            Operand::Character | Operand::WideCharacter => named(promoted(target.wint_type), "wint_t", 0),
            Operand::Floating => {
                let kind = match request.length {
                    Length::None if is_scan => FloatKind::Float,
                    Length::LongDouble => FloatKind::LongDouble,
                    Length::Decimal32 => FloatKind::Decimal32,
                    Length::Decimal64 => FloatKind::Decimal64,
                    Length::Decimal128 => FloatKind::Decimal128,
                    _ => FloatKind::Double,
                };
                plain(Scalar::Float(kind), by_pointer)
            }
            Operand::Signed | Operand::Unsigned | Operand::Count => {
                let (kind, [signed_name, unsigned_name]) = integer_type(request.length, target);
                let (kind, typedef) = match request.operand {
                    Operand::Unsigned => (kind.unsigned(), unsigned_name),
                    _ => (kind.signed(), signed_name),
                };
                let scalar = Scalar::Integer(if by_pointer == 0 { promoted(kind) } else { kind });
                Wanted { scalar, typedef, pointers: by_pointer }
            }
        }
    }
}

/// With the names of its signed and its unsigned form, where those are typedefs.
fn integer_type(length: Length, target: &Target) -> (IntKind, [Option<&'static str>; 2]) {
    let kind = match length {
        Length::Size => return (target.size_type, [Some("ssize_t"), Some("size_t")]),
        Length::Ptrdiff => return (target.ptrdiff_type, [Some("ptrdiff_t"), None]),
        Length::Intmax => return (target.int64_type, [Some("intmax_t"), Some("uintmax_t")]),
        Length::Char | Length::Exact(8) | Length::Fast(8) => IntKind::SignedChar,
        Length::Short | Length::Exact(16) => IntKind::Short,
        Length::Long => IntKind::Long,
        Length::LongLong | Length::LongDouble => IntKind::LongLong,
        Length::Exact(32) => target.int32_type,
        Length::Exact(_) | Length::Fast(64) => target.int64_type,
        Length::Fast(_) => target.ptrdiff_type,
        _ => IntKind::Int,
    };
    (kind, [None, None])
}

fn promoted(kind: IntKind) -> IntKind {
    if matches!(kind.signed(), IntKind::SignedChar | IntKind::Short) { IntKind::Int } else { kind }
}

impl Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.typedef.unwrap_or(match self.scalar {
            Scalar::Integer(kind) => kind.spelling(),
            Scalar::Float(kind) => kind.spelling(),
            Scalar::Void => "void",
        });
        write!(f, "{name}{}{}", if self.pointers > 0 { " " } else { "" }, "*".repeat(self.pointers))
    }
}

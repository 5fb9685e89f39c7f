//! Calls of `printf`, `scanf`, `strftime`, `strfmon` and of functions with the `format` attribute.

mod arguments;
mod conversions;
mod directive;
mod length;

use ctyck_diagnostics::catalog::{FORMAT, FORMAT_NONLITERAL, FORMAT_SECURITY, PEDANTIC};
use ctyck_diagnostics::{Class, warning};
use ctyck_scope::{Format, FormatFamily, StoredValue, Symbol, Type};
use ctyck_source::Loc;
use ctyck_target::{IntKind, Os};
use ctyck_typed::{BinaryOp, Call, Expr, ExprKind, known_truth};

use self::arguments::Matcher;
use self::directive::FormatSyntax;
use crate::Lint;
use crate::form::{MAX_DEPTH, is_argument_pack, is_null, uncast, until_null};

/// A string that a format expression may stand for.
#[derive(Clone, Copy)]
struct FormatString<'a> {
    text: &'a [u8],
    loc: Loc,
    is_wide: bool,
}

/// What is known of all the strings that a format expression may stand for.
#[derive(Default)]
struct FormatStrings {
    has_unknown: bool,
    uses_all_arguments: bool,
    /// The index of an argument that one of them leaves over.
    first_extra: Option<usize>,
}

impl Lint<'_> {
    pub(crate) fn check_format(&self, call: &Call, format: Format) {
        let Some(index) = usize::from(format.string).checked_sub(1) else { return };
        let Some(&string) = call.arguments.get(index) else { return };
        let first = usize::from(format.first_argument).checked_sub(1);
        let arguments = first.map(|first| call.arguments.get(first..).unwrap_or_default());
        let arguments = arguments.filter(|arguments| !arguments.last().is_some_and(|last| is_argument_pack(last)));

        let mut summary = FormatStrings::default();
        each_string(string, 0, MAX_DEPTH, &mut |found| match found {
            Some(found) => self.check_format_string(found, format, arguments, &mut summary),
            None => summary.has_unknown = true,
        });
        let takes_none = format.family == FormatFamily::Strftime;
        if takes_none && summary.has_unknown {
            warning!(
                self.diagnostics,
                FORMAT_NONLITERAL,
                string.start(),
                "format string is not a literal, so it is not checked"
            );
        }
        let Some(arguments) = arguments else { return };
        if summary.has_unknown {
            let is_bare = arguments.is_empty();
            let rule = if is_bare && self.wants(FORMAT_SECURITY) { FORMAT_SECURITY } else { FORMAT_NONLITERAL };
            let risk = if is_bare { "a '%' in it reads a missing argument" } else { "its arguments are not checked" };
            let message = format_args!("format string is not a literal, so {risk}");
            self.diagnostics.report(Class::Warning, rule, string.start(), message);
        } else if let Some(extra) = summary.first_extra
            && !summary.uses_all_arguments
        {
            // `n == 1 ? "one item" : "%d items"` may leave an argument over.
            warning!(
                self.diagnostics,
                FORMAT_EXTRA_ARGS,
                arguments[extra].start(),
                "too many arguments: the format string has no conversion for this one"
            );
        }
    }

    fn format_syntax(&self, family: FormatFamily) -> FormatSyntax {
        FormatSyntax {
            family,
            standard: self.dialect.standard,
            is_pedantic: self.wants(PEDANTIC),
            is_windows: self.target.os() == Os::Mingw,
        }
    }

    /// `caller` holds the call.
    pub(crate) fn suggest_format_attribute(&self, call: &Call, caller: Symbol) {
        let Some(format) = call.attributes().and_then(|slot| slot.get().format) else { return };
        let takes_text = caller.ty().function().is_some_and(|function| {
            function.parameters.iter().any(|ty| ty.pointee().and_then(Type::int_kind) == Some(IntKind::Char))
        });
        let is_marked = caller.attributes().format.is_some_and(|own| own.family == format.family);
        if format.first_argument == 0
            && format.family != FormatFamily::Strftime
            && takes_text
            && !is_marked
            && self.wants(FORMAT)
        {
            warning!(
                self.diagnostics,
                MISSING_FORMAT_ATTRIBUTE,
                call.callee.start(),
                "'{}' passes a format on, and could have the attribute 'format'",
                caller.name()
            );
        }
    }

    fn check_format_string(
        &self,
        string: FormatString,
        format: Format,
        arguments: Option<&[&Expr]>,
        summary: &mut FormatStrings,
    ) {
        if string.is_wide {
            warning!(self.diagnostics, FORMAT, string.loc, "format string is a wide string");
            return;
        }
        let text = until_null(string.text);
        if string.text[text.len()..].iter().any(|&byte| byte != 0) {
            warning!(
                self.diagnostics,
                FORMAT_CONTAINS_NUL,
                string.loc,
                "null character in the format string, which ends there"
            );
        } else if text.is_empty() {
            warning!(self.diagnostics, FORMAT_ZERO_LENGTH, string.loc, "empty format string");
        }
        let syntax = self.format_syntax(format.family);
        let mut matcher = Matcher::new(self, FormatString { text, ..string }, format, arguments);
        directive::read(text, syntax, &mut matcher);
        match matcher.finish() {
            Some(extra) => summary.first_extra = Some(extra),
            None => summary.uses_all_arguments = true,
        }
    }
}

/// Visits each string that `expr` may point `offset` bytes before, and `None` for what cannot be known.
/// A string that lies deeper than `depth` is left out.
fn each_string<'a>(expr: &Expr<'a>, offset: usize, depth: u32, visit: &mut dyn FnMut(Option<FormatString<'a>>)) {
    let Some(depth) = depth.checked_sub(1) else { return };
    if is_null(expr) {
        return;
    }
    let expr = uncast(expr);
    let found =
        |bytes: &'a [u8], is_wide| bytes.get(offset..).map(|text| FormatString { text, loc: expr.loc, is_wide });
    match expr.kind {
        ExprKind::String(string) => visit(found(string.bytes, string.unit_size > 1)),
        ExprKind::Symbol(symbol) if expr.ty.is_const() => {
            let parts = symbol.get().constant.filter(|parts| parts.len() == 1);
            visit(parts.and_then(|parts| match parts.get(0)?.value {
                StoredValue::String(text) => found(text.as_bytes(), !expr.ty.element()?.is_character()),
                StoredValue::StringAddress(text, _, 0) => found(text.as_bytes(), false),
                _ => None,
            }));
        }
        ExprKind::Conditional(choice) => {
            for (arm, truth) in [(choice.then.unwrap_or(choice.condition), true), (choice.otherwise, false)] {
                if known_truth(choice.condition) != Some(!truth) {
                    each_string(arm, offset, depth, visit);
                }
            }
        }
        ExprKind::Binary(BinaryOp::PointerAdd, base, step)
        | ExprKind::AddressOf(&Expr { kind: ExprKind::Index(base, step), .. }) => {
            match step.integer().and_then(|step| usize::try_from(step).ok()?.checked_add(offset)) {
                Some(offset) => each_string(base, offset, depth, visit),
                None => visit(None),
            }
        }
        ExprKind::Call(call) => {
            let position = call.attributes().and_then(|slot| slot.get().format_arg);
            match position.and_then(|position| call.arguments.get(usize::from(position) - 1)) {
                Some(original) => each_string(original, offset, depth, visit),
                None => visit(None),
            }
        }
        _ => visit(None),
    }
}

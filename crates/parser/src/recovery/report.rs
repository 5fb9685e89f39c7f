//! The words of syntax errors, and when to hold them back.

use ctyck_target::Standard;
use std::fmt::Arguments;

use ctyck_diagnostics::{Certainty, Class, Report, Rule, Understanding, catalog, error, pedwarn};
use ctyck_source::{Keyword, Loc, Span, Token, TokenKind};

use super::candidates::{Repair, RepairKind, is_closer};
use super::layout::Line;
use super::lexical::{stray_message, unclosed_quote_message};
use super::{Edit, Start, count_within};
use crate::grammar::{Expected, Grammar, Parsed};
use crate::names::Meaning;
use crate::standard_names;

const MISSING_MACRO: &str = "is a macro's definition missing?";

pub(crate) fn describe(token: Token) -> String {
    match token.kind {
        TokenKind::Eof => "the end of the file".to_owned(),
        TokenKind::Identifier if token.name() == Keyword::Skipped.name() => "code that has an error".to_owned(),
        TokenKind::Identifier => format!("'{}'", token.name()),
        TokenKind::Number => "a number".to_owned(),
        TokenKind::Character => "a character constant".to_owned(),
        TokenKind::String | TokenKind::UnclosedQuote => "a string literal".to_owned(),
        TokenKind::PragmaPack => "'#pragma pack'".to_owned(),
        TokenKind::PragmaLoop | TokenKind::PragmaOpenMp => "'#pragma'".to_owned(),
        kind => kind.punctuator().map_or("a stray character".to_owned(), |text| format!("'{text}'")),
    }
}

fn macro_hint(name: Token) -> String {
    let header = standard_names::header_of(name.name().as_str());
    header.map_or(MISSING_MACRO.to_owned(), |header| format!("it is defined in <{header}>"))
}

fn text_of(tokens: &[Token]) -> String {
    tokens.iter().filter_map(|token| token.kind.punctuator()).collect()
}

impl<'p> Grammar<'p, '_> {
    /// Reports an error that the grammar can read past.
    #[cold]
    pub fn report_and_continue(&mut self, loc: Loc, message: &str) -> Parsed<()> {
        if self.is_trial && !self.repairs.reported.contains(&loc.raw()) {
            return Err(self.fail(Expected::Phrase("")));
        }
        if self.repairs.reported.insert(loc.raw()) && !self.is_cascade(self.position, loc) {
            error!(self.diagnostics, SYNTAX, loc, "{message}");
        }
        Ok(())
    }

    #[cold]
    pub fn warn_pedantically(&mut self, loc: Loc, message: &str) {
        if !self.is_extension && self.is_first_report(catalog::PEDANTIC, loc) {
            pedwarn!(self.diagnostics, PEDANTIC, loc, "{message}");
        }
    }

    pub fn warn_of_c23_feature(&mut self, loc: Loc, message: &str) {
        if let Some((class, rule)) = self.diagnostics.rule_for_feature(Standard::C23, self.language.dialect.standard)
            && !self.is_extension
            && self.is_first_report(rule, loc)
        {
            self.diagnostics.report(class, rule, loc, format_args!("{message}"));
        }
    }

    #[cold]
    pub fn warn_of_last_member(&mut self) {
        let close = self.tokens[self.position].loc;
        if self.is_first_report(catalog::STRUCT_SEMICOLON, close) {
            let gap = self.gap_before(self.position);
            let report =
                pedwarn!(self.diagnostics, STRUCT_SEMICOLON, gap.unwrap_or(close), "missing ';' after the last member");
            if let Some(gap) = gap {
                let certainty = Certainty::certain_if(self.is_gap_blank(self.position));
                report.fix_it(Span::empty(gap), ";", certainty);
            }
        }
    }

    fn is_first_report(&mut self, rule: &Rule, loc: Loc) -> bool {
        !self.is_trial && self.diagnostics.may_warn(rule) && self.repairs.reported.insert(loc.raw())
    }

    /// Whether an error at the token `index` would only follow from an earlier one. Marks its line as in error.
    fn is_cascade(&mut self, index: usize, loc: Loc) -> bool {
        let sources = self.diagnostics.sources();
        let at = sources.used_at(loc).raw();
        if self.repairs.error_lines.range(..=at).next_back().is_some_and(|(_, &end)| at <= end) {
            return true;
        }
        self.mark_error_line(loc);
        let follows_edit = count_within(&self.repairs.edits, index.saturating_sub(1), index) > 0
            && self.tokens[index.max(1) - 1].kind != TokenKind::Semicolon;
        follows_edit || self.repairs.is_in_doubt(&self.tokens[..index])
    }

    fn mark_error_line(&mut self, loc: Loc) {
        let line = Line::of(self.diagnostics.sources(), loc);
        self.repairs.error_lines.insert(line.start, line.end);
    }

    /// Reports an error about the token at `index`, unless it is a cascade.
    pub(super) fn syntax_error(&mut self, index: usize, loc: Loc, message: Arguments) -> Option<Report<'p>> {
        if self.is_cascade(index, loc) {
            return None;
        }
        Some(self.diagnostics.report(Class::Error, catalog::SYNTAX, loc, message))
    }

    pub(super) fn before(&mut self, index: usize) -> String {
        let token = self.token_at(index);
        let preposition = if token.kind == TokenKind::Eof { "at" } else { "before" };
        format!("{preposition} {}", describe(token))
    }

    /// After a missing header, an unknown name may be one of its macros, which could stand for anything.
    pub(super) fn may_lack_macro(&mut self, start: Start) -> bool {
        self.diagnostics.understanding() == Understanding::LacksHeader
            && (start.position..=self.failure.at).any(|index| {
                let is_member = index > 0 && matches!(self.tokens[index - 1].kind, TokenKind::Dot | TokenKind::Arrow);
                !is_member && self.is_undeclared(index) || self.keyword_at(index) == Some(Keyword::UnknownType)
            })
    }

    /// Says what the grammar expected, for want of anything better.
    pub(super) fn report_failure(&mut self, start: Start) {
        let at = self.failure.at;
        let expected = self.failure.expected;
        let token = self.token_at(at);
        let quoted = |kind: TokenKind| format!("'{}'", kind.punctuator().unwrap_or_default());
        let place = self.before(at);
        let message = match expected {
            Expected::KnownType => return self.report_unknown_type(token),
            _ if token.kind == TokenKind::Stray => stray_message(token),
            _ if token.kind == TokenKind::UnclosedQuote => unclosed_quote_message(token),
            _ if at == start.position && self.keyword_at(at) == Some(Keyword::Else) => {
                "'else' without a matching 'if'".to_owned()
            }
            Expected::Token(kind) => format!("expected {} {place}", quoted(kind)),
            Expected::CommaOr(kind) => format!("expected ',' or {} {place}", quoted(kind)),
            Expected::Phrase("a name") if self.is_keyword_as_name(at) => {
                format!("{} is a keyword, and cannot be a name", describe(token))
            }
            Expected::Phrase(what) => format!("expected {what} {place}"),
            _ if self.meaning_at(at) == Some(Meaning::Typedef) => {
                format!("expected an expression, but '{}' is a type", token.name())
            }
            _ => format!("expected an expression {place}"),
        };
        let loc = if token.kind == TokenKind::Eof { self.gap_before(at) } else { None };
        self.syntax_error(at, loc.unwrap_or(token.loc), format_args!("{message}"));
    }

    fn is_keyword_as_name(&mut self, index: usize) -> bool {
        use TokenKind::*;
        self.keyword_at(index).is_some()
            && matches!(self.kind_at(index + 1), Equal | Semicolon | Comma | RightParen | LeftBracket)
    }

    /// Once for each external declaration, or for the whole unit if a missing `#include` is the one mistake.
    #[cold]
    pub fn report_unknown_type(&mut self, token: Token) {
        let name = token.name();
        if self.is_trial || self.diagnostics.lacks_header() || !self.repairs.unknown_names.insert(name.index()) {
            return;
        }
        let is_too_new = matches!(name.as_str(), "char8_t" | "nullptr_t") && !self.language.dialect.c23();
        let header = standard_names::header_of(name.as_str()).filter(|_| !is_too_new);
        if header.is_none() || self.names.meaning(name) == Meaning::Undeclared {
            self.names.set_at_file_scope(name, Meaning::UnknownType);
            self.mark_error_line(token.loc);
            let hint = header.map(|header| format!("; it is declared in <{header}>")).unwrap_or_default();
            error!(self.diagnostics, UNKNOWN_TYPE, token.loc, "unknown type name '{name}'{hint}");
        }
    }

    /// Gives the certainty of its fix.
    pub(super) fn report_repair(&mut self, repair: &Repair, start: Start) -> Certainty {
        let index = repair.edit.range.start;
        let with = &repair.edit.with[..];
        let token = self.tokens[index];
        match repair.kind {
            RepairKind::UnknownType => self.report_unknown_type(token),
            RepairKind::AddTagKeyword => {
                let name = token.name();
                let keyword = with[0].name();
                error!(
                    self.diagnostics,
                    UNKNOWN_TYPE, token.loc, "unknown type name '{name}'; did you mean '{keyword} {name}'?"
                )
                .fix_it(Span::empty(token.loc), &format!("{keyword} "), Certainty::Guess);
            }
            RepairKind::Respell => {
                let written = token.name();
                let meant = with[0].name();
                let keyword = self.language.keywords.of(with[0]);
                let report = if keyword.is_none_or(crate::grammar::is_type_keyword) {
                    error!(
                        self.diagnostics,
                        UNKNOWN_TYPE, token.loc, "unknown type name '{written}'; did you mean '{meant}'?"
                    )
                } else {
                    error!(self.diagnostics, SYNTAX, token.loc, "unknown word '{written}'; did you mean '{meant}'?")
                };
                report.fix_it(token.span(), meant.as_str(), Certainty::Guess);
            }
            RepairKind::ForeignKeyword => {
                let written = token.name();
                let meant = with[0].name();
                let message = format_args!("'{written}' is not a keyword in this dialect; write '{meant}'");
                if let Some(report) = self.syntax_error(index, token.loc, message) {
                    report.fix_it(token.span(), meant.as_str(), Certainty::Guess);
                }
            }
            RepairKind::UndefinedMacros | RepairKind::UnknownMacro if self.diagnostics.lacks_header() => {}
            RepairKind::UndefinedMacros => {
                let name = token.name();
                if self.repairs.unknown_names.insert(name.index()) {
                    let hint = macro_hint(token);
                    self.syntax_error(index, token.loc, format_args!("unknown name '{name}' in a declaration; {hint}"));
                }
            }
            RepairKind::UnknownMacro => {
                let name = token.name();
                // The second of a pair such as `TRY { … } CATCH { … }` lacks the same header.
                let continues_unknown = !self.repairs.unknown_names.is_empty()
                    && self.tokens[index - 1].kind == TokenKind::RightBrace
                    && !self.starts_line(index);
                if self.repairs.unknown_names.insert(name.index()) && !continues_unknown {
                    self.syntax_error(
                        index,
                        token.loc,
                        format_args!("unknown name '{name}' before a block; {MISSING_MACRO}"),
                    );
                }
            }
            RepairKind::EndLine | RepairKind::Insert => return self.report_insertion(repair, start),
            RepairKind::Replace => {
                let meant = text_of(with);
                let written = describe(token);
                let message = format_args!("expected '{meant}' in place of {written}");
                if let Some(report) = self.syntax_error(index, token.loc, message) {
                    return self.offer_fix(report, token.span(), &meant, &repair.edit, start);
                }
            }
            RepairKind::Delete => return self.report_deletion(&repair.edit, start),
            RepairKind::Patch => self.report_failure(start),
        }
        Certainty::Guess
    }

    fn offer_fix(&mut self, report: Report, span: Span, text: &str, edit: &Edit, start: Start) -> Certainty {
        let certainty = self.certainty(edit, start);
        report.fix_it(span, text, certainty);
        certainty
    }

    fn report_insertion(&mut self, repair: &Repair, start: Start) -> Certainty {
        let index = repair.edit.range.start;
        let with = &repair.edit.with;
        let gap = self.gap_before(index);
        let text = text_of(with);
        let ends_line = gap.is_some() && self.starts_line(index);
        let place = if ends_line { "at the end of this line".to_owned() } else { self.before(index) };
        let loc = gap.unwrap_or(self.tokens[index].loc);
        let Some(report) = self.syntax_error(index, loc, format_args!("expected '{text}' {place}")) else {
            return Certainty::Guess;
        };
        if is_closer(with[0].kind)
            && let Some(&open) = self.open_brackets(start, index).first()
        {
            report.note(self.tokens[open].loc, format_args!("to close this {}", describe(self.tokens[open])));
        }
        match gap {
            Some(gap) => self.offer_fix(report, Span::empty(gap), &text, &repair.edit, start),
            None => Certainty::Guess,
        }
    }

    fn report_deletion(&mut self, edit: &Edit, start: Start) -> Certainty {
        let index = edit.range.start;
        let token = self.tokens[index];
        let what = describe(token);
        let is_unmatched = is_closer(token.kind) && index == self.failure.at;
        let message = if self.is_undeclared(index) && self.keyword_at(index + 1).is_some() {
            format!("unknown name {what} {}; {}", self.before(index + 1), macro_hint(token))
        } else if is_unmatched {
            format!("unmatched {what}")
        } else if token.kind.punctuator().is_some() {
            format!("unexpected {what}")
        } else {
            self.report_failure(start);
            return Certainty::Guess;
        };
        let is_doubled = index > start.position && self.tokens[index - 1].kind == token.kind && !is_unmatched;
        match self.syntax_error(index, token.loc, format_args!("{message}")) {
            Some(report) if is_doubled => self.offer_fix(report, token.span(), "", edit, start),
            _ => Certainty::Guess,
        }
    }
}

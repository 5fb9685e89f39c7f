//! The names in sight at the cursor.

use std::ops::Range;

use ctyck_check::{Cursor, CursorPosition, Referent};
use ctyck_index::Kind;
use ctyck_scope::{AttributeFlags, Enumerator, Member, Symbol, SymbolFlags, SymbolKind, Tag, Type};
use ctyck_source::{Loc, Name};
use rustc_hash::FxHashSet;

use super::expected::{Fit, expected_type, fit, value_type};
use super::ranking::{Origin, Usage};
use super::{Completion, CompletionKind, Completions};
use crate::probe::{AtCursor, Before};
use crate::text::{Lexeme, Match, code, directive_end, match_of};

/// Members are all offered, however many they are.
const MAX_ITEMS: usize = 100;
const MAX_DETAIL_BYTES: usize = 80;

/// Those that start a declaration, or go on with one.
const SPECIFIERS: &[&str] = &[
    "_Alignas",
    "_Atomic",
    "_Bool",
    "_Complex",
    "_Noreturn",
    "_Static_assert",
    "_Thread_local",
    "auto",
    "char",
    "const",
    "double",
    "enum",
    "extern",
    "float",
    "inline",
    "int",
    "long",
    "register",
    "restrict",
    "short",
    "signed",
    "static",
    "struct",
    "typedef",
    "typeof",
    "union",
    "unsigned",
    "void",
    "volatile",
];
const OPERATORS: &[&str] = &["_Alignof", "_Generic", "sizeof"];
const STATEMENTS: &[&str] =
    &["break", "case", "continue", "default", "do", "else", "for", "goto", "if", "return", "switch", "while"];

pub(super) struct Request<'t> {
    text: &'t [u8],
    typed: Range<usize>,
    before: &'t Before<'t>,
    is_in_directive: bool,
    only_macros: bool,
    usage: Usage<'t>,
}

/// It is described only if it is among the best.
#[derive(Clone, Copy)]
enum Candidate {
    Symbol(Symbol),
    Member(Name, Member),
    Tag(Name, Tag),
    Macro(Name, Loc),
    Label(Name),
    Keyword(&'static str),
}

impl<'t> Request<'t> {
    pub fn new(
        text: &'t [u8],
        typed: Range<usize>,
        before: &'t Before,
        is_in_directive: bool,
        only_macros: bool,
    ) -> Self {
        Request { usage: Usage::new(text, &typed), text, typed, before, is_in_directive, only_macros }
    }

    pub fn answer(&self, at: &AtCursor) -> Completions {
        let expected = expected_type(at, self.before).filter(|ty| !ty.holds_error());
        let typed = &self.text[self.typed.clone()];
        let mut ranked = Vec::<(Match, f32, Candidate)>::new();
        for candidate in self.candidates(at) {
            if let Some(quality) = match_of(typed, candidate.name().as_bytes()) {
                ranked.push((quality, self.score(candidate, expected, at), candidate));
            }
        }
        ranked.sort_by(|(quality, score, candidate), (other_quality, other_score, other)| {
            let shortest_first = |candidate: &Candidate| (candidate.name().len(), candidate.name());
            let by_rank = quality.cmp(other_quality).then(other_score.total_cmp(score));
            by_rank.then_with(|| shortest_first(candidate).cmp(&shortest_first(other)))
        });
        let mut seen = FxHashSet::default();
        ranked.retain(|(_, _, candidate)| seen.insert(candidate.name()));
        let limit = if matches!(ranked.first(), Some((_, _, Candidate::Member(..)))) { usize::MAX } else { MAX_ITEMS };
        Completions {
            items: ranked.iter().take(limit).map(|(_, _, candidate)| candidate.describe(at)).collect(),
            typed: self.typed.clone(),
            is_incomplete: ranked.len() > limit,
            correction: self.correction(at),
        }
    }

    fn last_is(&self, texts: &[&str]) -> bool {
        !self.is_in_directive && self.before.lexemes.last().is_some_and(|last| texts.iter().any(|text| last.is(text)))
    }

    fn is_at_file_scope(&self) -> bool {
        !self.is_in_directive && self.before.open.iter().all(|open| !self.before.lexemes[open.opener].is("{"))
    }

    fn candidates(&self, at: &AtCursor) -> Vec<Candidate> {
        let scopes = at.sight.scopes;
        let macros = || at.sight.preprocessor.macros().map(|(name, loc)| Candidate::Macro(name, loc));
        let keywords = |list: &'static [&'static str]| list.iter().map(|keyword| Candidate::Keyword(keyword));
        let is_declared = |symbol: &Symbol| !symbol.is(SymbolFlags::IMPLICIT) && !symbol.name().is_placeholder();
        let position = at.cursor.map(|cursor| cursor.position).filter(|_| !self.is_in_directive);
        match position {
            _ if self.only_macros => macros().collect(),
            Some(CursorPosition::Member(ty)) => {
                let body = ty.pointee().or(ty.element()).unwrap_or(ty).record().and_then(Tag::body);
                let members = body.map(|body| body.named_members()).unwrap_or_default();
                members.into_iter().filter_map(|member| Some(Candidate::Member(member.name?, member))).collect()
            }
            Some(CursorPosition::Tag(kind)) => {
                let of_function = at.sight.watch.references.iter().filter_map(|reference| match reference.referent {
                    Referent::Tag(tag) => Some(tag),
                    _ => None,
                });
                let tags = scopes.file_tags().chain(of_function).filter(|tag| tag.kind() == kind);
                tags.filter_map(|tag| Some(Candidate::Tag(tag.name()?, tag))).collect()
            }
            _ if self.last_is(&[".", "->"]) => Vec::new(),
            _ if self.last_is(&["goto"]) => self.labels(),
            _ if self.last_is(&["case"])
                && let Some(enumerators) = at.cursor.and_then(unhandled_enumerators) =>
            {
                let locals = at.cursor.map_or(&[][..], |cursor| &cursor.locals);
                let find =
                    |name| locals.iter().copied().rfind(|local| local.name() == name).or(scopes.file_symbol(name));
                let later = self.later_cases();
                let wanted = enumerators.iter().filter(|enumerator| !later.contains(enumerator.name.as_bytes()));
                wanted.filter_map(|enumerator| find(enumerator.name)).map(Candidate::Symbol).collect()
            }
            // The check has not come to the cursor, or a declaration is under way there.
            None if self.is_at_file_scope() || self.last_is(SPECIFIERS) => {
                let typedefs = scopes.file_symbols().filter(|symbol| symbol.kind() == SymbolKind::Typedef);
                typedefs
                    .filter(is_declared)
                    .map(Candidate::Symbol)
                    .chain(macros())
                    .chain(keywords(SPECIFIERS))
                    .collect()
            }
            _ => {
                let locals = at.cursor.into_iter().flat_map(|cursor| cursor.locals.iter().rev().copied());
                let symbols = locals.chain(scopes.file_symbols()).filter(is_declared).map(Candidate::Symbol);
                let may_start_statement =
                    self.is_in_directive || self.last_is(&[";", "{", "}", ")", ":", "else", "do"]);
                let statements = keywords(if may_start_statement { STATEMENTS } else { &[] });
                symbols
                    .chain(macros())
                    .chain(keywords(SPECIFIERS))
                    .chain(keywords(OPERATORS))
                    .chain(statements)
                    .collect()
            }
        }
    }

    /// A label may come after the cursor, which no check reads, so labels are found in the function's text.
    fn labels(&self) -> Vec<Candidate> {
        let Some(body) = self.before.open.first() else { return Vec::new() };
        let lexemes = self.block_from(self.before.lexemes[body.opener].start);
        let is_label = |three: &&[Lexeme]| {
            let follows_statement =
                matches!(three[0].text, b";" | b"{" | b"}" | b":") || three[0].start == self.typed.start;
            (follows_statement || three[0].is("goto"))
                && three[1].is_word()
                && three[2].is(":")
                && !three[1].is("default")
        };
        let names = lexemes.windows(3).filter(is_label).filter_map(|three| str::from_utf8(three[1].text).ok());
        names.map(|name| Candidate::Label(Name::new(name))).collect()
    }

    /// The names that follow a `case` in the rest of the block.
    fn later_cases(&self) -> FxHashSet<&'t [u8]> {
        let Some(block) = self.before.open.last() else { return FxHashSet::default() };
        let lexemes = self.block_from(self.before.lexemes[block.opener].start);
        let cases = lexemes.windows(2).filter(|pair| pair[0].is("case") && pair[0].start > self.typed.start);
        cases.map(|pair| pair[1].text).collect()
    }

    /// From the brace at an offset to the one that closes it.
    fn block_from(&self, brace: usize) -> Vec<Lexeme<'t>> {
        let mut lexemes = Vec::new();
        let mut depth = 0;
        for lexeme in code(self.text, brace).filter(|lexeme| lexeme.directive.is_none()) {
            match lexeme.text {
                b"{" => depth += 1,
                b"}" if depth <= 1 => break,
                b"}" => depth -= 1,
                _ => {}
            }
            lexemes.push(lexeme);
        }
        lexemes
    }

    fn score(&self, candidate: Candidate, expected: Option<Type>, at: &AtCursor) -> f32 {
        let origin_of = |loc: Loc| match at.offset_of(loc) {
            Some(_) => Origin::Document,
            None if at.sight.sources.is_in_system_header(loc) => Origin::SystemHeader,
            None => Origin::ProjectHeader,
        };
        let (origin, ty) = match candidate {
            Candidate::Symbol(symbol) if symbol.is(SymbolFlags::LOCAL) => (Origin::Local, value_type(symbol)),
            Candidate::Symbol(symbol) => (origin_of(symbol.loc()), value_type(symbol)),
            Candidate::Member(_, member) => (Origin::Local, Some(member.ty)),
            Candidate::Tag(_, tag) => (origin_of(tag.loc()), None),
            Candidate::Macro(_, loc) => (origin_of(loc), None),
            Candidate::Label(_) => (Origin::Local, None),
            Candidate::Keyword(_) => (Origin::Keyword, None),
        };
        let fit = match (candidate, ty.zip(expected)) {
            (_, Some((ty, expected))) => fit(ty, expected),
            // A macro has no type, and fits about as often as not.
            (Candidate::Macro(..), _) if expected.is_some() => Fit::Convertible,
            _ => Fit::Unknown,
        };
        let is_member = matches!(candidate, Candidate::Member(..));
        self.usage.score(candidate.name().as_bytes(), is_member, origin, fit)
    }

    fn correction(&self, at: &AtCursor) -> Option<(Range<usize>, &'static str)> {
        let CursorPosition::Member(ty) = at.cursor?.position else { return None };
        let operator = self.before.lexemes.last().filter(|last| last.selects_member())?;
        let needed = if ty.is_record() { "." } else { "->" };
        (!operator.is(needed)).then_some((operator.start..operator.end(), needed))
    }
}

/// Those of the enum that the `switch` around the cursor is on, whose values have no `case` before it.
pub(crate) fn unhandled_enumerators(cursor: &Cursor) -> Option<Vec<Enumerator>> {
    let (ty, handled) = cursor.switch.as_ref()?;
    let body = ty.tag().filter(|_| ty.is_enum())?.body()?;
    let is_handled = |value| handled.iter().any(|&(first, last)| (first..=last).contains(&value));
    Some(body.enumerators.iter().filter(|enumerator| !is_handled(enumerator.value.get())).collect())
}

impl Candidate {
    fn name(self) -> &'static str {
        match self {
            Candidate::Symbol(symbol) => symbol.name().as_str(),
            Candidate::Member(name, _)
            | Candidate::Tag(name, _)
            | Candidate::Macro(name, _)
            | Candidate::Label(name) => name.as_str(),
            Candidate::Keyword(keyword) => keyword,
        }
    }

    fn describe(self, at: &AtCursor) -> Completion {
        let plain = |kind| Completion::plain(self.name(), CompletionKind::Name(kind));
        match self {
            Candidate::Symbol(symbol) => {
                let aliased = symbol.ty().typedef().filter(|_| symbol.kind() == SymbolKind::Typedef);
                let ty = value_type(symbol).or(aliased.map(|(_, aliased)| aliased));
                let is_deprecated = symbol.has(AttributeFlags::DEPRECATED);
                Completion {
                    detail: ty.map(|ty| ty.to_string()),
                    is_deprecated,
                    ..plain(Kind::of_symbol(&symbol.get()))
                }
            }
            Candidate::Member(_, member) => Completion { detail: Some(member.ty.to_string()), ..plain(Kind::Member) },
            Candidate::Tag(_, tag) => plain(Kind::of_tag(tag.kind())),
            Candidate::Macro(name, loc) => Completion { detail: macro_detail(name, loc, at), ..plain(Kind::Macro) },
            Candidate::Label(_) => plain(Kind::Label),
            Candidate::Keyword(keyword) => Completion::plain(keyword, CompletionKind::Keyword),
        }
    }
}

/// The start of what follows the name in its `#define`.
fn macro_detail(name: Name, loc: Loc, at: &AtCursor) -> Option<String> {
    let (file, offset, _) = at.sight.sources.text_at(loc)?;
    let start = offset as usize + name.as_bytes().len();
    let end = directive_end(file.text(), offset as usize).min(start + MAX_DETAIL_BYTES);
    let rest = String::from_utf8_lossy(file.text().get(start..end)?);
    Some(Vec::from_iter(rest.split_whitespace().filter(|word| *word != "\\")).join(" "))
}

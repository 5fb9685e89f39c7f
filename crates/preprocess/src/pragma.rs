//! `#pragma` and `_Pragma` (C17 6.10.6, 6.10.9), with the pragmas that gcc knows.

use std::rc::Rc;

use ctyck_diagnostics::{PragmaAction, error, warning};
use ctyck_source::{LineMarker, Loc, Name, Spelling, Token, TokenFlags, TokenKind};

use crate::Preprocessor;
use crate::assertion::Assertion;
use crate::files::Content;
use crate::line::narrow_string;
use crate::macros::MacroId;
use crate::pack::Packing;
use crate::segment::Effect;
use crate::spelling::{Shown, join, unquote};

/// What pragmas and assertions leave behind for the text after them, which is all that it depends on beside macros.
#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub(crate) struct Pragmas {
    pub packing: Packing,
    /// The diagnostic pragmas in force, with the pushes among them.
    diagnostics: Vec<PragmaAction>,
    pub pushed_macros: Vec<(Name, Option<MacroId>)>,
    /// The macros that `#pragma GCC target` has defined, with `None` for each `push_options`.
    target_macros: Vec<Option<Name>>,
    pub has_poison: bool,
    pub assertions: Vec<Assertion>,
    /// Each `OLD=NEW` of `-fmacro-prefix-map` and `-ffile-prefix-map`, for `__FILE__`.
    pub prefix_maps: Vec<String>,
}

impl Pragmas {
    pub fn at_start(flags: &[String]) -> Pragmas {
        let maps = flags
            .iter()
            .filter_map(|flag| flag.strip_prefix("-fmacro-prefix-map=").or(flag.strip_prefix("-ffile-prefix-map=")));
        Pragmas { prefix_maps: maps.map(String::from).collect(), ..Pragmas::default() }
    }
}

pub(crate) fn word(token: Option<&Token>) -> &'static str {
    token.filter(|token| token.kind == TokenKind::Identifier).map_or("", |token| token.name().as_str())
}

fn without_parentheses(tokens: &[Token]) -> &[Token] {
    match tokens {
        [Token { kind: TokenKind::LeftParen, .. }, inner @ .., Token { kind: TokenKind::RightParen, .. }] => inner,
        _ => tokens,
    }
}

impl Preprocessor {
    pub(crate) fn pragma_directive(&mut self, hash: Token, out: &mut Vec<Token>) {
        let tokens = self.raw_line();
        out.extend(self.pragma(&tokens, hash.loc));
    }

    /// Gives the token, if any, that stands for the pragma.
    pub(crate) fn pragma_operator(&mut self, operator: Token) -> Option<Token> {
        let mut operand = operator;
        for kind in [TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen] {
            let token = self.next_expanded();
            if token.kind != kind {
                error!(self.diagnostics, DIRECTIVE, operator.loc, "_Pragma takes one string literal in parentheses");
                // Its parentheses would only draw a second error from the parser.
                let mut last = token;
                while kind != TokenKind::LeftParen
                    && !matches!(last.kind, TokenKind::RightParen | TokenKind::Eof | TokenKind::Semicolon)
                {
                    last = self.next_raw();
                }
                return None;
            }
            if kind == TokenKind::String {
                operand = token;
            }
        }
        let tokens = self.lexicon.tokens_of(&unquote(operand.spelling().as_bytes()), operator.loc);
        self.pragma(&tokens, operator.loc)
    }

    fn pragma(&mut self, tokens: &[Token], start: Loc) -> Option<Token> {
        let (loc, rest) = tokens.split_first().map_or((start, tokens), |(first, rest)| (first.loc, rest));
        let operands = rest.get(1..).unwrap_or_default();
        let mut token = None;
        match (word(tokens.first()), word(rest.first())) {
            ("once", _) => return self.pragma_once(loc),
            ("push_macro", _) | ("pop_macro", _) => return self.push_or_pop_macro(tokens),
            ("GCC", "poison") => return self.poison(operands),
            ("GCC", "system_header") => return self.system_header(loc),
            ("GCC", "warning" | "error") => return self.user_diagnostic(rest[0], operands),
            ("GCC", "dependency") => return None,
            ("GCC", "diagnostic") => self.diagnostic_pragma(operands, rest[0].loc),
            ("GCC", "push_options" | "pop_options" | "reset_options" | "target") => {
                self.target_pragma(rest[0], operands)
            }
            (
                "GCC",
                "visibility" | "optimize" | "ivdep" | "unroll" | "novector" | "pch_preprocess" | "arm" | "aarch64",
            ) => {}
            ("pack", _) => token = self.pack(rest, loc),
            ("message", _) => self.message(rest, loc),
            ("STDC", "FP_CONTRACT" | "FENV_ACCESS" | "CX_LIMITED_RANGE" | "FLOAT_CONST_DECIMAL64") => {
                if !matches!((word(operands.first()), operands.len()), ("ON" | "OFF" | "DEFAULT", 1)) {
                    warning!(
                        self.diagnostics,
                        UNKNOWN_PRAGMAS,
                        rest[0].loc,
                        "expected ON, OFF or DEFAULT after {}",
                        Shown(rest[0])
                    );
                }
            }
            ("STDC", "FENV_ROUND" | "FENV_DEC_ROUND") => {}
            // Which names are weak is not passed on, and the address of a weak one may well be null.
            ("weak", _) => self.change_diagnostics(loc, PragmaAction::Ignore("address".into())),
            ("redefine_extname" | "scalar_storage_order" | "region" | "endregion", _) => {}
            ("omp" | "acc", _) if self.unit.has_openmp => {}
            _ if self.unit.keeps_pragmas || tokens.is_empty() => {}
            _ => {
                let name = join(&tokens[..if word(rest.first()).is_empty() { 1 } else { 2 }]);
                warning!(
                    self.diagnostics,
                    UNKNOWN_PRAGMAS,
                    loc,
                    "ignoring '#pragma {}'",
                    String::from_utf8_lossy(&name)
                );
            }
        }
        if !self.unit.keeps_pragmas {
            return token;
        }
        let pragma = Token { flags: TokenFlags::STARTS_LINE, ..Token::new(TokenKind::Pragma, start) };
        Some(pragma.with_spelling(Spelling::new(&join(tokens))))
    }

    fn pragma_once(&mut self, loc: Loc) -> Option<Token> {
        if self.frame.header.is_none() {
            warning!(self.diagnostics, PRAGMA_ONCE_OUTSIDE_HEADER, loc, "#pragma once in the main file");
        }
        self.take_effect(Effect::Once);
        None
    }

    pub(crate) fn mark_current_file_once(&mut self) {
        let main = || Content { file: self.lexer.file.clone(), modified: None };
        let content = self.frame.header.map_or_else(main, |id| self.headers[id].content.clone());
        self.headers.mark_once(content);
    }

    fn system_header(&mut self, loc: Loc) -> Option<Token> {
        if self.frame.header.is_none() {
            warning!(self.diagnostics, PRAGMAS, loc, "#pragma GCC system_header is ignored in the main file");
        } else if !self.frame.is_system {
            let (from, position) = (self.lexer.loc(), self.sources.position(self.lexer.loc())?);
            self.take_effect(Effect::Marker(LineMarker {
                from,
                line: position.line,
                path: position.path,
                is_system: true,
            }));
        }
        None
    }

    fn push_or_pop_macro(&mut self, tokens: &[Token]) -> Option<Token> {
        use TokenKind::{LeftParen, RightParen, String};
        let [_, Token { kind: LeftParen, .. }, text @ Token { kind: String, .. }, Token { kind: RightParen, .. }, ..] =
            tokens
        else {
            error!(
                self.diagnostics,
                DIRECTIVE,
                tokens[0].loc,
                "#pragma {} takes a name as in (\"NAME\")",
                tokens[0].name()
            );
            return None;
        };
        let name = *self.lexicon.tokens_of(&unquote(text.spelling().as_bytes()), text.loc).first()?;
        let name = (name.kind == TokenKind::Identifier).then(|| name.name())?;
        let pushed = &mut Rc::make_mut(&mut self.pragmas).pushed_macros;
        if word(tokens.first()) == "push_macro" {
            pushed.push((name, self.macros.get(name)));
        } else {
            let (_, id) = pushed.remove(pushed.iter().rposition(|&(pushed, _)| pushed == name)?);
            self.macros.set(name, id);
        }
        None
    }

    fn poison(&mut self, operands: &[Token]) -> Option<Token> {
        Rc::make_mut(&mut self.pragmas).has_poison = true;
        for &token in operands {
            if token.kind != TokenKind::Identifier {
                error!(self.diagnostics, DIRECTIVE, token.loc, "#pragma GCC poison takes names, not {}", Shown(token));
                break;
            }
            if self.macros.test(token.name()) {
                warning!(self.diagnostics, PRAGMAS, token.loc, "poisoning the macro {}", Shown(token));
            }
            self.macros.poison(token.name());
        }
        None
    }

    /// The text of one or more string literals.
    fn text_of(&self, tokens: &[Token]) -> Option<String> {
        let is_text = !tokens.is_empty() && tokens.iter().all(|token| token.kind == TokenKind::String);
        let bytes = tokens.iter().flat_map(|&token| narrow_string(token, &self.lexicon, &self.unit.target));
        is_text.then(|| String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned())
    }

    fn user_diagnostic(&mut self, kind: Token, operands: &[Token]) -> Option<Token> {
        match (self.text_of(operands.get(..1).unwrap_or_default()), kind.name().as_str()) {
            (Some(text), "error") => error!(self.diagnostics, ERROR_DIRECTIVE, kind.loc, "{text}"),
            (Some(text), _) => warning!(self.diagnostics, CPP, kind.loc, "{text}"),
            (None, name) => error!(self.diagnostics, DIRECTIVE, kind.loc, "#pragma GCC {name} takes a string"),
        };
        None
    }

    fn message(&mut self, operands: &[Token], loc: Loc) {
        let operands = self.expand_all(operands);
        match self.text_of(without_parentheses(&operands)) {
            Some(text) => warning!(self.diagnostics, PRAGMA_MESSAGES, loc, "#pragma message: {text}"),
            None => warning!(self.diagnostics, PRAGMAS, loc, "#pragma message takes a string"),
        };
    }

    fn diagnostic_pragma(&mut self, operands: &[Token], loc: Loc) {
        let text = self.text_of(operands.get(1..).unwrap_or_default());
        let option = text.as_deref().and_then(|text| text.strip_prefix("-W")).map(Box::from);
        let action = match (word(operands.first()), option) {
            ("push", _) => PragmaAction::Push,
            ("pop", _) => PragmaAction::Pop,
            ("ignored", Some(option)) => PragmaAction::Ignore(option),
            ("warning", Some(option)) => PragmaAction::Warn(option),
            ("error", Some(option)) => PragmaAction::Error(option),
            ("ignored_attributes", _) => return,
            ("ignored" | "warning" | "error", None) => {
                warning!(
                    self.diagnostics,
                    PRAGMAS,
                    loc,
                    "#pragma GCC diagnostic expects an option such as \"-Wformat\""
                );
                return;
            }
            _ => {
                warning!(
                    self.diagnostics,
                    PRAGMAS,
                    loc,
                    "#pragma GCC diagnostic expects error, warning, ignored, push or pop"
                );
                return;
            }
        };
        self.change_diagnostics(loc, action);
    }

    fn change_diagnostics(&mut self, loc: Loc, action: PragmaAction) {
        let in_force = &mut Rc::make_mut(&mut self.pragmas).diagnostics;
        match action {
            PragmaAction::Pop => {
                in_force.truncate(in_force.iter().rposition(|it| *it == PragmaAction::Push).unwrap_or(0))
            }
            _ => in_force.push(action.clone()),
        }
        self.take_effect(Effect::Diagnostic(loc, action));
    }

    pub(crate) fn pass_on_diagnostic_pragma(&mut self, loc: Loc, action: &PragmaAction) {
        self.unsent_pragmas.iter_mut().for_each(|pragmas| pragmas.push((loc, action.clone())));
        if !self.diagnostics.pragma(loc, action.clone())
            && let PragmaAction::Ignore(option) | PragmaAction::Warn(option) | PragmaAction::Error(option) = action
        {
            warning!(self.diagnostics, PRAGMAS, loc, "unknown option '-W{option}' in #pragma GCC diagnostic");
        }
    }

    fn target_pragma(&mut self, kind: Token, operands: &[Token]) {
        let defined = &mut Rc::make_mut(&mut self.pragmas).target_macros;
        let last_push = defined.iter().rposition(Option::is_none);
        match (kind.name().as_str(), last_push) {
            ("push_options", _) => defined.push(None),
            ("pop_options", None) => {
                _ = warning!(self.diagnostics, PRAGMAS, kind.loc, "pop_options without push_options")
            }
            ("pop_options", Some(push)) => defined.drain(push..).flatten().for_each(|name| self.macros.set(name, None)),
            ("reset_options", _) => {
                let since = last_push.map_or(0, |push| push + 1);
                defined.drain(since..).flatten().for_each(|name| self.macros.set(name, None));
            }
            _ => {
                for token in operands.iter().filter(|token| token.kind == TokenKind::String) {
                    let features = unquote(token.spelling().as_bytes());
                    for name in ctyck_target::predefined::feature_macros(
                        self.unit.target.arch,
                        &String::from_utf8_lossy(&features),
                    ) {
                        if !self.macros.test(name) {
                            self.macros.define_as_one(name);
                            defined.push(Some(name));
                        }
                    }
                }
            }
        }
    }
}

//! `#pragma` and `_Pragma` (C17 6.10.6, 6.10.9), with the pragmas that gcc knows.

use std::rc::Rc;

use ctyck_diagnostics::{PragmaAction, error, warning};
use ctyck_source::{LineMarker, Loc, Name, Spelling, Token, TokenFlags, TokenKind};
use ctyck_target::predefined::feature_macros;
use rustc_hash::FxHashMap;

use crate::Preprocessor;
use crate::assertion::Assertion;
use crate::line::narrow_string;
use crate::macros::MacroId;
use crate::pack::Packing;
use crate::preprocessor::Purpose;
use crate::spelling::{Shown, join, unquote};

/// What pragmas and assertions leave behind for the text after them. Diagnostic pragmas are the sink's.
#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub(crate) struct Pragmas {
    pub packing: Packing,
    /// A stack for each name, which is never empty.
    pub pushed_macros: FxHashMap<Name, Vec<Option<MacroId>>>,
    /// The macros that `#pragma GCC target` and `optimize` have defined, with `None` for each `push_options`.
    target_macros: Vec<Option<Name>>,
    pub has_poison: bool,
    pub assertions: Vec<Assertion>,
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
        self.expect_in_pragma_operator(TokenKind::LeftParen, operator)?;
        let operand = self.expect_in_pragma_operator(TokenKind::String, operator)?;
        self.expect_in_pragma_operator(TokenKind::RightParen, operator)?;
        let tokens = self.lexicon.tokens_of(&unquote(operand.spelling().as_bytes()), operator.loc);
        self.pragma(&tokens, operator.loc)
    }

    fn expect_in_pragma_operator(&mut self, kind: TokenKind, operator: Token) -> Option<Token> {
        let mut token = self.next_expanded();
        if token.kind == kind {
            return Some(token);
        }
        error!(self.diagnostics, DIRECTIVE, operator.loc, "_Pragma takes one string literal in parentheses");
        // Its parentheses would only draw a second error from the parser.
        let is_in_parentheses = kind != TokenKind::LeftParen;
        while is_in_parentheses && !matches!(token.kind, TokenKind::RightParen | TokenKind::Eof | TokenKind::Semicolon)
        {
            token = self.next_raw();
        }
        None
    }

    /// Gives the token, if any, that stands for the pragma.
    fn pragma(&mut self, tokens: &[Token], start: Loc) -> Option<Token> {
        if self.obey_own_pragma(tokens) {
            return None;
        }
        let token = self.obey_compiler_pragma(tokens);
        if self.purpose != Purpose::Text {
            return token;
        }
        let pragma = Token { flags: TokenFlags::STARTS_LINE, ..Token::new(TokenKind::Pragma, start) };
        Some(pragma.with_spelling(Spelling::new(&join(tokens))))
    }

    /// The first word. clang takes gcc's pragmas under its own name too.
    fn namespace(&self, tokens: &[Token]) -> &'static str {
        match word(tokens.first()) {
            "clang" if self.settings.target.is_clang() => "GCC",
            first => first,
        }
    }

    /// Whether it is one of the pragmas that are the preprocessor's alone, and which `-E` does not pass on.
    fn obey_own_pragma(&mut self, tokens: &[Token]) -> bool {
        let operands = tokens.get(2..).unwrap_or_default();
        match (self.namespace(tokens), word(tokens.get(1))) {
            ("once", _) => self.pragma_once(tokens[0].loc),
            ("push_macro" | "pop_macro", _) => self.push_or_pop_macro(tokens),
            ("GCC", "poison") => self.poison(operands),
            ("GCC", "system_header") => self.system_header(tokens[0].loc),
            ("GCC", "warning" | "error") => self.user_diagnostic(tokens[1], operands),
            ("GCC", "dependency") => {}
            _ => return false,
        }
        true
    }

    /// Gives the token, if any, that the parser needs.
    fn obey_compiler_pragma(&mut self, tokens: &[Token]) -> Option<Token> {
        let (first, rest) = tokens.split_first()?;
        let operands = rest.get(1..).unwrap_or_default();
        let is_clang = self.settings.target.is_clang();
        match (self.namespace(tokens), word(rest.first())) {
            ("GCC", "diagnostic") => self.diagnostic_pragma(operands, rest[0].loc),
            ("GCC", "push_options" | "pop_options" | "reset_options" | "target") => {
                self.target_pragma(rest[0], operands)
            }
            ("GCC", "ivdep" | "unroll" | "novector") => return self.pragma_for_parser(TokenKind::PragmaLoop, rest),
            ("GCC", "optimize") => self.optimize_pragma(operands),
            ("GCC", "visibility" | "pch_preprocess" | "arm" | "aarch64") => {}
            ("pack", _) if is_clang => {
                let operands = self.expand_all(rest);
                return self.pack(&operands, first.loc);
            }
            ("options" | "align", _) if is_clang => return self.alignment_option(rest, *first),
            ("pack", _) => return self.pack(rest, first.loc),
            ("message", _) => self.message(rest, first.loc),
            ("STDC", "FP_CONTRACT" | "FENV_ACCESS" | "CX_LIMITED_RANGE" | "FLOAT_CONST_DECIMAL64") => {
                self.check_on_off_switch(rest[0], operands)
            }
            ("STDC", "FENV_ROUND" | "FENV_DEC_ROUND") => {}
            // Which names are weak is not passed on, and the address of a weak one may well be null.
            ("weak", _) => self.change_diagnostics(first.loc, PragmaAction::Ignore("address".into())),
            ("scalar_storage_order", _) if !is_clang => return self.storage_order(rest, first.loc),
            ("redefine_extname" | "region" | "endregion", _) => {}
            ("omp" | "acc", _) if self.recorded.flags.get().has_openmp => {
                return self.pragma_for_parser(TokenKind::PragmaOpenMp, tokens);
            }
            _ if is_clang && self.is_pragma_of_clang(tokens) => {}
            _ if self.purpose == Purpose::Text => {}
            (_, second) => {
                let words = if second.is_empty() { 1 } else { 2 };
                let name = join(&tokens[..words]);
                let name = String::from_utf8_lossy(&name);
                warning!(self.diagnostics, UNKNOWN_PRAGMAS, first.loc, "ignoring '#pragma {name}'");
            }
        }
        None
    }

    /// The first token is the pragma's name, which is not expanded.
    fn pragma_for_parser(&mut self, kind: TokenKind, tokens: &[Token]) -> Option<Token> {
        let (&name, operands) = tokens.split_first().filter(|_| self.purpose != Purpose::Text)?;
        let text = [name.name().as_bytes(), b" ", &join(&self.expand_all(operands))].concat();
        Some(Token::new(kind, name.loc).with_spelling(Spelling::new(&text)))
    }

    /// Defines the macros that the same options would on the command line, until `pop_options`.
    fn optimize_pragma(&mut self, operands: &[Token]) {
        let text = String::from_utf8_lossy(&join(operands)).into_owned();
        for option in text.split([' ', '"', ',', '(', ')']).map(|option| option.trim_start_matches('-')) {
            let macros: &[&str] = match option.strip_prefix('O').unwrap_or(option) {
                "1" | "2" | "3" | "g" => &["__OPTIMIZE__"],
                "s" | "z" => &["__OPTIMIZE__", "__OPTIMIZE_SIZE__"],
                "fast" => &["__OPTIMIZE__", "__FAST_MATH__"],
                "fast-math" | "ffast-math" => &["__FAST_MATH__"],
                _ => &[],
            };
            for name in macros.iter().map(|name| Name::new(name)) {
                if !self.recorded.macros.test(name) {
                    self.recorded.macros.define_as_one(name);
                    Rc::make_mut(self.recorded.pragmas.get_mut()).target_macros.push(Some(name));
                }
            }
        }
    }

    /// C17 6.10.6p2
    fn check_on_off_switch(&self, name: Token, operands: &[Token]) {
        let is_valid = operands.len() == 1 && matches!(word(operands.first()), "ON" | "OFF" | "DEFAULT");
        if !is_valid {
            warning!(self.diagnostics, UNKNOWN_PRAGMAS, name.loc, "expected ON, OFF or DEFAULT after {}", Shown(name));
        }
    }

    fn pragma_once(&mut self, loc: Loc) {
        if self.frame.mode.is_main_file {
            warning!(self.diagnostics, PRAGMA_ONCE_OUTSIDE_HEADER, loc, "#pragma once in the main file");
        }
        self.frame.mode.is_once = true;
    }

    fn system_header(&mut self, loc: Loc) {
        let from = self.lexer.loc();
        if self.frame.mode.is_main_file {
            warning!(self.diagnostics, PRAGMAS, loc, "#pragma GCC system_header is ignored in the main file");
        } else if !self.frame.mode.is_system
            && let Some(position) = self.sources.position(from)
        {
            self.add_line_marker(LineMarker { from, line: position.line, path: position.path, is_system: true });
        }
    }

    fn push_or_pop_macro(&mut self, tokens: &[Token]) {
        let pragma = tokens[0];
        let kinds = tokens[1..].iter().take(3).map(|token| token.kind);
        if !kinds.eq([TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen]) {
            error!(self.diagnostics, DIRECTIVE, pragma.loc, "#pragma {} takes a name as in (\"NAME\")", pragma.name());
            return;
        }
        let operand = self.lexicon.tokens_of(&unquote(tokens[2].spelling().as_bytes()), tokens[2].loc);
        let Some(name) = operand.first().filter(|token| token.kind == TokenKind::Identifier) else { return };
        let name = name.name();
        let pushed = &mut Rc::make_mut(self.recorded.pragmas.get_mut()).pushed_macros;
        if pragma.name().as_str() == "push_macro" {
            pushed.entry(name).or_default().push(self.recorded.macros.get(name));
        } else if let Some(stack) = pushed.get_mut(&name)
            && let Some(id) = stack.pop()
        {
            if stack.is_empty() {
                pushed.remove(&name);
            }
            self.recorded.macros.set(name, id);
        }
    }

    fn poison(&mut self, operands: &[Token]) {
        Rc::make_mut(self.recorded.pragmas.get_mut()).has_poison = true;
        for &token in operands {
            if token.kind != TokenKind::Identifier {
                error!(self.diagnostics, DIRECTIVE, token.loc, "#pragma GCC poison takes names, not {}", Shown(token));
                break;
            }
            if self.recorded.macros.test(token.name()) {
                warning!(self.diagnostics, PRAGMAS, token.loc, "poisoning the macro {}", Shown(token));
            }
            self.recorded.macros.poison(token.name());
        }
    }

    /// The text of one or more string literals.
    fn text_of(&self, tokens: &[Token]) -> Option<String> {
        let is_text = !tokens.is_empty() && tokens.iter().all(|token| token.kind == TokenKind::String);
        let bytes = tokens.iter().flat_map(|&token| narrow_string(token, &self.lexicon, &self.settings.target));
        is_text.then(|| String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned())
    }

    fn user_diagnostic(&mut self, kind: Token, operands: &[Token]) {
        match (self.text_of(operands.get(..1).unwrap_or_default()), kind.name().as_str()) {
            (Some(text), "error") => error!(self.diagnostics, ERROR_DIRECTIVE, kind.loc, "{text}"),
            (Some(text), _) => warning!(self.diagnostics, CPP, kind.loc, "{text}"),
            (None, name) => error!(self.diagnostics, DIRECTIVE, kind.loc, "#pragma GCC {name} takes a string"),
        };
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
        let is_known = self.diagnostics.pragma(loc, &action);
        if !is_known
            && let PragmaAction::Ignore(option) | PragmaAction::Warn(option) | PragmaAction::Error(option) = &action
        {
            warning!(self.diagnostics, PRAGMAS, loc, "unknown option '-W{option}' in #pragma GCC diagnostic");
        }
        if self.purpose == Purpose::Journal {
            self.unsent_pragmas.push((loc, action));
        }
    }

    fn target_pragma(&mut self, kind: Token, operands: &[Token]) {
        let macros = &mut self.recorded.macros;
        let defined = &mut Rc::make_mut(self.recorded.pragmas.get_mut()).target_macros;
        let last_push = defined.iter().rposition(Option::is_none);
        let kept = match (kind.name().as_str(), last_push) {
            ("push_options", _) => return defined.push(None),
            ("pop_options", None) => {
                warning!(self.diagnostics, PRAGMAS, kind.loc, "#pragma GCC pop_options without push_options");
                return;
            }
            ("pop_options", Some(push)) => push,
            ("reset_options", _) => last_push.map_or(0, |push| push + 1),
            _ => {
                for token in operands.iter().filter(|token| token.kind == TokenKind::String) {
                    let features = unquote(token.spelling().as_bytes());
                    for name in feature_macros(self.settings.target.arch(), &String::from_utf8_lossy(&features)) {
                        if !macros.test(name) {
                            macros.define_as_one(name);
                            defined.push(Some(name));
                        }
                    }
                }
                return;
            }
        };
        for name in defined.drain(kept..).flatten() {
            macros.set(name, None);
        }
    }
}

//! The macros whose values are computed (C17 6.10.8), and the operators that `#ifdef` must know.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use ctyck_diagnostics::{error, warning};
use ctyck_source::{Token, TokenFlags, TokenKind};
use ctyck_target::{builtins, features};

use super::clock::Now;
use crate::clang::ClangOperator;
use crate::spelling::{SPACING, Shown, quote};
use crate::{Preprocessor, Settings};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Builtin {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    Timestamp,
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    HasAttribute,
    HasStandardAttribute,
    HasFunction,
    HasFeature,
    HasExtension,
    OfClang(ClangOperator),
    /// What `#pragma GCC target` defines.
    One,
    /// Not macros, but names that are an error to use.
    Poisoned,
    VariadicOnly,
}

impl Builtin {
    pub const NAMED: &[(&str, Builtin)] = &[
        ("__FILE__", Builtin::File),
        ("__FILE_NAME__", Builtin::FileName),
        ("__BASE_FILE__", Builtin::BaseFile),
        ("__LINE__", Builtin::Line),
        ("__COUNTER__", Builtin::Counter),
        ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
        ("__DATE__", Builtin::Date),
        ("__TIME__", Builtin::Time),
        ("__TIMESTAMP__", Builtin::Timestamp),
        ("_Pragma", Builtin::Pragma),
        ("__has_include", Builtin::HasInclude),
        ("__has_include_next", Builtin::HasIncludeNext),
        ("__has_embed", Builtin::HasEmbed),
        ("__has_attribute", Builtin::HasAttribute),
        ("__has_cpp_attribute", Builtin::HasAttribute),
        ("__has_c_attribute", Builtin::HasStandardAttribute),
        ("__has_builtin", Builtin::HasFunction),
        ("__has_feature", Builtin::HasFeature),
        ("__has_extension", Builtin::HasExtension),
        ("__VA_ARGS__", Builtin::VariadicOnly),
        ("__VA_OPT__", Builtin::VariadicOnly),
    ];
}

impl Preprocessor {
    /// A number in the place of a token.
    pub(crate) fn number(&mut self, value: u64, place: Token) -> Token {
        let mut digits = [0; 20];
        let mut rest = &mut digits[..];
        match u8::try_from(value) {
            Ok(digit @ 0..10) => rest.write_all(&[b'0' + digit]),
            _ => write!(rest, "{value}"),
        }
        .expect("a u64 has at most 20 digits");
        let len = 20 - rest.len();
        let number = Token { kind: TokenKind::Number, flags: place.flags & SPACING, ..place };
        number.with_spelling(self.lexicon.names.spelling(&digits, len))
    }

    #[inline(never)]
    pub(super) fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> Option<Token> {
        self.tally_builtin(builtin);
        let value = match builtin {
            Builtin::One => 1,
            Builtin::Line => self.sources.line(name.loc).into(),
            Builtin::Counter => return Some(self.count(name)),
            Builtin::IncludeLevel => self.unit.includers.len() as u64,
            Builtin::File
            | Builtin::FileName
            | Builtin::BaseFile
            | Builtin::Date
            | Builtin::Time
            | Builtin::Timestamp => {
                let text = quote(&self.builtin_text(builtin, name));
                let spelling = self.lexicon.names.spelling(&text, text.len());
                return Some(Token { kind: TokenKind::String, ..name.with_spelling(spelling) });
            }
            // It is obeyed when it is rescanned, in its turn and as often as the argument is used.
            Builtin::Pragma if self.expander.depth > 0 || self.lexer.in_directive => return Some(name),
            Builtin::Pragma => return self.nested(name.loc, |this| this.pragma_operator(name))?,
            Builtin::Poisoned | Builtin::VariadicOnly => {
                // A macro's body was checked where it was defined.
                if !name.loc.is_in_macro_body() && !self.check_poison(name) {
                    self.refuse_outside_variadic_macro(name);
                }
                return Some(Token { flags: name.flags | TokenFlags::NO_EXPANSION, ..name });
            }
            _ => self.nested(name.loc, |this| this.query_operator(builtin, name)).flatten().unwrap_or(0),
        };
        Some(self.number(value, name))
    }

    fn tally_builtin(&mut self, builtin: Builtin) {
        let count = match builtin {
            Builtin::Line => &mut self.tally.line_uses,
            Builtin::Pragma | Builtin::HasInclude | Builtin::HasIncludeNext | Builtin::HasEmbed => {
                &mut self.tally.effects
            }
            _ => return,
        };
        *count = count.wrapping_add(1);
    }

    fn builtin_text(&mut self, builtin: Builtin, name: Token) -> Vec<u8> {
        let path: Rc<OsString> = match builtin {
            Builtin::Date | Builtin::Time | Builtin::Timestamp => {
                warning!(self.diagnostics, DATE_TIME, name.loc, "{} makes the build unreproducible", Shown(name));
                let now = Now::of_run();
                let text = match builtin {
                    Builtin::Date => now.date(),
                    Builtin::Time => now.time(),
                    _ => now.timestamp(),
                };
                return text.into_bytes();
            }
            Builtin::BaseFile => self.unit.spelled.clone(),
            _ if self.frame.mode.is_renumbered
                && let Some(position) = self.sources.position(name.loc) =>
            {
                Rc::new(position.path.as_os_str().into())
            }
            _ => self.recorded.file_name.get().clone(),
        };
        let last_part = Path::new(&*path).file_name().filter(|_| builtin == Builtin::FileName);
        let text = last_part.unwrap_or(&path).as_encoded_bytes();
        for map in self.recorded.flags.get().prefix_maps.iter().rev() {
            if let Some((old, new)) = map.rsplit_once('=')
                && let Some(rest) = text.strip_prefix(old.as_bytes())
            {
                return [new.as_bytes(), rest].concat();
            }
        }
        text.to_vec()
    }

    /// `__has_include(…)` and its kin.
    fn query_operator(&mut self, builtin: Builtin, operator: Token) -> Option<u64> {
        let asks_for_file = matches!(builtin, Builtin::HasInclude | Builtin::HasIncludeNext | Builtin::HasEmbed);
        if asks_for_file && !self.lexer.in_directive {
            error!(
                self.diagnostics,
                MACRO_USE,
                operator.loc,
                "{} can only appear in a preprocessor directive",
                Shown(operator)
            );
            if !self.is_at_left_paren() {
                return None;
            }
        }
        self.expect_in_operator(TokenKind::LeftParen, operator)?;
        if builtin == Builtin::HasEmbed {
            return self.has_embed();
        }
        if let Builtin::OfClang(kind) = builtin {
            return self.clang_operator(kind, operator);
        }
        if asks_for_file {
            let name = self.header_name(format_args!("{}", Shown(operator)));
            self.expect_in_operator(TokenKind::RightParen, operator)?;
            return Some(u64::from(self.test_header(name?.spelling(), builtin == Builtin::HasIncludeNext)));
        }
        let mut prefix = None;
        // clang does not expand the operand of these, as in `__has_feature(bool)`.
        let is_attribute = matches!(builtin, Builtin::HasAttribute | Builtin::HasStandardAttribute);
        let operand =
            if self.settings.target.is_clang() && !is_attribute { self.next_raw() } else { self.next_expanded() };
        let mut name = self.check_in_operator(operand, TokenKind::Identifier, operator)?.name();
        let mut next = self.next_expanded();
        if is_attribute && self.completes_scope_operator(next) {
            prefix = Some(name);
            name = self.expect_in_operator(TokenKind::Identifier, operator)?.name();
            next = self.next_expanded();
        }
        self.check_in_operator(next, TokenKind::RightParen, operator)?;
        let Settings { dialect, target, .. } = &self.settings;
        Some(match builtin {
            Builtin::HasAttribute if dialect.sparse && builtins::SparseAttribute::find(name).is_some() => 1,
            Builtin::HasAttribute => builtins::has_attribute(prefix, name, target).into(),
            Builtin::HasStandardAttribute => builtins::has_c_attribute(prefix, name, target).into(),
            Builtin::HasFunction => builtins::has_builtin(name, dialect, target).into(),
            Builtin::HasFeature => features::has_feature(name.as_str(), dialect, target).into(),
            _ => features::has_extension(name.as_str(), dialect, target).into(),
        })
    }

    /// Whether `first` is `::`, or a `:` that the next token makes one, as before C23.
    pub(crate) fn completes_scope_operator(&mut self, first: Token) -> bool {
        match first.kind {
            TokenKind::ColonColon => true,
            TokenKind::Colon => self.next_expanded().kind == TokenKind::Colon,
            _ => false,
        }
    }

    pub(crate) fn expect_in_operator(&mut self, kind: TokenKind, operator: Token) -> Option<Token> {
        let token = self.next_expanded();
        self.check_in_operator(token, kind, operator)
    }

    pub(crate) fn check_in_operator(&mut self, mut token: Token, kind: TokenKind, operator: Token) -> Option<Token> {
        if token.kind == kind {
            return Some(token);
        }
        let wanted = kind.punctuator().map_or("a name".to_owned(), |text| format!("'{text}'"));
        error!(self.diagnostics, MACRO_USE, token.loc, "{} expects {wanted}, not {}", Shown(operator), Shown(token));
        while kind != TokenKind::LeftParen && !matches!(token.kind, TokenKind::RightParen | TokenKind::Eof) {
            token = self.next_raw();
        }
        None
    }
}

//! A macro's body, compiled to the steps that write it out.

use std::ops::Range;

use ctyck_diagnostics::{Diagnostics, error};
use ctyck_source::{Loc, Name, Token, TokenFlags, TokenKind, names};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::spelling::{SPACING, Shown};

#[derive(Clone, PartialEq, Eq, Default)]
pub(crate) struct Parameters {
    /// The last is `__VA_ARGS__`, or its GNU name, if the macro is variadic.
    pub names: SmallVec<[Name; 6]>,
    pub is_variadic: bool,
}

pub(crate) struct Template {
    /// `None` for an object-like macro.
    pub parameters: Option<Parameters>,
    pub tokens: Box<[Token]>,
    pub steps: Box<[Step]>,
    /// The parameters whose arguments are needed with their macros expanded, in the order of their first use.
    pub expanded: Box<[u32]>,
    /// It is object-like, and pastes nothing: its tokens are its expansion.
    pub is_plain: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub piece: Piece,
    /// Where it starts in the template's tokens.
    pub at: u32,
    /// `##` joins it to the step before.
    pub is_pasted: bool,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Piece {
    /// The template's own tokens, up to this index.
    Tokens {
        end: u32,
    },
    Expanded(u32),
    Raw(u32),
    Stringized(u32),
    /// `__VA_OPT__`, whose group is the next `steps` steps.
    Optional {
        steps: u32,
        is_stringized: bool,
    },
}

impl Template {
    /// `None` after an error.
    pub fn compile(parameters: Option<Parameters>, tokens: &[Token], diagnostics: &Diagnostics) -> Option<Template> {
        let is_plain = parameters.is_none() && tokens.iter().all(|token| token.kind != TokenKind::HashHash);
        let names = parameters.as_ref().map_or(&[][..], |parameters| &parameters.names);
        let by_name = if names.len() > MAX_LINEAR_SEARCH {
            names.iter().copied().zip(0..).collect()
        } else {
            FxHashMap::default()
        };
        let mut builder = StepBuilder {
            parameters: parameters.as_ref(),
            by_name,
            tokens,
            diagnostics,
            steps: Vec::new(),
            expanded: Vec::new(),
            is_expanded: SmallVec::from_elem(false, names.len()),
        };
        if !is_plain {
            builder.sequence(0..tokens.len(), false)?;
        }
        let steps = builder.steps.into();
        let expanded = builder.expanded.into();
        Some(Template { parameters, tokens: tokens.into(), steps, expanded, is_plain })
    }

    /// Where its body starts, and how many bytes on its last token does.
    #[inline]
    pub fn extent(&self) -> Option<(Loc, u32)> {
        let first = self.tokens.first()?;
        let last = self.tokens.last()?;
        Some((first.loc, last.loc.raw() - first.loc.raw() + u32::from(last.len)))
    }

    /// C17 6.10.3p2
    pub fn is_same(&self, other: &Template) -> bool {
        let key = |token: &Token| (token.kind, token.payload, token.flags & (SPACING | TokenFlags::DIGRAPH));
        self.parameters == other.parameters && self.tokens.iter().map(key).eq(other.tokens.iter().map(key))
    }
}

/// Up to so many parameters are searched in turn.
pub(super) const MAX_LINEAR_SEARCH: usize = 16;

struct StepBuilder<'a> {
    parameters: Option<&'a Parameters>,
    by_name: FxHashMap<Name, u32>,
    tokens: &'a [Token],
    diagnostics: &'a Diagnostics,
    steps: Vec<Step>,
    expanded: Vec<u32>,
    is_expanded: SmallVec<[bool; MAX_LINEAR_SEARCH]>,
}

impl StepBuilder<'_> {
    fn parameter(&self, token: Token) -> Option<u32> {
        let names = &self.parameters.filter(|_| token.kind == TokenKind::Identifier)?.names;
        if names.len() > MAX_LINEAR_SEARCH {
            return self.by_name.get(&token.name()).copied();
        }
        names.iter().position(|&name| name == token.name()).map(|index| index as u32)
    }

    fn is_va_opt(&self, token: Token) -> bool {
        token.kind == TokenKind::Identifier
            && token.name() == names::VA_OPT
            && self.parameters.is_some_and(|it| it.is_variadic)
    }

    fn need_expanded(&mut self, parameter: u32) {
        if !std::mem::replace(&mut self.is_expanded[parameter as usize], true) {
            self.expanded.push(parameter);
        }
    }

    fn sequence(&mut self, range: Range<usize>, in_group: bool) -> Option<()> {
        let tokens = &self.tokens[..range.end];
        for token in [tokens[range.clone()].first(), tokens[range.clone()].last()].into_iter().flatten() {
            if token.kind == TokenKind::HashHash {
                let whole = if in_group { "__VA_OPT__" } else { "a macro body" };
                error!(self.diagnostics, MACRO_DEFINITION, token.loc, "'##' cannot appear at either end of {whole}");
                return None;
            }
        }
        let mut at = range.start;
        let mut is_pasted = false;
        let mut is_in_run = false;
        while let Some(&token) = tokens.get(at) {
            let next = tokens.get(at + 1).copied().unwrap_or(Token::new(TokenKind::Eof, token.loc));
            let step = |piece| Step { piece, at: at as u32, is_pasted };
            let is_stringizer = token.kind == TokenKind::Hash && self.parameters.is_some();
            let operand = if is_stringizer { next } else { token };
            let was_in_run = std::mem::take(&mut is_in_run);
            at = if token.kind == TokenKind::HashHash {
                at + 1
            } else if self.is_va_opt(operand) {
                let operator = at + usize::from(is_stringizer);
                let close = self.group_end(operator, in_group)?;
                let index = self.steps.len();
                self.steps.push(step(Piece::Optional { steps: 0, is_stringized: is_stringizer }));
                self.need_expanded(self.is_expanded.len() as u32 - 1);
                self.sequence(operator + 2..close, true)?;
                let steps = (self.steps.len() - index - 1) as u32;
                self.steps[index].piece = Piece::Optional { steps, is_stringized: is_stringizer };
                close + 1
            } else if is_stringizer {
                let Some(parameter) = self.parameter(next) else {
                    error!(
                        self.diagnostics,
                        MACRO_DEFINITION,
                        token.loc,
                        "'#' must be followed by a macro parameter, not by {}",
                        Shown(next)
                    );
                    return None;
                };
                self.steps.push(step(Piece::Stringized(parameter)));
                at + 2
            } else if let Some(parameter) = self.parameter(token) {
                if is_pasted || next.kind == TokenKind::HashHash {
                    self.steps.push(step(Piece::Raw(parameter)));
                } else {
                    self.need_expanded(parameter);
                    self.steps.push(step(Piece::Expanded(parameter)));
                }
                at + 1
            } else {
                let piece = Piece::Tokens { end: at as u32 + 1 };
                match self.steps.last_mut() {
                    Some(run) if was_in_run => run.piece = piece,
                    _ => self.steps.push(step(piece)),
                }
                is_in_run = true;
                at + 1
            };
            is_pasted = token.kind == TokenKind::HashHash;
        }
        Some(())
    }

    /// The parenthesis that closes the `__VA_OPT__` at `operator` (C23 6.10.5.1).
    fn group_end(&self, operator: usize, in_group: bool) -> Option<usize> {
        let rest = &self.tokens[operator + 1..];
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.kind == TokenKind::LeftParen) - i32::from(token.kind == TokenKind::RightParen);
            depth == 0
        };
        let fault = match rest.first().map(|token| token.kind) {
            _ if in_group => "cannot be nested in another",
            Some(TokenKind::LeftParen) => match rest.iter().position(closes) {
                Some(len) => return Some(operator + 1 + len),
                None => "is missing its ')'",
            },
            _ => "must be followed by '('",
        };
        error!(self.diagnostics, MACRO_DEFINITION, self.tokens[operator].loc, "__VA_OPT__ {fault}");
        None
    }
}

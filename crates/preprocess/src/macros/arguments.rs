//! Finds the arguments of a call (C17 6.10.3p10).

use std::ops::Range;

use ctyck_diagnostics::{Certainty, catalog, error, pedwarn};
use ctyck_source::{Loc, Span, Token, TokenFlags, TokenKind};
use ctyck_target::Standard;
use smallvec::SmallVec;

use super::table::MacroId;
use super::template::Parameters;
use crate::Preprocessor;
use crate::frame::Boundary;
use crate::lexer::Lexer;

/// Each costs a look through the rest of its file.
const MAX_UNCLOSED_CALLS: u32 = 100;

#[derive(Clone)]
pub(super) struct Argument {
    /// In the expander's buffer.
    pub raw: Range<usize>,
    /// In the scratch space, if expanding it changed anything.
    pub expanded: Option<Range<usize>>,
    /// Before an empty macro at its end.
    pub spacing_after: TokenFlags,
}

impl Argument {
    fn new(raw: Range<usize>) -> Argument {
        Argument { raw, expanded: None, spacing_after: TokenFlags::empty() }
    }
}

#[derive(Default)]
pub(super) struct MacroCall {
    pub arguments: SmallVec<[Argument; 8]>,
    pub close: Loc,
    /// The length of the buffer without the arguments.
    pub floor: usize,
    /// Not even a comma stands for the variable arguments.
    pub omits_rest: bool,
}

impl MacroCall {
    /// Splits the tokens from the opening parenthesis at `open`. Gives where the call ends, if that is in `tokens`.
    #[inline]
    fn split(&mut self, tokens: &[Token], open: usize, parameters: &Parameters) -> Option<usize> {
        let max_arguments = if parameters.is_variadic { parameters.names.len() } else { usize::MAX };
        let mut start = open + 1;
        let mut depth = 0u32;
        self.arguments.clear();
        for (at, token) in tokens.iter().enumerate().skip(open + 1) {
            depth += u32::from(token.kind == TokenKind::LeftParen);
            if depth > 0 {
                depth -= u32::from(token.kind == TokenKind::RightParen);
            } else if token.kind == TokenKind::RightParen {
                self.arguments.push(Argument::new(start..at));
                self.close = token.loc;
                return Some(at + 1);
            } else if token.kind == TokenKind::Comma && self.arguments.len() + 1 < max_arguments {
                self.arguments.push(Argument::new(start..at));
                start = at + 1;
            }
        }
        None
    }
}

impl Preprocessor {
    /// Reads from the opening parenthesis, which comes next. `None` after an error.
    #[inline]
    pub(super) fn read_call(
        &mut self,
        name: Token,
        id: MacroId,
        parameters: &Parameters,
        call: &mut MacroCall,
        scratch: &mut Vec<Token>,
    ) -> Option<()> {
        let expander = &mut self.expander;
        call.floor = expander.buffer.len();
        // A call that one expansion wrote whole is used where it stands.
        if let Some(context) = expander.contexts.last_mut()
            && let Some(end) = call.split(&expander.buffer[..context.end], context.at, parameters)
        {
            context.at = end;
        } else {
            let start = scratch.len();
            let is_closed = self.gather_call(name, scratch);
            call.floor = self.expander.buffer.len();
            self.expander.buffer.extend(scratch.drain(start..));
            is_closed?;
            self.charge(self.expander.buffer.len() - call.floor, name.loc)?;
            call.split(&self.expander.buffer, call.floor, parameters)?;
        }
        self.expander.spacing = TokenFlags::empty();
        if call.arguments.len() != parameters.names.len() {
            self.match_count(name, id, parameters, call)?;
        }
        let has_empty_argument = || call.arguments.iter().any(|argument| argument.raw.is_empty()) && !call.omits_rest;
        if let Some((class, rule)) = self.diagnostics.rule_for_feature(Standard::C99, self.settings.dialect.standard)
            && has_empty_argument()
        {
            let message = format_args!("empty argument to macro '{}' is undefined in C90", name.name());
            self.diagnostics.report(class, rule, call.close, message);
        }
        Some(())
    }

    fn match_count(&self, name: Token, id: MacroId, parameters: &Parameters, call: &mut MacroCall) -> Option<()> {
        let wanted = parameters.names.len();
        let given = call.arguments.len();
        if wanted == 0 && given == 1 && call.arguments[0].raw.is_empty() {
            call.arguments.clear();
            return Some(());
        }
        let name = name.name();
        let definition = self.recorded.macros[id].loc;
        if parameters.is_variadic && given + 1 == wanted {
            if !self.settings.dialect.c23()
                && self.diagnostics.may_warn(catalog::PEDANTIC)
                && !self.sources.is_in_system_header(definition)
            {
                pedwarn!(
                    self.diagnostics,
                    PEDANTIC,
                    call.close,
                    "variadic macro '{name}' needs an argument for its '...' before C23"
                );
            }
            call.arguments.push(Argument::new(0..0));
            call.omits_rest = true;
            return Some(());
        }
        let (least, wanted) = if parameters.is_variadic { ("at least ", wanted - 1) } else { ("", wanted) };
        let plural = if wanted == 1 { "" } else { "s" };
        let verb = if given == 1 { "is" } else { "are" };
        error!(
            self.diagnostics,
            MACRO_USE, call.close, "macro '{name}' takes {least}{wanted} argument{plural}, but {given} {verb} given"
        )
        .note(definition, format_args!("'{name}' is defined here"));
        None
    }

    /// Appends the tokens of a call, with its parentheses, from whatever contexts and lines hold them.
    fn gather_call(&mut self, name: Token, tokens: &mut Vec<Token>) -> Option<()> {
        let start = tokens.len();
        let mut depth = 0u32;
        let mut has_directive = false;
        loop {
            let is_of_file = self.expander.contexts.is_empty() && self.expander.spacing.is_empty();
            let token = if is_of_file { self.lexer.next_inlined(&mut self.lexicon) } else { self.next_raw() };
            match token.kind {
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen if depth == 1 => {
                    tokens.push(token);
                    return Some(());
                }
                TokenKind::RightParen => depth -= 1,
                TokenKind::Hash
                    if token.flags.contains(TokenFlags::STARTS_LINE) && self.expander.contexts.is_empty() =>
                {
                    if !has_directive && likely_end(&tokens[start..]).is_some() && !self.closes_ahead(depth) {
                        return self.close_early(name, tokens, start, true);
                    }
                    has_directive = true;
                    self.directive_among_arguments(token, tokens);
                    continue;
                }
                TokenKind::Eof if !self.leave_header_among_arguments(name) => {
                    let is_end_of_file = self.expander.contexts.is_empty() && !self.lexer.in_directive;
                    return self.close_early(name, tokens, start, is_end_of_file && !has_directive);
                }
                TokenKind::Eof => continue,
                // The quote has most likely swallowed the parenthesis, and the parser will report it.
                TokenKind::UnclosedQuote if self.expander.contexts.is_empty() && !self.closes_ahead(depth) => {
                    tokens.truncate(start);
                    self.expander.unclosed_quote = Some(token);
                    return None;
                }
                _ => {}
            }
            tokens.push(token);
        }
    }

    #[cold]
    fn directive_among_arguments(&mut self, hash: Token, tokens: &mut Vec<Token>) {
        pedwarn!(self.diagnostics, PEDANTIC, hash.loc, "a directive among a macro's arguments is not portable");
        self.directive(hash, tokens);
        if let Some(Boundary::Include { .. }) = self.boundary {
            self.cross();
        }
    }

    /// Goes back to the file that holds the call, from a header that was included among its arguments.
    #[cold]
    fn leave_header_among_arguments(&mut self, name: Token) -> bool {
        let is_end_of_file = self.expander.contexts.is_empty() && !self.lexer.in_directive;
        let holds_call = self.lexer.offset_of(self.sources.used_at(name.loc)).is_some();
        if !is_end_of_file || self.frame.mode.is_main_file || holds_call {
            return false;
        }
        self.reach_end_of_file();
        self.cross();
        true
    }

    /// Whether the rest of the file, or of the directive, has enough closing parentheses.
    #[cold]
    fn closes_ahead(&mut self, mut depth: u32) -> bool {
        let mut lexer: Lexer = self.lexer.clone();
        while depth > 0 {
            match self.lexicon.quietly(|lexicon| lexer.next(lexicon)).kind {
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                TokenKind::Eof => {
                    self.count_unclosed_call();
                    return false;
                }
                _ => {}
            }
        }
        true
    }

    fn count_unclosed_call(&mut self) {
        self.unit.unclosed_calls += 1;
        if self.unit.unclosed_calls > MAX_UNCLOSED_CALLS {
            self.exceed_limit(
                self.lexer.loc(),
                format_args!("more macro calls lack their ')' than the limit of {MAX_UNCLOSED_CALLS}"),
            );
        }
    }

    /// Reports a call that is never closed. If it can, it goes back in the file to where the call most likely ends.
    #[cold]
    fn close_early(&mut self, name: Token, tokens: &mut Vec<Token>, start: usize, can_go_back: bool) -> Option<()> {
        let call = &tokens[start..];
        let end = likely_end(call).filter(|_| can_go_back && !self.is_stopped);
        let Some((end, offset)) = end.and_then(|end| Some((end, self.lexer.offset_of(call[end].loc)?))) else {
            error!(self.diagnostics, MACRO_USE, name.loc, "unterminated argument list of macro '{}'", name.name());
            if self.expander.contexts.is_empty() && !self.lexer.in_directive {
                // The rest of the file is gone, and all that could follow is a complaint about its end.
                self.stop();
            }
            return None;
        };
        // In `F(a + 1;` the call may end after the `a`, and in `F(g(a, b);` it may be `g` that does.
        let is_one_reading = call[end].kind == TokenKind::Semicolon && has_plain_arguments(&call[..end]);
        let after_last = call[end - 1].loc.offset(call[end - 1].len.into());
        error!(
            self.diagnostics,
            MACRO_USE,
            after_last,
            "expected ')' to close the arguments of macro '{}'",
            name.name()
        )
        .note(call[0].loc, format_args!("the arguments start here"))
        .fix_it(Span::empty(after_last), ")", Certainty::certain_if(is_one_reading));
        self.lexer.at = offset;
        self.lexer.flags = call[end].flags;
        tokens.truncate(start);
        self.count_unclosed_call();
        None
    }
}

/// Whether the call has no parentheses but its own, and its last argument is one token.
fn has_plain_arguments(call: &[Token]) -> bool {
    let [_open, arguments @ ..] = call else { return false };
    let last = arguments.rsplit(|token| token.kind == TokenKind::Comma).next().unwrap_or_default();
    last.len() == 1 && arguments.iter().all(|token| !matches!(token.kind, TokenKind::LeftParen | TokenKind::RightParen))
}

/// The first `;` or `{` that ends a line, or `}`, outside inner braces.
fn likely_end(call: &[Token]) -> Option<usize> {
    let mut braces = 0;
    let mut parens = 0;
    for (at, token) in call.iter().enumerate() {
        let ends_line = call.get(at + 1).is_none_or(|next| next.flags.contains(TokenFlags::STARTS_LINE));
        let starts_argument = at <= 1 || call[at - 1].kind == TokenKind::Comma;
        match token.kind {
            TokenKind::LeftParen => parens += 1,
            TokenKind::RightParen => parens -= 1,
            TokenKind::Semicolon if braces == 0 && ends_line => return Some(at),
            TokenKind::LeftBrace if braces == 0 && parens == 1 && ends_line && !starts_argument => return Some(at),
            TokenKind::LeftBrace => braces += 1,
            TokenKind::RightBrace if braces == 0 => return Some(at),
            TokenKind::RightBrace => braces -= 1,
            _ => {}
        }
    }
    None
}

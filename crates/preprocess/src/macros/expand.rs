//! The stack of expansions under way, and its rescanning (C17 6.10.3.4).

use ctyck_source::{Loc, Token, TokenFlags, TokenKind};

use super::table::{Body, MacroId};
use super::template::Template;
use crate::spelling::SPACING;
use crate::{Event, Preprocessor};

/// Calls within the arguments of calls.
const MAX_NESTED: u32 = 1024;
/// The tokens that one use of a macro in a file may write, with all that it leads to.
const MAX_WRITTEN: usize = 1 << 25;
/// An expansion counts as so many tokens.
const COST_OF_EXPANSION: usize = 4;

#[derive(Default)]
pub(crate) struct Expander {
    pub(super) contexts: Vec<Context>,
    /// The tokens of all contexts and of their arguments, as a stack.
    pub(super) buffer: Vec<Token>,
    /// White space that no token has taken yet, since what followed it expanded to nothing.
    pub(super) spacing: TokenFlags,
    /// How many arguments or operands are being expanded, one within another.
    pub(super) depth: u32,
    pub(super) written: usize,
    /// Room for a macro's body while it is compiled, and for a pasted token's text.
    pub(super) spare: Vec<Token>,
    pub(super) text: Vec<u8>,
    scratch: Vec<Token>,
    /// It takes the place of the call that it left unclosed.
    pub(super) unclosed_quote: Option<Token>,
}

/// Tokens that are read before the file's.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub at: usize,
    pub end: usize,
    /// The length of the buffer without it.
    pub floor: usize,
    /// The macro that wrote it. `None` for an argument, which is expanded as if nothing followed it.
    pub expanding: Option<MacroId>,
    pub spacing_after: TokenFlags,
}

impl Expander {
    #[inline(always)]
    pub fn carry_spacing_to(&mut self, token: &mut Token) {
        if !self.spacing.is_empty() {
            add_spacing(token, std::mem::take(&mut self.spacing));
        }
    }

    #[inline]
    pub fn begin_outermost(&mut self) {
        self.written = 0;
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.contexts.is_empty()
    }

    /// Nothing of an earlier expansion is left for the next token.
    pub fn is_clear(&self) -> bool {
        self.is_idle() && self.spacing.is_empty()
    }

    /// Leaves no token to be read in any context.
    pub fn exhaust(&mut self) {
        for context in &mut self.contexts {
            context.at = context.end;
        }
    }
}

/// A token that takes the start of a line from an empty macro takes its indentation too.
#[inline]
pub(super) fn add_spacing(token: &mut Token, spacing: TokenFlags) {
    if token.flags.contains(TokenFlags::STARTS_LINE) {
        return;
    }
    if spacing.contains(TokenFlags::STARTS_LINE) {
        token.flags -= SPACING;
    }
    token.flags |= spacing;
}

/// A token of a macro's body, as one expansion writes it.
#[inline(always)]
pub(super) fn moved(token: Token, shift: u32) -> Token {
    Token { loc: Loc::from_raw(token.loc.raw().wrapping_add(shift)), ..token }
}

impl Preprocessor {
    /// Expands a name that the file holds, until the expansion is over or `out` has `limit` tokens.
    #[inline(never)]
    pub(crate) fn expand_outermost(&mut self, name: Token, id: MacroId, out: &mut Vec<Token>, limit: usize) {
        self.expander.begin_outermost();
        self.expand_to(name, id, out);
        if !self.expander.contexts.is_empty() {
            self.rescan(out, limit);
        }
    }

    /// Moves tokens from the contexts to `out`, expanding them, until it has `limit` or an argument or the last context
    /// is used up.
    pub(crate) fn rescan(&mut self, out: &mut Vec<Token>, limit: usize) {
        while let Some(context) = self.expander.contexts.last_mut() {
            if context.at == context.end {
                if context.expanding.is_none() {
                    return;
                }
                self.pop_context();
                continue;
            }
            if out.len() >= limit {
                return;
            }
            let tokens = &self.expander.buffer[context.at..context.end];
            let first = out.len();
            let mut call = None;
            for &token in tokens {
                if let Some(id) = self.recorded.macros.called_by(token) {
                    call = Some((token, id));
                    break;
                }
                out.push(token);
            }
            context.at += out.len() - first + usize::from(call.is_some());
            if let Some(token) = out.get_mut(first).or(call.as_mut().map(|(name, _)| name)) {
                self.expander.carry_spacing_to(token);
            }
            if let Some((name, id)) = call {
                self.expand_to(name, id, out);
            }
        }
    }

    /// As [`Preprocessor::expand`], but a macro that leads to no other goes straight to `out`.
    #[inline]
    fn expand_to(&mut self, name: Token, id: MacroId, out: &mut Vec<Token>) {
        let definition = &self.recorded.macros[id];
        if let Body::Template(template) = &definition.body
            && template.is_plain
            && template.tokens.iter().all(|&token| self.recorded.macros.called_by(token).is_none())
            && self.expander.written < MAX_WRITTEN
            && !definition.is_expanding
        {
            let Some((start, len)) = template.extent() else {
                self.note_expansion(name, id);
                self.expander.spacing |= name.flags & SPACING;
                return;
            };
            if let Some(base) = self.sources.expand(name.name(), start, len, name.loc, name.loc) {
                let first = out.len();
                let shift = base.raw().wrapping_sub(start.raw());
                out.extend(template.tokens.iter().map(|&token| moved(token, shift)));
                out[first].flags |= name.flags & SPACING;
                self.expander.written += template.tokens.len() + COST_OF_EXPANSION;
                self.note_expansion(name, id);
                return;
            }
        }
        if let Some(token) = self.expand(name, id, out) {
            out.push(token);
        }
    }

    /// Starts to expand a macro's name. Gives the token that stands in its place if there is nothing to rescan.
    /// `scratch` is left as it was.
    fn expand(&mut self, mut name: Token, id: MacroId, scratch: &mut Vec<Token>) -> Option<Token> {
        if self.recorded.macros[id].is_expanding {
            name.flags |= TokenFlags::NO_EXPANSION;
            return Some(name);
        }
        if let Body::Builtin(builtin) = self.recorded.macros[id].body {
            return self.expand_builtin(builtin, name);
        }
        let template = self.template(id);
        if template.parameters.is_some() && !self.is_at_left_paren() {
            return Some(name);
        }
        self.note_expansion(name, id);
        self.substitute(name, id, &template, scratch)
    }

    #[inline(always)]
    fn note_expansion(&mut self, name: Token, id: MacroId) {
        let used = &mut self.recorded.macros[id];
        used.is_used = true;
        if let Some(events) = &mut self.events {
            events.push(Event::Expanded { name: name.name(), loc: name.loc, definition: used.loc });
        }
    }

    /// Takes the locations for one expansion, and gives what to add to those of the template's tokens.
    #[inline]
    pub(super) fn place_expansion(&mut self, template: &Template, name: Token, use_end: Loc) -> Option<u32> {
        let (start, len) = template.extent()?;
        self.charge(template.tokens.len() + COST_OF_EXPANSION, name.loc)?;
        let Some(base) = self.sources.expand(name.name(), start, len, name.loc, use_end) else {
            self.exceed_limit(
                name.loc,
                format_args!("macro expansions in this file exceed the limit of 1.5 GiB of text"),
            );
            return None;
        };
        Some(base.raw().wrapping_sub(start.raw()))
    }

    /// `None` past the limit.
    #[inline]
    pub(super) fn charge(&mut self, tokens: usize, loc: Loc) -> Option<()> {
        self.expander.written += tokens;
        if self.expander.written >= MAX_WRITTEN {
            let loc = self.sources.used_at(loc);
            self.exceed_limit(loc, format_args!("macro expansion exceeds the limit of {MAX_WRITTEN} tokens"));
            return None;
        }
        Some(())
    }

    #[inline]
    fn pop_context(&mut self) {
        let Some(context) = self.expander.contexts.pop() else { return };
        self.expander.buffer.truncate(context.floor);
        self.expander.spacing |= context.spacing_after;
        if let Some(id) = context.expanding {
            self.recorded.macros[id].is_expanding = false;
        }
    }

    /// Drops what is left of a directive's expansions.
    #[inline]
    pub(crate) fn drop_expansions(&mut self) {
        while !self.expander.contexts.is_empty() {
            self.pop_context();
        }
        self.expander.spacing = TokenFlags::empty();
    }

    /// Pops the expansions that are used up. Whether the next token is the file's.
    #[inline]
    pub(crate) fn is_reading_file(&mut self) -> bool {
        while let Some(context) = self.expander.contexts.last() {
            if context.at < context.end || context.expanding.is_none() {
                return false;
            }
            self.pop_context();
        }
        true
    }

    #[inline]
    pub(crate) fn is_at_left_paren(&mut self) -> bool {
        if self.is_reading_file() {
            return self.lexer.skip_blank(&self.lexicon) == b'(';
        }
        let Some(context) = self.expander.contexts.last() else { return false };
        context.at < context.end && self.expander.buffer[context.at].kind == TokenKind::LeftParen
    }

    /// The next token as it stands: `Eof` at the end of an argument, a directive or a file.
    pub(crate) fn next_raw(&mut self) -> Token {
        self.is_reading_file();
        let mut token = match self.expander.contexts.last_mut() {
            None => return self.next_of_file(),
            Some(context) if context.at == context.end => return Token::new(TokenKind::Eof, self.lexer.loc()),
            Some(context) => {
                context.at += 1;
                self.expander.buffer[context.at - 1]
            }
        };
        if self.recorded.macros.called_by(token).is_some_and(|id| self.recorded.macros[id].is_expanding) {
            token.flags |= TokenFlags::NO_EXPANSION;
        }
        self.expander.carry_spacing_to(&mut token);
        token
    }

    #[inline]
    fn next_of_file(&mut self) -> Token {
        let mut token = self.lexer.next(&mut self.lexicon);
        if token.kind != TokenKind::Hash {
            self.expander.carry_spacing_to(&mut token);
        }
        token
    }

    /// As [`Preprocessor::next_raw`], with macros expanded.
    pub(crate) fn next_expanded(&mut self) -> Token {
        loop {
            let token = self.next_raw();
            let Some(id) = self.recorded.macros.called_by(token) else { return token };
            let mut scratch = std::mem::take(&mut self.expander.scratch);
            let result = self.expand(token, id, &mut scratch);
            self.expander.scratch = scratch;
            if let Some(token) = result {
                return token;
            }
        }
    }

    /// Runs `work` one level deeper, unless that is past the limit.
    #[inline]
    pub(super) fn nested<T>(&mut self, loc: Loc, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.expander.depth == MAX_NESTED {
            self.exceed_limit(loc, format_args!("macro calls are nested deeper than the limit of {MAX_NESTED}"));
            return None;
        }
        self.expander.depth += 1;
        let result = work(self);
        self.expander.depth -= 1;
        Some(result)
    }

    /// Appends the full expansion of a range of the buffer (C17 6.10.3.1), and gives the white space after it.
    pub(super) fn expand_range(&mut self, at: usize, end: usize, out: &mut Vec<Token>) -> TokenFlags {
        self.nested(self.expander.buffer[at].loc, |this| {
            let floor = this.expander.buffer.len();
            let spacing_after = TokenFlags::empty();
            this.expander.contexts.push(Context { at, end, floor, expanding: None, spacing_after });
            let outer_spacing = std::mem::take(&mut this.expander.spacing);
            this.rescan(out, usize::MAX);
            this.pop_context();
            std::mem::replace(&mut this.expander.spacing, outer_spacing)
        })
        .unwrap_or_default()
    }

    /// The full expansion of a pragma's operands.
    pub(crate) fn expand_all(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut expanded = Vec::new();
        let floor = self.expander.buffer.len();
        if !tokens.is_empty() {
            self.expander.buffer.extend_from_slice(tokens);
            self.expand_range(floor, floor + tokens.len(), &mut expanded);
            self.expander.buffer.truncate(floor);
        }
        expanded
    }
}

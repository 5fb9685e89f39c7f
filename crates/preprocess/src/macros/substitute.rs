//! Writes a template out: arguments, `#`, `##` and `__VA_OPT__` (C17 6.10.3.1 to 6.10.3.3).

use ctyck_diagnostics::{error, warning};
use ctyck_source::{Keyword, Loc, Token, TokenFlags, TokenKind};

use super::arguments::MacroCall;
use super::expand::{Context, add_spacing, moved};
use super::table::MacroId;
use super::template::{Piece, Step, Template};
use crate::Preprocessor;
use crate::spelling::{SPACING, Shown, append_escaped, is_failed_call, spelling};

/// One expansion, while it is written.
struct Writing<'a> {
    template: &'a Template,
    call: &'a MacroCall,
    /// Holds the expanded arguments.
    scratch: &'a [Token],
    shift: u32,
    /// The last token written can be the left operand of `##`: no empty operand has come after it.
    has_left: bool,
    /// The `##` that waits for its right operand.
    paste: Option<Loc>,
    /// White space that stood before pieces which were empty.
    spacing: TokenFlags,
}

impl Writing<'_> {
    /// Whether the step is `## __VA_ARGS__`.
    fn pastes_rest(&self, step: &Step) -> bool {
        let variadic = self.template.parameters.as_ref().filter(|parameters| parameters.is_variadic);
        step.is_pasted && variadic.is_some_and(|parameters| step.piece == Piece::Raw(parameters.names.len() as u32 - 1))
    }
}

impl Preprocessor {
    /// Reads the call, if the macro is function-like, and pushes its expansion. Gives the token that takes the place of an invalid call.
    pub(super) fn substitute(
        &mut self,
        name: Token,
        id: MacroId,
        template: &Template,
        scratch: &mut Vec<Token>,
    ) -> Option<Token> {
        let mut call = MacroCall { close: name.loc, floor: self.expander.buffer.len(), ..MacroCall::default() };
        if let Some(parameters) = &template.parameters
            && self.read_call(name, id, parameters, &mut call, scratch).is_none()
        {
            self.expander.buffer.truncate(call.floor);
            return Some(self.expander.unclosed_quote.take().unwrap_or(name.with_name(Keyword::Skipped.name())));
        }
        let scratch_len = scratch.len();
        let written = self.place_expansion(template, name, call.close).and_then(|shift| {
            self.expand_arguments(template, &mut call, scratch);
            let at = self.expander.buffer.len();
            let spacing = TokenFlags::empty();
            let mut writing = Writing { template, call: &call, scratch, shift, has_left: false, paste: None, spacing };
            if template.is_plain {
                self.expander.buffer.extend(template.tokens.iter().map(|&token| moved(token, shift)));
            }
            self.write_steps(&template.steps, &mut writing, false)?;
            Some((at, writing.spacing))
        });
        scratch.truncate(scratch_len);
        let floor = call.floor;
        let end = self.expander.buffer.len();
        match written {
            Some((at, spacing_after)) if at < end && !self.is_stopped => {
                let first = &mut self.expander.buffer[at];
                add_spacing(first, name.flags & SPACING);
                self.recorded.macros[id].is_expanding = true;
                self.expander.contexts.push(Context { at, end, floor, expanding: Some(id), spacing_after });
            }
            _ => {
                self.expander.buffer.truncate(floor);
                self.expander.spacing |= name.flags & SPACING;
            }
        }
        None
    }

    #[inline]
    fn expand_arguments(&mut self, template: &Template, call: &mut MacroCall, scratch: &mut Vec<Token>) {
        for &parameter in &template.expanded {
            let argument = &mut call.arguments[parameter as usize];
            let tokens = &self.expander.buffer[argument.raw.clone()];
            if let Some(plain) = tokens.iter().position(|&token| self.recorded.macros.called_by(token).is_some()) {
                // The space before an argument is not part of it, but that around an empty macro at its ends is.
                let start = scratch.len();
                let first = tokens[0];
                self.expander.buffer[argument.raw.start].flags -= SPACING;
                scratch.extend_from_slice(&self.expander.buffer[argument.raw.start..][..plain]);
                argument.spacing_after = self.expand_range(argument.raw.start + plain, argument.raw.end, scratch);
                self.expander.buffer[argument.raw.start] = first;
                argument.expanded = Some(start..scratch.len());
            }
        }
    }

    /// `None` past the limit on tokens.
    fn write_steps(&mut self, mut steps: &[Step], writing: &mut Writing, in_group: bool) -> Option<()> {
        let template = writing.template;
        while let [step, rest @ ..] = steps {
            steps = rest;
            let source = moved(template.tokens[step.at as usize], writing.shift);
            if step.is_pasted {
                writing.paste = Some(moved(template.tokens[step.at as usize - 1], writing.shift).loc);
            }
            let first = self.expander.buffer.len();
            let mut spacing = source.flags & SPACING;
            let mut spacing_after = TokenFlags::empty();
            match step.piece {
                // The comma goes before anything is pasted on to it.
                Piece::Tokens { end }
                    if step.is_pasted
                        && end == step.at + 1
                        && source.kind == TokenKind::Comma
                        && self.drops_comma_before(steps.first(), writing) =>
                {
                    steps = &steps[1..];
                    writing.paste = None;
                    continue;
                }
                Piece::Tokens { end } => {
                    let run = &template.tokens[step.at as usize..end as usize];
                    let shift = writing.shift;
                    self.expander.buffer.extend(run.iter().map(|&token| moved(token, shift)));
                }
                Piece::Expanded(parameter) => {
                    let argument = &writing.call.arguments[parameter as usize];
                    self.charge(argument.expanded.as_ref().unwrap_or(&argument.raw).len(), source.loc)?;
                    match argument.expanded.clone() {
                        Some(range) => {
                            let tokens = &writing.scratch[range];
                            spacing |= tokens.first().map_or(spacing, |token| token.flags & TokenFlags::FOLLOWS_SPACE);
                            spacing_after = argument.spacing_after & TokenFlags::FOLLOWS_SPACE;
                            self.expander.buffer.extend_from_slice(tokens);
                        }
                        None => self.expander.buffer.extend_from_within(argument.raw.clone()),
                    }
                }
                Piece::Raw(parameter) => {
                    let raw = writing.call.arguments[parameter as usize].raw.clone();
                    self.charge(raw.len(), source.loc)?;
                    if self.is_gnu_comma_paste(step, writing) {
                        if self.drops_comma_before(Some(step), writing) {
                            self.expander.buffer.pop();
                            writing.has_left = false;
                        }
                        writing.paste = None;
                        self.expander.buffer.extend_from_within(raw);
                        continue;
                    }
                    self.expander.buffer.extend_from_within(raw);
                }
                Piece::Stringized(parameter) => {
                    let string = self.stringize(writing.call.arguments[parameter as usize].raw.clone(), source)?;
                    self.expander.buffer.push(string);
                }
                Piece::Optional { steps: count, is_stringized } => {
                    let group;
                    (group, steps) = steps.split_at(count as usize);
                    let rest = writing.call.arguments.last()?;
                    let group = if rest.expanded.as_ref().unwrap_or(&rest.raw).is_empty() { &[] } else { group };
                    if is_stringized {
                        let mut inner =
                            Writing { has_left: false, paste: None, spacing: TokenFlags::empty(), ..*writing };
                        self.write_steps(group, &mut inner, true)?;
                        let string = self.stringize(first..self.expander.buffer.len(), source)?;
                        self.expander.buffer.truncate(first);
                        self.expander.buffer.push(string);
                    } else if !group.is_empty() {
                        if writing.paste.is_none() {
                            writing.has_left = false;
                            writing.spacing |= source.flags & SPACING;
                        }
                        self.write_steps(group, writing, true)?;
                        writing.paste = None;
                        continue;
                    }
                }
            }
            // In a group, an empty argument that is no operand of `##` leaves no placemarker.
            let leaves_no_trace =
                in_group && matches!(step.piece, Piece::Expanded(_)) && first == self.expander.buffer.len();
            if !leaves_no_trace {
                self.join_piece(first, spacing, writing)?;
            }
            writing.spacing |= spacing_after;
        }
        Some(())
    }

    /// Joins the piece just written from `first` to what is before it.
    #[inline(always)]
    fn join_piece(&mut self, first: usize, spacing: TokenFlags, writing: &mut Writing) -> Option<()> {
        let paste = writing.paste.take();
        if paste.is_none() {
            writing.has_left = false;
            writing.spacing |= spacing;
        }
        let Some(token) = self.expander.buffer.get_mut(first) else { return Some(()) };
        match paste {
            Some(operator) if writing.has_left => self.paste(first, operator)?,
            _ => token.flags = (token.flags - SPACING) | std::mem::take(&mut writing.spacing),
        }
        writing.has_left = true;
        Some(())
    }

    /// `, ## __VA_ARGS__`, which pastes nothing.
    fn is_gnu_comma_paste(&self, step: &Step, writing: &Writing) -> bool {
        let follows_comma = self.expander.buffer.last().is_some_and(|token| token.kind == TokenKind::Comma);
        writing.pastes_rest(step) && writing.has_left && follows_comma
    }

    fn drops_comma_before(&self, step: Option<&Step>, writing: &Writing) -> bool {
        // With no other parameter, ISO C cannot tell an empty argument from none, and keeps the comma.
        let is_alone_and_empty = matches!(&writing.call.arguments[..], [only] if only.raw.is_empty());
        step.is_some_and(|step| writing.pastes_rest(step))
            && (writing.call.omits_rest || is_alone_and_empty && self.settings.dialect.gnu)
    }

    /// Makes one token of the one at `right` and the one before it.
    fn paste(&mut self, right_at: usize, operator: Loc) -> Option<()> {
        let left = self.expander.buffer[right_at - 1];
        let right = self.expander.buffer[right_at];
        self.log_paste([left, right]);
        // What is pasted to a failed call has failed too.
        let skipped = [left, right].into_iter().find(is_failed_call);
        let pasted = skipped.or_else(|| self.paste_counter(left, right)).or_else(|| self.pasted(left, right, operator));
        match pasted {
            Some(token) => {
                self.expander.buffer[right_at - 1] =
                    Token { flags: (token.flags - SPACING) | (left.flags & SPACING), len: 2, loc: operator, ..token };
                self.expander.buffer.remove(right_at);
            }
            None => {
                error!(
                    self.diagnostics,
                    MACRO_USE,
                    operator,
                    "pasting {} and {} does not give a valid token",
                    Shown(left),
                    Shown(right)
                );
                add_spacing(&mut self.expander.buffer[right_at], TokenFlags::FOLLOWS_SPACE);
            }
        }
        self.charge(self.expander.text.len() / 8, operator)
    }

    fn pasted(&mut self, left: Token, right: Token, loc: Loc) -> Option<Token> {
        let text = &mut self.expander.text;
        text.clear();
        text.extend_from_slice(self.recorded.counter.spelling(left));
        let middle = text.len();
        text.extend_from_slice(self.recorded.counter.spelling(right));
        let is_right_a_word = || text[middle..].iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let kind = match (left.kind, right.kind) {
            (TokenKind::Identifier, TokenKind::Identifier) => TokenKind::Identifier,
            (TokenKind::Identifier | TokenKind::Number, TokenKind::Identifier | TokenKind::Number)
                if is_right_a_word() =>
            {
                left.kind
            }
            _ => return self.lexicon.single_token(text, loc),
        };
        let len = text.len();
        let names = &mut self.lexicon.names;
        // The cache is quickest with a whole vector to read.
        text.extend([0; 16]);
        Some(match kind {
            TokenKind::Identifier => Token::new(kind, loc).with_name(names.name(text, len)),
            _ => Token::new(kind, loc).with_spelling(names.spelling(text, len)),
        })
    }

    fn stringize(&mut self, range: std::ops::Range<usize>, operator: Token) -> Option<Token> {
        // The string that is made of a failed call has failed too.
        if let Some(failed) = self.expander.buffer[range.clone()].iter().copied().find(is_failed_call) {
            return Some(Token { flags: operator.flags & SPACING, ..failed });
        }
        let text = &mut self.expander.text;
        text.clear();
        text.push(b'"');
        for &token in &self.expander.buffer[range] {
            if token.flags.intersects(SPACING) && text.len() > 1 {
                text.push(b' ');
            }
            match token.kind {
                TokenKind::String | TokenKind::Character | TokenKind::UnclosedQuote => {
                    append_escaped(text, spelling(token))
                }
                TokenKind::Pragma | TokenKind::PragmaPack | TokenKind::PragmaLoop | TokenKind::PragmaOpenMp => {}
                _ => text.extend_from_slice(self.recorded.counter.spelling(token)),
            }
        }
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            warning!(
                self.diagnostics,
                INVALID_PP_TOKEN,
                operator.loc,
                "invalid string literal: ignoring its final '\\'"
            );
            text.pop();
        }
        text.push(b'"');
        let len = text.len();
        let string = Token { kind: TokenKind::String, flags: operator.flags & SPACING, ..operator };
        let string = string.with_spelling(self.lexicon.names.spelling(text, len));
        self.charge(len / 8, operator.loc)?;
        Some(string)
    }
}

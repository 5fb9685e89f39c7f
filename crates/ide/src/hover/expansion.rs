//! The tokens that one use of a macro leads to.

use std::ops::Range;

use ctyck_source::{Name, SourceMap, Token, TokenFlags, TokenKind};
use ctyck_unit::{Probe, Sight};

use crate::document::Document;
use crate::index::View;
use crate::probe::{ProbedText, Prober};
use crate::text::{arguments, is_word_byte};

const MAX_BYTES: usize = 2000;

/// `None` if the parser gets no token from it, as from one in a directive.
pub(super) fn at(view: &View, prober: &mut Prober, document: &Document, name: Range<usize>) -> Option<String> {
    let text = document.text.as_bytes();
    let call = name.start..arguments(text, name.start).map_or(name.end, |(_, end)| end);
    let new_probe = |text| ExpansionProbe { text, name: name.start, call, expansion: String::new(), is_done: false };
    let probe = prober.run(view, document, text.to_vec(), new_probe)?;
    Some(probe.expansion).filter(|expansion| !expansion.is_empty())
}

struct ExpansionProbe {
    text: ProbedText,
    name: usize,
    /// With what follows the name in parentheses, which may or may not be the macro's arguments.
    call: Range<usize>,
    expansion: String,
    is_done: bool,
}

impl ExpansionProbe {
    fn is_part(&mut self, token: Token, sources: &SourceMap) -> bool {
        let Some(offset) = self.text.offset_of(token.loc, sources).filter(|offset| self.call.contains(offset)) else {
            return false;
        };
        // What follows an object-like macro is no part of it.
        offset == self.name || sources.is_from_macro(token.loc)
    }

    fn append(&mut self, token: Token) {
        let spelling = match token.kind {
            TokenKind::Identifier => token.name().to_string(),
            TokenKind::Number | TokenKind::Character | TokenKind::String => token.spelling().to_string(),
            kind => kind.punctuator().unwrap_or_default().to_owned(),
        };
        if let Some(last) = self.expansion.bytes().last() {
            let would_join = is_word_byte(last) && spelling.bytes().next().is_some_and(is_word_byte);
            if would_join || token.flags.intersects(TokenFlags::FOLLOWS_SPACE | TokenFlags::STARTS_LINE) {
                self.expansion.push(' ');
            }
        }
        self.expansion += &spelling;
        if self.expansion.len() > MAX_BYTES {
            self.expansion += " …";
            self.is_done = true;
        }
    }
}

impl Probe for ExpansionProbe {
    fn marker(&self) -> Option<Name> {
        None
    }

    fn tokens(&mut self, tokens: &mut Vec<Token>, start: usize, sources: &SourceMap) {
        for &token in &tokens[start..] {
            if self.is_done {
                return;
            }
            if self.is_part(token, sources) {
                self.append(token);
            } else {
                // An outer macro may use its argument again.
                self.is_done = !self.expansion.is_empty();
            }
        }
    }

    fn look(&mut self, _: &Sight) -> bool {
        self.is_done
    }
}

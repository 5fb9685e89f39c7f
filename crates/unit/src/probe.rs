//! A check that is run for the sake of one place in the text, and ends there.

use ctyck_check::Watch;
use ctyck_preprocess::Preprocessor;
use ctyck_scope::Scopes;
use ctyck_source::{Name, SourceMap, Token, TokenSource};

/// A header that is replayed gives a probe neither tokens nor declarations.
pub trait Probe {
    /// The name that stands for the cursor in the text, if one does.
    fn marker(&self) -> Option<Name>;

    /// Sees a batch of tokens, `tokens[start..]`, before the parser does. It may change them, but must leave one.
    fn tokens(&mut self, tokens: &mut Vec<Token>, start: usize, sources: &SourceMap);

    /// It is called after each external declaration, and once more, with nothing watched, at the end of the unit.
    /// Returns whether it has seen enough.
    fn look(&mut self, sight: &Sight) -> bool;
}

/// The stages, after an external declaration and before its release.
pub struct Sight<'a> {
    pub watch: &'a Watch,
    pub scopes: &'a Scopes,
    pub preprocessor: &'a Preprocessor,
    pub sources: &'a SourceMap,
    pub is_at_end: bool,
}

pub(crate) struct ProbedTokens<'a> {
    pub preprocessor: &'a mut Preprocessor,
    pub probe: &'a mut dyn Probe,
    pub sources: &'a SourceMap,
}

impl TokenSource for ProbedTokens<'_> {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        let start = tokens.len();
        self.preprocessor.fill(tokens);
        self.probe.tokens(tokens, start, self.sources);
    }
}

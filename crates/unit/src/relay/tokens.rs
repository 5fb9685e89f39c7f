//! The relay that runs the preprocessor alone.

use std::collections::VecDeque;

use ctyck_source::{Token, TokenKind, TokenSource};

use super::{Link, Sender};

/// Batches start small, so that the parser soon has work, and grow to this, so that the threads seldom wake each other.
const MAX_TOKENS: usize = 8192;

#[derive(Default)]
pub(super) struct Batch {
    tokens: Vec<Token>,
    /// For each entry of the journal, where its tokens end.
    ends: VecDeque<usize>,
}

impl Batch {
    fn end_of_unit(&self) -> Option<Token> {
        self.tokens.last().copied().filter(|last| last.kind == TokenKind::Eof)
    }
}

pub(super) fn send_all(sender: &mut Sender<Batch>) {
    let (mut wanted, mut is_over) = (256, false);
    while !is_over {
        let mut batch = Batch { tokens: Vec::with_capacity(wanted + 1024), ends: VecDeque::new() };
        while !is_over && batch.tokens.len() < wanted {
            sender.preprocessor.fill(&mut batch.tokens);
            sender.write_entry();
            batch.ends.push_back(batch.tokens.len());
            is_over = batch.end_of_unit().is_some();
        }
        is_over |= !sender.send(batch);
        wanted = MAX_TOKENS.min(wanted + wanted / 4);
    }
}

pub(crate) struct TokenRelay {
    link: Link<Batch>,
    batch: Batch,
    taken: usize,
}

impl TokenRelay {
    pub(super) fn new(link: Link<Batch>) -> TokenRelay {
        TokenRelay { link, batch: Batch::default(), taken: 0 }
    }
}

impl TokenSource for TokenRelay {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        if self.link.is_drained() {
            if let Some(end) = self.batch.end_of_unit() {
                return tokens.push(end);
            }
            (self.batch, self.taken) = (self.link.receive(), 0);
        }
        self.link.replay_entry();
        let end = self.batch.ends.pop_front().expect("each entry has its tokens");
        tokens.extend_from_slice(&self.batch.tokens[self.taken..end]);
        self.taken = end;
    }
}

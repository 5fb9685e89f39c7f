//! The relay that runs the preprocessor alone.

use std::collections::VecDeque;

use ctyck_source::{Token, TokenKind, TokenSource};

use super::{Link, Sender};

/// Parcels start small, so that the parser soon has work, and grow to this, so that the threads seldom wake each other.
const MOST_TOKENS: usize = 8192;

#[derive(Default)]
pub(super) struct Parcel {
    tokens: Vec<Token>,
    /// For each entry of the journal, where its tokens end.
    ends: VecDeque<usize>,
}

impl Parcel {
    fn end_of_unit(&self) -> Option<Token> {
        self.tokens.last().copied().filter(|last| last.kind == TokenKind::Eof)
    }
}

pub(super) fn send_all(sender: &mut Sender<Parcel>) {
    let (mut wanted, mut is_over) = (256, false);
    while !is_over {
        let mut parcel = Parcel { tokens: Vec::with_capacity(wanted + 1024), ends: VecDeque::new() };
        while !is_over && parcel.tokens.len() < wanted {
            sender.preprocessor.fill(&mut parcel.tokens);
            sender.write_entry();
            parcel.ends.push_back(parcel.tokens.len());
            is_over = parcel.end_of_unit().is_some();
        }
        is_over |= !sender.send(parcel);
        wanted = MOST_TOKENS.min(wanted + wanted / 4);
    }
}

pub(crate) struct TokenRelay {
    link: Link<Parcel>,
    parcel: Parcel,
    taken: usize,
}

impl TokenRelay {
    pub(super) fn new(link: Link<Parcel>) -> TokenRelay {
        TokenRelay { link, parcel: Parcel::default(), taken: 0 }
    }
}

impl TokenSource for TokenRelay {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        if self.link.is_drained() {
            if let Some(end) = self.parcel.end_of_unit() {
                return tokens.push(end);
            }
            (self.parcel, self.taken) = (self.link.receive(), 0);
        }
        self.link.replay_entry();
        let end = self.parcel.ends.pop_front().expect("each entry has its tokens");
        tokens.extend_from_slice(&self.parcel.tokens[self.taken..end]);
        self.taken = end;
    }
}

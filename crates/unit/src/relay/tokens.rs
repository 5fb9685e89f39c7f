//! The relay that runs the preprocessor alone.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::Diagnostics;
use ctyck_preprocess::Files;
use ctyck_source::{SourceFile, Token, TokenKind, TokenSource};

use super::channel::{Receiver, Sender};
use crate::job::Job;

/// Batches start small, so that the parser soon has work, and grow to this, so that the threads seldom wake each other.
const MAX_TOKENS: usize = 8192;

#[derive(Default)]
struct Batch {
    tokens: Vec<Token>,
    /// For each entry of the journal, where its tokens end.
    ends: VecDeque<usize>,
}

impl Batch {
    fn end_of_unit(&self) -> Option<Token> {
        self.tokens.last().copied().filter(|last| last.kind == TokenKind::Eof)
    }
}

fn send_all(sender: &mut Sender<Batch>) {
    let mut wanted = 256;
    let mut is_over = false;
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
    receiver: Receiver<Batch>,
    batch: Batch,
    taken: usize,
}

impl TokenRelay {
    /// `None` if the system refuses a thread.
    pub fn start(files: &Arc<Files>, job: &Job, file: &Arc<SourceFile>, sink: &Rc<Diagnostics>) -> Option<TokenRelay> {
        let receiver = Receiver::start(files, job, file, sink, send_all)?;
        Some(TokenRelay { receiver, batch: Batch::default(), taken: 0 })
    }
}

impl TokenSource for TokenRelay {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        if self.receiver.is_drained() {
            if let Some(end) = self.batch.end_of_unit() {
                return tokens.push(end);
            }
            self.batch = self.receiver.receive();
            self.taken = 0;
        }
        self.receiver.apply_entry();
        let end = self.batch.ends.pop_front().expect("each entry has its tokens");
        tokens.extend_from_slice(&self.batch.tokens[self.taken..end]);
        self.taken = end;
    }
}

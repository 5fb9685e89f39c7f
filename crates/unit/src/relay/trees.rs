//! The relay that runs the preprocessor and the parser.

use bumpalo::Bump;
use ctyck_parser::Parser;
use ctyck_parser::ast::ExternalDeclaration;

use super::{Link, Sender};

/// A batch is sent when half of this is in use, so that the last declaration seldom needs more.
const ARENA_BYTES: usize = 128 << 10;

/// One for each entry of the journal. `None` is the end of the unit.
type Declarations<'a> = Vec<Option<ExternalDeclaration<'a>>>;

self_cell::self_cell! {
    pub(super) struct Batch {
        owner: Bump,
        #[covariant]
        dependent: Declarations,
    }
}

pub(super) fn send_all(sender: &mut Sender<Batch>) {
    let config = &sender.job.config;
    let mut parser = Parser::new(&config.dialect, &config.target, sender.diagnostics.clone());
    let mut is_over = false;
    while !is_over {
        let batch = Batch::new(Bump::with_capacity(ARENA_BYTES), |arena| {
            let mut declarations = Vec::new();
            let used = || arena.allocated_bytes() - arena.chunk_capacity();
            while !is_over && used() + size_of_val(&declarations[..]) < ARENA_BYTES / 2 {
                let declaration = parser.next(&mut sender.preprocessor, arena);
                sender.write_entry();
                is_over = declaration.is_none();
                declarations.push(declaration);
            }
            declarations
        });
        is_over |= !sender.send(batch);
    }
}

pub(crate) struct TreeRelay {
    link: Link<Batch>,
    batch: Option<Batch>,
    taken: usize,
}

impl TreeRelay {
    pub(super) fn new(link: Link<Batch>) -> TreeRelay {
        TreeRelay { link, batch: None, taken: 0 }
    }

    /// As [`Parser::next`], but it must not be called again after the end of the unit.
    pub fn next(&mut self) -> Option<ExternalDeclaration<'_>> {
        if self.link.is_drained() {
            (self.batch, self.taken) = (Some(self.link.receive()), 0);
        }
        self.link.replay_entry();
        self.taken += 1;
        self.batch.as_ref()?.borrow_dependent()[self.taken - 1]
    }
}

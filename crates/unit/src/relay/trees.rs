//! The relay that runs the preprocessor and the parser.

use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use ctyck_diagnostics::Diagnostics;
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_preprocess::Files;
use ctyck_source::SourceFile;

use super::channel::{Receiver, Sender};
use crate::job::Job;

/// A batch is sent when half of this is in use, so that the last declaration seldom needs more.
const ARENA_BYTES: usize = 128 << 10;

/// One for each entry of the journal. `None` is the end of the unit.
type Declarations<'a> = Vec<Option<ExternalDeclaration<'a>>>;

self_cell::self_cell! {
    struct Batch {
        owner: Bump,
        #[covariant]
        dependent: Declarations,
    }
}

fn send_all(sender: &mut Sender<Batch>) {
    let mut parser = sender.job.parser(&sender.diagnostics);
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
    receiver: Receiver<Batch>,
    batch: Option<Batch>,
    taken: usize,
}

impl TreeRelay {
    /// `None` if the system refuses a thread.
    pub fn start(files: &Arc<Files>, job: &Job, file: &Arc<SourceFile>, sink: &Rc<Diagnostics>) -> Option<TreeRelay> {
        let receiver = Receiver::start(files, job, file, sink, send_all)?;
        Some(TreeRelay { receiver, batch: None, taken: 0 })
    }

    /// `None` at the end of the unit, after which it must not be called again.
    pub fn next(&mut self) -> Option<ExternalDeclaration<'_>> {
        if self.receiver.is_drained() {
            self.batch = Some(self.receiver.receive());
            self.taken = 0;
        }
        self.receiver.apply_entry();
        self.taken += 1;
        self.batch.as_ref()?.borrow_dependent()[self.taken - 1]
    }
}

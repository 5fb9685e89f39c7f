//! The checker's end, and what it does in place of waiting.

use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use ctyck_diagnostics::Diagnostics;
use ctyck_host::cores::spawn_elsewhere;
use ctyck_host::heap::Untouched;
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_preprocess::{Files, ReadAhead};
use ctyck_source::SourceFile;

use super::Batch;
use super::sender::send_all;
use crate::job::Job;
use crate::stack::stack_size;

const BATCHES_AHEAD: usize = 16;

pub(crate) struct Relay {
    diagnostics: Rc<Diagnostics>,
    batches: Receiver<Batch>,
    batch: Option<Batch>,
    /// How many of its declarations.
    taken: usize,
    thread: Option<JoinHandle<()>>,
    other_heap: Arc<OnceLock<Untouched>>,
    own_heap: Untouched,
    read_ahead: ManuallyDrop<ReadAhead>,
    /// The main file, until its lines are counted.
    uncounted: Option<Arc<SourceFile>>,
}

impl Relay {
    /// `None` if the system refuses a thread.
    pub fn start(files: &Arc<Files>, job: &Job, file: &Arc<SourceFile>, sink: &Rc<Diagnostics>) -> Option<Relay> {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let other_heap = Arc::<OnceLock<_>>::default();
        let spawned = spawn_elsewhere(|parent_core| {
            let (files, job, file, heap) = (files.clone(), job.clone(), file.clone(), other_heap.clone());
            thread::Builder::new().stack_size(stack_size()).spawn(move || {
                parent_core.leave();
                send_all(files, &job, file, heap.get_or_init(Untouched::of_this_thread), &sender);
            })
        });
        let thread = spawned.ok()?;
        Some(Relay {
            diagnostics: sink.clone(),
            batches,
            batch: None,
            taken: 0,
            thread: Some(thread),
            other_heap,
            own_heap: Untouched::of_this_thread(),
            read_ahead: ManuallyDrop::new(ReadAhead::new(files.clone(), &job.config, &job.path, file.clone())),
            uncounted: Some(file.clone()),
        })
    }

    /// `None` at the end of the unit, after which it must not be called again.
    pub fn next(&mut self) -> Option<ExternalDeclaration<'_>> {
        if self.batch.as_ref().is_none_or(|batch| batch.journal.is_empty()) {
            self.batch = None;
            self.batch = Some(self.receive());
            self.taken = 0;
        }
        let Batch { trees, journal } = self.batch.as_mut()?;
        journal.apply_entry(&self.diagnostics);
        self.taken += 1;
        trees.borrow_dependent()[self.taken - 1]
    }

    fn receive(&mut self) -> Batch {
        self.own_heap.note_growth();
        let received = loop {
            match self.batches.try_recv() {
                Err(TryRecvError::Empty) if self.help() => {}
                received => break received.or_else(|_| self.batches.recv()),
            }
        };
        received.unwrap_or_else(|_| {
            let panic = self.thread.take().and_then(|thread| thread.join().err());
            std::panic::resume_unwind(panic.expect("only a panic ends the thread before the end of the unit"))
        })
    }

    /// Takes a chore off the other thread, or else off this one's later work. Returns `false` if
    /// there is nothing to do.
    fn help(&mut self) -> bool {
        self.other_heap.get().is_some_and(Untouched::touch_some)
            || self.uncounted.take().inspect(|file| file.count_lines()).is_some()
            || self.read_ahead.step()
            || self.own_heap.touch_some()
    }
}

//! Runs the first stages of a lone unit on a thread of their own, ahead of the checker.
//!
//! That thread has its own source map and sink. What it adds to them travels in a [`Journal`], with each batch.

mod tokens;
mod trees;

use std::rc::Rc;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use ctyck_diagnostics::Diagnostics;
use ctyck_host::heap::Untouched;
use ctyck_preprocess::{Files, Journal, Preprocessor};
use ctyck_source::SourceFile;

pub(crate) use self::tokens::TokenRelay;
pub(crate) use self::trees::TreeRelay;
use crate::job::Job;
use crate::session::STACK_SIZE;

const BATCHES_AHEAD: usize = 8;

/// Headers are mostly work for the preprocessor, and function bodies for the checker. A main file of this size has
/// enough bodies that the parser is better off beside the preprocessor.
const LARGE_FILE: usize = 1 << 20;

pub(crate) enum Relay {
    Tokens(TokenRelay),
    Trees(TreeRelay),
}

impl Relay {
    /// `None` if the system refuses a thread.
    pub fn start(files: &Arc<Files>, job: &Job, file: &Arc<SourceFile>, sink: &Rc<Diagnostics>) -> Option<Relay> {
        Some(if file.text().len() < LARGE_FILE {
            Relay::Tokens(TokenRelay::new(Link::start(files, job, file, sink, tokens::send_all)?))
        } else {
            Relay::Trees(TreeRelay::new(Link::start(files, job, file, sink, trees::send_all)?))
        })
    }
}

/// The first thread's end of the channel.
struct Sender<T> {
    preprocessor: Preprocessor,
    diagnostics: Rc<Diagnostics>,
    job: Job,
    journal: Journal,
    batches: SyncSender<(T, Journal)>,
}

impl<T> Sender<T> {
    fn write_entry(&mut self) {
        self.preprocessor.write_entry(&mut self.journal);
    }

    /// Gives `false` if nobody listens.
    fn send(&mut self, batch: T) -> bool {
        self.batches.send((batch, std::mem::take(&mut self.journal))).is_ok()
    }
}

/// The checker's end.
struct Link<T> {
    diagnostics: Rc<Diagnostics>,
    batches: Receiver<(T, Journal)>,
    journal: Journal,
    thread: Option<JoinHandle<()>>,
    /// The heaps of the other thread and of this one.
    heaps: (Arc<OnceLock<Untouched>>, Untouched),
}

impl<T: Send + 'static> Link<T> {
    fn start(
        files: &Arc<Files>,
        job: &Job,
        file: &Arc<SourceFile>,
        sink: &Rc<Diagnostics>,
        send_all: fn(&mut Sender<T>),
    ) -> Option<Link<T>> {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let (files, job, file, heap) = (files.clone(), job.clone(), file.clone(), Arc::<OnceLock<_>>::default());
        let far_heap = heap.clone();
        let work = move || {
            heap.get_or_init(Untouched::of_this_thread);
            let diagnostics = Rc::new(Diagnostics::new(Rc::default(), job.control.clone()));
            let mut preprocessor = Preprocessor::new(files, diagnostics.clone());
            preprocessor.keep_journal();
            preprocessor.start(&job.config, &job.path, file);
            let mut sender = Sender { preprocessor, diagnostics, job, journal: Journal::default(), batches: sender };
            send_all(&mut sender);
            // Only a process that is about to end has a relay.
            std::mem::forget(sender.preprocessor);
        };
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(work).ok()?;
        ctyck_host::cores::move_to_another_core(&thread);
        let heaps = (far_heap, Untouched::of_this_thread());
        Some(Link { diagnostics: sink.clone(), batches, journal: Journal::default(), thread: Some(thread), heaps })
    }

    /// Whether every entry of the last batch has been replayed.
    fn is_drained(&self) -> bool {
        self.journal.is_empty()
    }

    fn replay_entry(&mut self) {
        self.journal.replay_entry(&self.diagnostics);
    }

    /// Must not be called after the last batch.
    fn receive(&mut self) -> T {
        let received = loop {
            match self.batches.try_recv() {
                // Time that would go to waiting takes page faults off both threads.
                Err(TryRecvError::Empty) if self.touch_heaps() => {}
                received => break received.or_else(|_| self.batches.recv()),
            }
        };
        let Ok((batch, journal)) = received else {
            let panic = self.thread.take().and_then(|thread| thread.join().err());
            std::panic::resume_unwind(panic.expect("only a panic ends the thread before the end of the unit"));
        };
        self.journal = journal;
        batch
    }

    fn touch_heaps(&self) -> bool {
        self.heaps.0.get().is_some_and(Untouched::touch_some) || self.heaps.1.touch_some()
    }
}

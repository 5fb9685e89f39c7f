//! The thread, and the two ends of the channel that carries its batches.

use std::rc::Rc;
use std::sync::mpsc::{self, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use ctyck_diagnostics::Diagnostics;
use ctyck_host::heap::Untouched;
use ctyck_preprocess::{Files, Journal, Preprocessor};
use ctyck_source::SourceFile;

use crate::job::Job;
use crate::stack::stack_size;

const BATCHES_AHEAD: usize = 8;

/// The preprocessor's end of the channel.
pub(super) struct Sender<T> {
    pub preprocessor: Preprocessor,
    pub diagnostics: Rc<Diagnostics>,
    pub job: Job,
    journal: Journal,
    batches: SyncSender<(T, Journal)>,
}

impl<T> Sender<T> {
    pub fn write_entry(&mut self) {
        self.preprocessor.write_entry(&mut self.journal);
    }

    /// Gives `false` if nobody listens.
    pub fn send(&mut self, batch: T) -> bool {
        self.batches.send((batch, std::mem::take(&mut self.journal))).is_ok()
    }
}

/// The checker's end.
pub(super) struct Receiver<T> {
    diagnostics: Rc<Diagnostics>,
    batches: mpsc::Receiver<(T, Journal)>,
    journal: Journal,
    thread: Option<JoinHandle<()>>,
    other_heap: Arc<OnceLock<Untouched>>,
    own_heap: Untouched,
}

impl<T: Send + 'static> Receiver<T> {
    pub fn start(
        files: &Arc<Files>,
        job: &Job,
        file: &Arc<SourceFile>,
        sink: &Rc<Diagnostics>,
        send_all: fn(&mut Sender<T>),
    ) -> Option<Receiver<T>> {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let files = files.clone();
        let job = job.clone();
        let file = file.clone();
        let heap = Arc::<OnceLock<_>>::default();
        let other_heap = heap.clone();
        let work = move || {
            heap.get_or_init(Untouched::of_this_thread);
            let diagnostics = job.sink();
            let mut preprocessor = Preprocessor::new(files, job.config.settings(), diagnostics.clone());
            preprocessor.keep_journal();
            preprocessor.start(&job.config, &job.path, file);
            let mut sender = Sender { preprocessor, diagnostics, job, journal: Journal::default(), batches: sender };
            send_all(&mut sender);
            // Only a process that is about to end has a relay.
            std::mem::forget(sender.preprocessor);
        };
        let thread = thread::Builder::new().stack_size(stack_size()).spawn(work).ok()?;
        ctyck_host::cores::move_to_another_core(&thread);
        let own_heap = Untouched::of_this_thread();
        Some(Receiver {
            diagnostics: sink.clone(),
            batches,
            journal: Journal::default(),
            thread: Some(thread),
            other_heap,
            own_heap,
        })
    }

    /// Whether every entry of the last batch has been applied.
    pub fn is_drained(&self) -> bool {
        self.journal.is_empty()
    }

    pub fn apply_entry(&mut self) {
        self.journal.apply_entry(&self.diagnostics);
    }

    /// Must not be called after the last batch.
    pub fn receive(&mut self) -> T {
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
        self.other_heap.get().is_some_and(Untouched::touch_some) || self.own_heap.touch_some()
    }
}

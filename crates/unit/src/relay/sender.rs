//! The thread that preprocesses and parses.

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use bumpalo::Bump;
use ctyck_host::heap::Untouched;
use ctyck_preprocess::{Files, Journal, Preprocessor};
use ctyck_source::SourceFile;

use super::{Batch, Trees};
use crate::job::Job;

/// Batches start small, so that the checker soon has work, and grow, so that the threads seldom wake each other.
const FIRST_ARENA_BYTES: usize = 8 << 10;
const MAX_ARENA_BYTES: usize = 128 << 10;

pub(super) fn send_all(
    files: Arc<Files>,
    job: &Job,
    file: Arc<SourceFile>,
    heap: &Untouched,
    batches: &SyncSender<Batch>,
) {
    let diagnostics = job.sink();
    // Only a process that is about to end has a relay.
    let mut preprocessor = ManuallyDrop::new(Preprocessor::new(files, job.config.settings(), diagnostics.clone()));
    preprocessor.keep_journal();
    preprocessor.start(&job.config, &job.path, file.clone());
    let mut parser = ManuallyDrop::new(job.parser(&diagnostics));
    let mut bytes = FIRST_ARENA_BYTES;
    let mut is_over = false;
    while !is_over {
        let mut journal = Journal::default();
        let trees = Trees::new(Bump::with_capacity(bytes), |arena| {
            let mut declarations = Vec::new();
            let used = || arena.allocated_bytes() - arena.chunk_capacity();
            // The last declaration seldom needs more than the rest.
            while !is_over && used() + size_of_val(&declarations[..]) < bytes / 4 * 3 {
                let declaration = parser.next(&mut *preprocessor, arena);
                preprocessor.write_entry(&mut journal);
                is_over = declaration.is_none();
                declarations.push(declaration);
            }
            declarations
        });
        heap.note_growth();
        is_over |= batches.send(Batch { trees, journal }).is_err();
        bytes = MAX_ARENA_BYTES.min(bytes + bytes / 4);
    }
    // A warning in the file would have the other thread search it, once that has caught up.
    file.has_mark();
}

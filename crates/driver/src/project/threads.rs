//! Spreads units over threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use ctyck_preprocess::Files;

use crate::job::{Job, Outcome, Wanted};
use crate::session::{STACK_SIZE, Session, with_large_stack};

/// Gives the outcomes in the order of the jobs. The calling thread works too, in `session`.
pub fn check_all(
    session: &mut Session,
    files: &Arc<Files>,
    jobs: &[&Job],
    wanted: Wanted,
    threads: Option<NonZeroUsize>,
    on_done: &(dyn Fn() + Sync),
) -> Vec<Outcome> {
    let outcomes = Vec::from_iter(jobs.iter().map(|_| OnceLock::new()));
    // One unit that is checked once has nothing to share, and leaves the other cores idle.
    let is_alone = jobs.len() == 1 && !wanted.dependencies;
    let second_thread = is_alone && threads != Some(NonZeroUsize::MIN);
    let wanted = Wanted { isolation: wanted.isolation || is_alone, second_thread, ..wanted };
    // A few units do not fill huge pages. Watch mode and the language server, which ask for dependencies, live long and
    // should give memory back.
    let is_batch = jobs.len() > 8 && !wanted.dependencies;
    let next = AtomicUsize::new(0);
    let work = |session: &mut Session| {
        if is_batch {
            ctyck_host::heap::prefer_huge_pages();
        }
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            outcomes[index].get_or_init(|| session.check(job, wanted));
            on_done();
        }
    };
    // Counting the cores reads several files, which one unit is too quick to pay for.
    let cores = || threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let helpers = if jobs.len() > 1 { cores().min(jobs.len()).min(threads_that_fit()) - 1 } else { 0 };
    thread::scope(|scope| {
        let help = || {
            let mut session = Session::new(files.clone());
            work(&mut session);
            // A run that keeps no dependencies is the process's last.
            if !wanted.dependencies {
                std::mem::forget(session);
            }
        };
        with_large_stack(|| {
            // The share of a thread that the system refuses falls to the others.
            _ = (0..helpers)
                .try_for_each(|_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help).map(drop));
            work(session);
        });
    });
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Under `ulimit -v`, the stacks may take half of the address space, or the heap would have none.
fn threads_that_fit() -> usize {
    (ctyck_host::limits::address_space() / 2 / STACK_SIZE).max(1)
}

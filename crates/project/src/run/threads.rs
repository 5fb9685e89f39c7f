//! Spreads units over threads.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;

use ctyck_host::cores::{ParentCore, spawn_elsewhere};
use ctyck_host::heap::{Untouched, keep_freed_memory};
use ctyck_preprocess::{Files, Output};
use ctyck_unit::{Job, Observer, Schedule, Unobserved, stack_size, with_large_stack};

use super::queue::{Order, Queue};
use super::worker::{Checked, Outputs, Worker};

/// How units are run. It changes no finding.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    /// `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// No header is shared between units.
    pub is_isolated: bool,
    pub process: Process,
}

/// How long the process lives after a run.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Process {
    /// It will check again, so it records headers for the next run and gives memory back.
    #[default]
    LongLived,
    /// It is about to exit, which frees everything at once.
    ShortLived,
}

/// Gives its result, and whether to begin any more.
type Task<'a, T, R> = dyn Fn(&mut Worker, &T) -> (R, ControlFlow<()>) + Sync + 'a;

/// Checks units. It keeps the calling thread's recorded headers from one call to the next.
pub struct Runner {
    files: Arc<Files>,
    options: RunOptions,
    worker: Worker,
}

impl Runner {
    pub fn new(files: Arc<Files>, options: RunOptions) -> Runner {
        Runner { worker: Worker::new(files.clone()), files, options }
    }

    /// `None` for one on each core.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.options.threads
    }

    /// Checks one unit on the calling thread, where `observer` can look at it.
    pub fn check_one(&mut self, job: &Job, outputs: Outputs, observer: &mut dyn Observer) -> Checked {
        let schedule = self.schedule(1);
        with_large_stack(|| self.worker.check(job, outputs, schedule, observer))
    }

    /// The results are in the order of the jobs. The calling thread works too.
    pub fn check_all(&mut self, jobs: &[&Job], outputs: Outputs, on_done: &(dyn Fn() + Sync)) -> Vec<Checked> {
        let schedule = self.schedule(jobs.len());
        let thread_count = self.thread_count(jobs.len());
        let order = order_of(jobs, thread_count);
        let mut results = self.for_each(&order, thread_count, Order::ByNeighbours, &|worker, &index| {
            let checked = worker.check(jobs[index], outputs, schedule, &mut Unobserved);
            on_done();
            ((index, checked), ControlFlow::Continue(()))
        });
        results.sort_by_cached_key(|&(index, _)| index);
        results.into_iter().map(|(_, checked)| checked).collect()
    }

    /// As [`Runner::check_all`], with what `finish` makes of each check. Once that says to stop, no more are begun, so
    /// the results are those of the first jobs.
    pub(crate) fn check_some<T: Send + Sync>(
        &mut self,
        jobs: &[&Job],
        outputs: Outputs,
        max_threads: usize,
        finish: &(dyn Fn(Checked) -> (T, ControlFlow<()>) + Sync),
    ) -> Vec<T> {
        let schedule = self.schedule(jobs.len());
        let thread_count = self.thread_count(jobs.len()).min(max_threads);
        self.for_each(jobs, thread_count, Order::AsListed, &|worker, job| {
            finish(worker.check(job, outputs, schedule, &mut Unobserved))
        })
    }

    /// For tasks that each check a unit several times, with flags that may depend on the results so far.
    pub(crate) fn run_tasks<T: Sync, R: Send + Sync>(
        &mut self,
        tasks: &[T],
        outputs: Outputs,
        run: impl Fn(&T, &mut dyn FnMut(&Job) -> Checked) -> R + Sync,
    ) -> Vec<R> {
        let schedule = if self.options.is_isolated { Schedule::Isolated } else { Schedule::Shared };
        self.for_each(tasks, self.thread_count(tasks.len()), Order::AsListed, &|worker, task| {
            (run(task, &mut |job| worker.check(job, outputs, schedule, &mut Unobserved)), ControlFlow::Continue(()))
        })
    }

    pub(crate) fn files(&self) -> &Arc<Files> {
        &self.files
    }

    fn for_each<T: Sync, R: Send + Sync>(
        &mut self,
        jobs: &[T],
        thread_count: usize,
        order: Order,
        run: &Task<T, R>,
    ) -> Vec<R> {
        let is_short_lived = self.options.process == Process::ShortLived;
        // A lone unit's idle thread does this.
        let prepares_heaps = is_short_lived && jobs.len() > 1;
        if prepares_heaps {
            keep_freed_memory();
        }
        let results = Vec::from_iter(jobs.iter().map(|_| OnceLock::new()));
        let queue = Queue::new(jobs.len(), thread_count, order);
        let work = |worker: &mut Worker, thread: usize| {
            let heap = prepares_heaps.then(Untouched::of_this_thread);
            while let Some(index) = queue.take(thread) {
                if let Some(heap) = &heap {
                    heap.touch_ahead();
                }
                let (result, flow) = run(worker, &jobs[index]);
                results[index].get_or_init(|| result);
                if flow.is_break() {
                    queue.close();
                }
            }
        };
        let work_on_new_thread = &|thread, parent_core: ParentCore| {
            parent_core.leave();
            let mut worker = Worker::new(self.files.clone());
            work(&mut worker, thread);
            if is_short_lived {
                std::mem::forget(worker);
            }
        };
        thread::scope(|scope| {
            with_large_stack(|| {
                for thread in 1..thread_count {
                    let spawned = spawn_elsewhere(|parent_core| {
                        let work = move || work_on_new_thread(thread, parent_core);
                        thread::Builder::new().stack_size(stack_size()).spawn_scoped(scope, work)
                    });
                    // The share of a thread that the system refuses falls to the others.
                    if spawned.is_err() {
                        break;
                    }
                }
                work(&mut self.worker, 0);
            });
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Runs the preprocessor alone, on one unit after another.
    pub fn preprocess_all(&self, jobs: &[&Job], output: Output, to: &mut dyn Write) -> io::Result<Vec<Checked>> {
        with_large_stack(|| {
            let mut results = Vec::with_capacity(jobs.len());
            for job in jobs {
                let outcome = self.worker.session.preprocess(job, output, to)?;
                results.push(Checked { outcome, ..Checked::default() });
            }
            Ok(results)
        })
    }

    fn schedule(&self, units: usize) -> Schedule {
        // One unit that is checked once has nothing to share, and leaves the other cores idle.
        let is_alone = units == 1 && self.options.process == Process::ShortLived;
        let may_use_two_threads = self.options.threads != Some(NonZeroUsize::MIN);
        if is_alone && may_use_two_threads {
            Schedule::TwoThreads
        } else if is_alone || self.options.is_isolated {
            Schedule::Isolated
        } else {
            Schedule::Shared
        }
    }

    fn thread_count(&self, units: usize) -> usize {
        // Counting the cores reads several files, which one unit is too quick to pay for.
        if units <= 1 {
            return 1;
        }
        let requested = self.options.threads.or_else(|| thread::available_parallelism().ok());
        // Under `ulimit -v`, the stacks may take half of the address space, or the heap would have none.
        let stacks_that_fit = (ctyck_host::limits::address_space() / 2 / stack_size()).max(1);
        requested.map_or(1, NonZeroUsize::get).min(units).min(stacks_that_fit)
    }
}

fn order_of(jobs: &[&Job], thread_count: usize) -> Vec<usize> {
    if thread_count == 1 {
        return (0..jobs.len()).collect();
    }
    let size_of = |job: &&Job| job.path.metadata().map_or(0, |metadata| metadata.len());
    Queue::large_first(&Vec::from_iter(jobs.iter().map(size_of)), thread_count)
}

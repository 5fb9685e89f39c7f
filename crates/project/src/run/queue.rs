//! Which job a thread takes next.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Each thread takes the first job that is left, so that those begun are always the first ones.
    AsListed,
    /// Each thread keeps to a stretch of the list. Neighbours tend to have the same flags and headers, which so few
    /// threads have to record.
    ByNeighbours,
}

pub(super) struct Queue {
    /// What is left of each thread's stretch, or of the one that all have.
    stretches: Mutex<Vec<Range<usize>>>,
}

fn stretches(jobs: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).map(move |index| jobs * index / count..jobs * (index + 1) / count)
}

impl Queue {
    pub fn new(jobs: usize, threads: usize, order: Order) -> Queue {
        let count = if order == Order::AsListed { 1 } else { threads.max(1) };
        Queue { stretches: Mutex::new(stretches(jobs, count).collect()) }
    }

    /// The order for jobs of these sizes under [`Order::ByNeighbours`]: the large ones come first in their stretch,
    /// since one that began last would keep the other threads waiting.
    pub fn large_first(sizes: &[u64], threads: usize) -> Vec<usize> {
        const SHARES_OF_A_THREAD: u64 = 50;
        let large = sizes.iter().sum::<u64>() / threads as u64 / SHARES_OF_A_THREAD;
        let mut order = Vec::from_iter(0..sizes.len());
        for stretch in stretches(sizes.len(), threads) {
            order[stretch].sort_by_key(|&index| sizes[index] <= large);
        }
        order
    }

    /// A thread that has come to the end of its stretch takes the second half of the longest.
    pub fn take(&self, thread: usize) -> Option<usize> {
        let mut stretches = self.stretches.lock().unwrap_or_else(PoisonError::into_inner);
        let own = thread % stretches.len().max(1);
        if stretches.get(own)?.is_empty() {
            let longest = stretches.iter_mut().max_by_key(|stretch| stretch.len())?;
            let stolen = longest.start + longest.len() / 2..longest.end;
            longest.end = stolen.start;
            stretches[own] = stolen;
        }
        stretches[own].next()
    }

    /// No more jobs are begun.
    pub fn close(&self) {
        self.stretches.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_takes_its_own_stretch_and_then_halves_of_the_others() {
        let queue = Queue::new(10, 2, Order::ByNeighbours);
        assert_eq!(queue.take(1), Some(5));
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| queue.take(0))), [0, 1, 2, 3, 4, 8, 9, 7, 6]);
        assert_eq!(queue.take(1), None);
    }

    #[test]
    fn large_jobs_move_to_the_front_of_their_own_stretch() {
        assert_eq!(Queue::large_first(&[1, 1, 500, 1, 1, 900, 1, 700], 2), [2, 0, 1, 3, 5, 7, 4, 6]);
    }

    #[test]
    fn in_the_listed_order_the_jobs_begun_are_the_first() {
        let queue = Queue::new(10, 3, Order::AsListed);
        assert_eq!([2, 0, 1].map(|thread| queue.take(thread)), [0, 1, 2].map(Some));
        queue.close();
        assert_eq!(queue.take(0), None);
    }
}

//! The arenas that are not in use.
//!
//! The pool is the process's, not a thread-local: no destructor can know that it is its thread's last, so none may free
//! a slab or pass it on.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ctyck_host::threads::Thread;

use super::{Arena, ArenaMark};

struct Idle {
    /// The one thread that may still hold handles into the arena.
    owner: Thread,
    arena: Arena,
}

// SAFETY: an idle arena's slabs are not touched, and `PooledArena::default` takes it out only for its owner, or once
// its owner has ended.
unsafe impl Send for Idle {}

fn pool() -> MutexGuard<'static, Vec<Idle>> {
    static POOL: Mutex<Vec<Idle>> = Mutex::new(Vec::new());
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An arena on loan from the pool.
pub(crate) struct PooledArena(Arena);

impl Default for PooledArena {
    fn default() -> Self {
        let current = Thread::current();
        let mut pool = pool();
        let own = pool.iter().rposition(|idle| idle.owner == current);
        match own.or_else(|| pool.iter().rposition(|idle| idle.owner.has_ended())) {
            Some(index) => PooledArena(pool.remove(index).arena),
            None => PooledArena(Arena::default()),
        }
    }
}

impl Drop for PooledArena {
    fn drop(&mut self) {
        let mut arena = std::mem::take(&mut self.0);
        arena.cut_back(&ArenaMark::default());
        pool().push(Idle { owner: Thread::current(), arena });
    }
}

impl Deref for PooledArena {
    type Target = Arena;

    #[inline]
    fn deref(&self) -> &Arena {
        &self.0
    }
}

impl DerefMut for PooledArena {
    #[inline]
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::BoundStep;

    fn first_address() -> usize {
        PooledArena::default().add(BoundStep::Unknown).address()
    }

    /// One test, since each part must be alone with the pool.
    #[test]
    fn an_arena_passes_to_another_thread_only_when_its_owner_has_ended() {
        let own = first_address();
        assert_eq!(first_address(), own);
        let (owner, other) = thread::spawn(|| (Thread::current(), first_address())).join().unwrap();
        assert_ne!(other, own);

        if Thread::END_IS_KNOWN {
            // `join` returns a moment before the kernel forgets the thread.
            while !owner.has_ended() {
                thread::yield_now();
            }
            assert_eq!(thread::spawn(first_address).join().unwrap(), other);
        }
    }
}

//! The arenas that are not in use.
//!
//! The pool is the process's, not a thread-local: no destructor can know that it is its thread's last, so none may free
//! a slab or pass it on.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Arena, ArenaMark};
use owner::Owner;

struct Idle {
    /// The one thread that may still hold handles into the arena.
    owner: Owner,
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
        let current = Owner::current();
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
        pool().push(Idle { owner: Owner::current(), arena });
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

#[cfg(all(target_os = "linux", not(miri)))]
mod owner {
    use libc::c_long;

    /// A thread, as the kernel knows it. Its id is given out again only after it has ended.
    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct Owner {
        process: u32,
        thread: c_long,
    }

    impl Owner {
        pub(super) fn current() -> Owner {
            // SAFETY: `gettid` takes no arguments and cannot fail.
            let thread = unsafe { libc::syscall(libc::SYS_gettid) };
            Owner { process: std::process::id(), thread }
        }

        pub(super) fn has_ended(self) -> bool {
            // After a fork, the owner may live on in this process under another id.
            if self.process != std::process::id() {
                return false;
            }
            const NO_SIGNAL: c_long = 0;
            // SAFETY: the call takes only numbers, and with no signal it only looks the thread up.
            let result = unsafe { libc::syscall(libc::SYS_tgkill, self.process as c_long, self.thread, NO_SIGNAL) };
            result != 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::ESRCH)
        }
    }
}

/// Where the system cannot be asked, the arenas of an ended thread stay unused.
#[cfg(not(all(target_os = "linux", not(miri))))]
mod owner {
    use std::sync::atomic::{AtomicU64, Ordering};

    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct Owner(u64);

    impl Owner {
        pub(super) fn current() -> Owner {
            static NEXT: AtomicU64 = AtomicU64::new(0);
            thread_local! {
                static CURRENT: Owner = Owner(NEXT.fetch_add(1, Ordering::Relaxed));
            }
            CURRENT.with(|owner| *owner)
        }

        pub(super) fn has_ended(self) -> bool {
            false
        }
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
        let (owner, other) = thread::spawn(|| (Owner::current(), first_address())).join().unwrap();
        assert_ne!(other, own);

        if cfg!(all(target_os = "linux", not(miri))) {
            // `join` returns a moment before the kernel forgets the thread.
            while !owner.has_ended() {
                thread::yield_now();
            }
            assert_eq!(thread::spawn(first_address).join().unwrap(), other);
        }
    }
}

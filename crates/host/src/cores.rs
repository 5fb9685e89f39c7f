//! Starts a thread on another core than its parent's.
//!
//! Linux often queues a new thread behind its parent, and takes as long to move it as a small file takes to check.

use std::thread;

/// The core of a thread that starts another.
#[derive(Clone, Copy)]
pub struct ParentCore(Option<usize>);

/// `spawn` starts a thread, whose first step must be [`ParentCore::leave`].
pub fn spawn_elsewhere<T>(spawn: impl FnOnce(ParentCore) -> T) -> T {
    let spawned = spawn(ParentCore(current_core()));
    // A thread that is queued here has to run before it can move.
    thread::yield_now();
    spawned
}

impl ParentCore {
    /// The thread stays free to come back.
    pub fn leave(self) {
        if let Some(core) = self.0.filter(|&core| Some(core) == current_core()) {
            move_off(core);
        }
    }
}

#[cfg(target_os = "linux")]
fn current_core() -> Option<usize> {
    // SAFETY: it has no preconditions.
    let core = unsafe { libc::sched_getcpu() };
    usize::try_from(core).ok().filter(|&core| core < libc::CPU_SETSIZE as usize)
}

#[cfg(target_os = "linux")]
fn move_off(core: usize) {
    let size = size_of::<libc::cpu_set_t>();
    // SAFETY: a set of cores is plain bits, and each pointer leads to a live one of that size.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        if libc::sched_getaffinity(0, size, &mut allowed) == 0 {
            let mut others = allowed;
            libc::CPU_CLR(core, &mut others);
            libc::sched_setaffinity(0, size, &others);
            libc::sched_setaffinity(0, size, &allowed);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn current_core() -> Option<usize> {
    None
}

#[cfg(not(target_os = "linux"))]
fn move_off(_: usize) {}

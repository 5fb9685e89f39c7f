//! Starts a thread on another core than its parent's.

use std::thread::JoinHandle;

/// Linux often queues a new thread behind its parent, and takes as long to move it as a small file takes to check.
#[cfg(target_os = "linux")]
pub fn move_to_another_core(thread: &JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    let size = size_of::<libc::cpu_set_t>();
    let thread = thread.as_pthread_t() as libc::pthread_t;
    // SAFETY: a set of cores is plain bits, and each pointer leads to a live one of that size. The handle keeps the
    // thread's id valid.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        if libc::sched_getaffinity(0, size, &mut allowed) == 0
            && let Ok(here) = usize::try_from(libc::sched_getcpu())
        {
            let mut others = allowed;
            libc::CPU_CLR(here, &mut others);
            libc::pthread_setaffinity_np(thread, size, &others);
            libc::pthread_setaffinity_np(thread, size, &allowed);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn move_to_another_core(_: &JoinHandle<()>) {}

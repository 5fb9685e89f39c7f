//! Tells when a thread has ended, its last destructor included.

/// A thread, as the system knows it. Its id is given out again only after it has ended.
#[derive(Clone, Copy, PartialEq)]
pub struct Thread {
    process: u32,
    id: u64,
}

impl Thread {
    /// Where the system cannot be asked, no thread ever counts as ended.
    pub const END_IS_KNOWN: bool = cfg!(all(any(target_os = "linux", target_os = "macos", windows), not(miri)));

    pub fn current() -> Thread {
        Thread { process: std::process::id(), id: system::current() }
    }

    pub fn has_ended(self) -> bool {
        // After a fork, the thread may live on in this process under another id.
        self.process == std::process::id() && system::has_ended(self.id)
    }
}

#[cfg(all(target_os = "linux", not(miri)))]
mod system {
    use libc::c_long;

    pub fn current() -> u64 {
        // SAFETY: `gettid` takes no arguments and cannot fail.
        unsafe { libc::syscall(libc::SYS_gettid) as u64 }
    }

    pub fn has_ended(id: u64) -> bool {
        const NO_SIGNAL: c_long = 0;
        // SAFETY: the call takes only numbers, and with no signal it only looks the thread up.
        let result = unsafe { libc::syscall(libc::SYS_tgkill, std::process::id() as c_long, id as c_long, NO_SIGNAL) };
        result != 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::ESRCH)
    }
}

#[cfg(all(target_os = "macos", not(miri)))]
mod system {
    pub fn current() -> u64 {
        // SAFETY: the calling thread is a live one.
        unsafe { libc::pthread_mach_thread_np(libc::pthread_self()).into() }
    }

    pub fn has_ended(id: u64) -> bool {
        // SAFETY: the call only looks a number up in the list of the process's threads.
        unsafe { libc::pthread_from_mach_thread_np(id as libc::mach_port_t) == 0 }
    }
}

#[cfg(all(windows, not(miri)))]
mod system {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

    use windows_sys::Win32::Foundation::{ERROR_INVALID_PARAMETER, WAIT_OBJECT_0};
    use windows_sys::Win32::System::Threading::{
        GetCurrentThreadId, OpenThread, THREAD_SYNCHRONIZE, WaitForSingleObject,
    };

    pub fn current() -> u64 {
        // SAFETY: it takes no arguments and cannot fail.
        unsafe { GetCurrentThreadId().into() }
    }

    pub fn has_ended(id: u64) -> bool {
        // SAFETY: the call takes only numbers.
        let handle = unsafe { OpenThread(THREAD_SYNCHRONIZE, 0, id as u32) };
        if handle.is_null() {
            return std::io::Error::last_os_error().raw_os_error() == Some(ERROR_INVALID_PARAMETER as i32);
        }
        // SAFETY: the handle has just been opened, and nothing else closes it.
        unsafe {
            let thread = OwnedHandle::from_raw_handle(handle);
            WaitForSingleObject(thread.as_raw_handle(), 0) == WAIT_OBJECT_0
        }
    }
}

#[cfg(not(all(any(target_os = "linux", target_os = "macos", windows), not(miri))))]
mod system {
    use std::sync::atomic::{AtomicU64, Ordering};

    pub fn current() -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        thread_local! {
            static CURRENT: u64 = NEXT.fetch_add(1, Ordering::Relaxed);
        }
        CURRENT.with(|id| *id)
    }

    pub fn has_ended(_: u64) -> bool {
        false
    }
}

//! Spares a run most of its page faults, which would be a fifth of a small file's time.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The memory that a thread's next allocations will come from, which any thread may fault in beforehand, many pages
/// to a system call. This beats huge pages, which a virtual machine can take milliseconds to provide.
pub struct Untouched {
    start: usize,
    /// Both count from the start.
    used: AtomicUsize,
    touched: AtomicUsize,
}

impl Untouched {
    /// Under the size from which glibc maps a block by itself, however it is tuned.
    const SPAN: usize = 30 << 20;
    const STEP: usize = 64 << 10;
    /// About what the preprocessor allocates between two looks at its heap.
    const LEAD: usize = 640 << 10;

    pub fn of_this_thread() -> Untouched {
        // Freeing a large block makes glibc take the next one from the thread's heap, which so grows in one step.
        address_of_new_block(Self::SPAN + Self::STEP);
        let start = address_of_new_block(Self::SPAN + Self::STEP).next_multiple_of(Self::STEP);
        Untouched { start, used: AtomicUsize::new(0), touched: AtomicUsize::new(0) }
    }

    /// For the thread whose heap it is, now and then.
    pub fn note_growth(&self) {
        let top = address_of_new_block(4 * Self::STEP).checked_sub(self.start);
        if let Some(used) = top.filter(|&used| used < Self::SPAN) {
            self.used.fetch_max(used, Ordering::Relaxed);
        }
    }

    /// For the thread whose heap it is, when no other is idle to do it.
    pub fn touch_ahead(&self) {
        self.note_growth();
        while self.touch_some() {}
    }

    /// Returns `false` if there is no more to do for now.
    pub fn touch_some(&self) -> bool {
        let used = self.used.load(Ordering::Relaxed);
        let offset = self.touched.load(Ordering::Relaxed).max(used - used % Self::STEP);
        if offset >= Self::SPAN.min(used + Self::LEAD) {
            return false;
        }
        self.touched.store(offset + Self::STEP, Ordering::Relaxed);
        populate(self.start + offset, Self::STEP)
    }
}

fn address_of_new_block(bytes: usize) -> usize {
    let mut block = Vec::<u8>::new();
    // Under a limit on memory the address may be that of no block, which cannot be touched.
    let _ = block.try_reserve_exact(bytes);
    black_box(block.as_ptr()).addr()
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn populate(address: usize, len: usize) -> bool {
    // SAFETY: this advice reads and changes no contents, and fails where nothing is mapped.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(address), len, libc::MADV_POPULATE_WRITE) == 0 }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn populate(_: usize, _: usize) -> bool {
    false
}

/// For a process that is about to check C and end: a page that the allocator gives back must be faulted in again.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn keep_freed_memory() {
    /// The most that glibc accepts.
    const LARGEST_BLOCK_OF_A_HEAP: libc::c_int = 32 << 20;
    // SAFETY: `mallopt` only sets thresholds.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK_OF_A_HEAP);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}

/// For a buffer that is about to be filled: faulting in a large one page by page takes longer than filling it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prefer_huge_pages_in(buffer: &mut [u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = buffer.as_ptr().align_offset(HUGE_PAGE);
    let Some(aligned) = buffer.get_mut(start..) else { return };
    let len = aligned.len() / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the advice covers whole pages within the slice, and changes none of their contents.
        unsafe { libc::madvise(aligned.as_mut_ptr().cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prefer_huge_pages_in(_: &mut [u8]) {}

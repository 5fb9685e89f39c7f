//! Spares a run most of its page faults, which would be a fifth of a small file's time.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The memory that a thread's next allocations will come from, which any thread may fault in beforehand. For one unit
/// this is better than huge pages, which a virtual machine can take milliseconds to provide.
pub struct Untouched {
    start: usize,
    touched: AtomicUsize,
}

impl Untouched {
    /// About what the preprocessor allocates for a small file and its headers.
    const SPAN: usize = 1408 << 10;
    const STEP: usize = 64 << 10;

    pub fn of_this_thread() -> Untouched {
        // Freeing a large block makes glibc take the next one from the thread's heap, which so grows in one step.
        let allocate = || black_box(Vec::<u8>::with_capacity(Self::SPAN + Self::STEP));
        drop(allocate());
        let block = allocate();
        let start = block.as_ptr().addr();
        Untouched { start: start.next_multiple_of(Self::STEP), touched: AtomicUsize::new(0) }
    }

    /// Returns `false` once there is no more to do.
    pub fn touch_some(&self) -> bool {
        let offset = self.touched.fetch_add(Self::STEP, Ordering::Relaxed);
        if offset >= Self::SPAN {
            return false;
        }
        populate(self.start + offset, Self::STEP)
    }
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

#[cfg(all(target_os = "linux", target_env = "gnu"))]
const HUGE_PAGE: usize = 2 << 20;

/// Asks that the calling thread's next allocations come from huge pages. For a process that is about to check C and
/// end: it also keeps the allocator from giving memory back.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prefer_huge_pages() {
    const SPAN: usize = 30 << 20;
    // SAFETY: `mallopt` only sets thresholds. The advice covers whole pages within a block that this function owns,
    // and changes none of its contents.
    unsafe {
        // So a block comes from the thread's heap, and stays there for the next allocations once it is freed.
        libc::mallopt(libc::M_MMAP_THRESHOLD, (SPAN + HUGE_PAGE) as libc::c_int);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = black_box(libc::malloc(SPAN));
        if !block.is_null() {
            libc::madvise(block.byte_add(block.align_offset(HUGE_PAGE)), SPAN - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prefer_huge_pages() {}

/// For a buffer that is about to be filled: faulting in a large one page by page takes longer than filling it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prefer_huge_pages_in(buffer: &mut [u8]) {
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

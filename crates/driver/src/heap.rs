//! Spares a project's run most of its page faults.

/// Asks that the calling thread's next allocations come from huge pages. For a process that is about to check C and
/// end: it also keeps the allocator from giving memory back.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn prefer_huge_pages() {
    const SPAN: usize = 30 << 20;
    const HUGE_PAGE: usize = 2 << 20;
    // SAFETY: `mallopt` only sets thresholds. The advice covers whole pages within a block that this function owns,
    // and changes none of its contents.
    unsafe {
        // So a block comes from the thread's heap, and stays there for the next allocations once it is freed.
        libc::mallopt(libc::M_MMAP_THRESHOLD, (SPAN + HUGE_PAGE) as libc::c_int);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = std::hint::black_box(libc::malloc(SPAN));
        if !block.is_null() {
            libc::madvise(block.byte_add(block.align_offset(HUGE_PAGE)), SPAN - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prefer_huge_pages() {}

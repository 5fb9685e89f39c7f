//! The stack that a check needs.

use std::sync::LazyLock;

/// The stages recurse as deep as their limits on nesting allow. Only the pages that they touch cost memory.
///
/// Under `ulimit -v`, a stack takes at most a quarter of the address space.
pub fn stack_size() -> usize {
    static SIZE: LazyLock<usize> = LazyLock::new(|| (ctyck_host::limits::address_space() / 4).min(256 << 20));
    *SIZE
}

/// Every check must run inside this, or on a thread with a stack of [`stack_size`].
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(stack_size() / 2, stack_size(), work)
}

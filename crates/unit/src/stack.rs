//! The stack that a check needs.

/// The stages recurse as deep as their limits on nesting allow. Only the pages that they touch cost memory.
pub const STACK_SIZE: usize = 256 << 20;

/// Every check must run inside this, or on a thread with a stack of [`STACK_SIZE`].
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_SIZE / 2, STACK_SIZE, work)
}

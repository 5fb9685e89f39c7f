//! Where the bytes of a text that was checked lie in the text as it is now.

/// The two texts are taken to differ in one run of bytes, between what they share at their starts and at their ends.
#[derive(Clone, Copy)]
pub(crate) struct Drift {
    same_start: usize,
    /// Where the shared end begins, in each text.
    old_tail: usize,
    new_tail: usize,
}

impl Drift {
    pub const NONE: Drift = Drift { same_start: usize::MAX, old_tail: usize::MAX, new_tail: usize::MAX };

    pub fn between(old: &[u8], new: &[u8]) -> Drift {
        if old == new {
            return Drift::NONE;
        }
        let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let from_the_end = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
        let same_end = from_the_end.take_while(|(a, b)| a == b).count();
        Drift { same_start, old_tail: old.len() - same_end, new_tail: new.len() - same_end }
    }

    /// `None` for a byte that has been replaced.
    pub fn follow(self, old: usize) -> Option<usize> {
        if old < self.same_start { Some(old) } else { Some(old.checked_sub(self.old_tail)? + self.new_tail) }
    }
}

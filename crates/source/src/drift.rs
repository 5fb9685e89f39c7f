//! Where the bytes of a text that was checked lie in the text as it is now.

use std::ops::Range;

/// Bytes are compared so many at a time, as far as that goes.
const BLOCK: usize = 64;

/// The two texts are taken to differ in one run of bytes, between what they share at their starts and at their ends.
#[derive(Clone, Copy)]
pub struct Drift {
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
        let same_start = same_at_start(old, new);
        let same_end = same_at_end(&old[same_start..], &new[same_start..]);
        Drift { same_start, old_tail: old.len() - same_end, new_tail: new.len() - same_end }
    }

    /// `None` for a byte that has been replaced.
    #[inline]
    pub fn follow(self, old: usize) -> Option<usize> {
        if old < self.same_start { Some(old) } else { Some(old.checked_sub(self.old_tail)? + self.new_tail) }
    }

    /// The run that differs, in the old text. It lies past any text if the two are equal, as does the next.
    pub fn removed(self) -> Range<usize> {
        self.same_start..self.old_tail
    }

    /// The run that differs, in the new text.
    pub fn inserted(self) -> Range<usize> {
        self.same_start..self.new_tail
    }
}

fn same_at_start(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0);
    let same = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}

fn same_at_end(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_rchunks::<BLOCK>().1.iter().rev().zip(b.as_rchunks::<BLOCK>().1.iter().rev());
    let same = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    let bytes = a.iter().rev().skip(same).zip(b.iter().rev().skip(same));
    same + bytes.take_while(|(a, b)| a == b).count()
}

#[test]
fn an_edit_is_found_wherever_it_lies_among_the_blocks() {
    let old = Vec::from_iter((0..200).map(|index| b'a' + index % 26));
    for at in 0..old.len() - 2 {
        let drift = Drift::between(&old, &[&old[..at], b"###", &old[at + 2..]].concat());
        assert_eq!((drift.removed(), drift.inserted()), (at..at + 2, at..at + 3));
        assert_eq!([at + 1, at + 2].map(|old| drift.follow(old)), [None, Some(at + 3)]);
    }
}

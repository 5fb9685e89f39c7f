//! Names with neighbouring ids, whose state fits in a word.

use crate::Name;

/// A bit for each name of a block.
pub(super) type Mask = u32;

pub(super) const BLOCK_LEN: usize = Mask::BITS as usize;

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The names whose values count. No such value is the default.
    pub set: Mask,
    /// Even. While it stays the same, so do all the block's values, whether they count or not.
    pub version: u32,
}

impl Block {
    pub const NO_VERSION: u32 = 1;

    #[inline]
    pub fn note_change(&mut self) {
        self.version = self.version.wrapping_add(2);
    }
}

/// The index of the name's block, and its bit there.
#[inline(always)]
pub(super) fn place_of(name: Name) -> (usize, Mask) {
    (name.index() / BLOCK_LEN, 1 << (name.index() % BLOCK_LEN))
}

/// In the order of their ids.
#[inline]
pub(super) fn names_in(block: usize, mut names: Mask) -> impl Iterator<Item = Name> {
    std::iter::from_fn(move || {
        let lowest = (names != 0).then(|| names.trailing_zeros())?;
        names &= names - 1;
        Some(Name::from_index(block * BLOCK_LEN + lowest as usize))
    })
}

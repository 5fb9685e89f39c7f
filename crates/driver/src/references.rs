//! What each name in a file stands for, for an editor to show.

use std::ops::Range;

use ctyck_diagnostics::Place;
use ctyck_source::Name;

#[derive(Default)]
pub struct References {
    /// A place in the file, which holds its text as it was checked.
    pub file: Option<Place>,
    /// The bytes of each name, and its index in `meanings`.
    names: Vec<(Range<u32>, u32)>,
    meanings: Vec<Meaning>,
}

pub struct Meaning {
    /// As C would declare it.
    pub declaration: String,
    /// The declaration of each typedef in its type.
    pub typedefs: Vec<String>,
    /// In bytes, with the alignment.
    pub size: Option<(u64, u32)>,
    pub offset: Option<u64>,
    pub declared_at: Option<Place>,
    /// Its name, if another unit may define it.
    pub external_name: Option<Name>,
}

impl References {
    /// The name that holds a byte, or ends just before it.
    pub fn at(&self, offset: usize) -> Option<(Range<usize>, &Meaning)> {
        let ranges = self.names.iter().map(|(range, meaning)| (range.start as usize..range.end as usize, meaning));
        let (range, &meaning) = ranges.rev().find(|(range, _)| (range.start..=range.end).contains(&offset))?;
        Some((range, &self.meanings[meaning as usize]))
    }
}

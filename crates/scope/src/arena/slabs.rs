//! The values of one type in an arena.

use std::cell::Cell;

use super::handles::{List, Slot};

/// A new slab is filled at once, so the first ones are small.
const MIN_SLAB_BYTES: usize = 2 * 1024;
const MAX_SLAB_BYTES: usize = 64 * 1024;

struct Slab<T: 'static> {
    cells: &'static [Cell<T>],
    used: usize,
}

pub struct Slabs<T: 'static> {
    slabs: Vec<Slab<T>>,
    /// How many slabs are in use. The others wait to be used again.
    live: usize,
    len: usize,
}

#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct SlabMark {
    live: usize,
    used: usize,
    len: usize,
}

impl<T> Default for Slabs<T> {
    fn default() -> Self {
        Slabs { slabs: Vec::new(), live: 0, len: 0 }
    }
}

impl<T> Slab<T> {
    #[inline]
    fn take(&mut self, count: usize) -> Option<&'static [Cell<T>]> {
        let cells = self.cells.get(self.used..self.used + count)?;
        self.used += count;
        Some(cells)
    }
}

impl<T: Copy> Slabs<T> {
    #[inline]
    pub(crate) fn add_all(&mut self, values: &[T]) -> List<T> {
        let Some(&first) = values.first() else { return List::default() };
        let cells = match self.current().and_then(|slab| slab.take(values.len())) {
            Some(cells) => cells,
            None => &self.open_slab(values.len(), first)[..values.len()],
        };
        for (cell, &value) in cells.iter().zip(values) {
            cell.set(value);
        }
        self.len += values.len();
        List(cells)
    }

    #[inline]
    fn current(&mut self) -> Option<&mut Slab<T>> {
        self.slabs.get_mut(self.live.wrapping_sub(1))
    }

    /// Moves on to a slab with room for `count` values, and counts them as used.
    #[cold]
    fn open_slab(&mut self, count: usize, filler: T) -> &'static [Cell<T>] {
        let waiting = (self.live..self.slabs.len()).find(|&index| self.slabs[index].cells.len() >= count);
        let index = waiting.unwrap_or(self.slabs.len());
        if waiting.is_none() {
            let doublings = index.min((MAX_SLAB_BYTES / MIN_SLAB_BYTES).ilog2() as usize);
            let capacity = count.max((MIN_SLAB_BYTES << doublings) / size_of::<T>());
            let cells = Cell::from_mut(vec![filler; capacity].leak()).as_slice_of_cells();
            self.slabs.push(Slab { cells, used: 0 });
        }
        self.slabs.swap(self.live, index);
        let slab = &mut self.slabs[self.live];
        slab.used = count;
        self.live += 1;
        slab.cells
    }

    #[inline]
    pub(crate) fn mark(&self) -> SlabMark {
        let used = self.slabs[..self.live].last().map_or(0, |slab| slab.used);
        SlabMark { live: self.live, used, len: self.len }
    }

    #[inline]
    pub(crate) fn cut_back(&mut self, mark: SlabMark) {
        self.live = mark.live;
        self.len = mark.len;
        if let Some(slab) = self.current() {
            slab.used = mark.used;
        }
    }

    pub(crate) fn len_since(&self, mark: SlabMark) -> usize {
        self.len - mark.len
    }

    /// Whether the value was added after the mark.
    pub(crate) fn is_since(&self, mark: SlabMark, slot: Slot<T>) -> bool {
        self.runs_since(mark).any(|cells| cells.as_ptr_range().contains(&std::ptr::from_ref(slot.0)))
    }

    pub(crate) fn since(&self, mark: SlabMark) -> impl Iterator<Item = Slot<T>> + use<'_, T> {
        self.runs_since(mark).flatten().map(Slot)
    }

    fn runs_since(&self, mark: SlabMark) -> impl Iterator<Item = &'static [Cell<T>]> + use<'_, T> {
        let slabs = self.slabs[..self.live].iter().enumerate().skip(mark.live.saturating_sub(1));
        slabs.map(move |(index, slab)| {
            let start = if index + 1 == mark.live { mark.used } else { 0 };
            &slab.cells[start..slab.used]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(slabs: &Slabs<u64>, mark: SlabMark) -> Vec<u64> {
        slabs.since(mark).map(Slot::get).collect()
    }

    /// Slabs are never freed, so a test's own would count as a leak.
    fn keep(slabs: Slabs<u64>) {
        static KEPT: std::sync::Mutex<Vec<std::sync::atomic::AtomicPtr<u64>>> = std::sync::Mutex::new(Vec::new());
        KEPT.lock().unwrap().extend(slabs.slabs.iter().map(|slab| slab.cells[0].as_ptr().into()));
    }

    #[test]
    fn values_since_a_mark_span_slabs_and_a_cut_reuses_them() {
        let mut slabs = Slabs::default();
        slabs.add_all(&[1, 2]);
        let mark = slabs.mark();
        let long: Vec<u64> = (0..600).collect();
        for _ in 0..3 {
            slabs.cut_back(mark);
            slabs.add_all(&long[..1]);
            slabs.add_all(&long[1..]);
            assert_eq!(values(&slabs, mark), long);
            assert_eq!(slabs.slabs.len(), 2);
        }
        keep(slabs);
    }

    #[test]
    fn a_foreign_mark_cannot_move_the_cursor_outside_a_slab() {
        let mut large = Slabs::default();
        large.add_all(&[7; 1000]);
        let mut small = Slabs::default();
        let first = small.add_all(&[1]);
        small.cut_back(large.mark());
        let second = small.add_all(&[2]);
        assert_eq!([first.get(0), second.get(0)], [Some(1), Some(2)]);
        assert_eq!(small.slabs.len(), 2);
        keep(large);
        keep(small);
    }
}

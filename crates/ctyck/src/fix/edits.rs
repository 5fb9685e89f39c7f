//! The fixes of one text. A fix is one or more edits, and is taken whole or not at all.

use std::collections::{BTreeMap, BTreeSet};

use ctyck_diagnostics::Edit;

/// Of two fixes that touch the same bytes, the first is kept. The result is in the order of the text.
pub(super) fn without_overlaps<'e>(fixes: &[&'e [Edit]]) -> Vec<&'e [Edit]> {
    let mut taken = BTreeMap::<usize, &Edit>::new();
    let mut kept = Vec::new();
    for &edits in fixes {
        let is_free = |edit: &Edit| {
            let range = edit.place.range();
            let last_before_end = taken.range(..range.end.max(range.start + 1)).next_back();
            last_before_end.is_none_or(|(&start, other)| start < range.start && other.place.range().end <= range.start)
        };
        if edits.iter().all(is_free) {
            taken.extend(edits.iter().map(|edit| (edit.place.range().start, edit)));
            kept.push(edits);
        }
    }
    kept.sort_by_key(|edits| edits[0].place.range().start);
    kept
}

pub(super) fn apply(text: &[u8], fixes: &[&[Edit]]) -> Vec<u8> {
    let mut edits = Vec::from_iter(fixes.iter().copied().flatten());
    edits.sort_by_key(|edit| edit.place.range().start);
    let mut result = Vec::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        result.extend(&text[done..edit.place.range().start.max(done)]);
        result.extend(edit.replacement.bytes());
        done = done.max(edit.place.range().end);
    }
    result.extend(&text[done..]);
    result
}

/// Drops the fix that is nearest to each offset of the edited text.
pub(super) fn drop_nearest(fixes: &mut Vec<&[Edit]>, offsets: &[usize]) {
    let mut starts = Vec::with_capacity(fixes.len());
    let mut growth = 0;
    for edits in fixes.iter() {
        starts.push(edits[0].place.range().start.saturating_add_signed(growth));
        for edit in *edits {
            growth += edit.replacement.len() as isize - edit.place.range().len() as isize;
        }
    }
    let nearest = |&offset: &usize| {
        let next = starts.partition_point(|&start| start < offset);
        (next.saturating_sub(1)..starts.len().min(next + 1)).min_by_key(|&index| starts[index].abs_diff(offset))
    };
    for index in BTreeSet::from_iter(offsets.iter().filter_map(nearest)).into_iter().rev() {
        fixes.remove(index);
    }
}

//! The flat list of stores that an initializer is reduced to.

use std::collections::BTreeMap;

use bumpalo::Bump;
use ctyck_parser::ast;
use ctyck_scope::{BitField, Type};
use ctyck_source::Loc;
use ctyck_typed::{Expr, Initializer, Part, Repeat};
use rustc_hash::FxHashMap;

use super::StorageDuration;
use super::cursor::{Level, Subobject};

pub(super) struct Parts<'a> {
    pub(super) duration: StorageDuration,
    /// The innermost open list is `{0}` or `{NULL}`: an idiom that draws no warning.
    pub(super) is_zeroing: bool,
    /// A list around it has had a designator, which tells gcc that members are left out on purpose.
    pub(super) is_under_designator: bool,
    /// The first place where braces were left out.
    pub(super) elided_braces: Option<Loc>,
    parts: Vec<Part<'a>>,
    /// The end, in bits, of the last place that has been stored to. Only a designator can go back before it.
    stored_end: u128,
    /// Where each of the first `indexed` parts starts. Filled only when a designator goes back.
    starts: BTreeMap<u128, &'a Expr<'a>>,
    /// Those of them that are stored at each step of a range.
    ranges: Vec<Part<'a>>,
    indexed: usize,
    /// The member that each union holds, by the union's offset and depth.
    active_members: FxHashMap<(u64, u32), u64>,
}

fn first_bit(offset: u64, bit_field: Option<BitField>) -> u128 {
    u128::from(offset) * 8 + bit_field.map_or(0, |field| u128::from(field.first_bit))
}

/// Whether `bit` is `start`, or a later step of the innermost range from there.
fn is_step(bit: u128, start: u128, repeat: Option<&Repeat>) -> bool {
    let Some(distance) = bit.checked_sub(start) else { return false };
    let Some(repeat) = repeat.filter(|repeat| repeat.stride > 0) else { return distance == 0 };
    let stride = u128::from(repeat.stride) * 8;
    distance % stride == 0 && distance / stride < repeat.count.into()
}

impl<'a> Parts<'a> {
    pub(super) fn new(duration: StorageDuration, list: &ast::InitializerList) -> Parts<'a> {
        Parts {
            duration,
            is_zeroing: false,
            is_under_designator: false,
            elided_braces: None,
            parts: Vec::with_capacity(list.items.len()),
            stored_end: 0,
            starts: BTreeMap::new(),
            ranges: Vec::new(),
            indexed: 0,
            active_members: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn store(&mut self, object: Subobject<'a>, value: Option<&'a Expr<'a>>) {
        let Subobject { ty, offset, bit_field, repeat, .. } = object;
        let bits = match bit_field {
            Some(field) => u128::from(field.width),
            None => u128::from(ty.size().unwrap_or(0)) * 8,
        };
        let repeats = std::iter::successors(repeat, |repeat| repeat.outer);
        let span: u128 = repeats.map(|repeat| u128::from(repeat.count - 1) * u128::from(repeat.stride) * 8).sum();
        self.stored_end = self.stored_end.max(first_bit(offset, bit_field) + bits + span);
        self.parts.push(Part { offset, bit_field, ty, value, repeat });
    }

    #[inline]
    fn goes_back(&self, object: &Subobject) -> bool {
        first_bit(object.offset, object.bit_field) < self.stored_end
    }

    /// An earlier value that starts where `object` does, or at a step of its range.
    #[inline]
    pub(super) fn overridden_by(&mut self, object: &Subobject) -> Option<&'a Expr<'a>> {
        const MAX_COMPARED: usize = 64;
        if !self.goes_back(object) || object.ty.size() == Some(0) {
            return None;
        }
        for part in self.parts[self.indexed..].iter().filter(|part| part.ty.size() != Some(0)) {
            self.starts.extend(part.value.map(|value| (first_bit(part.offset, part.bit_field), value)));
            self.ranges.extend(part.repeat.and(Some(part)));
        }
        self.indexed = self.parts.len();
        let start = first_bit(object.offset, object.bit_field);
        let mut later_starts = self.starts.range(start..).take(if object.repeat.is_some() { MAX_COMPARED } else { 1 });
        if let Some((&found, _)) = later_starts.find(|&(&other, _)| is_step(other, start, object.repeat)) {
            return self.starts.remove(&found);
        }
        let mut ranges = self.ranges.iter().rev().take(MAX_COMPARED);
        ranges.find(|range| is_step(start, first_bit(range.offset, range.bit_field), range.repeat))?.value
    }

    /// Braces start their object afresh (C17 6.7.9p19).
    pub(super) fn restart(&mut self, object: Subobject<'a>) {
        if self.goes_back(&object) && object.ty.is_complete() {
            self.store(object, None);
        }
    }

    /// Initializing another member of a union discards the earlier one's value.
    #[inline]
    pub(super) fn activate(&mut self, level: &Level<'a>) {
        if level.is_union() {
            let earlier = self.active_members.insert((level.object.offset, level.object.depth), level.index);
            if earlier.is_some_and(|earlier| earlier != level.index) {
                self.restart(level.object);
            }
        }
    }

    pub(super) fn finish(self, ty: Type, arena: &'a Bump) -> Initializer<'a> {
        match self.parts[..] {
            [Part { value: Some(value), .. }] if ty.is_scalar() => Initializer::Value(value),
            _ => Initializer::Parts(arena.alloc_slice_copy(&self.parts)),
        }
    }
}

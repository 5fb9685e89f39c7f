//! The flat list of stores that an initializer is reduced to.

use bumpalo::Bump;
use ctyck_parser::ast;
use ctyck_scope::{BitField, Type};
use ctyck_source::Loc;
use ctyck_typed::{Expr, Initializer, Part};
use rustc_hash::{FxHashMap, FxHashSet};

use super::StorageDuration;
use super::cursor::{Level, Subobject};

pub(super) struct Parts<'a> {
    pub(super) duration: StorageDuration,
    /// The innermost open list is `{0}` or `{NULL}`, in any number of braces: an idiom that draws no warning.
    pub(super) is_zeroing: bool,
    /// A list around it has had a designator, which tells gcc that members are left out on purpose.
    pub(super) is_under_designator: bool,
    /// The first place where braces were left out.
    pub(super) elided_braces: Option<Loc>,
    parts: Vec<Part<'a>>,
    /// The end, in bits, of the last place that has been stored to. Only a designator can go back before it.
    stored_end: u128,
    /// Where each of the first `indexed` parts starts. Filled only when a designator goes back.
    starts: FxHashSet<u128>,
    indexed: usize,
    /// The member that each union holds, by the union's offset and depth.
    active_members: FxHashMap<(u64, u32), u64>,
}

fn first_bit(offset: u64, bit_field: Option<BitField>) -> u128 {
    u128::from(offset) * 8 + bit_field.map_or(0, |field| u128::from(field.first_bit))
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
            starts: FxHashSet::default(),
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

    /// Whether an earlier value starts where `object` does.
    #[inline]
    pub(super) fn overrides(&mut self, object: &Subobject) -> bool {
        if !self.goes_back(object) || object.ty.size() == Some(0) {
            return false;
        }
        let stores = self.parts[self.indexed..].iter().filter(|part| part.value.is_some() && part.ty.size() != Some(0));
        self.starts.extend(stores.map(|part| first_bit(part.offset, part.bit_field)));
        self.indexed = self.parts.len();
        self.starts.remove(&first_bit(object.offset, object.bit_field))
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

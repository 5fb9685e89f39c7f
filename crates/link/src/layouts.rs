//! Finds a struct, union or enum that two units see differently, among those that a type reaches.

use std::collections::VecDeque;
use std::sync::Arc;

use ctyck_scope::TagKind;
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compatibility::{Comparison, Strictness};
use crate::marks::MarkMismatch;
use crate::summary::{Summary, TypedDefinition, Use};
use crate::types::{Layout, Member, OwnedKind, OwnedType};

/// How many members within members a message follows.
const MAX_NESTED_MEMBERS: u32 = 8;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Difference {
    pub type_name: String,
    /// The first thing that differs, in words.
    pub detail: String,
}

pub(crate) enum Disagreement {
    Layout(Difference),
    /// Only where no layout differs, which is the graver fault.
    Marks(MarkMismatch),
}

pub(crate) struct Layouts<'s> {
    summaries: &'s [&'s Summary],
    /// For each unit, its tags that some other unit defines differently. Most have none, which spares every walk.
    disputed_tags: Vec<Vec<(Name, u64)>>,
    /// The unit whose uses are being checked.
    here: usize,
    /// The pairs of types found alike in it and in another unit, by that unit and their hashes.
    alike: FxHashSet<(usize, u64, u64)>,
}

impl<'s> Layouts<'s> {
    pub fn new(summaries: &'s [&'s Summary]) -> Layouts<'s> {
        let mut first_hashes = FxHashMap::default();
        let mut names = FxHashSet::default();
        for (name, layout) in summaries.iter().flat_map(|summary| &summary.layouts) {
            if *first_hashes.entry(*name).or_insert(layout.hash) != layout.hash {
                names.insert(*name);
            }
        }
        let of_unit = |summary: &&Summary| {
            let layouts = summary.layouts.iter().filter(|(name, _)| names.contains(name));
            layouts.map(|(name, layout)| (*name, layout.hash)).collect()
        };
        Layouts {
            summaries,
            disputed_tags: summaries.iter().map(of_unit).collect(),
            here: 0,
            alike: FxHashSet::default(),
        }
    }

    /// The two types are compatible but for their bodies. The difference nearest to the name is given.
    pub fn difference(
        &mut self,
        (unit, used): (usize, &Use),
        (other, defined): (usize, &TypedDefinition),
    ) -> Option<Disagreement> {
        let here = self.summaries[unit];
        let there = self.summaries[other];
        let differs_there = |&(name, hash): &(Name, u64)| there.layout(name).is_some_and(|layout| layout.hash != hash);
        let tags_agree = !self.disputed_tags[unit].iter().any(differs_there);
        if tags_agree && used.ty.hash == defined.ty.hash {
            return None;
        }
        if self.here != unit {
            self.here = unit;
            self.alike.clear();
        }
        let mut pending = VecDeque::from([(&used.ty, &defined.ty)]);
        pending.extend(used.arguments.iter().flatten().zip(defined.ty.kind.parts().skip(1)));
        let mut visited = FxHashSet::default();
        let mut comparison = Comparison::new(here, there, here.layout_strictness);
        let mut marks = None;
        while let Some((a, b)) = pending.pop_front() {
            let pair = (other, a.hash, b.hash);
            let is_known_alike = (tags_agree && a.hash == b.hash) || self.alike.contains(&pair);
            if is_known_alike || !visited.insert(pair) {
                continue;
            }
            if marks.is_none() {
                marks = MarkMismatch::find((a, &here.dialect), (b, &there.dialect))
                    .filter(|found| used.mark_severities.of(found.problem().0).is_some());
            }
            let (type_name, bodies) = match (&a.kind, &b.kind) {
                (OwnedKind::Named(kind, tag), OwnedKind::Named(..)) => {
                    (Some((kind, tag)), here.layout(*tag).zip(there.layout(*tag)))
                }
                (OwnedKind::Anonymous(a), OwnedKind::Anonymous(b)) => (None, Some((a, b))),
                (OwnedKind::Pointer(a), OwnedKind::Pointer(b)) if comparison.is_harmless_behind_pointer(a, b) => {
                    continue;
                }
                (a, b) => {
                    pending.extend(a.parts().zip(b.parts()));
                    continue;
                }
            };
            // An opaque struct is compatible with any body.
            let Some((ours, theirs)) = bodies else { continue };
            if let Some(detail) = first_difference(ours, theirs, &mut comparison, &mut pending, 0) {
                let type_name =
                    type_name.map_or_else(|| a.spelling.to_string(), |(kind, tag)| format!("{} {tag}", kind.keyword()));
                return Some(Disagreement::Layout(Difference { type_name, detail }));
            }
        }
        if marks.is_none() {
            self.alike.extend(visited);
        }
        marks.map(Disagreement::Marks)
    }
}

/// Adds the members' types to `pending`.
fn first_difference<'l>(
    ours: &'l Layout,
    theirs: &'l Layout,
    comparison: &mut Comparison,
    pending: &mut VecDeque<(&'l Arc<OwnedType>, &'l Arc<OwnedType>)>,
    depth: u32,
) -> Option<String> {
    // Feature macros rename the members of the system's types, as of `struct tm`, and the system means them to mix.
    let has_same_extent = (ours.size, ours.align) == (theirs.size, theirs.align);
    if ours.is_system && theirs.is_system && has_same_extent && ours.hash != theirs.hash {
        return None;
    }
    let mut our_members = Vec::from_iter(&ours.members);
    let mut their_members = Vec::from_iter(&theirs.members);
    if ours.kind == TagKind::Union && ours.hash != theirs.hash {
        // The members of a union correspond in any order. Those that may be renamed keep theirs.
        for (members, other) in [(&mut our_members, theirs), (&mut their_members, ours)] {
            let names = FxHashSet::from_iter(other.members.iter().filter_map(plain_name));
            members.sort_by_key(|member| plain_name(member).filter(|name| names.contains(name)));
        }
    }
    for (a, b) in our_members.iter().zip(&their_members) {
        let is_pointer = matches!(a.ty.kind, OwnedKind::Pointer(_));
        if !is_pointer || comparison.is_member_shared((ours, a), (theirs, b)) {
            pending.push_back((&a.ty, &b.ty));
        }
    }
    if ours.hash == theirs.hash {
        return None;
    }
    let figure = |what, a: u64, b: u64| (a != b).then(|| format!("its {what} is {a} here and {b} there"));
    member_list_difference(&our_members, &their_members, comparison, depth)
        .or_else(|| enumerator_difference(ours, theirs))
        .or_else(|| figure("size", ours.size, theirs.size))
        .or_else(|| figure("alignment", ours.align.into(), theirs.align.into()))
}

fn member_list_difference(
    ours: &[&Member],
    theirs: &[&Member],
    comparison: &mut Comparison,
    depth: u32,
) -> Option<String> {
    let lacks = |list: &[&Member], member: &Member| list.iter().all(|other| other.name != member.name);
    let allows_renaming = comparison.strictness == Strictness::Harmful;
    let out_of_position = |a, b| format!("{} here is in the position of {} there", described(a), described(b));
    let difference_at = |index: usize| match (ours.get(index), theirs.get(index)) {
        (Some(a), Some(b)) if plain_name(a) == plain_name(b) => member_difference(a, b, comparison, depth),
        (Some(a), Some(b)) if allows_renaming && lacks(theirs, a) && lacks(ours, b) => {
            member_difference(a, b, comparison, depth).map(|_| out_of_position(a, b))
        }
        (Some(a), Some(b)) if lacks(theirs, a) == lacks(ours, b) => Some(out_of_position(a, b)),
        (Some(a), b) if b.is_none() || lacks(theirs, a) => Some(format!("{} is missing there", described(a))),
        (_, b) => b.map(|b| format!("{} is missing here", described(b))),
    };
    (0..ours.len().max(theirs.len())).find_map(difference_at)
}

/// A header hides a member from strict programs by putting underscores before its name.
fn plain_name(member: &Member) -> Option<&'static str> {
    member.name.map(|name| name.as_str().trim_start_matches('_'))
}

fn described(member: &Member) -> String {
    member.name.map_or_else(|| "an unnamed member".to_owned(), |name| format!("member '{name}'"))
}

fn member_difference(a: &Member, b: &Member, comparison: &mut Comparison, depth: u32) -> Option<String> {
    let width = |member: &Member| member.bit_field.map(|field| field.width);
    let in_bits =
        |member: &Member| width(member).map_or("not a bit-field".to_owned(), |bits| format!("{bits} bits wide"));
    let start = |member: &Member| (member.offset, member.bit_field.map(|field| field.first_bit));
    let in_bytes = |member: &Member| match start(member) {
        (offset, None) => format!("at offset {offset}"),
        (offset, Some(bit)) => format!("at bit {bit} of offset {offset}"),
    };
    let (here, there) = if !comparison.are_compatible(&a.ty, &b.ty) {
        differing_spellings(&a.ty, &b.ty)
    } else if let Some((ours, theirs)) = comparison.bodies(&a.ty, &b.ty)
        && (ours.size, ours.align) != (theirs.size, theirs.align)
    {
        // What has moved the members after it lies inside this one.
        let inner = if depth < MAX_NESTED_MEMBERS {
            first_difference(ours, theirs, comparison, &mut VecDeque::new(), depth + 1)
        } else {
            None
        };
        return Some(format!("in {}, {}", described(a), inner.as_deref().unwrap_or("the layout differs")));
    } else if width(a) != width(b) {
        (in_bits(a), in_bits(b))
    } else if start(a) != start(b) {
        (in_bytes(a), in_bytes(b))
    } else {
        return None;
    };
    Some(format!("{} is {here} here and {there} there", described(a)))
}

/// One typedef name may stand for two types.
pub(crate) fn differing_spellings(a: &OwnedType, b: &OwnedType) -> (String, String) {
    let quoted = |ty: &OwnedType| match &ty.canonical_spelling {
        Some(canonical) if a.spelling == b.spelling => format!("'{}' (aka '{canonical}')", ty.spelling),
        _ => format!("'{}'", ty.spelling),
    };
    (quoted(a), quoted(b))
}

fn enumerator_difference(ours: &Layout, theirs: &Layout) -> Option<String> {
    let values = |layout: &Layout| FxHashMap::from_iter(layout.enumerators.iter().copied());
    let here = values(ours);
    let there = values(theirs);
    // An enumerator that only one side has explains the values that differ after it.
    let only_in = |layout: &Layout, other: &FxHashMap<Name, i128>, side| {
        let (name, _) = layout.enumerators.iter().find(|(name, _)| !other.contains_key(name))?;
        Some(format!("enumerator '{name}' is missing {side}"))
    };
    only_in(ours, &there, "there").or_else(|| only_in(theirs, &here, "here")).or_else(|| {
        let (name, value) = ours.enumerators.iter().find(|(name, value)| there[name] != *value)?;
        Some(format!("enumerator '{name}' is {value} here and {} there", there[name]))
    })
}

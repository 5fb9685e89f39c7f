//! Finds a struct, union or enum that two units see differently, among those that a type reaches.

use std::collections::VecDeque;
use std::sync::Arc;

use ctyck_scope::TagKind;
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::compatibility::Comparison;
use super::shape::{Form, Layout, Member, Shape};
use super::summary::{Definition, Summary, Use};

/// How many members within members a message follows.
const DEEPEST_NAMED: u32 = 8;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Difference {
    pub type_name: String,
    /// The first thing that differs, in words.
    pub detail: String,
}

pub(super) struct Layouts<'s> {
    summaries: &'s [&'s Summary],
    /// For each unit, its tags that some other unit defines otherwise. Most have none, which spares every walk.
    contested: Vec<Vec<(Name, u64)>>,
    /// The unit whose uses are being judged, and the pairs of shapes found alike in it and each other unit.
    here: usize,
    alike: FxHashSet<(usize, u64, u64)>,
}

impl<'s> Layouts<'s> {
    pub fn new(summaries: &'s [&'s Summary]) -> Layouts<'s> {
        let (mut first, mut names) = (FxHashMap::default(), FxHashSet::default());
        for (name, layout) in summaries.iter().flat_map(|summary| &summary.layouts) {
            if *first.entry(*name).or_insert(layout.hash) != layout.hash {
                names.insert(*name);
            }
        }
        let of_unit = |summary: &&Summary| {
            let layouts = summary.layouts.iter().filter(|(name, _)| names.contains(name));
            layouts.map(|(name, layout)| (*name, layout.hash)).collect()
        };
        Layouts { summaries, contested: summaries.iter().map(of_unit).collect(), here: 0, alike: FxHashSet::default() }
    }

    /// The two types are compatible but for their bodies. The difference nearest to the name is given.
    pub fn difference(
        &mut self,
        (unit, used): (usize, &Use),
        (other, defined): (usize, &Definition),
    ) -> Option<Difference> {
        let (here, there) = (self.summaries[unit], self.summaries[other]);
        let is_otherwise_there =
            |&(name, hash): &(Name, u64)| there.layout(name).is_some_and(|layout| layout.hash != hash);
        let tags_agree = !self.contested[unit].iter().any(is_otherwise_there);
        if tags_agree && used.shape.hash == defined.shape.hash {
            return None;
        }
        if std::mem::replace(&mut self.here, unit) != unit {
            self.alike.clear();
        }
        let mut pending = VecDeque::from([(&used.shape, &defined.shape)]);
        pending.extend(used.arguments.iter().flatten().zip(defined.shape.form.parts().skip(1)));
        let mut visited = FxHashSet::default();
        while let Some((a, b)) = pending.pop_front() {
            let pair = (other, a.hash, b.hash);
            if tags_agree && a.hash == b.hash || self.alike.contains(&pair) || !visited.insert(pair) {
                continue;
            }
            let (type_name, bodies) = match (&a.form, &b.form) {
                (Form::Named(kind, tag), Form::Named(..)) => {
                    (Some((kind, tag)), here.layout(*tag).zip(there.layout(*tag)))
                }
                (Form::Anonymous(a), Form::Anonymous(b)) => (None, Some((a, b))),
                (a, b) => {
                    pending.extend(a.parts().zip(b.parts()));
                    continue;
                }
            };
            // An opaque struct fits any.
            let Some((ours, theirs)) = bodies else { continue };
            if let Some(detail) = first_difference(ours, theirs, &mut Comparison::new(here, there), &mut pending, 0) {
                let type_name =
                    type_name.map_or_else(|| a.spelling.to_string(), |(kind, tag)| format!("{} {tag}", kind.keyword()));
                return Some(Difference { type_name, detail });
            }
        }
        self.alike.extend(visited);
        None
    }
}

/// Adds the members' types to `pending`.
fn first_difference<'l>(
    ours: &'l Layout,
    theirs: &'l Layout,
    comparison: &mut Comparison,
    pending: &mut VecDeque<(&'l Arc<Shape>, &'l Arc<Shape>)>,
    depth: u32,
) -> Option<String> {
    // Feature macros rename the members of the system's types, as of `struct tm`, and the system means them to mix.
    let has_same_extent = (ours.size, ours.align) == (theirs.size, theirs.align);
    if ours.is_system && theirs.is_system && has_same_extent && ours.hash != theirs.hash {
        return None;
    }
    let (mut mine, mut others) = (Vec::from_iter(&ours.members), Vec::from_iter(&theirs.members));
    if ours.kind == TagKind::Union && ours.hash != theirs.hash {
        // The members of a union correspond in any order.
        [&mut mine, &mut others].into_iter().for_each(|list| list.sort_by_key(|member| member.name.map(Name::as_str)));
    }
    pending.extend(mine.iter().zip(&others).map(|(a, b)| (&a.shape, &b.shape)));
    if ours.hash == theirs.hash {
        return None;
    }
    let lacks = |list: &[&Member], member: &Member| list.iter().all(|other| other.name != member.name);
    let of_member = |index: usize| match (mine.get(index), others.get(index)) {
        (Some(a), Some(b)) if plain_name(a) == plain_name(b) => member_difference(a, b, comparison, depth),
        (Some(a), Some(b)) if lacks(&others, a) == lacks(&mine, b) => {
            Some(format!("{} here stands where {} does there", described(a), described(b)))
        }
        (Some(a), b) if b.is_none() || lacks(&others, a) => Some(format!("{} is missing there", described(a))),
        (_, b) => b.map(|b| format!("{} is missing here", described(b))),
    };
    let figure = |what, a: u64, b: u64| (a != b).then(|| format!("its {what} is {a} here and {b} there"));
    ((0..mine.len().max(others.len())).find_map(of_member))
        .or_else(|| enumerator_difference(ours, theirs))
        .or_else(|| figure("size", ours.size, theirs.size))
        .or_else(|| figure("alignment", ours.align.into(), theirs.align.into()))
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
    let in_bits = |member: &Member| width(member).map_or("no bit-field".to_owned(), |bits| format!("{bits} bits wide"));
    let start = |member: &Member| (member.offset, member.bit_field.map(|field| field.first_bit));
    let in_bytes = |member: &Member| match start(member) {
        (offset, None) => format!("at offset {offset}"),
        (offset, Some(bit)) => format!("at bit {bit} of offset {offset}"),
    };
    let (here, there) = if !comparison.fits(&a.shape, &b.shape) {
        differing_spellings(&a.shape, &b.shape)
    } else if let Some((ours, theirs)) = comparison.bodies(&a.shape, &b.shape)
        && (ours.size, ours.align) != (theirs.size, theirs.align)
    {
        // What has moved the members after it lies inside this one.
        let inner = (depth < DEEPEST_NAMED)
            .then(|| first_difference(ours, theirs, comparison, &mut VecDeque::new(), depth + 1));
        return Some(format!("in {}, {}", described(a), inner.flatten().as_deref().unwrap_or("the layout differs")));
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
pub(super) fn differing_spellings(a: &Shape, b: &Shape) -> (String, String) {
    let quoted = |shape: &Shape| match &shape.canonical_spelling {
        Some(canonical) if a.spelling == b.spelling => format!("'{}' (aka '{canonical}')", shape.spelling),
        _ => format!("'{}'", shape.spelling),
    };
    (quoted(a), quoted(b))
}

fn enumerator_difference(ours: &Layout, theirs: &Layout) -> Option<String> {
    let values = |layout: &Layout| FxHashMap::from_iter(layout.enumerators.iter().copied());
    let (here, there) = (values(ours), values(theirs));
    // One that only one side has explains the values that differ after it.
    let only_in = |layout: &Layout, other: &FxHashMap<Name, i128>, side| {
        let (name, _) = layout.enumerators.iter().find(|(name, _)| !other.contains_key(name))?;
        Some(format!("enumerator '{name}' is missing {side}"))
    };
    only_in(ours, &there, "there").or_else(|| only_in(theirs, &here, "here")).or_else(|| {
        let (name, value) = ours.enumerators.iter().find(|(name, value)| there[name] != *value)?;
        Some(format!("enumerator '{name}' is {value} here and {} there", there[name]))
    })
}

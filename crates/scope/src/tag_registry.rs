//! Lets the units that share a [`Scopes`](crate::Scopes) use the same tags, and so the same types.

use ctyck_source::{Loc, Name};
use rustc_hash::FxHashMap;

use crate::{Tag, TagKind};

/// What a permanent tag is known by in every unit. It decides all of the tag but its state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TagKey {
    pub(crate) kind: TagKind,
    pub(crate) name: Option<Name>,
    pub(crate) is_from_parameter_list: bool,
    /// [`Loc::NONE`] for a named tag at file scope, which is the same wherever it is declared.
    pub(crate) loc: Loc,
    /// How many such tags the unit has declared before.
    pub(crate) occurrence: u32,
}

impl TagKey {
    pub(crate) fn in_file(kind: TagKind, name: Name) -> TagKey {
        TagKey { kind, name: Some(name), is_from_parameter_list: false, loc: Loc::NONE, occurrence: 0 }
    }
}

/// Interns tags: a key has the same answer in each unit.
#[derive(Default)]
pub(crate) struct TagRegistry {
    tags: FxHashMap<TagKey, Tag>,
    /// In the order of their registration.
    keys: Vec<TagKey>,
    /// How many tags have been defined as deprecated. Naming a tag reads its state only from then on, so each one
    /// invalidates the earlier recordings.
    pub(crate) deprecations: u32,
}

impl TagRegistry {
    pub(crate) fn get(&self, key: TagKey) -> Option<Tag> {
        self.tags.get(&key).copied()
    }

    pub(crate) fn insert(&mut self, key: TagKey, tag: Tag) {
        self.tags.insert(key, tag);
        self.keys.push(key);
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        for key in self.keys.drain(len..) {
            self.tags.remove(&key);
        }
    }
}

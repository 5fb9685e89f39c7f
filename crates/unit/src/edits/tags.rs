//! Names a tag so that the next check of the file can find it. The main file's tags are made anew in each check.

use ctyck_scope::{Scopes, Tag};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) enum StableTag {
    /// A recording keeps it.
    OfHeader(Tag),
    /// By the order in which the main file declares or completes tags.
    OfMainFile(usize),
}

#[derive(Default)]
pub(super) struct MainFileTags {
    in_order: Vec<Tag>,
    indices: FxHashMap<Tag, usize>,
}

impl MainFileTags {
    pub fn extend(&mut self, tags: impl Iterator<Item = Tag>) {
        for tag in tags {
            self.indices.insert(tag, self.in_order.len());
            self.in_order.push(tag);
        }
    }

    /// `None` for the tag of a header that is checked anew in each unit.
    pub fn stable(&self, tag: Tag, scopes: &Scopes) -> Option<StableTag> {
        match self.indices.get(&tag) {
            Some(&index) => Some(StableTag::OfMainFile(index)),
            None => scopes.has_lasting_body(tag).then_some(StableTag::OfHeader(tag)),
        }
    }

    pub fn find(&self, stable: StableTag) -> Option<Tag> {
        match stable {
            StableTag::OfHeader(tag) => Some(tag),
            StableTag::OfMainFile(index) => self.in_order.get(index).copied(),
        }
    }
}

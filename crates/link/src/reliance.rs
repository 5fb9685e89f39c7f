//! Which pointers a unit follows. A difference behind one that a unit only passes on does it no harm.

use ctyck_scope::{LayoutUses, Tag, TagKind};
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::types::{Layout, Member, OwnedKind};

/// The layouts that a unit's code relies on.
#[derive(Default)]
pub(crate) struct Reliance {
    /// By their hashes. `true` if it relies on all their members.
    layouts: FxHashMap<u64, bool>,
    /// Their members that it accesses, of those that are not plain numbers.
    members: FxHashSet<Name>,
    /// It defines things in included files, as a unity build does, whose uses are not collected.
    pub is_unknown: bool,
}

impl Reliance {
    pub fn add(&mut self, tag: Tag, layout: &Layout, uses: &LayoutUses) {
        if !uses.has_any(tag) {
            return;
        }
        *self.layouts.entry(layout.hash).or_default() |= uses.has_whole(tag);
        let may_point = |member: &&Member| !matches!(member.ty.kind, OwnedKind::Integer(_));
        let names = layout.members.iter().filter(may_point).filter_map(|member| member.name);
        self.members.extend(names.filter(|&name| uses.has_member(name)));
    }

    pub fn has_layout(&self, layout: &Layout) -> bool {
        self.is_unknown || layout.kind == TagKind::Enum || self.layouts.contains_key(&layout.hash)
    }

    pub fn has_member(&self, layout: &Layout, member: &Member) -> bool {
        let has_whole = self.layouts.get(&layout.hash) == Some(&true);
        self.is_unknown || has_whole || member.name.is_none_or(|name| self.members.contains(&name))
    }
}

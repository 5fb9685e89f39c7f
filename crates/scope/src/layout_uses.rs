//! The structs and unions whose layout some code relies on, as opposed to those that it only passes by pointer.

use ctyck_source::Name;
use rustc_hash::FxHashSet;

use crate::{Tag, Type};

/// It holds no temporary tag, so it is good until the end of the unit.
#[derive(Default)]
pub struct LayoutUses {
    /// An object of these is made, measured, copied or stepped over, which involves all their members.
    whole: FxHashSet<Tag>,
    /// A member of these is accessed.
    entered: FxHashSet<Tag>,
    members: FxHashSet<Name>,
}

/// One item of [`LayoutUses`]. `T` stands for a tag.
#[derive(Clone, Copy)]
pub enum LayoutUse<T = Tag> {
    Whole(T),
    Entered(T),
    Member(Name),
}

impl<T> LayoutUse<T> {
    pub fn try_map<U>(self, map: impl FnOnce(T) -> Option<U>) -> Option<LayoutUse<U>> {
        Some(match self {
            LayoutUse::Whole(tag) => LayoutUse::Whole(map(tag)?),
            LayoutUse::Entered(tag) => LayoutUse::Entered(map(tag)?),
            LayoutUse::Member(name) => LayoutUse::Member(name),
        })
    }
}

impl LayoutUses {
    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = LayoutUse> {
        let LayoutUses { whole, entered, members } = self;
        let whole = whole.iter().copied().map(LayoutUse::Whole);
        let entered = entered.iter().copied().map(LayoutUse::Entered);
        whole.chain(entered).chain(members.iter().copied().map(LayoutUse::Member))
    }

    /// For all the items of another set, which has the parts of each whole.
    pub fn extend(&mut self, items: impl Iterator<Item = LayoutUse>) {
        for item in items {
            match item {
                LayoutUse::Whole(tag) => self.whole.insert(tag),
                LayoutUse::Entered(tag) => self.entered.insert(tag),
                LayoutUse::Member(name) => self.members.insert(name),
            };
        }
    }

    pub fn add_member(&mut self, record: Type, member: Name) {
        self.entered.extend(record.record().filter(|tag| !tag.is_temporary()));
        self.members.insert(member);
    }

    #[inline]
    pub fn add_whole(&mut self, ty: Type) {
        if ty.is_record() || ty.is_array() {
            self.add_with_parts(ty);
        }
    }

    fn add_with_parts(&mut self, ty: Type) {
        let mut pending = smallvec::SmallVec::<[Type; 8]>::from_elem(ty, 1);
        while let Some(ty) = pending.pop() {
            pending.extend(ty.element());
            if let Some(tag) = ty.record()
                && !tag.is_temporary()
                && let Some(body) = tag.body()
                && self.whole.insert(tag)
            {
                pending.extend(body.members.iter().map(|member| member.ty));
            }
        }
    }

    pub fn has_whole(&self, tag: Tag) -> bool {
        self.whole.contains(&tag)
    }

    pub fn has_any(&self, tag: Tag) -> bool {
        self.has_whole(tag) || self.entered.contains(&tag)
    }

    /// Whether a member of this name, in any struct or union, is accessed.
    pub fn has_member(&self, name: Name) -> bool {
        self.members.contains(&name)
    }
}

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

impl LayoutUses {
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

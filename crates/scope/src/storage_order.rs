//! gcc's `scalar_storage_order`: structs and unions whose numbers have the other byte order.

use crate::{AttributeFlags, Tag, Type};

impl Type {
    /// Whether a member of this struct or union, or its elements, are stored reversed. Pointers and vectors never are.
    #[inline]
    pub fn reverses(self, member: Type) -> bool {
        let is_reversed = self.record().and_then(Tag::body).is_some_and(|body| body.has(AttributeFlags::REVERSED));
        is_reversed && member.innermost_element().is_arithmetic()
    }

    /// Whether the scalar or the array of type `part`, at `offset` in an object of this type, is stored reversed.
    pub fn reverses_at(self, offset: u64, part: Type) -> bool {
        let record = self.innermost_element();
        let Some(body) = record.record().and_then(Tag::body).filter(|body| body.holds_reversed) else { return false };
        let offset = if self.is_array() { offset % body.size.max(1) } else { offset };
        let wanted = part.innermost_element().real_part();
        body.members.iter().filter(|member| member.offset <= offset).any(|member| {
            let inside = offset - member.offset;
            let element = member.ty.innermost_element();
            match member.ty.size() {
                Some(size) if inside >= size => false,
                _ if element.is_record() => member.ty.reverses_at(inside, part),
                _ => element.real_part().is_same_unqualified(wanted) && record.reverses(member.ty),
            }
        })
    }
}

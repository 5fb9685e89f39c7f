//! Warnings on the layout of a struct or union: padding, and packing that does nothing or too much.

use ctyck_diagnostics::{catalog, warning};
use ctyck_scope::{AttributeFlags, Body, Member, Tag, TagKind};
use ctyck_source::Loc;

use super::array::has_flexible_array;
use crate::Check;

/// In bits.
fn start_and_end(member: &Member) -> (u128, u128) {
    let first_byte = u128::from(member.offset) * 8;
    match member.bit_field {
        Some(field) => {
            let start = first_byte + u128::from(field.first_bit);
            (start, start + u128::from(field.width))
        }
        None => (first_byte, first_byte + u128::from(member.ty.size().unwrap_or(0)) * 8),
    }
}

fn describe(member: &Member) -> String {
    member.name.map_or("an unnamed member".to_owned(), |name| format!("the member '{name}'"))
}

impl Check<'_, '_> {
    /// `close` is the body's `}`.
    #[inline]
    pub(super) fn warn_of_layout(&self, tag: Tag, body: &Body, close: Loc) {
        if body.has_errors || body.has_variable_size {
            return;
        }
        if self.diagnostics.may_warn(catalog::PADDED) {
            self.warn_of_padding(tag, body, close);
        }
        if body.has(AttributeFlags::PACKED) {
            self.warn_of_packing(tag, body, close);
        }
        if self.diagnostics.may_warn(catalog::FLEX_ARRAY_MEMBER_NOT_AT_END) && tag.kind() == TagKind::Struct {
            let before_last = body.members.iter().take(body.members.len().saturating_sub(1));
            for member in before_last.filter(|member| has_flexible_array(member.ty)) {
                warning!(
                    self.diagnostics,
                    FLEX_ARRAY_MEMBER_NOT_AT_END,
                    member.loc,
                    "{} ends in a flexible array member, but is not the last in its struct",
                    describe(&member)
                );
            }
        }
    }

    fn warn_of_padding(&self, tag: Tag, body: &Body, close: Loc) {
        let mut used = 0;
        for member in body.members.iter() {
            let (start, end) = start_and_end(&member);
            if start > used && member.bit_field.is_none() {
                let gap = Gap(start - used);
                warning!(self.diagnostics, PADDED, member.loc, "padding of {gap} before {}", describe(&member));
            }
            used = used.max(end);
        }
        let size = u128::from(body.size) * 8;
        if size > used {
            warning!(self.diagnostics, PADDED, close, "padding of {} at the end of '{tag}'", Gap(size - used));
        }
    }

    fn warn_of_packing(&self, tag: Tag, body: &Body, close: Loc) {
        let is_aligned = |member: &Member| member.offset.is_multiple_of(member.ty.align().into());
        for member in body.members.iter() {
            let asked = member.ty.record().and_then(Tag::body).and_then(|inner| inner.attributes?.get().align);
            if let Some(asked) = asked
                && (body.align < asked || member.offset % u64::from(asked) != 0)
            {
                warning!(
                    self.diagnostics,
                    PACKED_NOT_ALIGNED,
                    if body.align < asked { close } else { member.loc },
                    "packing takes from {} the alignment of {asked} that its type asks for",
                    describe(&member)
                );
            }
        }
        let natural = body.members.iter().map(|member| member.ty.align()).max().unwrap_or(1);
        let is_in_place = |member: Member| {
            let (start, end) = start_and_end(&member);
            let unit = u128::from(member.ty.align()) * 8;
            if member.bit_field.is_some() { start % unit + (end - start) <= unit } else { is_aligned(&member) }
        };
        if self.diagnostics.may_warn(catalog::PACKED)
            && tag.kind() == TagKind::Struct
            && body.size.is_multiple_of(natural.into())
            && body.members.iter().all(is_in_place)
        {
            warning!(self.diagnostics, PACKED, close, "needless packing: '{tag}' has the same layout without it");
        }
    }
}

/// A number of bits, which is shown in bytes where it can be.
struct Gap(u128);

impl std::fmt::Display for Gap {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (count, unit) = if self.0.is_multiple_of(8) { (self.0 / 8, "byte") } else { (self.0, "bit") };
        write!(f, "{count} {unit}{}", if count == 1 { "" } else { "s" })
    }
}

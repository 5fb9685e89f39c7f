//! Structs and unions, with every member where ctyck's layout has it.

use ctyck_scope::{AttributeFlags, BitField, Member, Tag, TagKind, Type};

use super::spelling::{Key, Speller, plain_align};

/// Unnamed bit-fields that fill the bits from `from` up to `to`.
fn padding(out: &mut String, mut from: u64, to: u64) {
    while from < to {
        let bits = (to - from).min(32);
        put!(out, "  __UINT32_TYPE__ : {bits} __attribute__((packed));\n");
        from += bits;
    }
}

/// What initializers call a member. An anonymous one needs a name too.
pub(super) fn member_name(member: &Member, index: usize) -> String {
    member.name.map_or_else(|| format!("_Member{index}"), |name| name.to_string())
}

impl Speller {
    pub(super) fn tag_name(&mut self, tag: Tag) -> String {
        self.once(Key::TagName(tag), |speller, number| {
            let name =
                format!("{} {}_{number}", tag.kind().keyword(), tag.name().map_or("anonymous", |it| it.as_str()));
            put!(speller.text, "{name};\n");
            name
        })
    }

    pub(super) fn define(&mut self, tag: Tag) {
        let Some(body) = tag.body() else { return };
        self.once(Key::TagBody(tag), |speller, _| {
            let mut text = format!("{} {{\n", speller.tag_name(tag));
            let mut next = 0;
            let mut end = 0;
            let mut align = 1;
            for (index, member) in body.members.iter().enumerate().filter(|(_, member)| !member.is_padding()) {
                if tag.kind() == TagKind::Union {
                    next = 0;
                }
                next = speller.member(&mut text, &member, index, next);
                end = end.max(next);
                align = align.max(if member.bit_field.is_some() { 1 } else { member.align });
            }
            if end.div_ceil(8).next_multiple_of(body.align.into()) < body.size {
                match tag.kind() {
                    TagKind::Union => put!(text, "  char _Padding[{}];\n", body.size),
                    _ => padding(&mut text, end, body.size * 8),
                }
            }
            text.push('}');
            if body.has(AttributeFlags::REVERSED) {
                text += speller.reversing_attribute();
            }
            if body.align > align {
                put!(text, " __attribute__((aligned({})))", body.align);
            }
            put!(speller.text, "{text};\n");
            String::new()
        });
    }

    /// Takes the first free bit, and gives the one after the member.
    fn member(&mut self, out: &mut String, member: &Member, index: usize, next: u64) -> u64 {
        let declaration = self.declare(member.ty, &member_name(member, index));
        let start = member.offset.saturating_mul(8);
        if let Some(field) = member.bit_field {
            let start = start + u64::from(field.first_bit);
            padding(out, next, start);
            put!(out, "  {declaration} : {} __attribute__((packed));\n", field.width);
            return start + u64::from(field.width);
        }
        if next.next_multiple_of(u64::from(member.align) * 8) != start {
            padding(out, next, start);
        }
        if member.align == plain_align(member.ty) {
            put!(out, "  {declaration};\n");
        } else {
            put!(out, "  {declaration} __attribute__((packed, aligned({})));\n", member.align);
        }
        start.saturating_add(member.ty.size().unwrap_or(0).saturating_mul(8))
    }

    /// A struct whose member `bits` is the bit-field, if the struct is put at the field's first byte.
    pub fn bit_field(&mut self, ty: Type, field: BitField, is_reversed: bool) -> String {
        self.once(Key::BitField(ty.unqualified().canonical(), field, is_reversed), |speller, number| {
            let mut text = format!("struct _Bits{number} {{\n");
            padding(&mut text, 0, field.first_bit.into());
            let ty = speller.name(ty);
            let order = if is_reversed { speller.reversing_attribute() } else { "" };
            put!(speller.text, "{text}  {ty} bits : {} __attribute__((packed));\n}}{order};\n", field.width);
            format!("struct _Bits{number}")
        })
    }

    /// A struct whose member `value` is a `ty` with its bytes reversed.
    pub fn reversed(&mut self, ty: Type) -> String {
        self.once(Key::Reversed(ty.unqualified().canonical()), |speller, number| {
            let ty = speller.name(ty);
            let order = speller.reversing_attribute();
            put!(speller.text, "struct _Reversed{number} {{\n  {ty} value __attribute__((packed));\n}}{order};\n");
            format!("struct _Reversed{number}")
        })
    }

    fn reversing_attribute(&self) -> &'static str {
        match self.is_big_endian {
            true => " __attribute__((scalar_storage_order(\"little-endian\")))",
            false => " __attribute__((scalar_storage_order(\"big-endian\")))",
        }
    }
}

//! Where the members of a struct or union lie, as gcc places them.

use ctyck_source::{Loc, Name};
use ctyck_target::{BitFieldStyle, Target};
use smallvec::SmallVec;

use crate::{AttributeFlags, Attributes, BitField, Body, Length, Member, Slot, Tag, TagKind, Type, Types};

/// A member as it is declared.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: Option<Name>,
    pub loc: Loc,
    pub ty: Type,
    pub width: Option<u16>,
    pub attributes: Option<Slot<Attributes>>,
}

#[derive(Clone, Copy, Default)]
pub struct RecordOptions {
    pub loc: Loc,
    pub attributes: Option<Slot<Attributes>>,
    /// From `#pragma pack`.
    pub pack: Option<u32>,
    pub has_errors: bool,
}

/// Positions are in bits.
struct LayoutBuilder {
    style: BitFieldStyle,
    is_union: bool,
    is_clang: bool,
    is_packed: bool,
    pack: Option<u32>,
    next: u128,
    end: u128,
    align: u32,
    /// In Microsoft's style: the storage unit that bit-fields are filling.
    unit: Option<StorageUnit>,
}

#[derive(Clone, Copy)]
struct StorageUnit {
    bits: u128,
    end: u128,
}

/// What decides one field's place.
struct Requirements {
    bits: u128,
    type_align: u32,
    explicit_align: Option<u32>,
    is_packed: bool,
}

impl LayoutBuilder {
    fn new(target: &Target, kind: TagKind, options: &RecordOptions) -> LayoutBuilder {
        let attributes = options.attributes.map(Slot::get).unwrap_or_default();
        let style = match target.bit_fields {
            _ if attributes.flags.contains(AttributeFlags::MS_STRUCT) => BitFieldStyle::Microsoft,
            BitFieldStyle::Microsoft if attributes.flags.contains(AttributeFlags::GCC_STRUCT) => BitFieldStyle::SystemV,
            style => style,
        };
        LayoutBuilder {
            style,
            is_union: kind == TagKind::Union,
            is_clang: target.is_clang(),
            is_packed: attributes.flags.contains(AttributeFlags::PACKED),
            pack: options.pack.or(target.default_pack),
            next: 0,
            end: 0,
            align: attributes.align.unwrap_or(1),
            unit: None,
        }
    }

    /// In bytes, with the padding at the end.
    fn size(&self) -> u64 {
        saturate(self.end.div_ceil(8).next_multiple_of(self.align.into()))
    }

    fn capped(&self, align: u32) -> u32 {
        self.pack.map_or(align, |pack| align.min(pack))
    }

    fn member_align(&self, needs: &Requirements) -> u32 {
        let natural = if needs.is_packed { 1 } else { needs.type_align };
        self.capped(natural.max(needs.explicit_align.unwrap_or(1)))
    }

    fn align_next(&mut self, align: u32) {
        self.next = self.next.next_multiple_of(u128::from(align) * 8);
    }

    fn close_unit(&mut self) {
        if let Some(unit) = self.unit.take() {
            self.next = unit.end;
        }
    }

    fn place(&mut self, field: &Field) -> Member {
        let attributes = field.attributes.map(Slot::get);
        let needs = Requirements {
            bits: u128::from(field.ty.size().unwrap_or(0)) * 8,
            type_align: field.ty.align(),
            explicit_align: attributes.and_then(|attributes| attributes.align),
            is_packed: self.is_packed || attributes.is_some_and(|it| it.flags.contains(AttributeFlags::PACKED)),
        };
        if self.is_union {
            self.next = 0;
            self.unit = None;
        }
        let align = self.member_align(&needs);
        match field.width {
            None => {
                self.close_unit();
                self.align_next(align);
                self.align = self.align.max(align);
            }
            // Here clang lets a bit-field give a union its type's size, but not its alignment.
            Some(width) if self.style == BitFieldStyle::Microsoft && self.is_union && self.is_clang => {
                self.end = self.end.max(if width == 0 { 8 } else { needs.bits });
            }
            Some(width) if self.style == BitFieldStyle::Microsoft => self.seek_microsoft(width.into(), &needs),
            Some(width) => self.seek_bit_field(width.into(), field.name.is_some(), &needs),
        }
        let start = self.next;
        self.next += field.width.map_or(needs.bits, u128::from);
        let end = match self.unit {
            Some(unit) if !self.is_union => unit.end,
            _ => self.next,
        };
        self.end = self.end.max(end);
        let bit_field = field.width.map(|width| BitField { first_bit: (start % 8) as u8, width });
        let Field { name, loc, ty, attributes, .. } = *field;
        Member { name, loc, ty, offset: saturate(start / 8), bit_field, align, attributes }
    }

    fn seek_bit_field(&mut self, width: u128, is_named: bool, needs: &Requirements) {
        let aligns_record = is_named || self.style == BitFieldStyle::Aapcs;
        let type_align = if self.style == BitFieldStyle::Unaligned { 1 } else { needs.type_align };
        let align = if width == 0 {
            // Packing does not reach a field of zero width.
            let align = type_align.max(needs.explicit_align.unwrap_or(1));
            self.align_next(align);
            align
        } else {
            if let Some(explicit) = needs.explicit_align {
                self.align_next(self.capped(explicit));
            }
            let unit = u128::from(type_align) * 8;
            let straddles = (self.next % unit + width).div_ceil(unit) > needs.bits / unit;
            let may_straddle = needs.is_packed || self.pack.is_some() || self.style == BitFieldStyle::Unaligned;
            if straddles && !may_straddle {
                self.align_next(type_align);
            }
            let natural = if needs.is_packed && self.pack.is_none() { 1 } else { type_align };
            self.capped(natural.max(needs.explicit_align.unwrap_or(1)))
        };
        if aligns_record {
            self.align = self.align.max(align);
        }
    }

    fn seek_microsoft(&mut self, width: u128, needs: &Requirements) {
        let align = self.member_align(needs);
        let fits = self.unit.is_some_and(|unit| unit.bits == needs.bits && self.next + width <= unit.end);
        // A field of zero width means something only right after a bit-field.
        if width == 0 && self.unit.is_none() {
            return;
        }
        self.align = self.align.max(align);
        if width == 0 || !fits {
            self.close_unit();
            self.align_next(align);
            if width > 0 {
                self.unit = Some(StorageUnit { bits: needs.bits, end: self.next + needs.bits });
            }
        }
    }
}

fn saturate(bytes: u128) -> u64 {
    bytes.try_into().unwrap_or(u64::MAX)
}

impl Body {
    /// The size that this struct would have if it declared its members in another order.
    pub fn size_in_order(&self, members: &[Member], target: &Target) -> u64 {
        let pack = (self.pack > 0).then_some(self.pack.into());
        let options = RecordOptions { attributes: self.attributes, pack, ..RecordOptions::default() };
        let mut builder = LayoutBuilder::new(target, TagKind::Struct, &options);
        for &Member { name, loc, ty, bit_field, attributes, .. } in members {
            builder.place(&Field { name, loc, ty, width: bit_field.map(|field| field.width), attributes });
        }
        builder.size()
    }
}

impl Types {
    /// The body of `tag` with these members, and each member that repeats a name, with the one before it.
    pub fn lay_out(&mut self, tag: Tag, fields: &[Field], options: RecordOptions) -> (Body, Vec<(Member, Member)>) {
        let mut builder = LayoutBuilder::new(self.target(), tag.kind(), &options);
        let RecordOptions { loc, attributes, has_errors, .. } = options;
        let mut body = Body { loc, attributes, has_errors, ..Body::default() };
        body.pack = options.pack.map_or(0, |pack| pack as u8);
        body.holds_reversed = body.has(AttributeFlags::REVERSED);
        let mut members = SmallVec::<[Member; 16]>::with_capacity(fields.len());
        let mut names = SmallVec::<[(Name, u32); 32]>::with_capacity(fields.len());
        for (index, field) in (0..).zip(fields) {
            let ty = if tag.is_temporary() { field.ty } else { self.escape(field.ty) };
            let member = builder.place(&Field { ty, ..*field });
            let inner = ty.innermost_element().record().and_then(Tag::body);
            match (member.name, inner) {
                (Some(name), _) => names.push((name, index)),
                (None, Some(inner)) => names.extend(inner.member_index.iter().map(|(name, _)| (name, index))),
                (None, None) => {}
            }
            body.has_const_member |= ty.is_const() || inner.is_some_and(|inner| inner.has_const_member);
            let holds_flexible_array = !ty.is_array() && inner.is_some_and(|inner| inner.has_flexible_array);
            body.has_flexible_array |= ty.length() == Some(Length::Incomplete) || holds_flexible_array;
            body.holds_reversed |= inner.is_some_and(|inner| inner.holds_reversed);
            body.has_variable_size |= ty.has_variable_size();
            body.has_errors |= member.is_anonymous() && inner.is_none_or(|inner| inner.has_errors);
            members.push(member);
        }
        names.sort_unstable_by_key(|&(name, index)| (name.index(), index));
        let repeats = repeated_members(&members, &names);
        names.dedup_by_key(|(name, _)| *name);

        body.align = builder.align;
        body.size = builder.size();
        body.members = self.store_all(&members, tag.is_temporary());
        body.member_index = self.store_all(&names, tag.is_temporary());
        (body, repeats)
    }
}

/// `names` is sorted. The pairs come in the order of the repeats, which does not depend on the names' ids.
fn repeated_members(members: &[Member], names: &[(Name, u32)]) -> Vec<(Member, Member)> {
    let mut pairs: Vec<_> = names.array_windows().filter(|[(first, _), (again, _)]| first == again).collect();
    pairs.sort_by_key(|[_, (name, index)]| (*index, name.as_bytes()));
    let member = |(name, index): (Name, u32)| {
        let outer = members[index as usize];
        outer.or_within(name).unwrap_or(outer)
    };
    pairs.into_iter().map(|&[first, again]| (member(again), member(first))).collect()
}

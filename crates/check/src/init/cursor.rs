//! The position within an aggregate that the next initializer goes to.

use ctyck_scope::{AttributeFlags, BitField, Kind, Length, List, Member, TagKind, Type};
use ctyck_typed::Repeat;

/// An object or a subobject.
#[derive(Clone, Copy)]
pub(super) struct Subobject<'a> {
    pub(super) ty: Type,
    /// From the start of the whole object. Within a range, of its first step.
    pub(super) offset: u64,
    pub(super) bit_field: Option<BitField>,
    pub(super) repeat: Option<&'a Repeat<'a>>,
    /// How many aggregates lie around it.
    pub(super) depth: u32,
    pub(super) is_nonstring: bool,
}

impl Subobject<'_> {
    pub(super) fn whole(ty: Type, is_nonstring: bool) -> Self {
        Subobject { ty, offset: 0, bit_field: None, repeat: None, depth: 0, is_nonstring }
    }

    pub(super) fn is_flexible_array(&self) -> bool {
        self.depth > 0 && self.ty.length() == Some(Length::Incomplete)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Children {
    Elements { ty: Type, stride: u64, count: Option<u64> },
    Members { members: List<Member>, is_union: bool },
}

/// One aggregate that is being filled.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub(super) object: Subobject<'a>,
    pub(super) children: Children,
    pub(super) index: u64,
    /// A designator has moved `index`, so what is left out is left out on purpose.
    pub(super) is_designated: bool,
}

impl<'a> Level<'a> {
    /// `None` for a scalar.
    pub(super) fn enter(object: Subobject<'a>) -> Option<Level<'a>> {
        let elements = |count| {
            let ty = object.ty.element()?;
            Some(Children::Elements { ty, stride: ty.size().unwrap_or(0), count })
        };
        let children = match object.ty.kind() {
            Kind::Array(_, Length::Fixed(count)) => elements(Some(count))?,
            Kind::Array(..) => elements(None)?,
            Kind::Vector(_, count) => elements(Some(count.into()))?,
            Kind::Record(tag) => {
                Children::Members { members: tag.body()?.members, is_union: tag.kind() == TagKind::Union }
            }
            _ => return None,
        };
        let mut level = Level { object, children, index: 0, is_designated: false };
        level.skip_padding();
        Some(level)
    }

    // C17 6.7.9p9
    fn skip_padding(&mut self) {
        while self.member().is_some_and(|member| member.is_padding()) {
            self.index += 1;
        }
    }

    #[inline]
    pub(super) fn member(&self) -> Option<Member> {
        match self.children {
            Children::Members { members, .. } => members.get(self.index as usize),
            Children::Elements { .. } => None,
        }
    }

    pub(super) fn is_union(&self) -> bool {
        matches!(self.children, Children::Members { is_union: true, .. })
    }

    /// `None` past the end.
    #[inline]
    pub(super) fn current(&self) -> Option<Subobject<'a>> {
        let inner = Subobject { depth: self.object.depth + 1, ..self.object };
        match self.children {
            Children::Elements { count: Some(count), .. } if self.index >= count => None,
            Children::Elements { ty, stride, .. } => {
                Some(Subobject { ty, offset: inner.offset.wrapping_add(self.index.wrapping_mul(stride)), ..inner })
            }
            Children::Members { .. } => {
                let Member { ty, offset, bit_field, attributes, .. } = self.member()?;
                let is_nonstring =
                    attributes.is_some_and(|attributes| attributes.get().flags.contains(AttributeFlags::NONSTRING));
                Some(Subobject { ty, offset: inner.offset.wrapping_add(offset), bit_field, is_nonstring, ..inner })
            }
        }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        // A union takes one initializer, so its index goes past any member.
        self.index = if self.is_union() { u64::from(u32::MAX) } else { self.index.saturating_add(1) };
        self.skip_padding();
    }
}

//! Structs, unions and enums.

use std::hash::{Hash, Hasher};

use ctyck_source::{Loc, Name};
use rustc_hash::FxHashSet;

use crate::tag_state::TagEntry;
use crate::{AttributeFlags, Attributes, List, Slot, Type, Wide};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TagKind {
    Struct,
    Union,
    Enum,
}

impl TagKind {
    pub const fn keyword(self) -> &'static str {
        match self {
            TagKind::Struct => "struct",
            TagKind::Union => "union",
            TagKind::Enum => "enum",
        }
    }
}

/// One struct, union or enum. Tags are never copied: two are equal only if they are the same one.
#[derive(Clone, Copy)]
pub struct Tag(pub(crate) Slot<TagData>);

/// Units share permanent tags, so all that differs between them must be in `entry`.
#[derive(Clone, Copy)]
pub struct TagData {
    pub(crate) kind: TagKind,
    pub(crate) name: Option<Name>,
    pub(crate) is_temporary: bool,
    pub(crate) is_from_parameter_list: bool,
    /// The depth of the scope that declares it, while that scope is open.
    pub(crate) scope: Option<u32>,
    /// Some unit has defined it as deprecated. This only tells a caller to read the state.
    pub(crate) was_deprecated: bool,
    pub(crate) entry: TagEntry,
    /// Its type, while that is interned. Most declarations ask for one.
    pub(crate) ty: Option<Type>,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Body {
    pub loc: Loc,
    /// Of the constant part, if the size is variable.
    pub size: u64,
    pub align: u32,
    /// From `#pragma pack`, or zero.
    pub(crate) pack: u8,
    pub members: List<Member>,
    /// Each name, also those in anonymous members, with the index of the member that holds it. Sorted by name.
    pub(crate) member_index: List<(Name, u32)>,
    pub enumerators: List<Enumerator>,
    pub underlying: Option<Type>,
    pub has_fixed_underlying: bool,
    /// `enum e : T;` completes the type, and leaves its list to come.
    pub awaits_enumerators: bool,
    /// It is defined within a struct or union.
    pub is_nested: bool,
    /// At any depth.
    pub has_const_member: bool,
    pub has_flexible_array: bool,
    /// It, or a struct or union within it, has the reverse storage order.
    pub holds_reversed: bool,
    /// Has a member whose size is not a constant. The offsets from that member on are not constants either.
    pub has_variable_size: bool,
    /// A member could not be declared, so one that is not found may be that one.
    pub has_errors: bool,
    pub attributes: Option<Slot<Attributes>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    /// `None` for an anonymous struct or union, and for an unnamed bit-field.
    pub name: Option<Name>,
    pub loc: Loc,
    pub ty: Type,
    /// In bytes. For a bit-field, of the byte that holds its first bit.
    pub offset: u64,
    pub bit_field: Option<BitField>,
    /// After packing.
    pub align: u32,
    pub attributes: Option<Slot<Attributes>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BitField {
    /// From the least significant bit of the first byte: below 8.
    pub first_bit: u8,
    pub width: u16,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Enumerator {
    pub name: Name,
    pub loc: Loc,
    pub value: Wide,
    pub flags: AttributeFlags,
}

impl Member {
    /// Whether its own members count as those of the enclosing type.
    pub fn is_anonymous(&self) -> bool {
        self.name.is_none() && self.bit_field.is_none()
    }

    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bit_field.is_some()
    }

    /// Itself, or the member of that name within it if it is anonymous.
    pub(crate) fn or_within(self, name: Name) -> Option<Member> {
        if self.is_anonymous() { self.ty.record()?.body()?.member_named(name) } else { Some(self) }
    }
}

impl Body {
    /// The index of the member with this name, or of the anonymous member that holds it.
    #[inline]
    pub fn find(&self, name: Name) -> Option<usize> {
        let at = self.member_index.partition_point(|(other, _)| other.index() < name.index());
        self.member_index.get(at).filter(|&(other, _)| other == name).map(|(_, index)| index as usize)
    }

    /// The member with this name, which may be within an anonymous member.
    pub fn member_named(&self, name: Name) -> Option<Member> {
        self.members.get(self.find(name)?)?.or_within(name)
    }

    /// The named members in the order of their declarations, those of anonymous members included.
    pub fn named_members(&self) -> Vec<Member> {
        let mut named = Vec::with_capacity(self.member_index.len());
        self.add_named_members(&mut named, &mut FxHashSet::default());
        named
    }

    /// `-fms-extensions` lets a type be an anonymous member many times over, but it has new names only once.
    fn add_named_members(&self, named: &mut Vec<Member>, entered: &mut FxHashSet<Tag>) {
        for member in self.members.iter() {
            if member.name.is_some() {
                named.push(member);
            } else if let Some(tag) = member.ty.record()
                && entered.insert(tag)
                && let Some(body) = tag.body()
            {
                body.add_named_members(named, entered);
            }
        }
    }

    pub fn has(&self, any: AttributeFlags) -> bool {
        self.attributes.is_some_and(|attributes| attributes.get().flags.intersects(any))
    }
}

impl Tag {
    #[inline]
    pub fn kind(self) -> TagKind {
        self.0.get().kind
    }

    #[inline]
    pub fn name(self) -> Option<Name> {
        self.0.get().name
    }

    pub fn is_temporary(self) -> bool {
        self.0.get().is_temporary
    }

    pub fn is_from_parameter_list(self) -> bool {
        self.0.get().is_from_parameter_list
    }

    /// A quick test that does not read the tag's state, so that no recording comes to depend on it.
    #[inline]
    pub fn may_be_deprecated(self) -> bool {
        self.0.get().was_deprecated
    }

    /// The depth of its scope, with 0 for the file, or `None` once that scope has closed.
    pub fn scope_depth(self) -> Option<u32> {
        self.0.get().scope
    }

    /// Of its definition, or else of its first declaration.
    pub fn loc(self) -> Loc {
        let state = self.state();
        state.body.map_or(state.loc.unwrap_or_default(), |body| body.get().loc)
    }

    /// `None` while it is incomplete.
    #[inline]
    pub fn body(self) -> Option<Body> {
        self.state().body.map(Slot::get)
    }

    /// Of a complete enum.
    #[inline]
    pub fn underlying(self) -> Option<Type> {
        self.state().body?.get().underlying
    }
}

impl PartialEq for Tag {
    #[inline]
    fn eq(&self, other: &Tag) -> bool {
        self.0.address() == other.0.address()
    }
}

impl Eq for Tag {}

impl Hash for Tag {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.address().hash(state);
    }
}

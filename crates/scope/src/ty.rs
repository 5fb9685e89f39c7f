//! The questions that a type answers by itself.

use ctyck_source::Name;
use ctyck_target::{FloatFormat, IntKind};

use crate::kind::{Label, NodeFlags};
use crate::{AddressSpace, FloatKind, FunctionType, Integer, Kind, Length, Qualifiers, Tag, TagKind, Type};

#[inline(never)]
fn integer_of_enum(tag: Tag) -> Option<Integer> {
    tag.underlying()?.integer()
}

impl Type {
    #[inline]
    pub fn kind(self) -> Kind {
        debug_assert!(!self.is_released(), "a released type was read");
        self.node().kind
    }

    #[inline]
    fn has(self, flags: NodeFlags) -> bool {
        self.node().flags.intersects(flags)
    }

    /// Without typedefs or marks, at any depth.
    #[inline]
    pub fn canonical(self) -> Type {
        self.node().canonical.map_or(self, |canonical| canonical.requalified(self.qualifiers()))
    }

    /// Whether the two are one type, but for their outermost qualifiers.
    #[inline]
    pub fn is_same_unqualified(self, other: Type) -> bool {
        self == other || self.unqualified().canonical() == other.unqualified().canonical()
    }

    #[inline]
    pub fn qualified(self, more: Qualifiers) -> Type {
        self.requalified(self.qualifiers() | more)
    }

    /// The type of a value read from an object of this type: without `_Atomic` or an address space either.
    #[inline]
    pub fn unqualified(self) -> Type {
        let mut ty = self;
        while ty.has(NodeFlags::HIDES_QUALIFIERS)
            && let Some(wrapped) = ty.node().wrapping.wrapped
        {
            ty = wrapped;
        }
        ty.requalified(Qualifiers::empty())
    }

    /// Without `const`, `volatile` and `restrict`, but still atomic if it was.
    #[inline]
    pub fn without_qualifier_bits(self) -> Type {
        if self.is_atomic() { self.requalified(Qualifiers::empty()) } else { self.unqualified() }
    }

    #[inline]
    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    #[inline]
    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    #[inline]
    pub fn is_atomic(self) -> bool {
        self.node().wrapping.is_atomic
    }

    #[inline]
    pub fn address_space(self) -> Option<AddressSpace> {
        self.node().wrapping.space
    }

    pub fn may_alias(self) -> bool {
        self.node().wrapping.may_alias
    }

    /// The outermost typedef's name, and the type that it stands for.
    pub fn typedef(self) -> Option<(Name, Type)> {
        let wrapping = self.node().wrapping;
        match wrapping.label {
            Some(Label::Typedef(name)) => Some((name, wrapping.wrapped?)),
            _ => wrapping.wrapped?.typedef(),
        }
    }

    #[inline]
    pub fn is_temporary(self) -> bool {
        self.has(NodeFlags::TEMPORARY)
    }

    /// Known in debug builds only, and only until the node's place is used again.
    #[inline]
    pub fn is_released(self) -> bool {
        self.has(NodeFlags::RELEASED)
    }

    #[inline]
    pub fn is_variably_modified(self) -> bool {
        self.has(NodeFlags::VARIABLY_MODIFIED)
    }

    /// Whether any part of the type is the error type.
    #[inline]
    pub fn holds_error(self) -> bool {
        self.has(NodeFlags::HOLDS_ERROR)
    }

    /// Enums and `_Bool` included.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.has(NodeFlags::INTEGER)
    }

    #[inline]
    pub fn is_real_floating(self) -> bool {
        self.has(NodeFlags::REAL_FLOATING)
    }

    #[inline]
    pub fn is_complex(self) -> bool {
        self.has(NodeFlags::COMPLEX)
    }

    #[inline]
    pub fn is_real(self) -> bool {
        self.has(NodeFlags::REAL)
    }

    #[inline]
    pub fn is_arithmetic(self) -> bool {
        self.has(NodeFlags::ARITHMETIC)
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.has(NodeFlags::SCALAR)
    }

    #[inline]
    pub fn is_pointer(self) -> bool {
        self.has(NodeFlags::POINTER)
    }

    #[inline]
    pub fn is_nullptr(self) -> bool {
        self.has(NodeFlags::NULLPTR)
    }

    #[inline]
    pub fn is_void(self) -> bool {
        matches!(self.kind(), Kind::Void)
    }

    #[inline]
    pub fn is_bool(self) -> bool {
        matches!(self.kind(), Kind::Integer(integer) if integer.is_bool())
    }

    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self.kind(), Kind::Array(..))
    }

    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self.kind(), Kind::Function(_))
    }

    #[inline]
    pub fn is_record(self) -> bool {
        matches!(self.kind(), Kind::Record(_))
    }

    #[inline]
    pub fn is_union(self) -> bool {
        self.record().is_some_and(|tag| tag.kind() == TagKind::Union)
    }

    #[inline]
    pub fn is_enum(self) -> bool {
        matches!(self.kind(), Kind::Enum(_))
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), Kind::Vector(..))
    }

    /// Any of the three types of `char`.
    pub fn is_character(self) -> bool {
        self.int_kind().map(IntKind::signed) == Some(IntKind::SignedChar)
    }

    /// Of a standard integer type, and not of an enum.
    #[inline]
    pub fn int_kind(self) -> Option<IntKind> {
        if let Kind::Integer(integer) = self.kind() { integer.kind } else { None }
    }

    /// Of an integer type, or of a complete enum's underlying type.
    #[inline(always)]
    pub fn integer(self) -> Option<Integer> {
        match self.kind() {
            Kind::Integer(integer) => Some(integer),
            Kind::Enum(tag) => integer_of_enum(tag),
            _ => None,
        }
    }

    #[inline]
    pub fn float(self) -> Option<(FloatKind, FloatFormat)> {
        if let Kind::Float(kind, format) = self.kind() { Some((kind, format)) } else { None }
    }

    /// The type of a complex number's parts, or this type.
    #[inline]
    pub fn real_part(self) -> Type {
        if let Kind::Complex(part) = self.kind() { part } else { self }
    }

    #[inline]
    pub fn pointee(self) -> Option<Type> {
        if let Kind::Pointer(pointee) = self.kind() { Some(pointee) } else { None }
    }

    /// Of an array or a vector, with its qualifiers.
    #[inline]
    pub fn element(self) -> Option<Type> {
        match self.kind() {
            Kind::Array(element, _) | Kind::Vector(element, _) => Some(element.qualified(self.qualifiers())),
            _ => None,
        }
    }

    /// What is left of an array without all its dimensions.
    pub fn innermost_element(self) -> Type {
        let mut ty = self;
        while let Kind::Array(element, _) = ty.kind() {
            ty = element.qualified(ty.qualifiers());
        }
        ty
    }

    #[inline]
    pub fn length(self) -> Option<Length> {
        if let Kind::Array(_, length) = self.kind() { Some(length) } else { None }
    }

    #[inline]
    pub fn function(self) -> Option<FunctionType> {
        if let Kind::Function(function) = self.kind() { Some(function) } else { None }
    }

    #[inline]
    pub fn record(self) -> Option<Tag> {
        if let Kind::Record(tag) = self.kind() { Some(tag) } else { None }
    }

    #[inline]
    pub fn tag(self) -> Option<Tag> {
        if let Kind::Record(tag) | Kind::Enum(tag) = self.kind() { Some(tag) } else { None }
    }
}

//! Types and layouts, for callers of the library.

use std::fmt;
use std::marker::PhantomData;

use ctyck_scope::{self as scope, BitField, Kind, Length, Tag, TagKind};
use ctyck_source::Name;

use crate::Unit;

/// A type of a [`Unit`]. It prints in C's spelling, with its typedef names.
///
/// Two types of one unit are equal if they are the same type, whatever typedefs spell them.
#[derive(Clone, Copy)]
pub struct Type<'u> {
    inner: scope::Type,
    unit: PhantomData<&'u Unit>,
}

/// What a type is, seen through its typedefs and qualifiers.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum TypeKind<'u> {
    /// `void`.
    Void,
    /// `_Bool`, a character type, or another integer type.
    Integer {
        /// Its width, which is 1 for `_Bool`.
        bits: u32,
        /// For plain `char`, this follows the target.
        is_signed: bool,
    },
    /// A real floating type.
    Floating,
    /// A pointer to this.
    Pointer(Type<'u>),
    /// An array.
    Array {
        /// With the array's qualifiers.
        element: Type<'u>,
        /// `None` if it is not given.
        length: Option<u64>,
    },
    /// A function.
    Function {
        /// What it returns.
        result: Type<'u>,
        /// As adjusted: an array is a pointer. `None` if it has no prototype.
        parameters: Option<Vec<Type<'u>>>,
        /// Whether they end in `...`.
        is_variadic: bool,
    },
    /// A struct or a union.
    Record(Record<'u>),
    /// An enum, with the name and value of each of its constants.
    Enum(Vec<(&'u str, i128)>),
    /// A complex type, a vector, `nullptr_t`, or a type that drew an error.
    Other,
}

impl<'u> Type<'u> {
    pub(crate) fn new(inner: scope::Type) -> Type<'u> {
        Type { inner, unit: PhantomData }
    }

    /// What it is.
    ///
    /// ```
    /// use ctyck_driver::{TypeKind, check_text};
    ///
    /// let unit = check_text("a.c", "typedef short id; const id known[] = { 3, 5 };", &Default::default());
    /// let TypeKind::Array { element, length } = unit.declaration("known").unwrap().ty.kind() else { panic!() };
    /// assert_eq!((length, element.size()), (Some(2), Some(2)));
    /// assert_eq!(format!("{element} is {}", element.canonical()), "const id is const short");
    /// ```
    pub fn kind(self) -> TypeKind<'u> {
        match self.inner.kind() {
            Kind::Void => TypeKind::Void,
            Kind::Integer(integer) => TypeKind::Integer { bits: integer.bits.into(), is_signed: integer.is_signed },
            Kind::Float(..) => TypeKind::Floating,
            Kind::Pointer(pointee) => TypeKind::Pointer(Type::new(pointee)),
            Kind::Array(element, length) => TypeKind::Array {
                element: Type::new(element.qualified(self.inner.qualifiers())),
                length: if let Length::Fixed(length) = length { Some(length) } else { None },
            },
            Kind::Function(function) => TypeKind::Function {
                result: Type::new(function.result),
                parameters: function.has_prototype.then(|| function.parameters.iter().map(Type::new).collect()),
                is_variadic: function.is_variadic,
            },
            Kind::Record(tag) => TypeKind::Record(Record { tag, unit: PhantomData }),
            Kind::Enum(tag) => {
                let enumerators = tag.body().unwrap_or_default().enumerators;
                TypeKind::Enum(enumerators.iter().map(|listed| (listed.name.as_str(), listed.value.get())).collect())
            }
            Kind::Error | Kind::Nullptr | Kind::Complex(_) | Kind::Vector(..) => TypeKind::Other,
        }
    }

    /// The same type with no typedef in it.
    pub fn canonical(self) -> Type<'u> {
        Type::new(self.inner.canonical())
    }

    /// What `sizeof` gives. `None` for a function, an incomplete type, or one that drew an error.
    pub fn size(self) -> Option<u64> {
        self.inner.size().filter(|_| !self.inner.holds_error())
    }

    /// What `_Alignof` gives, if it has a size.
    pub fn alignment(self) -> Option<u64> {
        self.size().map(|_| self.inner.align().into())
    }

    /// Whether it is `const`.
    pub fn is_const(self) -> bool {
        self.inner.is_const()
    }

    /// Whether it is `volatile`.
    pub fn is_volatile(self) -> bool {
        self.inner.is_volatile()
    }

    /// A declaration of `name` with this type, as in `int (*name)[3]`.
    pub fn declaring(self, name: &str) -> String {
        self.inner.declaring(name)
    }
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.inner.canonical() == other.inner.canonical()
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.declaring(""))
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A struct or a union of a [`Unit`]. It prints as `struct tag`.
#[derive(Clone, Copy, PartialEq)]
pub struct Record<'u> {
    tag: Tag,
    unit: PhantomData<&'u Unit>,
}

/// Where the members of a struct or a union lie.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout<'u> {
    /// In bytes.
    pub size: u64,
    /// In bytes.
    pub alignment: u64,
    /// In the order of their declarations.
    pub members: Vec<Member<'u>>,
}

/// A member of a struct or a union.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member<'u> {
    /// `None` for an anonymous struct or union, and for an unnamed bit-field.
    pub name: Option<&'u str>,
    /// As declared.
    pub ty: Type<'u>,
    /// In bytes. For a bit-field, of the byte that holds its first bit.
    pub offset: u64,
    /// For a bit-field, its bits, counted from the least significant one of that byte.
    pub bits: Option<std::ops::Range<u32>>,
}

impl<'u> Record<'u> {
    /// `None` for an enum.
    pub(crate) fn new(tag: Tag) -> Option<Record<'u>> {
        (tag.kind() != TagKind::Enum).then_some(Record { tag, unit: PhantomData })
    }

    /// `None` if it is anonymous.
    pub fn tag(self) -> Option<&'u str> {
        self.tag.name().map(Name::as_str)
    }

    /// Whether it is a union, and not a struct.
    pub fn is_union(self) -> bool {
        self.tag.kind() == TagKind::Union
    }

    /// `None` if it is incomplete, or if a member drew an error.
    pub fn layout(self) -> Option<Layout<'u>> {
        let body = self.tag.body().filter(|body| !body.has_errors && !body.has_variable_size)?;
        let bits_of = |field: BitField| u32::from(field.first_bit)..u32::from(field.first_bit) + u32::from(field.width);
        let members = body.members.iter().map(|member| Member {
            name: member.name.map(Name::as_str),
            ty: Type::new(member.ty),
            offset: member.offset,
            bits: member.bit_field.map(bits_of),
        });
        Some(Layout { size: body.size, alignment: body.align.into(), members: members.collect() })
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tag.fmt(f)
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

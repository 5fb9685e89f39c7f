//! What an ordinary identifier stands for.

use ctyck_source::{Loc, Name, Spelling};

use crate::{AttributeFlags, Attributes, BitField, List, Slot, Type};

/// An `i128` that does not raise the alignment of what holds it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[repr(C, packed(8))]
pub struct Wide(i128);

impl Wide {
    #[inline]
    pub const fn new(value: i128) -> Wide {
        Wide(value)
    }

    #[inline]
    pub const fn get(self) -> i128 {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SymbolKind {
    Object,
    Function,
    /// Its type is the typedef's own node.
    Typedef,
    /// Its value is its only constant part.
    Enumerator,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Linkage {
    None,
    Internal,
    External,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct SymbolFlags: u32 {
        /// An object that lives in a function's frame.
        const AUTOMATIC = 1;
        const PARAMETER = 1 << 1;
        const REGISTER = 1 << 2;
        const THREAD_LOCAL = 1 << 3;
        const CONSTEXPR = 1 << 4;
        /// Has a body or an initializer.
        const DEFINED = 1 << 5;
        /// Has a tentative definition (C17 6.9.2p2).
        const TENTATIVE = 1 << 6;
        const INLINE = 1 << 7;
        /// Its body, if any, is for inlining only: the external definition is elsewhere (C17 6.7.4p7).
        const INLINE_ONLY = 1 << 8;
        /// Declared by a call, or a placeholder for a name that was reported as undeclared.
        const IMPLICIT = 1 << 9;
        /// One of gcc's builtins or of the library functions that it knows, with a type that fits.
        const BUILTIN = 1 << 10;
        /// Declared in a block or a parameter list, so released with its external declaration.
        const LOCAL = 1 << 11;
        /// A parameter that was written as an array.
        const WAS_ARRAY = 1 << 12;
        /// Defined with an identifier list.
        const OLD_STYLE = 1 << 13;
        /// A local whose address is taken, or that decays to a pointer.
        const ADDRESS_TAKEN = 1 << 14;
        /// A GNU nested function.
        const NESTED = 1 << 15;
        /// This very declaration has no prototype, though the composite type may.
        const WRITTEN_WITHOUT_PROTOTYPE = 1 << 16;
        /// Declared with `extern`.
        const EXTERN = 1 << 17;
        /// A parameter of a definition that has no name.
        const UNNAMED = 1 << 18;
        /// Its declaration drew an error, so no warning should speak of it.
        const INVALID = 1 << 19;
        /// A function that has been declared through a typedef or `typeof`, with no parameter list of its own.
        const BORROWS_PARAMETERS = 1 << 20;
        /// An automatic variable without an initializer.
        const STARTS_UNSET = 1 << 21;
    }
}

/// A declaration, merged with the earlier ones of its object or function.
///
/// Two symbols with linkage are one thing if they have one name. Local ones are told apart by their `index`.
#[derive(Clone, Copy, PartialEq)]
pub struct Symbol(pub(crate) Slot<SymbolData>);

#[derive(Clone, Copy, PartialEq)]
pub struct SymbolData {
    pub name: Name,
    /// Of its definition, or else of its latest declaration. Never inside a macro, for a file-scope symbol.
    pub loc: Loc,
    pub ty: Type,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub flags: SymbolFlags,
    /// Of a local: counts from 0 in each external declaration.
    pub index: u32,
    /// Of a local: how often it is named, also where nothing is evaluated.
    pub references: u32,
    pub attributes: Option<Slot<Attributes>>,
    /// Of a function, or of a pointer to one: the array bounds of its parameters, as they were before demotion.
    pub parameter_bounds: List<ParameterBound>,
    /// Of an old-style definition: the prototype that its promoted parameters imply. Of an enumerator: its enum.
    pub related_type: Option<Type>,
    /// The value of an enumerator, of a `constexpr` object, or of a `const` one that gcc would fold.
    pub constant: Option<List<ConstantPart>>,
}

/// One array declarator of a parameter.
#[derive(Clone, Copy, PartialEq)]
pub struct ParameterBound {
    /// Counts from 0.
    pub parameter: u32,
    /// How many pointers and arrays lie outside this one. At 0 it is the array that was adjusted to a pointer.
    pub depth: u32,
    pub is_static: bool,
    /// In postfix order. Empty for `[]`.
    pub steps: List<BoundStep>,
    pub text: Spelling,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BoundStep {
    Constant(i64),
    /// The value of the parameter at this position, from 0.
    Parameter(u32),
    /// `*`, or any other expression.
    Unknown,
    Add,
    Subtract,
    Multiply,
}

/// A scalar or a string within a constant object. Later parts override earlier ones, and the rest is zero.
#[derive(Clone, Copy, PartialEq)]
pub struct ConstantPart {
    pub offset: u64,
    pub bit_field: Option<BitField>,
    pub ty: Type,
    pub value: StoredValue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StoredValue {
    Integer(Wide),
    /// The hexadecimal digits of an integer that no `i128` holds.
    Large(Spelling),
    /// The bits, in the format of the part's type.
    Float(Wide),
    /// The contents of a character array.
    String(Spelling),
    /// The address of a symbol, plus bytes.
    SymbolAddress(Symbol, i64),
    /// The address of a string of the given array type, plus bytes.
    StringAddress(Spelling, Type, i64),
}

impl SymbolData {
    #[inline]
    pub fn new(name: Name, loc: Loc, kind: SymbolKind, ty: Type) -> SymbolData {
        SymbolData {
            name,
            loc,
            ty,
            kind,
            linkage: Linkage::None,
            flags: SymbolFlags::empty(),
            index: 0,
            references: 0,
            attributes: None,
            parameter_bounds: List::default(),
            related_type: None,
            constant: None,
        }
    }

    pub fn attributes(&self) -> Attributes {
        self.attributes.map(Slot::get).unwrap_or_default()
    }

    #[inline]
    pub fn is(&self, any: SymbolFlags) -> bool {
        self.flags.intersects(any)
    }

    #[inline]
    pub fn has(&self, any: AttributeFlags) -> bool {
        self.attributes.is_some_and(|attributes| attributes.get().flags.intersects(any))
    }
}

impl Symbol {
    #[inline]
    pub fn get(self) -> SymbolData {
        self.0.get()
    }

    #[inline]
    pub fn name(self) -> Name {
        self.get().name
    }

    #[inline]
    pub fn loc(self) -> Loc {
        self.get().loc
    }

    #[inline]
    pub fn ty(self) -> Type {
        self.get().ty
    }

    #[inline]
    pub fn kind(self) -> SymbolKind {
        self.get().kind
    }

    #[inline]
    pub fn linkage(self) -> Linkage {
        self.get().linkage
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.get().index
    }

    #[inline]
    pub fn is(self, any: SymbolFlags) -> bool {
        self.get().is(any)
    }

    #[inline]
    pub fn has(self, any: AttributeFlags) -> bool {
        self.get().has(any)
    }

    pub fn attributes(self) -> Attributes {
        self.get().attributes()
    }

    pub fn enumerator_value(self) -> Option<i128> {
        let data = self.get();
        match data.constant?.get(0)?.value {
            StoredValue::Integer(value) if data.kind == SymbolKind::Enumerator => Some(value.get()),
            _ => None,
        }
    }

    /// Only for a local symbol, or one that the current external declaration made: other units may share the rest.
    #[inline]
    pub fn update(self, change: impl FnOnce(&mut SymbolData)) {
        self.0.update(change);
    }
}

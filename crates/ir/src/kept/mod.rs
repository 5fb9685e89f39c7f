//! Code that outlives its unit: owned data that can go to another thread.
//!
//! A unit's code is a list of chunks, so that units can share those of a header.
//!
//! An id means something within its [`Chunk`]. Across chunks, a function or an object with external linkage is known
//! by its [link name](KeptSymbol::link_name), and any other symbol, by its unit and its name.
//! A [`Name`] is the same in all units, since one interner serves the process.

mod copy;
mod keeper;
mod unit;

use std::ops::Index;

use ctyck_scope::{
    AllocSize, AttributeFlags, BitField, FloatKind, Format, Integer, Length, Linkage, ParameterAccess, Qualifiers,
    SymbolFlags, SymbolKind, TagKind,
};
use ctyck_source::{Loc, Name, Spelling};

pub use self::keeper::Keeper;
pub use self::unit::{KeptUnit, Part};
use crate::{Code, Form, IndexRange, Tables};

/// Ids into the tables of a [`Chunk`].
#[derive(Clone, Copy, Default, Debug)]
pub struct Kept;

impl Form for Kept {
    type Type = TypeId;
    type Symbol = SymbolId;
    type Member = MemberId;
    type Loc = LocationId;
}

/// A run of external declarations, and what their code names.
#[derive(Default)]
pub struct Chunk {
    /// One for each definition at file scope, in the order of the source.
    pub functions: Vec<Code<Kept>>,
    /// The initializers of small objects at file scope.
    pub objects: Vec<Code<Kept>>,
    /// What the initializers at file scope take the address of.
    pub addressed: Vec<SymbolId>,
    types: Vec<KeptType>,
    records: Vec<KeptRecord>,
    members: Vec<KeptMember>,
    symbols: Vec<KeptSymbol>,
    locations: Vec<KeptLocation>,
    /// One location in each file, by which a unit finds its own name for that file.
    anchors: Vec<Loc>,
}

const _: () = {
    const fn can_cross_threads<T: Send + Sync + 'static>() {}
    can_cross_threads::<KeptUnit>();
};

macro_rules! ids {
    ($($id:ident: $table:ident of $entry:ty;)*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $id(u32);

        impl Index<$id> for Chunk {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}

ids! {
    TypeId: types of KeptType;
    RecordId: records of KeptRecord;
    MemberId: members of KeptMember;
    SymbolId: symbols of KeptSymbol;
}

/// For [`Chunk::location`]. The default stands for no location, as that of a label or a builtin.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct LocationId(u32);

/// Where a finding would be reported: for a token that a macro wrote, where the outermost macro is used.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct KeptLocation {
    /// An index into the chunk's anchors.
    file: u32,
    /// Good until the end of the unit.
    pub loc: Loc,
    /// The macro whose body wrote the token.
    pub written_by: Option<Name>,
    /// The token came out of a macro, be it from its body or from its arguments.
    pub is_from_macro: bool,
}

#[derive(Clone, Debug)]
pub struct KeptType {
    /// Seen through typedefs.
    pub kind: TypeKind,
    pub qualifiers: Qualifiers,
    /// Without qualifiers or `_Atomic`.
    pub unqualified: TypeId,
    /// The name that it was written with, if that is a typedef.
    pub typedef: Option<Name>,
    /// In bytes, if it is a constant.
    pub size: Option<u64>,
    /// In the user's words, for messages. Only the type of a value, and what that points to or holds, has one.
    pub spelling: Option<Box<str>>,
}

#[derive(Clone, PartialEq, Debug)]
pub enum TypeKind {
    Void,
    Nullptr,
    /// An enum is its underlying type.
    Integer(Integer),
    Float(FloatKind),
    Complex(TypeId),
    Vector(TypeId, u32),
    Pointer(TypeId),
    Array(TypeId, Length),
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
        is_variadic: bool,
        has_prototype: bool,
    },
    Record(RecordId),
    /// An enum without a body, or a type that drew an error.
    Unknown,
}

/// A struct or a union.
#[derive(Clone, Debug)]
pub struct KeptRecord {
    pub kind: TagKind,
    pub name: Option<Name>,
    /// `None` if it is incomplete, or if no value of the chunk holds it or points to it.
    members: Option<IndexRange>,
}

#[derive(Clone, Debug)]
pub struct KeptMember {
    /// `None` for an anonymous struct or union, and for an unnamed bit-field.
    pub name: Option<Name>,
    pub record: RecordId,
    pub ty: TypeId,
    pub offset: u64,
    pub bit_field: Option<BitField>,
    /// The member that holds its number of elements.
    pub counted_by: Option<Name>,
}

/// A symbol as it stood where the code names it. A later declaration that says more makes another entry.
#[derive(Clone, Debug)]
pub struct KeptSymbol {
    pub name: Name,
    pub asm_label: Option<Spelling>,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub flags: SymbolFlags,
    pub local_index: u32,
    pub ty: TypeId,
    pub attributes: Option<Box<KeptAttributes>>,
}

/// The attributes that say what a call does, of a function or of a pointer to one.
#[derive(Clone, PartialEq, Debug)]
pub struct KeptAttributes {
    /// `malloc`, `noreturn`, `pure` and the like.
    pub flags: AttributeFlags,
    /// A bit for each parameter that must not be null.
    pub nonnull: u64,
    /// A bit for each parameter that is declared `_Nullable`.
    pub nullable: u64,
    pub static_bounds: Box<[StaticBound]>,
    pub alloc_size: Option<AllocSize>,
    pub accesses: Box<[ParameterAccess]>,
    pub format: Option<Format>,
}

/// A parameter that is declared `[static length]`. Positions count from 0.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct StaticBound {
    pub parameter: u32,
    pub length: StaticLength,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum StaticLength {
    Constant(i64),
    Parameter(u32),
}

impl KeptSymbol {
    /// What the linker knows it by, in every unit. `None` unless it has external linkage.
    pub fn link_name(&self) -> Option<&'static [u8]> {
        let name = self.asm_label.map_or(self.name.as_bytes(), Spelling::as_bytes);
        if self.linkage == Linkage::External { Some(name) } else { None }
    }
}

impl SymbolId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Chunk {
    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    pub fn locations(&self) -> impl Iterator<Item = (LocationId, KeptLocation)> {
        (1..).map(LocationId).zip(self.locations.iter().copied())
    }

    pub fn location(&self, id: LocationId) -> Option<KeptLocation> {
        Some(self.locations[id.0.checked_sub(1)? as usize])
    }

    /// In the order of their declarations. `None` if they are not kept.
    pub fn members(&self, record: RecordId) -> Option<impl ExactSizeIterator<Item = MemberId> + use<>> {
        Some(self[record].members?.range().map(|index| MemberId(index as u32)))
    }
}

impl Tables<Kept> for Chunk {
    fn name(&self, symbol: SymbolId) -> Name {
        self[symbol].name
    }

    fn flags(&self, symbol: SymbolId) -> SymbolFlags {
        self[symbol].flags
    }

    fn local_index(&self, symbol: SymbolId) -> u32 {
        self[symbol].local_index
    }

    fn spelling(&self, ty: TypeId) -> String {
        self[self[ty].unqualified].spelling.as_deref().unwrap_or_default().to_owned()
    }

    fn is_signed(&self, ty: TypeId) -> bool {
        match self[ty].kind {
            TypeKind::Integer(integer) => integer.is_signed,
            TypeKind::Complex(part) => self.is_signed(part),
            _ => false,
        }
    }

    fn is_real_floating(&self, ty: TypeId) -> bool {
        matches!(self[ty].kind, TypeKind::Float(_))
    }
}

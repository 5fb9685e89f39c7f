//! Types as owned data, which outlive their unit and can be compared between units.
//!
//! An owned type refers to a named struct, union or enum by its tag alone, and each unit has a table of what its tags
//! stand for. So it has no cycles, means the same in every unit, and is stored once for all that a thread checks.
//! Its names are [resolved](Name::resolved), since a placeholder means nothing outside its unit.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ctyck_scope::{BitField, Marks, Qualifiers, TagKind};
use ctyck_source::Name;
use ctyck_target::IntKind;

pub(crate) struct OwnedType {
    /// Of all the other fields. Types with equal hashes are taken to be equal.
    pub hash: u64,
    pub depth: u32,
    pub qualifiers: Qualifiers,
    pub is_atomic: bool,
    pub marks: Marks,
    pub spelling: Box<str>,
    /// If it has typedefs.
    pub canonical_spelling: Option<Box<str>>,
    pub kind: OwnedKind,
}

#[derive(Hash)]
pub(crate) enum OwnedKind {
    /// Compatible with anything.
    Unknown,
    Void,
    Integer(IntKind),
    /// Any other type that has no parts worth comparing apart, by its canonical spelling.
    Other {
        canonical: Box<str>,
        is_promoted: bool,
    },
    Pointer(Arc<OwnedType>),
    Array(Arc<OwnedType>, Option<u64>),
    Function {
        result: Arc<OwnedType>,
        parameters: Option<Vec<Arc<OwnedType>>>,
        is_variadic: bool,
    },
    Named(TagKind, Name),
    Anonymous(Arc<Layout>),
}

/// The body of a struct, union or enum.
pub(crate) struct Layout {
    pub hash: u64,
    pub kind: TagKind,
    /// A system header defines it.
    pub is_system: bool,
    pub size: u64,
    pub align: u32,
    pub underlying: Option<IntKind>,
    pub members: Vec<Member>,
    pub enumerators: Vec<(Name, i128)>,
}

#[derive(Hash)]
pub(crate) struct Member {
    pub name: Option<Name>,
    pub ty: Arc<OwnedType>,
    pub offset: u64,
    pub bit_field: Option<BitField>,
}

impl Hash for OwnedType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl OwnedKind {
    pub fn parts(&self) -> impl Iterator<Item = &Arc<OwnedType>> {
        let (first, parameters, members): (_, &[_], &[_]) = match self {
            OwnedKind::Pointer(part) | OwnedKind::Array(part, _) => (Some(part), &[], &[]),
            OwnedKind::Function { result, parameters, .. } => {
                (Some(result), parameters.as_deref().unwrap_or_default(), &[])
            }
            OwnedKind::Anonymous(layout) => (None, &[], &layout.members),
            _ => (None, &[], &[]),
        };
        first.into_iter().chain(parameters).chain(members.iter().map(|member| &member.ty))
    }
}

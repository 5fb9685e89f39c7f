//! Types as owned data, which outlive their unit and can be compared between units.
//!
//! An owned type refers to a named struct, union or enum by its tag alone, and each unit has a table of what its tags
//! stand for. So it has no cycles, means the same in every unit, and is stored once for all that a thread checks.
//! Its names are [resolved](Name::resolved), since a placeholder means nothing outside its unit.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use ctyck_scope::{BitField, Body, FloatKind, Kind, LayoutUses, Length, Marks, Qualifiers, Tag, TagKind, Type};
use ctyck_source::{Name, SourceMap};
use ctyck_target::IntKind;
use foldhash::quality::FixedState;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::marks;
use crate::reliance::Reliance;

/// Parts nested deeper than this are compatible with anything, which bounds every walk over a type.
const MAX_DEPTH: u32 = 128;

pub(crate) struct OwnedType {
    /// Of all the other fields. Types with equal hashes are taken to be equal.
    pub hash: u64,
    depth: u32,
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

/// The types that one thread has made so far.
#[derive(Default)]
pub struct TypeCache {
    types: FxHashMap<u64, Arc<OwnedType>>,
    layouts: FxHashMap<u64, Arc<Layout>>,
    /// How many types the last unit had. The next has about as many.
    last_type_count: usize,
}

/// Makes owned copies of one unit's types.
pub(crate) struct TypeCopier<'c> {
    cache: &'c mut TypeCache,
    sources: &'c SourceMap,
    done: FxHashMap<Type, Arc<OwnedType>>,
    seen_tags: FxHashSet<Tag>,
    pending_tags: Vec<Tag>,
    uses: &'c LayoutUses,
    pub reliance: Reliance,
}

impl<'c> TypeCopier<'c> {
    pub fn new(cache: &'c mut TypeCache, sources: &'c SourceMap, uses: &'c LayoutUses) -> TypeCopier<'c> {
        let done = FxHashMap::with_capacity_and_hasher(cache.last_type_count, Default::default());
        TypeCopier {
            cache,
            sources,
            done,
            seen_tags: FxHashSet::default(),
            pending_tags: Vec::new(),
            uses,
            reliance: Reliance::default(),
        }
    }

    pub fn copy(&mut self, ty: Type) -> Arc<OwnedType> {
        if let Some(owned) = self.done.get(&ty) {
            return owned.clone();
        }
        let kind = self.kind(ty);
        let depth = kind.parts().map(|part| part.depth + 1).max().unwrap_or(0);
        let kind = if depth > MAX_DEPTH { OwnedKind::Unknown } else { kind };
        let qualifiers = ty.qualifiers();
        let is_atomic = ty.is_atomic();
        // All that the spelling depends on is hashed, so that it does not matter which unit made the type first.
        let typedef = ty.typedef().map(|(name, aliased)| (name.resolved(), aliased.qualifiers()));
        let mut hash = FixedState::default().hash_one((&kind, qualifiers, is_atomic, ty.address_space(), typedef));
        let marks = marks::resolved(ty.marks());
        if ty.holds_mark() {
            hash = FixedState::default().hash_one((hash, marks, marks::resolved(ty.written_marks())));
        }
        let new = || {
            let spelling = ty.to_string().into();
            let has_typedefs = ty.canonical() != ty;
            let canonical_spelling = (has_typedefs && depth <= MAX_DEPTH).then(|| ty.canonical().to_string().into());
            Arc::new(OwnedType { hash, depth, qualifiers, is_atomic, marks, spelling, canonical_spelling, kind })
        };
        let owned = self.cache.types.entry(hash).or_insert_with(new).clone();
        self.done.insert(ty, owned.clone());
        owned
    }

    fn kind(&mut self, ty: Type) -> OwnedKind {
        match ty.kind() {
            _ if ty.holds_error() => OwnedKind::Unknown,
            Kind::Void => OwnedKind::Void,
            Kind::Integer(integer) if let Some(kind) = integer.kind => OwnedKind::Integer(kind),
            Kind::Pointer(pointee) => OwnedKind::Pointer(self.copy(pointee)),
            Kind::Array(element, Length::Fixed(length)) => OwnedKind::Array(self.copy(element), Some(length)),
            Kind::Array(element, _) => OwnedKind::Array(self.copy(element), None),
            Kind::Function(function) => OwnedKind::Function {
                result: self.copy(function.result),
                parameters: function
                    .has_prototype
                    .then(|| function.parameters.iter().map(|ty| self.copy(ty)).collect()),
                is_variadic: function.is_variadic,
            },
            Kind::Record(tag) | Kind::Enum(tag) => match tag.name() {
                Some(name) => {
                    if self.seen_tags.insert(tag) {
                        self.pending_tags.push(tag);
                    }
                    OwnedKind::Named(tag.kind(), name.resolved())
                }
                None => self.layout(tag).map_or(OwnedKind::Unknown, OwnedKind::Anonymous),
            },
            kind => OwnedKind::Other {
                canonical: ty.unqualified().canonical().to_string().into(),
                is_promoted: matches!(kind, Kind::Float(FloatKind::Float, _)),
            },
        }
    }

    fn layout(&mut self, tag: Tag) -> Option<Arc<Layout>> {
        let Body { size, align, members, enumerators, underlying, .. } =
            tag.body().filter(|body| !body.has_errors && !body.has_variable_size && !body.awaits_enumerators)?;
        let members = Vec::from_iter(members.iter().map(|member| Member {
            name: member.name.map(Name::resolved),
            ty: self.copy(member.ty),
            offset: member.offset,
            bit_field: member.bit_field,
        }));
        let enumerators = Vec::from_iter(enumerators.iter().map(|listed| (listed.name.resolved(), listed.value.get())));
        let kind = tag.kind();
        let underlying = underlying.and_then(Type::int_kind);
        let is_system = self.sources.is_in_system_header(tag.loc());
        let hash = FixedState::default().hash_one((kind, is_system, size, align, underlying, &members, &enumerators));
        let new = || Arc::new(Layout { hash, kind, is_system, size, align, underlying, members, enumerators });
        let layout = self.cache.layouts.entry(hash).or_insert_with(new).clone();
        self.reliance.add(tag, &layout, self.uses);
        Some(layout)
    }

    /// The complete file-scope tags that the types made so far reach, sorted for look-up.
    pub fn layouts(&mut self) -> Vec<(Name, Arc<Layout>)> {
        let mut layouts = Vec::new();
        while let Some(tag) = self.pending_tags.pop() {
            if tag.scope_depth() == Some(0)
                && let Some(name) = tag.name()
                && let Some(layout) = self.layout(tag)
            {
                layouts.push((name.resolved(), layout));
            }
        }
        self.cache.last_type_count = self.done.len();
        layouts.sort_unstable_by_key(|(name, _)| name.index());
        layouts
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

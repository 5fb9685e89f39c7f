//! Types as owned data, which outlive their unit and can be compared between units.
//!
//! A shape refers to a named struct, union or enum by its tag alone, and each unit has a table of what its tags stand
//! for. So a shape has no cycles, means the same in every unit, and is stored once for all that a thread checks.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use ctyck_scope::{BitField, Body, FloatKind, Kind, Length, Qualifiers, Tag, TagKind, Type};
use ctyck_source::{Name, SourceMap};
use ctyck_target::IntKind;
use foldhash::quality::FixedState;
use rustc_hash::{FxHashMap, FxHashSet};

/// Parts nested deeper than this fit anything, which bounds every walk over a shape.
const DEEPEST: u32 = 128;

pub(super) struct Shape {
    /// Of all that follows: equal ones are taken for equal shapes.
    pub hash: u64,
    depth: u32,
    pub qualifiers: Qualifiers,
    pub is_atomic: bool,
    pub spelling: Box<str>,
    /// If it has typedefs.
    pub canonical_spelling: Option<Box<str>>,
    pub form: Form,
}

#[derive(Hash)]
pub(super) enum Form {
    /// Fits anything.
    Unknown,
    Void,
    Integer(IntKind),
    /// Any other type that has no parts worth comparing apart, by its canonical spelling.
    Spelled {
        canonical: Box<str>,
        is_promoted: bool,
    },
    Pointer(Arc<Shape>),
    Array(Arc<Shape>, Option<u64>),
    Function {
        result: Arc<Shape>,
        parameters: Option<Vec<Arc<Shape>>>,
        is_variadic: bool,
    },
    Named(TagKind, Name),
    Anonymous(Arc<Layout>),
}

/// The body of a struct, union or enum.
pub(super) struct Layout {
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
pub(super) struct Member {
    pub name: Option<Name>,
    pub shape: Arc<Shape>,
    pub offset: u64,
    pub bit_field: Option<BitField>,
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

/// The shapes that one thread has made so far.
#[derive(Default)]
pub(crate) struct ShapeCache {
    shapes: FxHashMap<u64, Arc<Shape>>,
    layouts: FxHashMap<u64, Arc<Layout>>,
    /// How many types the last unit had. The next has about as many.
    last_type_count: usize,
}

/// Makes the shapes of one unit's types.
pub(super) struct Shaper<'c> {
    cache: &'c mut ShapeCache,
    sources: &'c SourceMap,
    done: FxHashMap<Type, Arc<Shape>>,
    seen_tags: FxHashSet<Tag>,
    pending_tags: Vec<Tag>,
}

impl<'c> Shaper<'c> {
    pub fn new(cache: &'c mut ShapeCache, sources: &'c SourceMap) -> Shaper<'c> {
        let done = FxHashMap::with_capacity_and_hasher(cache.last_type_count, Default::default());
        Shaper { cache, sources, done, seen_tags: FxHashSet::default(), pending_tags: Vec::new() }
    }

    pub fn shape(&mut self, ty: Type) -> Arc<Shape> {
        if let Some(shape) = self.done.get(&ty) {
            return shape.clone();
        }
        let form = self.form(ty);
        let depth = form.parts().map(|part| part.depth + 1).max().unwrap_or(0);
        let form = if depth > DEEPEST { Form::Unknown } else { form };
        let (qualifiers, is_atomic) = (ty.qualifiers(), ty.is_atomic());
        // All that the spelling depends on is hashed, so that it does not matter which unit made the shape first.
        let typedef = ty.typedef().map(|(name, aliased)| (name, aliased.qualifiers()));
        let hash = FixedState::default().hash_one((&form, qualifiers, is_atomic, ty.address_space(), typedef));
        let new = || {
            let spelling = ty.to_string().into();
            let canonical_spelling =
                (ty.canonical() != ty && depth <= DEEPEST).then(|| ty.canonical().to_string().into());
            Arc::new(Shape { hash, depth, qualifiers, is_atomic, spelling, canonical_spelling, form })
        };
        let shape = self.cache.shapes.entry(hash).or_insert_with(new).clone();
        self.done.insert(ty, shape.clone());
        shape
    }

    fn form(&mut self, ty: Type) -> Form {
        match ty.kind() {
            Kind::Error => Form::Unknown,
            Kind::Void => Form::Void,
            Kind::Integer(integer) if let Some(kind) = integer.kind => Form::Integer(kind),
            Kind::Pointer(pointee) => Form::Pointer(self.shape(pointee)),
            Kind::Array(element, Length::Fixed(length)) => Form::Array(self.shape(element), Some(length)),
            Kind::Array(element, _) => Form::Array(self.shape(element), None),
            Kind::Function(function) => Form::Function {
                result: self.shape(function.result),
                parameters: function
                    .has_prototype
                    .then(|| function.parameters.iter().map(|ty| self.shape(ty)).collect()),
                is_variadic: function.is_variadic,
            },
            Kind::Record(tag) | Kind::Enum(tag) => match tag.name() {
                Some(name) => {
                    if self.seen_tags.insert(tag) {
                        self.pending_tags.push(tag);
                    }
                    Form::Named(tag.kind(), name)
                }
                None => self.layout(tag).map_or(Form::Unknown, Form::Anonymous),
            },
            kind => Form::Spelled {
                canonical: ty.unqualified().canonical().to_string().into(),
                is_promoted: matches!(kind, Kind::Float(FloatKind::Float, _)),
            },
        }
    }

    fn layout(&mut self, tag: Tag) -> Option<Arc<Layout>> {
        let Body { size, align, members, enumerators, underlying, .. } =
            tag.body().filter(|body| !body.has_errors && !body.has_variable_size && !body.awaits_enumerators)?;
        let members = Vec::from_iter(members.iter().map(|member| Member {
            name: member.name,
            shape: self.shape(member.ty),
            offset: member.offset,
            bit_field: member.bit_field,
        }));
        let enumerators = Vec::from_iter(enumerators.iter().map(|listed| (listed.name, listed.value.get())));
        let (kind, underlying) = (tag.kind(), underlying.and_then(Type::int_kind));
        let is_system = self.sources.is_in_system_header(tag.loc());
        let hash = FixedState::default().hash_one((kind, is_system, size, align, underlying, &members, &enumerators));
        let new = || Arc::new(Layout { hash, kind, is_system, size, align, underlying, members, enumerators });
        Some(self.cache.layouts.entry(hash).or_insert_with(new).clone())
    }

    /// The complete file-scope tags that the shapes made so far reach, sorted for look-up.
    pub fn into_layouts(mut self) -> Vec<(Name, Arc<Layout>)> {
        let mut layouts = Vec::new();
        while let Some(tag) = self.pending_tags.pop() {
            if tag.scope_depth() == Some(0) {
                layouts.extend(tag.name().zip(self.layout(tag)));
            }
        }
        self.cache.last_type_count = self.done.len();
        layouts.sort_unstable_by_key(|(name, _)| name.index());
        layouts
    }
}

impl Form {
    pub fn parts(&self) -> impl Iterator<Item = &Arc<Shape>> {
        let (first, parameters, members): (_, &[_], &[_]) = match self {
            Form::Pointer(part) | Form::Array(part, _) => (Some(part), &[], &[]),
            Form::Function { result, parameters, .. } => (Some(result), parameters.as_deref().unwrap_or_default(), &[]),
            Form::Anonymous(layout) => (None, &[], &layout.members),
            _ => (None, &[], &[]),
        };
        first.into_iter().chain(parameters).chain(members.iter().map(|member| &member.shape))
    }
}

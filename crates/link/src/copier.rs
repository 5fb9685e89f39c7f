//! Makes [owned](crate::types) copies of a unit's types, and finds the tags that they reach.
//!
//! Units that share their headers share their types too, so a thread keeps its copies of those. What differs from unit
//! to unit is the body of a tag: a kept copy that holds one is used only where the tag has that body again.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_scope::{Body, Era, FloatKind, Kind, LayoutUses, Length, Scopes, Tag, Type};
use ctyck_source::{Name, SourceMap};
use foldhash::quality::FixedState;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::marks;
use crate::reliance::Reliance;
use crate::types::{Layout, Member, OwnedKind, OwnedType};

/// Parts nested deeper than this are compatible with anything, which bounds every walk over a type.
const MAX_DEPTH: u32 = 128;

/// The types that one thread has made so far.
#[derive(Default)]
pub struct TypeCache {
    /// By their hashes.
    types: FxHashMap<u64, Arc<OwnedType>>,
    layouts: FxHashMap<u64, Arc<Layout>>,
    /// That of the handles in the next two.
    era: Option<Era>,
    lasting_types: FxHashMap<Type, TypeCopy>,
    lasting_bodies: FxHashMap<Tag, Rc<Reach>>,
    /// Counts the units.
    unit: u64,
}

#[derive(Clone)]
struct TypeCopy {
    owned: Arc<OwnedType>,
    /// `None` if the type leads to no tag.
    reach: Option<Rc<Reach>>,
    is_lasting: bool,
}

/// The tags that a type or a body leads to without going through the body of a named one. Types share these nodes, and
/// a unit visits each once.
struct Reach {
    own: Reached,
    parts: Box<[Rc<Reach>]>,
    /// It or a part is a [`Reached::Body`].
    has_body: bool,
    /// The last unit that visited it, and the last in which all those bodies were found unchanged.
    visited_in: Cell<u64>,
    current_in: Cell<u64>,
}

enum Reached {
    OnlyParts,
    Name(Tag),
    Body(Box<CopiedBody>),
}

struct CopiedBody {
    tag: Tag,
    body: Body,
    layout: Arc<Layout>,
    is_lasting: bool,
}

/// What the parts of a type or a body come to, while it is copied.
struct Parts {
    reaches: Vec<Rc<Reach>>,
    are_lasting: bool,
}

pub(crate) struct TypeCopier<'c> {
    cache: &'c mut TypeCache,
    scopes: &'c Scopes,
    sources: &'c SourceMap,
    /// The copies that hold for this unit alone.
    of_unit: FxHashMap<Type, TypeCopy>,
    seen_tags: FxHashSet<Tag>,
    pending_tags: Vec<Tag>,
    uses: &'c LayoutUses,
    pub reliance: Reliance,
}

impl<'c> TypeCopier<'c> {
    pub fn new(
        cache: &'c mut TypeCache,
        scopes: &'c Scopes,
        sources: &'c SourceMap,
        uses: &'c LayoutUses,
    ) -> TypeCopier<'c> {
        cache.unit += 1;
        if cache.era != scopes.era() {
            cache.era = scopes.era();
            cache.lasting_types.clear();
            cache.lasting_bodies.clear();
        }
        TypeCopier {
            cache,
            scopes,
            sources,
            of_unit: FxHashMap::default(),
            seen_tags: FxHashSet::default(),
            pending_tags: Vec::new(),
            uses,
            reliance: Reliance::default(),
        }
    }

    pub fn copy(&mut self, ty: Type) -> Arc<OwnedType> {
        let TypeCopy { owned, reach, .. } = self.find_or_copy(ty);
        if let Some(reach) = reach {
            self.visit(&reach);
        }
        owned
    }

    /// The complete file-scope tags that the types copied so far reach, sorted for look-up.
    pub fn layouts(&mut self) -> Vec<(Name, Arc<Layout>)> {
        let mut layouts = Vec::new();
        while let Some(tag) = self.pending_tags.pop() {
            if tag.scope_depth() == Some(0)
                && let Some(name) = tag.name()
                && let Some(reach) = self.find_or_copy_body(tag)
                && let Reached::Body(copied) = &reach.own
            {
                self.visit(&reach);
                layouts.push((name.resolved(), copied.layout.clone()));
            }
        }
        layouts.sort_unstable_by_key(|(name, _)| name.index());
        layouts
    }

    fn visit(&mut self, reach: &Reach) {
        if reach.visited_in.replace(self.cache.unit) == self.cache.unit {
            return;
        }
        match &reach.own {
            Reached::Name(tag) if self.seen_tags.insert(*tag) => self.pending_tags.push(*tag),
            Reached::Body(copied) => self.reliance.add(copied.tag, &copied.layout, self.uses),
            _ => {}
        }
        for part in &reach.parts {
            self.visit(part);
        }
    }

    /// Whether each body that was copied is its tag's in this unit too.
    fn is_current(&self, reach: &Reach) -> bool {
        if !reach.has_body || reach.current_in.get() == self.cache.unit {
            return true;
        }
        let has_same_body = match &reach.own {
            Reached::Body(copied) => {
                copied.tag.body() == Some(copied.body) && self.is_system(copied.tag) == copied.layout.is_system
            }
            _ => true,
        };
        let is_current = has_same_body && reach.parts.iter().all(|part| self.is_current(part));
        if is_current {
            reach.current_in.set(self.cache.unit);
        }
        is_current
    }

    fn is_system(&self, tag: Tag) -> bool {
        self.sources.is_in_system_header(tag.loc())
    }

    fn find_or_copy(&mut self, ty: Type) -> TypeCopy {
        let is_current = |copy: &&TypeCopy| copy.reach.as_ref().is_none_or(|reach| self.is_current(reach));
        if let Some(copy) = self.cache.lasting_types.get(&ty).filter(is_current).or_else(|| self.of_unit.get(&ty)) {
            return copy.clone();
        }
        let copy = self.copy_anew(ty);
        let copies = if copy.is_lasting { &mut self.cache.lasting_types } else { &mut self.of_unit };
        copies.insert(ty, copy.clone());
        copy
    }

    fn find_or_copy_body(&mut self, tag: Tag) -> Option<Rc<Reach>> {
        if let Some(reach) = self.cache.lasting_bodies.get(&tag).filter(|reach| self.is_current(reach)) {
            return Some(reach.clone());
        }
        let reach = self.copy_body(tag)?;
        if matches!(&reach.own, Reached::Body(copied) if copied.is_lasting) {
            self.cache.lasting_bodies.insert(tag, reach.clone());
        }
        Some(reach)
    }

    fn copy_anew(&mut self, ty: Type) -> TypeCopy {
        let mut parts = Parts { reaches: Vec::new(), are_lasting: self.scopes.is_lasting(ty) };
        let mut kind = self.kind(ty, &mut parts);
        let depth = kind.parts().map(|part| part.depth + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            kind = OwnedKind::Unknown;
            parts = Parts { reaches: Vec::new(), are_lasting: false };
        }
        let qualifiers = ty.qualifiers();
        let is_atomic = ty.is_atomic();
        // All that the spelling depends on is hashed, so that it does not matter which unit made the type first.
        let typedef = ty.typedef().map(|(name, aliased)| (parts.resolve(name), aliased.qualifiers()));
        let mut hash = FixedState::default().hash_one((&kind, qualifiers, is_atomic, ty.address_space(), typedef));
        let marks = marks::resolved(ty.marks());
        if ty.holds_mark() {
            let written_marks = marks::resolved(ty.written_marks());
            hash = FixedState::default().hash_one((hash, marks, written_marks));
            parts.are_lasting &= marks == ty.marks() && written_marks == ty.written_marks();
        }
        let new = || {
            let spelling = ty.declaring("").as_str().into();
            let has_typedefs = ty.canonical() != ty;
            let canonical_spelling =
                (has_typedefs && depth <= MAX_DEPTH).then(|| ty.canonical().declaring("").as_str().into());
            Arc::new(OwnedType { hash, depth, qualifiers, is_atomic, marks, spelling, canonical_spelling, kind })
        };
        let owned = self.cache.types.entry(hash).or_insert_with(new).clone();
        let Parts { mut reaches, are_lasting } = parts;
        let reach = if reaches.len() > 1 { Some(self.reach(Reached::OnlyParts, reaches)) } else { reaches.pop() };
        TypeCopy { owned, reach, is_lasting: are_lasting }
    }

    fn copy_part(&mut self, ty: Type, parts: &mut Parts) -> Arc<OwnedType> {
        let TypeCopy { owned, reach, is_lasting } = self.find_or_copy(ty);
        parts.reaches.extend(reach);
        parts.are_lasting &= is_lasting;
        owned
    }

    fn kind(&mut self, ty: Type, parts: &mut Parts) -> OwnedKind {
        match ty.kind() {
            _ if ty.holds_error() => OwnedKind::Unknown,
            Kind::Void => OwnedKind::Void,
            Kind::Integer(integer) if let Some(kind) = integer.kind => OwnedKind::Integer(kind),
            Kind::Pointer(pointee) => OwnedKind::Pointer(self.copy_part(pointee, parts)),
            Kind::Array(element, Length::Fixed(length)) => {
                OwnedKind::Array(self.copy_part(element, parts), Some(length))
            }
            Kind::Array(element, _) => OwnedKind::Array(self.copy_part(element, parts), None),
            Kind::Function(function) => OwnedKind::Function {
                result: self.copy_part(function.result, parts),
                parameters: function
                    .has_prototype
                    .then(|| function.parameters.iter().map(|ty| self.copy_part(ty, parts)).collect()),
                is_variadic: function.is_variadic,
            },
            Kind::Record(tag) | Kind::Enum(tag) => self.kind_of_tag(tag, parts),
            kind => OwnedKind::Other {
                canonical: ty.unqualified().canonical().to_string().into(),
                is_promoted: matches!(kind, Kind::Float(FloatKind::Float, _)),
            },
        }
    }

    fn kind_of_tag(&mut self, tag: Tag, parts: &mut Parts) -> OwnedKind {
        if let Some(name) = tag.name() {
            parts.reaches.push(self.reach(Reached::Name(tag), Vec::new()));
            return OwnedKind::Named(tag.kind(), parts.resolve(name));
        }
        let reach = self.find_or_copy_body(tag);
        let Some(Reached::Body(copied)) = reach.as_ref().map(|reach| &reach.own) else {
            parts.are_lasting = false;
            return OwnedKind::Unknown;
        };
        let kind = OwnedKind::Anonymous(copied.layout.clone());
        parts.are_lasting &= copied.is_lasting;
        parts.reaches.extend(reach);
        kind
    }

    /// Gives a [`Reached::Body`].
    fn copy_body(&mut self, tag: Tag) -> Option<Rc<Reach>> {
        let body = tag.body().filter(|body| !body.has_errors && !body.has_variable_size && !body.awaits_enumerators)?;
        let Body { size, align, members, enumerators, underlying, .. } = body;
        let mut parts = Parts { reaches: Vec::new(), are_lasting: self.scopes.has_lasting_body(tag) };
        let members = Vec::from_iter(members.iter().map(|member| Member {
            name: member.name.map(|name| parts.resolve(name)),
            ty: self.copy_part(member.ty, &mut parts),
            offset: member.offset,
            bit_field: member.bit_field,
        }));
        let enumerators = Vec::from_iter(enumerators.iter().map(|it| (parts.resolve(it.name), it.value.get())));
        let kind = tag.kind();
        let underlying = underlying.and_then(Type::int_kind);
        let is_system = self.is_system(tag);
        let hash = FixedState::default().hash_one((kind, is_system, size, align, underlying, &members, &enumerators));
        let new = || Arc::new(Layout { hash, kind, is_system, size, align, underlying, members, enumerators });
        let layout = self.cache.layouts.entry(hash).or_insert_with(new).clone();
        let copied = CopiedBody { tag, body, layout, is_lasting: parts.are_lasting };
        Some(self.reach(Reached::Body(Box::new(copied)), parts.reaches))
    }

    fn reach(&self, own: Reached, mut parts: Vec<Rc<Reach>>) -> Rc<Reach> {
        parts.sort_unstable_by_key(Rc::as_ptr);
        parts.dedup_by_key(|part| Rc::as_ptr(part));
        Rc::new(Reach {
            has_body: matches!(own, Reached::Body(_)) || parts.iter().any(|part| part.has_body),
            own,
            parts: parts.into(),
            visited_in: Cell::new(0),
            current_in: Cell::new(self.cache.unit),
        })
    }
}

impl Parts {
    /// A placeholder stands for another name in each unit.
    fn resolve(&mut self, name: Name) -> Name {
        let resolved = name.resolved();
        self.are_lasting &= resolved == name;
        resolved
    }
}

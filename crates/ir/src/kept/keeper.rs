//! Gives ids to the types, symbols and locations that live code names, and fills their tables.

use std::ops::RangeInclusive;
use std::rc::Rc;

use ctyck_scope::{
    Attributes, BoundStep, Kind, Member, ParameterBound, Slot, Symbol, SymbolData, SymbolFlags, Tag, Type,
};
use ctyck_source::{Loc, Name, SourceMap};
use rustc_hash::FxHashMap;

use super::{
    Chunk, KeptAttributes, KeptLocation, KeptMember, KeptRecord, KeptSymbol, KeptType, LocationId, MemberId, RecordId,
    StaticBound, StaticLength, SymbolId, TypeId, TypeKind,
};
use crate::{Code, IndexRange, PieceValue};

/// The contents of a larger table are not kept.
const MAX_PIECES: usize = 64;
/// Of the pointers and arrays in the type of a value.
const MAX_DETAILED_LEVELS: usize = 3;

/// Builds one [`Chunk`] after another.
pub struct Keeper {
    sources: Rc<SourceMap>,
    chunk: Chunk,
    permanent: Ids,
    /// Of what is released with the current declaration, whose addresses will be used again.
    temporary: Ids,
    /// The raw locations that belong to the chunk's last anchor for certain.
    current_file: Option<RangeInclusive<u32>>,
    /// The start of the last anchor's file, and what `#line` adds to its lines there.
    current_numbering: Option<(u32, u32)>,
}

#[derive(Default)]
struct Ids {
    types: FxHashMap<Type, TypeId>,
    records: FxHashMap<Tag, RecordId>,
    /// The latest symbol of each name and local index.
    symbols: FxHashMap<(Name, u32), (Symbol, SymbolId)>,
}

impl Keeper {
    pub fn new(sources: Rc<SourceMap>) -> Keeper {
        Keeper {
            sources,
            chunk: Chunk::default(),
            permanent: Ids::default(),
            temporary: Ids::default(),
            current_file: None,
            current_numbering: None,
        }
    }

    /// Call it before the declaration is released.
    pub fn add(&mut self, code: &Code) {
        if code.routines.is_empty() {
            self.add_objects(code);
        } else {
            let kept = self.copy(code);
            self.chunk.functions.push(kept);
        }
        self.temporary.types.clear();
        self.temporary.records.clear();
        self.temporary.symbols.clear();
    }

    fn add_objects(&mut self, code: &Code) {
        let pieces = code.data.iter().flat_map(|datum| &datum.pieces);
        for piece in pieces.clone() {
            if let PieceValue::Address(operand, _) = piece.value
                && let Some(symbol) = code[operand].symbol()
            {
                let id = self.symbol_id(symbol);
                self.chunk.addressed.push(id);
            }
        }
        if !code.data.is_empty() && pieces.count() <= MAX_PIECES {
            let kept = self.copy(code);
            self.chunk.objects.push(kept);
        }
    }

    /// Ends the chunk and starts another. `None` if it holds nothing.
    pub fn take(&mut self) -> Option<Chunk> {
        if self.chunk.symbols.is_empty() {
            return None;
        }
        let mut chunk = std::mem::replace(self, Keeper::new(self.sources.clone())).chunk;
        chunk.functions.shrink_to_fit();
        chunk.types.shrink_to_fit();
        chunk.members.shrink_to_fit();
        chunk.symbols.shrink_to_fit();
        chunk.locations.shrink_to_fit();
        Some(chunk)
    }

    fn ids(&mut self, is_temporary: bool) -> &mut Ids {
        if is_temporary { &mut self.temporary } else { &mut self.permanent }
    }

    /// A struct that it leads to gets no members by this, or every chunk would hold most types of its project.
    pub(super) fn type_id(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids(ty.is_temporary()).types.get(&ty) {
            return id;
        }
        let kind = self.type_kind(ty);
        let unqualified = if ty.unqualified() == ty { None } else { Some(self.type_id(ty.unqualified())) };
        let id = TypeId(self.chunk.types.len() as u32);
        self.ids(ty.is_temporary()).types.insert(ty, id);
        self.chunk.types.push(KeptType {
            kind,
            qualifiers: ty.qualifiers(),
            unqualified: unqualified.unwrap_or(id),
            typedef: ty.typedef().map(|(name, _)| name),
            size: ty.size(),
            spelling: None,
        });
        id
    }

    /// With its spelling, and the members of what it holds or points to.
    pub(super) fn value_type_id(&mut self, ty: Type) -> TypeId {
        let id = self.type_id(ty);
        if self.lacks_details(id, ty) {
            let inner = std::iter::successors(Some(ty), |outer| outer.pointee().or(outer.element()));
            for part in inner.take(MAX_DETAILED_LEVELS) {
                self.add_details(part);
                self.add_details(part.unqualified());
            }
        }
        id
    }

    /// A struct may have been completed since it got its entry.
    fn lacks_details(&self, id: TypeId, ty: Type) -> bool {
        let entry = &self.chunk[id];
        entry.spelling.is_none() && !ty.is_function() || entry.size.is_none() && ty.size().is_some()
    }

    fn add_details(&mut self, ty: Type) {
        let id = self.type_id(ty);
        if self.lacks_details(id, ty) {
            let entry = &mut self.chunk.types[id.0 as usize];
            entry.spelling = Some(ty.to_string().into());
            entry.size = ty.size();
            self.add_members(ty);
        }
    }

    fn add_members(&mut self, ty: Type) {
        let Some(tag) = ty.innermost_element().record() else { return };
        let record = self.record_id(tag);
        let Some(body) = tag.body().filter(|_| self.chunk[record].members.is_none()) else { return };
        let members: Vec<KeptMember> = body.members.iter().map(|member| self.member(member, record)).collect();
        self.chunk.records[record.0 as usize].members = Some(IndexRange::append(&mut self.chunk.members, members));
    }

    fn type_kind(&mut self, ty: Type) -> TypeKind {
        match ty.kind() {
            Kind::Error => TypeKind::Unknown,
            Kind::Void => TypeKind::Void,
            Kind::Nullptr => TypeKind::Nullptr,
            Kind::Integer(_) | Kind::Enum(_) => ty.integer().map_or(TypeKind::Unknown, TypeKind::Integer),
            Kind::Float(kind, _) => TypeKind::Float(kind),
            Kind::Complex(part) => TypeKind::Complex(self.type_id(part)),
            Kind::Vector(element, count) => TypeKind::Vector(self.type_id(element), count),
            Kind::Pointer(pointee) => TypeKind::Pointer(self.type_id(pointee)),
            Kind::Array(element, length) => TypeKind::Array(self.type_id(element), length),
            Kind::Function(function) => TypeKind::Function {
                result: self.type_id(function.result),
                parameters: function.parameters.iter().map(|parameter| self.type_id(parameter)).collect(),
                is_variadic: function.is_variadic,
                has_prototype: function.has_prototype,
            },
            Kind::Record(tag) => TypeKind::Record(self.record_id(tag)),
        }
    }

    fn record_id(&mut self, tag: Tag) -> RecordId {
        let next = RecordId(self.chunk.records.len() as u32);
        let id = *self.ids(tag.is_temporary()).records.entry(tag).or_insert(next);
        if id == next {
            self.chunk.records.push(KeptRecord { kind: tag.kind(), name: tag.name(), members: None });
        }
        id
    }

    fn member(&mut self, member: Member, record: RecordId) -> KeptMember {
        let Member { name, ty, offset, bit_field, attributes, .. } = member;
        let counted_by = attributes.and_then(|attributes| attributes.get().counted_by);
        self.add_members(ty);
        KeptMember { name, record, ty: self.type_id(ty), offset, bit_field, counted_by }
    }

    pub(super) fn member_id(&mut self, record: Type, member: Slot<Member>) -> MemberId {
        self.find_member(record, member.get()).expect("a path selects a direct member of a complete record")
    }

    fn find_member(&mut self, record: Type, member: Member) -> Option<MemberId> {
        let tag = record.record()?;
        let body = tag.body()?;
        let index = match member.name {
            Some(name) => body.find(name)?,
            None => body.members.iter().position(|other| other == member)?,
        };
        self.add_members(record);
        let record = self.record_id(tag);
        Some(MemberId(self.chunk[record].members?.start + index as u32))
    }

    pub(super) fn symbol_id(&mut self, symbol: Symbol) -> SymbolId {
        let data = symbol.get();
        let is_local = data.is(SymbolFlags::LOCAL);
        let key = (data.name, data.index);
        if let Some(&(known, id)) = self.ids(is_local).symbols.get(&key)
            && known == symbol
        {
            return id;
        }
        let kept = KeptSymbol {
            name: data.name,
            asm_label: data.attributes().asm_label,
            kind: data.kind,
            linkage: data.linkage,
            flags: data.flags,
            local_index: data.index,
            ty: self.type_id(data.ty),
            attributes: kept_attributes(&data),
        };
        let id = SymbolId(self.chunk.symbols.len() as u32);
        self.chunk.symbols.push(kept);
        self.ids(is_local).symbols.insert(key, (symbol, id));
        id
    }

    pub(super) fn location_id(&mut self, loc: Loc) -> LocationId {
        if loc.is_none() {
            return LocationId::default();
        }
        let written_by = self.sources.expansion(loc).map(|expansion| expansion.name);
        let is_from_macro = self.sources.is_from_macro(loc);
        let loc = self.sources.used_at(loc);
        let Some(file) = self.anchor_for(loc) else { return LocationId::default() };
        let location = KeptLocation { file, loc, written_by, is_from_macro };
        if self.chunk.locations.last() != Some(&location) {
            self.chunk.locations.push(location);
        }
        LocationId(self.chunk.locations.len() as u32)
    }

    /// It asks for no path, since units that share a header may each have their own for it.
    fn anchor_for(&mut self, loc: Loc) -> Option<u32> {
        if !self.current_file.as_ref().is_some_and(|file| file.contains(&loc.raw())) {
            let (text, offset, has_markers) = self.sources.text_at(loc)?;
            let base = loc.raw() - offset;
            let line_shift = if has_markers { self.sources.line(loc).wrapping_sub(text.line_of(offset)) } else { 0 };
            if self.current_numbering.replace((base, line_shift)) != Some((base, line_shift)) {
                self.chunk.anchors.push(loc);
            }
            self.current_file = if has_markers { None } else { Some(base..=base + text.text().len() as u32) };
        }
        Some(self.chunk.anchors.len() as u32 - 1)
    }
}

fn kept_attributes(symbol: &SymbolData) -> Option<Box<KeptAttributes>> {
    let static_bounds = Box::<[_]>::from_iter(symbol.parameter_bounds.iter().filter_map(static_bound));
    if symbol.attributes.is_none() && static_bounds.is_empty() {
        return None;
    }
    let Attributes { flags, nonnull, nonnull_types, nullable_types, alloc_size, accesses, format, .. } =
        symbol.attributes();
    Some(Box::new(KeptAttributes {
        flags,
        nonnull: nonnull | nonnull_types,
        nullable: nullable_types,
        static_bounds,
        alloc_size,
        accesses: accesses.iter().collect(),
        format,
    }))
}

fn static_bound(bound: ParameterBound) -> Option<StaticBound> {
    let only_step = bound.steps.get(0).filter(|_| bound.is_static && bound.steps.len() == 1);
    let length = match only_step? {
        BoundStep::Constant(length) => StaticLength::Constant(length),
        BoundStep::Parameter(position) => StaticLength::Parameter(position),
        _ => return None,
    };
    Some(StaticBound { parameter: bound.parameter, length })
}

//! Gives ids to the types, symbols and locations that live code names, and fills their tables.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_scope::{Attributes, Kind, Member, Slot, Symbol, SymbolFlags, Tag, Type};
use ctyck_source::{Loc, Name, SourceMap};
use rustc_hash::FxHashMap;

use super::{
    FileId, KeptAttributes, KeptBound, KeptLocation, KeptMember, KeptRecord, KeptSymbol, KeptType, KeptUnit,
    LocationId, MemberId, RecordId, SymbolId, TypeId, TypeKind,
};
use crate::{Code, IndexRange};

/// Builds a [`KeptUnit`] from the functions of one translation unit.
pub struct Keeper {
    sources: Rc<SourceMap>,
    unit: KeptUnit,
    permanent: Ids,
    /// Of what is released with the current declaration, whose addresses will be used again.
    temporary: Ids,
    files: FxHashMap<Arc<Path>, FileId>,
    /// Within the current declaration.
    locations: FxHashMap<Loc, LocationId>,
    /// Types that have an id and await their entry. A list, since structs can lead to one another without limit.
    pending: Vec<(Type, TypeId)>,
    /// Permanent types whose tag had no body yet. The unit may still give it one.
    incomplete: Vec<(Type, TypeId)>,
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
            unit: KeptUnit::default(),
            permanent: Ids::default(),
            temporary: Ids::default(),
            files: FxHashMap::default(),
            locations: FxHashMap::default(),
            pending: Vec::new(),
            incomplete: Vec::new(),
        }
    }

    /// Call it before the function's declaration is released.
    pub fn add(&mut self, code: &Code) {
        let kept = self.copy(code);
        self.unit.functions.push(kept);
        self.describe_pending_types();
        self.temporary = Ids::default();
        self.locations.clear();
    }

    /// Call it at the end of the unit, while its scopes are alive.
    pub fn finish(mut self) -> KeptUnit {
        self.pending = std::mem::take(&mut self.incomplete);
        self.describe_pending_types();
        self.unit
    }

    fn ids(&mut self, is_temporary: bool) -> &mut Ids {
        if is_temporary { &mut self.temporary } else { &mut self.permanent }
    }

    pub(super) fn type_id(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids(ty.is_temporary()).types.get(&ty) {
            return id;
        }
        let id = TypeId(self.unit.types.len() as u32);
        self.ids(ty.is_temporary()).types.insert(ty, id);
        self.pending.push((ty, id));
        self.unit.types.push(KeptType {
            kind: TypeKind::Unknown,
            qualifiers: ty.qualifiers(),
            unqualified: id,
            canonical: id,
            size: None,
            spelling: ty.to_string().into(),
        });
        id
    }

    fn describe_pending_types(&mut self) {
        while let Some((ty, id)) = self.pending.pop() {
            let kind = self.type_kind(ty);
            let unqualified = self.type_id(ty.unqualified());
            let canonical = self.type_id(ty.canonical());
            let entry = &mut self.unit.types[id.0 as usize];
            entry.kind = kind;
            entry.unqualified = unqualified;
            entry.canonical = canonical;
            entry.size = ty.size();
            let lacks_body = ty.tag().is_some_and(|tag| tag.body().is_none());
            if lacks_body && !ty.is_temporary() {
                self.incomplete.push((ty, id));
            }
        }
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

    /// Also adds the members, if the tag has got its body since it was last met.
    fn record_id(&mut self, tag: Tag) -> RecordId {
        let next = RecordId(self.unit.records.len() as u32);
        let id = *self.ids(tag.is_temporary()).records.entry(tag).or_insert(next);
        if id == next {
            let loc = self.location_id(tag.loc());
            self.unit.records.push(KeptRecord { kind: tag.kind(), name: tag.name(), loc, members: None });
        }
        if self.unit[id].members.is_none()
            && let Some(body) = tag.body()
        {
            let members: Vec<KeptMember> = body.members.iter().map(|member| self.member(member, id)).collect();
            let loc = self.location_id(body.loc);
            let record = &mut self.unit.records[id.0 as usize];
            record.members = Some(IndexRange::append(&mut self.unit.members, members));
            record.loc = loc;
        }
        id
    }

    fn member(&mut self, member: Member, record: RecordId) -> KeptMember {
        let Member { name, ty, offset, bit_field, attributes, .. } = member;
        KeptMember { name, record, ty: self.type_id(ty), offset, bit_field, attributes: kept_attributes(attributes) }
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
        let record = self.record_id(tag);
        Some(MemberId(self.unit[record].members?.start + index as u32))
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
        let parameter_bounds = data.parameter_bounds.iter().map(|bound| KeptBound {
            parameter: bound.parameter,
            depth: bound.depth,
            is_static: bound.is_static,
            steps: bound.steps.iter().collect(),
            text: bound.text,
        });
        let kept = KeptSymbol {
            name: data.name,
            asm_label: data.attributes().asm_label,
            kind: data.kind,
            linkage: data.linkage,
            flags: data.flags,
            local_index: data.index,
            ty: self.type_id(data.ty),
            loc: self.location_id(data.loc),
            attributes: kept_attributes(data.attributes),
            parameter_bounds: parameter_bounds.collect(),
        };
        let id = SymbolId(self.unit.symbols.len() as u32);
        self.unit.symbols.push(kept);
        self.ids(is_local).symbols.insert(key, (symbol, id));
        id
    }

    pub(super) fn location_id(&mut self, loc: Loc) -> LocationId {
        if let Some(&id) = self.locations.get(&loc) {
            return id;
        }
        let Some(position) = self.sources.position(loc) else { return LocationId::default() };
        let file = self.file_id(position.path);
        let written_by = self.sources.expansion(loc).map(|expansion| expansion.name);
        self.unit.locations.push(KeptLocation { file, line: position.line, column: position.column, written_by });
        let id = LocationId(self.unit.locations.len() as u32);
        self.locations.insert(loc, id);
        id
    }

    fn file_id(&mut self, path: Arc<Path>) -> FileId {
        if let Some(&id) = self.files.get(&path) {
            return id;
        }
        let id = FileId(self.unit.files.len() as u32);
        self.unit.files.push(path.clone());
        self.files.insert(path, id);
        id
    }
}

fn kept_attributes(attributes: Option<Slot<Attributes>>) -> Option<Box<KeptAttributes>> {
    let Attributes { flags, nonnull, alloc_size, accesses, format, .. } = attributes?.get();
    Some(Box::new(KeptAttributes { flags, nonnull, alloc_size, accesses: accesses.iter().collect(), format }))
}

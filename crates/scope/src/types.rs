//! The two tables of interned types, and the making of types.

use std::hash::BuildHasher;

use ctyck_source::{Name, Spelling};
use ctyck_target::{Arch, FloatFormat, IntKind, ScalarLayout, Target};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::arena::{ArenaMark, PooledArena};
use crate::kind::{Facts, Node, Wrapping};
use crate::{
    AddressSpace, Bound, FloatKind, FunctionType, Integer, Kind, Length, List, Qualifiers, Slot, Storable, Tag,
    TagKind, Type,
};

/// Counts for `--stats`.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Stats {
    pub permanent_types: usize,
    /// All that were ever made.
    pub temporary_types: usize,
    pub released_types: usize,
    pub kept_types: usize,
    pub demoted_types: usize,
    pub permanent_bytes: usize,
    /// The most that one external declaration needed.
    pub temporary_peak_bytes: usize,
    pub kept_bytes: usize,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) arena: PooledArena,
    pub(crate) interned: HashTable<Type>,
}

pub struct Types {
    target: Target,
    pub(crate) permanent: Table,
    pub(crate) temporary: Table,
    /// What lies below this in the temporary arena has been kept.
    pub(crate) floor: ArenaMark,
    must_keep: bool,
    bound_count: u32,
    pub(crate) demoted: Vec<Type>,
    pub(crate) stats: Stats,
    integers: [Type; IntKind::ALL.len()],
    floats: [Type; FloatKind::ALL.len()],
    pub error: Type,
    pub void: Type,
    pub nullptr: Type,
}

fn table_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn remember_pointer(pointee: Type, pointer: Option<Type>) {
    pointee.slot().update(|node| {
        if let Some(known) = node.pointers.get_mut(usize::from(pointee.qualifiers().bits())) {
            *known = pointer;
        }
    });
}

impl Node {
    fn new(kind: Kind, facts: Facts, shape: ScalarLayout) -> Node {
        let ScalarLayout { size, align, preferred_align } = shape;
        let (wrapping, size) = (Wrapping::default(), size.into());
        Node { kind, wrapping, canonical: None, pointers: [None; 2], hash: 0, facts, size, align, preferred_align }
    }

    fn derived(kind: Kind, part: Type) -> Node {
        Node::new(kind, part.node().facts & Facts::INHERITED, ScalarLayout::new(1, 1))
    }

    #[inline]
    fn hashed(mut self) -> Node {
        self.hash = match self.wrapping.wrapped {
            Some(wrapped) => FxBuildHasher.hash_one((wrapped, self.wrapping.typedef)),
            None => FxBuildHasher.hash_one(self.kind),
        } as u32;
        self
    }
}

impl Table {
    #[inline]
    fn find(&self, node: &Node) -> Option<Type> {
        let is_equal = |ty: &Type| {
            let other = ty.node();
            other.hash == node.hash && other.kind == node.kind && other.wrapping == node.wrapping
        };
        self.interned.find(table_hash(node.hash), is_equal).copied()
    }

    fn insert(&mut self, node: Node) -> Type {
        let ty = Type::from_slot(self.arena.add(node));
        self.interned.insert_unique(table_hash(node.hash), ty, |ty| table_hash(ty.node().hash));
        ty
    }

    /// Forgets the types made since the mark, though their nodes stay.
    fn forget_since(&mut self, mark: &ArenaMark) {
        for slot in self.arena.nodes.since(mark.nodes) {
            let ty = Type::from_slot(slot);
            if let (Kind::Pointer(pointee), None) = (slot.get().kind, slot.get().wrapping.wrapped) {
                remember_pointer(pointee, None);
            }
            if let Ok(entry) = self.interned.find_entry(table_hash(slot.get().hash), |other| *other == ty) {
                entry.remove();
            }
        }
    }

    pub(crate) fn cut_back(&mut self, mark: &ArenaMark) {
        self.forget_since(mark);
        if cfg!(debug_assertions) {
            self.arena.nodes.since(mark.nodes).for_each(|slot| slot.update(|node| node.facts |= Facts::RELEASED));
        }
        self.arena.cut_back(mark);
    }
}

fn float_layout(kind: FloatKind, target: &Target) -> (FloatFormat, ScalarLayout) {
    let binary64 = if target.double.size == 8 { target.double } else { target.long_long };
    let binary128 = ScalarLayout::new(16, 16);
    match kind {
        FloatKind::Fp16 | FloatKind::Float16 => (FloatFormat::Half, target.short),
        FloatKind::BFloat16 => (FloatFormat::BrainHalf, target.short),
        FloatKind::Float | FloatKind::Float32 => (FloatFormat::Single, target.float),
        FloatKind::Double => (target.double_format, target.double),
        FloatKind::Float32x | FloatKind::Float64 => (FloatFormat::Double, binary64),
        FloatKind::LongDouble | FloatKind::Float64x => (target.long_double_format, target.long_double),
        FloatKind::Float128 | FloatKind::Decimal128 => (FloatFormat::Quad, binary128),
        // Decimal values are folded in the widest binary format.
        FloatKind::Decimal32 => (FloatFormat::Quad, ScalarLayout::new(4, 4)),
        FloatKind::Decimal64 => (FloatFormat::Quad, ScalarLayout::new(8, 8)),
    }
}

impl Types {
    pub fn new(target: Target) -> Types {
        let mut permanent = Table::default();
        let mut basic = |kind, facts, shape| permanent.insert(Node::new(kind, facts, shape).hashed());
        let integers = IntKind::ALL.map(|kind| {
            let shape = target.int_layout(kind);
            let bits = if kind == IntKind::Bool { 1 } else { u16::from(shape.size) * 8 };
            let integer = Integer { kind: Some(kind), bits, is_signed: target.is_signed(kind) };
            basic(Kind::Integer(integer), Facts::INTEGER, shape)
        });
        let floats = FloatKind::ALL.map(|kind| {
            let (format, shape) = float_layout(kind, &target);
            basic(Kind::Float(kind, format), Facts::REAL_FLOATING, shape)
        });
        Types {
            error: basic(Kind::Error, Facts::HOLDS_ERROR, ScalarLayout::new(1, 1)),
            void: basic(Kind::Void, Facts::empty(), ScalarLayout::new(1, 1)),
            nullptr: basic(Kind::Nullptr, Facts::NULLPTR, target.pointer),
            target,
            permanent,
            temporary: Table::default(),
            floor: ArenaMark::default(),
            must_keep: false,
            bound_count: 0,
            demoted: Vec::new(),
            stats: Stats::default(),
            integers,
            floats,
        }
    }

    #[inline]
    pub fn target(&self) -> &Target {
        &self.target
    }

    #[inline]
    pub fn integer(&self, kind: IntKind) -> Type {
        self.integers[kind as usize]
    }

    #[inline]
    pub fn int(&self) -> Type {
        self.integer(IntKind::Int)
    }

    #[inline]
    pub fn size_t(&self) -> Type {
        self.integer(self.target.size_type)
    }

    #[inline]
    pub fn ptrdiff_t(&self) -> Type {
        self.integer(self.target.ptrdiff_type)
    }

    #[inline]
    pub fn float(&self, kind: FloatKind) -> Type {
        self.floats[kind as usize]
    }

    /// The integer type that gcc picks for a size in bytes.
    pub fn integer_of_size(&self, size: u64, is_signed: bool) -> Option<Type> {
        use IntKind::*;
        let mut kinds = [Int, SignedChar, Short, Long, LongLong, Int128].into_iter();
        let kind = kinds.find(|&kind| u64::from(self.target.int_layout(kind).size) == size)?;
        (kind != Int128 || self.target.has_int128).then(|| self.integer(if is_signed { kind } else { kind.unsigned() }))
    }

    pub fn bit_int(&mut self, bits: u16, is_signed: bool) -> Type {
        let largest_unit = if self.target.arch == Arch::Aarch64 { 16 } else { self.target.long_long.align.max(4) };
        let bytes = bits.div_ceil(8);
        let unit = bytes.next_power_of_two().min(largest_unit.into());
        let kind = Kind::Integer(Integer { kind: None, bits, is_signed });
        let node = Node::new(kind, Facts::INTEGER, ScalarLayout::new(0, unit as u8));
        self.intern(Node { size: bytes.next_multiple_of(unit), ..node }, |_| None)
    }

    pub fn complex(&mut self, part: Type) -> Type {
        let node = Node::derived(Kind::Complex(part.unqualified().canonical()), part.canonical());
        self.intern(Node { facts: node.facts | Facts::COMPLEX, ..node }, |_| None)
    }

    pub fn vector(&mut self, element: Type, count: u32) -> Type {
        let element = element.unqualified().canonical();
        let size = element.size().unwrap_or(1) * u64::from(count);
        let shift = size.next_power_of_two().min(self.target.max_vector_align.into()).ilog2() as u8;
        self.intern(Node { align: shift, ..Node::derived(Kind::Vector(element, count), element) }, |_| None)
    }

    #[inline]
    pub fn pointer(&mut self, pointee: Type) -> Type {
        let known = pointee.node().pointers.get(usize::from(pointee.qualifiers().bits())).copied().flatten();
        known.unwrap_or_else(|| {
            let pointer = self.intern_pointer(pointee);
            remember_pointer(pointee, Some(pointer));
            pointer
        })
    }

    fn intern_pointer(&mut self, pointee: Type) -> Type {
        let facts = pointee.node().facts & Facts::INHERITED | Facts::POINTER;
        let node = Node::new(Kind::Pointer(pointee), facts, self.target.pointer);
        self.intern(node, |types| pointee.node().canonical.map(|_| types.pointer(pointee.canonical())))
    }

    pub fn array(&mut self, element: Type, length: Length) -> Type {
        let bare = element.requalified(Qualifiers::empty());
        let mut node = Node::derived(Kind::Array(bare, length), bare);
        if let Length::Variable(_) = length {
            node.facts |= Facts::TEMPORARY | Facts::VARIABLY_MODIFIED;
        }
        let array = self.intern(node, |types| bare.node().canonical.map(|element| types.array(element, length)));
        array.qualified(element.qualifiers())
    }

    /// The parameters must be adjusted and demoted already.
    pub fn function(&mut self, result: Type, parameters: &[Type], is_variadic: bool, has_prototype: bool) -> Type {
        let mut facts = result.node().facts & Facts::INHERITED;
        let mut is_canonical = result.canonical() == result;
        for parameter in parameters {
            facts |= parameter.node().facts & (Facts::TEMPORARY | Facts::HOLDS_ERROR);
            is_canonical &= parameter.canonical() == *parameter;
        }
        let table = self.table(facts.contains(Facts::TEMPORARY));
        let mark = table.arena.parameters.mark();
        let function = FunctionType { result, parameters: table.arena.add_all(parameters), is_variadic, has_prototype };
        let mut node = Node::new(Kind::Function(function), facts, ScalarLayout::new(1, 1)).hashed();
        if let Some(known) = table.find(&node) {
            table.arena.parameters.cut_back(mark);
            return known;
        }
        if !is_canonical {
            let parameters: SmallVec<[Type; 8]> = parameters.iter().map(|ty| ty.canonical()).collect();
            node.canonical = Some(self.function(result.canonical(), &parameters, is_variadic, has_prototype));
        }
        self.table(facts.contains(Facts::TEMPORARY)).insert(node)
    }

    pub(crate) fn tagged(&mut self, tag: Tag) -> Type {
        let (kind, mut facts) = match tag.kind() {
            TagKind::Enum => (Kind::Enum(tag), Facts::INTEGER),
            TagKind::Struct | TagKind::Union => (Kind::Record(tag), Facts::empty()),
        };
        facts.set(Facts::TEMPORARY, tag.is_temporary());
        self.intern(Node::new(kind, facts, ScalarLayout::new(1, 1)), |_| None)
    }

    /// `aliased` under a typedef's name. A block's typedef is temporary.
    pub fn typedef(&mut self, name: Name, aliased: Type, is_local: bool) -> Type {
        let mut node = Self::wrap(aliased, |wrapping| wrapping.typedef = Some(name));
        node.facts.set(Facts::TEMPORARY, is_local || aliased.is_temporary());
        if !aliased.qualifiers().is_empty() {
            node.facts |= Facts::HIDES_QUALIFIERS;
        }
        self.intern_wrapper(node, aliased)
    }

    /// As `aligned` on a typedef has it: the alignment may also go down.
    pub fn aligned(&mut self, ty: Type, align: u32) -> Type {
        let node = Self::wrap(ty.requalified(Qualifiers::empty()), |wrapping| {
            wrapping.align_shift = Some(align.ilog2() as u8)
        });
        self.intern_wrapper(node, ty)
    }

    pub fn may_alias(&mut self, ty: Type) -> Type {
        let node = Self::wrap(ty.requalified(Qualifiers::empty()), |wrapping| wrapping.may_alias = true);
        self.intern_wrapper(node, ty)
    }

    pub fn atomic(&mut self, ty: Type) -> Type {
        self.extended(ty, true, ty.address_space())
    }

    /// An array's address space is its element's.
    pub fn in_address_space(&mut self, ty: Type, space: AddressSpace) -> Type {
        match ty.kind() {
            Kind::Array(element, length) => {
                let element = self.in_address_space(element.qualified(ty.qualifiers()), space);
                self.array(element, length)
            }
            _ => self.extended(ty, ty.is_atomic(), Some(space)),
        }
    }

    fn extended(&mut self, ty: Type, is_atomic: bool, space: Option<AddressSpace>) -> Type {
        if (ty.is_atomic(), ty.address_space()) == (is_atomic, space) {
            return ty;
        }
        let plain = ty.unqualified();
        let mut node = Self::wrap(plain, |wrapping| (wrapping.is_atomic, wrapping.space) = (is_atomic, space));
        node.facts |= Facts::HIDES_QUALIFIERS;
        if is_atomic {
            node.preferred_align = self.target.max_atomic_align as u8;
        }
        let canonical = |types: &mut Types| plain.node().canonical.map(|plain| types.extended(plain, is_atomic, space));
        self.intern(node, canonical).qualified(ty.qualifiers())
    }

    fn wrap(ty: Type, change: impl FnOnce(&mut Wrapping)) -> Node {
        let mut node = Node { pointers: [None; 2], ..ty.node() };
        (node.wrapping.wrapped, node.wrapping.typedef) = (Some(ty), None);
        change(&mut node.wrapping);
        node
    }

    fn intern_wrapper(&mut self, node: Node, wrapped: Type) -> Type {
        self.intern(node, |_| Some(wrapped.canonical().requalified(Qualifiers::empty())))
            .qualified(wrapped.qualifiers())
    }

    #[inline]
    fn intern(&mut self, node: Node, canonical: impl FnOnce(&mut Types) -> Option<Type>) -> Type {
        let (node, is_temporary) = (node.hashed(), node.facts.contains(Facts::TEMPORARY));
        self.table(is_temporary).find(&node).unwrap_or_else(|| {
            let canonical = canonical(self);
            self.table(is_temporary).insert(Node { canonical, ..node })
        })
    }

    #[inline]
    fn table(&mut self, is_temporary: bool) -> &mut Table {
        if is_temporary { &mut self.temporary } else { &mut self.permanent }
    }

    /// Stores a value for as long as temporary types live, or for good.
    #[inline]
    pub fn store<T: Storable>(&mut self, value: T, is_temporary: bool) -> Slot<T> {
        self.table(is_temporary).arena.add(value)
    }

    #[inline]
    pub fn store_all<T: Storable>(&mut self, values: &[T], is_temporary: bool) -> List<T> {
        self.table(is_temporary).arena.add_all(values)
    }

    /// A bound that differs from every other one of this external declaration.
    pub fn new_bound(&mut self, text: Spelling) -> Bound {
        self.bound_count += 1;
        Bound { index: self.bound_count - 1, text }
    }

    pub fn bound_count(&self) -> u32 {
        self.bound_count
    }

    /// Notes that a parameter list is done with `ty`, for the statistics and the trace.
    pub fn note_demoted(&mut self, ty: Type) {
        self.stats.demoted_types += 1;
        self.demoted.push(ty);
    }

    /// Keeps this external declaration's temporary types, tags and symbols, as an inline function needs.
    pub fn keep_temporaries(&mut self) {
        self.must_keep = true;
    }

    pub(crate) fn will_keep(&self) -> bool {
        self.must_keep
    }

    /// Makes `ty` safe for a permanent object to hold, by dropping its local typedefs or by keeping its arena.
    #[inline]
    pub fn escape(&mut self, ty: Type) -> Type {
        if !ty.is_temporary() {
            return ty;
        }
        if ty.canonical().is_temporary() || ty.has_explicit_align() {
            self.must_keep = true;
            return ty;
        }
        ty.canonical()
    }

    /// Clears the temporary table, and its arena too unless that must be kept.
    pub(crate) fn release(&mut self) {
        self.bound_count = 0;
        self.demoted.clear();
        let must_keep = std::mem::take(&mut self.must_keep);
        let bytes = self.temporary.arena.bytes_since(&self.floor);
        if bytes == 0 {
            return;
        }
        let count = self.temporary.arena.nodes.len_since(self.floor.nodes);
        self.stats.temporary_types += count;
        self.stats.temporary_peak_bytes = self.stats.temporary_peak_bytes.max(bytes);
        if must_keep {
            self.stats.kept_types += count;
            self.stats.kept_bytes += bytes;
            self.temporary.forget_since(&self.floor);
            self.floor = self.temporary.arena.mark();
        } else {
            self.stats.released_types += count;
            self.temporary.cut_back(&self.floor);
        }
    }

    pub fn stats(&self) -> Stats {
        let permanent_bytes = self.permanent.arena.bytes_since(&ArenaMark::default());
        Stats { permanent_types: self.permanent.interned.len(), permanent_bytes, ..self.stats }
    }
}

//! The making of types.

use std::hash::BuildHasher;

use ctyck_source::Name;
use ctyck_target::{FloatFormat, IntKind, ScalarLayout, Target};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::kind::{Label, Node, NodeFlags, Wrapping};
use crate::release::Temporaries;
use crate::table::{Table, Tables, remember_pointer};
use crate::{
    AddressSpace, Convention, FloatKind, FunctionType, Integer, Kind, Length, List, Qualifiers, Slot, Storable, Tag,
    TagKind, Type,
};

/// Makes types, and stores all that lives as long as they do. Its state is of the kinds that
/// [`Scopes`](crate::Scopes) describes.
pub struct Types {
    pub error: Type,
    pub void: Type,
    pub nullptr: Type,
    pub(crate) fixed: Fixed,
    pub(crate) tables: Tables,
    pub(crate) unit: Temporaries,
}

/// Fixed for the run.
pub(crate) struct Fixed {
    target: Target,
    integers: [Type; IntKind::ALL.len()],
    floats: [Type; FloatKind::ALL.len()],
}

impl Node {
    fn new(kind: Kind, flags: NodeFlags, layout: ScalarLayout) -> Node {
        let ScalarLayout { size, align, preferred_align } = layout;
        let wrapping = Wrapping::default();
        let size = size.into();
        Node { kind, wrapping, canonical: None, pointers: [None; 2], hash: 0, flags, size, align, preferred_align }
    }

    fn derived(kind: Kind, part: Type) -> Node {
        Node::new(kind, part.node().flags & NodeFlags::INHERITED, ScalarLayout::new(1, 1))
    }

    #[inline]
    fn hashed(mut self) -> Node {
        self.hash = match self.wrapping.wrapped {
            Some(wrapped) => FxBuildHasher.hash_one((wrapped, self.wrapping.label)),
            None => FxBuildHasher.hash_one(self.kind),
        } as u32;
        self
    }
}

fn float_layout(kind: FloatKind, target: &Target) -> (FloatFormat, ScalarLayout) {
    let binary128 = target.scalar(16);
    match kind {
        FloatKind::Fp16 | FloatKind::Float16 => (FloatFormat::Half, target.short),
        FloatKind::BFloat16 => (FloatFormat::BrainHalf, target.short),
        FloatKind::Float | FloatKind::Float32 => (FloatFormat::Single, target.float),
        FloatKind::Double => (target.double_format, target.double),
        FloatKind::Float32x | FloatKind::Float64 => (FloatFormat::Double, target.binary64()),
        FloatKind::LongDouble => (target.long_double_format, target.long_double),
        FloatKind::Float64x => (target.float64x_format().unwrap_or(FloatFormat::Quad), target.float64x()),
        FloatKind::Float128 | FloatKind::Decimal128 => (FloatFormat::Quad, binary128),
        // Decimal values are folded in the widest binary format.
        FloatKind::Decimal32 => (FloatFormat::Quad, ScalarLayout::new(4, 4)),
        FloatKind::Decimal64 => (FloatFormat::Quad, ScalarLayout::new(8, 8)),
    }
}

impl Types {
    pub fn new(target: Target) -> Types {
        let mut permanent = Table::default();
        let mut basic = |kind, flags, layout| permanent.insert(Node::new(kind, flags, layout).hashed());
        let integers = IntKind::ALL.map(|kind| {
            let layout = target.int_layout(kind);
            let bits = if kind == IntKind::Bool { 1 } else { u16::from(layout.size) * 8 };
            let integer = Integer { kind: Some(kind), bits, is_signed: target.is_signed(kind) };
            basic(Kind::Integer(integer), NodeFlags::INTEGER, layout)
        });
        let floats = FloatKind::ALL.map(|kind| {
            let (format, layout) = float_layout(kind, &target);
            basic(Kind::Float(kind, format), NodeFlags::REAL_FLOATING, layout)
        });
        Types {
            error: basic(Kind::Error, NodeFlags::HOLDS_ERROR, ScalarLayout::new(1, 1)),
            void: basic(Kind::Void, NodeFlags::empty(), ScalarLayout::new(1, 1)),
            nullptr: basic(Kind::Nullptr, NodeFlags::NULLPTR, target.pointer),
            fixed: Fixed { target, integers, floats },
            tables: Tables::new(permanent),
            unit: Temporaries::default(),
        }
    }

    #[inline]
    pub fn target(&self) -> &Target {
        &self.fixed.target
    }

    #[inline]
    pub fn integer(&self, kind: IntKind) -> Type {
        self.fixed.integers[kind as usize]
    }

    #[inline]
    pub fn int(&self) -> Type {
        self.integer(IntKind::Int)
    }

    #[inline]
    pub fn size_t(&self) -> Type {
        self.integer(self.fixed.target.size_type)
    }

    #[inline]
    pub fn ptrdiff_t(&self) -> Type {
        self.integer(self.fixed.target.ptrdiff_type)
    }

    #[inline]
    pub fn float(&self, kind: FloatKind) -> Type {
        self.fixed.floats[kind as usize]
    }

    /// The integer type that gcc picks for a size in bytes.
    pub fn integer_of_size(&self, size: u64, is_signed: bool) -> Option<Type> {
        use IntKind::*;
        let mut kinds = [Int, SignedChar, Short, Long, LongLong, Int128].into_iter();
        let kind = kinds.find(|&kind| u64::from(self.fixed.target.int_layout(kind).size) == size)?;
        if kind == Int128 && !self.fixed.target.has_int128 {
            return None;
        }
        Some(self.integer(if is_signed { kind } else { kind.unsigned() }))
    }

    pub fn bit_int(&mut self, bits: u16, is_signed: bool) -> Type {
        let bytes = bits.div_ceil(8);
        let unit = bytes.next_power_of_two().min(self.fixed.target.max_bit_int_align.into());
        let kind = Kind::Integer(Integer { kind: None, bits, is_signed });
        let node = Node::new(kind, NodeFlags::INTEGER, ScalarLayout::new(0, unit as u8));
        self.intern(Node { size: bytes.next_multiple_of(unit), ..node }, |_| None)
    }

    pub fn complex(&mut self, part: Type) -> Type {
        let node = Node::derived(Kind::Complex(part.unqualified().canonical()), part.canonical());
        self.intern(Node { flags: node.flags | NodeFlags::COMPLEX, ..node }, |_| None)
    }

    pub fn vector(&mut self, element: Type, count: u32) -> Type {
        let element = element.unqualified().canonical();
        let max_shift = self.fixed.target.max_vector_align.ilog2() as u8;
        self.intern(Node { align: max_shift, ..Node::derived(Kind::Vector(element, count), element) }, |_| None)
    }

    #[inline]
    pub fn pointer(&mut self, pointee: Type) -> Type {
        let known = pointee.node().pointers.get(usize::from(pointee.qualifiers().bits())).copied().flatten();
        if let Some(pointer) = known {
            return pointer;
        }
        let pointer = self.intern_pointer(pointee);
        remember_pointer(pointee, Some(pointer));
        pointer
    }

    #[inline(never)]
    fn intern_pointer(&mut self, pointee: Type) -> Type {
        let flags = pointee.node().flags & NodeFlags::INHERITED | NodeFlags::POINTER;
        let node = Node::new(Kind::Pointer(pointee), flags, self.fixed.target.pointer);
        self.intern(node, |types| pointee.node().canonical.map(|_| types.pointer(pointee.canonical())))
    }

    pub fn array(&mut self, element: Type, length: Length) -> Type {
        let bare = element.requalified(Qualifiers::empty());
        let mut node = Node::derived(Kind::Array(bare, length), bare);
        if let Length::Variable(_) = length {
            node.flags |= NodeFlags::TEMPORARY | NodeFlags::VARIABLY_MODIFIED;
        }
        let array = self.intern(node, |types| bare.node().canonical.map(|element| types.array(element, length)));
        array.qualified(element.qualifiers())
    }

    /// The parameters must be adjusted and demoted already.
    pub fn function(&mut self, result: Type, parameters: &[Type], is_variadic: bool, has_prototype: bool) -> Type {
        let convention = Convention::default();
        let model = FunctionType { result, parameters: List::default(), is_variadic, has_prototype, convention };
        self.function_like(model, result, parameters)
    }

    /// `model` with another result and other parameters.
    pub fn function_like(&mut self, model: FunctionType, result: Type, parameters: &[Type]) -> Type {
        let mut flags = result.node().flags & NodeFlags::INHERITED;
        let mut is_canonical = result.canonical() == result;
        for parameter in parameters {
            flags |= parameter.node().flags & (NodeFlags::TEMPORARY | NodeFlags::HOLDS_ERROR | NodeFlags::HOLDS_MARK);
            is_canonical &= parameter.canonical() == *parameter;
        }
        let table = self.table(flags.contains(NodeFlags::TEMPORARY));
        let mark = table.arena.parameters.mark();
        let function = FunctionType { result, parameters: table.arena.add_all(parameters), ..model };
        let mut node = Node::new(Kind::Function(function), flags, ScalarLayout::new(1, 1)).hashed();
        if let Some(known) = table.find(&node) {
            table.arena.parameters.cut_back(mark);
            return known;
        }
        if !is_canonical {
            let parameters: SmallVec<[Type; 8]> = parameters.iter().map(|ty| ty.canonical()).collect();
            node.canonical = Some(self.function_like(model, result.canonical(), &parameters));
        }
        self.table(flags.contains(NodeFlags::TEMPORARY)).insert(node)
    }

    #[inline]
    pub(crate) fn tagged(&mut self, tag: Tag) -> Type {
        tag.0.get().ty.unwrap_or_else(|| self.intern_tagged(tag))
    }

    #[inline(never)]
    fn intern_tagged(&mut self, tag: Tag) -> Type {
        let (kind, mut flags) = match tag.kind() {
            TagKind::Enum => (Kind::Enum(tag), NodeFlags::INTEGER),
            TagKind::Struct | TagKind::Union => (Kind::Record(tag), NodeFlags::empty()),
        };
        flags.set(NodeFlags::TEMPORARY, tag.is_temporary());
        let ty = self.intern(Node::new(kind, flags, ScalarLayout::new(1, 1)), |_| None);
        tag.0.update(|data| data.ty = Some(ty));
        ty
    }

    /// `aliased` under a typedef's name. A block's typedef is temporary.
    pub fn typedef(&mut self, name: Name, aliased: Type, is_local: bool) -> Type {
        let mut node = Self::wrap(aliased, |wrapping| wrapping.label = Some(Label::Typedef(name)));
        node.flags.set(NodeFlags::TEMPORARY, is_local || aliased.is_temporary());
        if !aliased.qualifiers().is_empty() {
            node.flags |= NodeFlags::HIDES_QUALIFIERS;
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
        if ty.is_atomic() == is_atomic && ty.address_space() == space {
            return ty;
        }
        let plain = ty.unqualified();
        let mut node = Self::wrap(plain, |wrapping| {
            wrapping.is_atomic = is_atomic;
            wrapping.space = space;
        });
        node.flags |= NodeFlags::HIDES_QUALIFIERS;
        if is_atomic {
            node.preferred_align = self.fixed.target.max_atomic_align as u8;
            node.flags.set(NodeFlags::PADDED_ATOMIC, self.fixed.target.is_clang());
        }
        let canonical = |types: &mut Types| plain.node().canonical.map(|plain| types.extended(plain, is_atomic, space));
        let extended = self.intern(node, canonical).qualified(ty.qualifiers());
        self.placed(extended, ty.marks())
    }

    pub(crate) fn wrap(ty: Type, change: impl FnOnce(&mut Wrapping)) -> Node {
        let mut node = Node { pointers: [None; 2], ..ty.node() };
        node.wrapping.wrapped = Some(ty);
        node.wrapping.label = None;
        change(&mut node.wrapping);
        node
    }

    pub(crate) fn intern_wrapper(&mut self, node: Node, wrapped: Type) -> Type {
        let canonical = wrapped.canonical().requalified(Qualifiers::empty());
        self.intern(node, |_| Some(canonical)).qualified(wrapped.qualifiers())
    }

    /// `canonical` is asked only for a new node, and gives `None` if that is canonical itself.
    #[inline]
    fn intern(&mut self, node: Node, canonical: impl FnOnce(&mut Types) -> Option<Type>) -> Type {
        let node = node.hashed();
        let is_temporary = node.flags.contains(NodeFlags::TEMPORARY);
        if let Some(known) = self.table(is_temporary).find(&node) {
            return known;
        }
        let canonical = canonical(self);
        self.table(is_temporary).insert(Node { canonical, ..node })
    }

    #[inline]
    fn table(&mut self, is_temporary: bool) -> &mut Table {
        if is_temporary { &mut self.tables.temporary } else { &mut self.tables.permanent }
    }

    /// Stores a value for as long as temporary types live, or permanently.
    #[inline]
    pub fn store<T: Storable>(&mut self, value: T, is_temporary: bool) -> Slot<T> {
        self.table(is_temporary).arena.add(value)
    }

    #[inline]
    pub fn store_all<T: Storable>(&mut self, values: &[T], is_temporary: bool) -> List<T> {
        self.table(is_temporary).arena.add_all(values)
    }
}

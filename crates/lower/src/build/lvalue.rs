//! Lvalues: where an object lies, and how it is read and written.

use ctyck_ir::{Access, AccessFlags, IndexRange, Op, Operand, PathId, Selector, UnaryOp, Value, ValueKind};
use ctyck_literal::StringLiteral;
use ctyck_scope::{Member, Slot, Type};
use ctyck_source::Loc;
use ctyck_typed::{self as typed, BinaryOp, Expr, ExprFlags, ExprKind};

use super::Builder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Addressing {
    /// The base itself.
    Whole,
    /// Bytes within the base.
    Part,
    /// Bytes that the base points to.
    Indirect,
}

#[derive(Clone, Copy)]
pub(super) struct Lvalue {
    pub ty: Type,
    pub base: Operand,
    pub addressing: Addressing,
    /// The offset is the sum of this and `displacement`.
    pub index: Option<Operand>,
    pub displacement: i64,
    pub access: Access,
    pub path: Option<PathId>,
}

impl Lvalue {
    #[inline]
    pub fn new(ty: Type, base: Operand, addressing: Addressing) -> Lvalue {
        Lvalue { ty, base, addressing, index: None, displacement: 0, access: Access::default(), path: None }
    }

    #[inline]
    pub fn part(self, ty: Type, offset: u64) -> Lvalue {
        let addressing = if self.addressing == Addressing::Whole { Addressing::Part } else { self.addressing };
        Lvalue { ty, addressing, displacement: self.displacement.wrapping_add(offset as i64), ..self }
    }

    /// Whether an instruction can name it as its operand or its result.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.addressing == Addressing::Whole && !self.ty.is_volatile() && !self.ty.is_atomic()
    }
}

impl<'a> Builder<'_, 'a> {
    /// An expression that is no lvalue is given a temporary.
    #[inline]
    pub(super) fn lvalue(&mut self, expr: &'a Expr<'a>) -> Lvalue {
        self.lvalue_for(expr, false)
    }

    pub(super) fn lvalue_for(&mut self, expr: &'a Expr<'a>, is_address: bool) -> Lvalue {
        let whole = |base| Lvalue::new(expr.ty, base, Addressing::Whole);
        match expr.kind {
            ExprKind::Symbol(symbol) if expr.constant.is_none() || expr.is(ExprFlags::LVALUE) => {
                whole(self.symbol(symbol))
            }
            ExprKind::Dereference(pointer) => Lvalue::new(expr.ty, self.value(pointer), Addressing::Indirect),
            ExprKind::Member(record, member) => {
                let outer = self.lvalue_for(record, is_address);
                self.member(outer, member, expr)
            }
            ExprKind::Index(base, index) => self.element(expr, base, index, is_address),
            ExprKind::String(string) => whole(self.string(expr.ty, string)),
            ExprKind::CompoundLiteral(literal) => whole(self.compound_literal(expr, literal)),
            ExprKind::Unary(op @ (typed::UnaryOp::Real | typed::UnaryOp::Imaginary), number)
                if number.ty.is_complex() =>
            {
                let offset = if op == typed::UnaryOp::Real { 0 } else { expr.ty.size().unwrap_or(0) };
                self.lvalue(number).part(expr.ty, offset)
            }
            ExprKind::Unary(typed::UnaryOp::Real, number) => self.lvalue(number),
            ExprKind::WithBounds(inner) => {
                self.bounds(inner.bounds);
                self.lvalue_for(inner.value, is_address)
            }
            _ => {
                let value = self.value(expr);
                let is_constant = !self.code[value].is_temporary() && !self.code[value].is_variable();
                let base = if is_constant { self.unary(UnaryOp::Copy, expr.ty, value, expr.loc) } else { value };
                Lvalue::new(expr.ty.unqualified(), base, Addressing::Whole)
            }
        }
    }

    #[inline]
    fn member(&mut self, outer: Lvalue, slot: Slot<Member>, expr: &Expr) -> Lvalue {
        let member = slot.get();
        let mut lvalue = if outer.ty.is_temporary() && outer.ty.has_variable_size() {
            let offset = self.variable_offset(outer.ty, &member, expr.loc);
            self.advance(outer.part(expr.ty, 0), offset, expr.loc)
        } else {
            outer.part(expr.ty, member.offset)
        };
        lvalue.access = lvalue.access.with_bit_field(member.bit_field);
        lvalue.path = Some(self.code.add_path(outer.path, Selector::Member { record: outer.ty, member: slot }));
        if outer.ty.reverses(member.ty) {
            lvalue.access.add(AccessFlags::REVERSED);
        }
        if member.align.min(outer.ty.align()) < member.ty.canonical().align() {
            lvalue.access.add(AccessFlags::UNALIGNED);
        }
        lvalue
    }

    fn element(&mut self, expr: &Expr, base: &'a Expr<'a>, index: &'a Expr<'a>, is_address: bool) -> Lvalue {
        let outer = match base.kind {
            ExprKind::Decay(array) => self.lvalue_for(array, false),
            _ if base.ty.is_vector() => self.lvalue(base),
            _ => Lvalue::new(expr.ty, self.value(base), Addressing::Indirect),
        };
        let position = self.value(index);
        if let ExprKind::Decay(array) = base.kind {
            self.annotate_subscript(array, position, is_address, expr.loc);
        }
        let offset = self.scaled(position, expr.ty, expr.loc);
        let path = Some(self.code.add_path(outer.path, Selector::Element(position)));
        self.advance(Lvalue { path, ..outer.part(expr.ty, 0) }, offset, expr.loc)
    }

    #[inline]
    pub(super) fn advance(&mut self, lvalue: Lvalue, bytes: Operand, loc: Loc) -> Lvalue {
        match (self.code[bytes].integer(), lvalue.index) {
            (Some(bytes), _) => Lvalue { displacement: lvalue.displacement.wrapping_add(bytes), ..lvalue },
            (None, None) => Lvalue { index: Some(bytes), ..lvalue },
            (None, Some(index)) => {
                Lvalue { index: Some(self.binary(BinaryOp::Add, self.types.ptrdiff_t(), index, bytes, loc)), ..lvalue }
            }
        }
    }

    pub(super) fn string(&mut self, ty: Type, string: &StringLiteral) -> Operand {
        let null = std::iter::repeat_n(0, string.unit_size.into());
        let bytes = IndexRange::append(&mut self.code.bytes, string.bytes.iter().copied().chain(null));
        self.code.add(Value { ty, kind: ValueKind::String { bytes, unit_size: string.unit_size } })
    }

    /// `None` stands for the start of what a pointer points to.
    #[inline]
    pub(super) fn offset(&mut self, lvalue: &Lvalue, loc: Loc) -> Option<Operand> {
        if lvalue.displacement == 0 && (lvalue.index.is_some() || lvalue.addressing == Addressing::Indirect) {
            return lvalue.index;
        }
        let ty = self.types.ptrdiff_t();
        let displacement = self.integer(ty, lvalue.displacement);
        let Some(index) = lvalue.index else { return Some(displacement) };
        Some(self.binary(BinaryOp::Add, ty, index, displacement, loc))
    }

    /// `ty` is a pointer type.
    pub(super) fn address(&mut self, lvalue: Lvalue, ty: Type, loc: Loc) -> Operand {
        let start = match lvalue.addressing {
            Addressing::Indirect => lvalue.base,
            Addressing::Whole | Addressing::Part => self.unary(UnaryOp::Address, ty, lvalue.base, loc),
        };
        let address = match self.offset(&Lvalue { addressing: Addressing::Indirect, ..lvalue }, loc) {
            Some(offset) => self.binary(BinaryOp::PointerAdd, ty, start, offset, loc),
            None => self.convert(start, ty, loc),
        };
        let is_computed_here = address != lvalue.base && self.code[address].is_temporary();
        if is_computed_here {
            self.last_instruction().path = lvalue.path;
        }
        address
    }

    pub(super) fn untyped_address(&mut self, lvalue: Lvalue, loc: Loc) -> Operand {
        let ty = self.void_pointer();
        self.address(lvalue, ty, loc)
    }

    /// The base, the offset and the manner of a load or a store.
    #[inline]
    fn locate(&mut self, mut lvalue: Lvalue, loc: Loc) -> (Operand, Option<Operand>, Access) {
        if lvalue.ty.is_volatile() {
            lvalue.access.add(AccessFlags::VOLATILE);
        }
        if lvalue.ty.is_atomic() {
            lvalue.access.add(AccessFlags::ATOMIC);
            return (self.untyped_address(lvalue, loc), None, lvalue.access);
        }
        if lvalue.ty.has_explicit_align() && lvalue.ty.align() < lvalue.ty.canonical().align() {
            lvalue.access.add(AccessFlags::UNALIGNED);
        }
        (lvalue.base, self.offset(&lvalue, loc), lvalue.access)
    }

    #[inline]
    pub(super) fn load(&mut self, lvalue: Lvalue, loc: Loc) -> Operand {
        if lvalue.is_plain() {
            return lvalue.base;
        }
        if !lvalue.ty.is_scalar() && lvalue.ty.has_variable_size() {
            return self.copy_of_variable_size(lvalue, loc);
        }
        if lvalue.addressing == Addressing::Whole && !lvalue.ty.is_atomic() {
            return self.unary(UnaryOp::Copy, lvalue.ty, lvalue.base, loc);
        }
        let (base, offset, access) = self.locate(lvalue, loc);
        let to = self.temporary(lvalue.ty);
        self.emit_access(Op::Load { to, base, offset, access }, lvalue.path, loc);
        to
    }

    #[inline]
    pub(super) fn store(&mut self, lvalue: Lvalue, from: Operand, loc: Loc) {
        if !lvalue.ty.is_scalar() && lvalue.ty.has_variable_size() {
            self.move_object(lvalue, Lvalue::new(lvalue.ty, from, Addressing::Whole), loc);
        } else if lvalue.addressing == Addressing::Whole && !lvalue.ty.is_atomic() {
            self.emit(Op::Unary { op: UnaryOp::Copy, to: lvalue.base, from }, loc);
        } else {
            let (base, offset, access) = self.locate(lvalue, loc);
            self.emit_access(Op::Store { base, offset, from, access }, lvalue.path, loc);
        }
    }

    /// Stores a value that nothing else will read. The instruction that computed it may then write the lvalue itself.
    #[inline]
    pub(super) fn store_last_use(&mut self, lvalue: Lvalue, from: Operand, loc: Loc) {
        let is_newest_temporary = from.index() + 1 == self.code.values.len() && self.code[from].is_temporary();
        if is_newest_temporary
            && lvalue.is_plain()
            && !lvalue.ty.has_variable_size()
            && let Some(to) = self.last_instruction().op.result_mut()
            && *to == from
        {
            *to = lvalue.base;
            return;
        }
        self.store(lvalue, from, loc);
    }

    pub(super) fn move_object(&mut self, target: Lvalue, source: Lvalue, loc: Loc) {
        let size = self.size_of(target.ty, loc);
        let target = self.untyped_address(target, loc);
        let source = self.untyped_address(source, loc);
        self.emit(Op::Move { target, source, size }, loc);
    }

    /// The value of a GNU struct that holds a VLA. It lasts to the end of the statement.
    #[cold]
    pub(super) fn copy_of_variable_size(&mut self, lvalue: Lvalue, loc: Loc) -> Operand {
        let copy = self.temporary(lvalue.ty);
        self.allocate(copy, loc);
        self.move_object(Lvalue::new(lvalue.ty, copy, Addressing::Whole), lvalue, loc);
        copy
    }
}

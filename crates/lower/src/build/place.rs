//! Lvalues: where an object lies, and how it is read and written.

use ctyck_literal::StringLiteral;
use ctyck_scope::{Member, Slot, Type};
use ctyck_source::Loc;
use ctyck_typed::{self as typed, BinaryOp, Expr, ExprFlags, ExprKind};

use super::Builder;
use crate::{Access, AccessFlags, Op, Operand, Run, UnaryOp, Value, ValueKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// The base itself.
    Whole,
    /// Bytes within the base.
    Part,
    /// Bytes that the base points to.
    Indirect,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub ty: Type,
    pub base: Operand,
    pub reach: Reach,
    /// The offset is the sum of this and `displacement`.
    pub index: Option<Operand>,
    pub displacement: i64,
    pub access: Access,
}

impl Place {
    #[inline]
    pub fn new(ty: Type, base: Operand, reach: Reach) -> Place {
        Place { ty, base, reach, index: None, displacement: 0, access: Access::default() }
    }

    #[inline]
    pub fn part(self, ty: Type, offset: u64) -> Place {
        let reach = if self.reach == Reach::Whole { Reach::Part } else { self.reach };
        Place { ty, reach, displacement: self.displacement.wrapping_add(offset as i64), ..self }
    }

    /// Whether an instruction can name it as its operand or its result.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.reach == Reach::Whole && !self.ty.is_volatile() && !self.ty.is_atomic()
    }
}

impl<'a> Builder<'_, 'a> {
    /// An expression that is no lvalue is given a temporary.
    #[inline]
    pub(super) fn place(&mut self, expr: &'a Expr<'a>) -> Place {
        self.place_for(expr, false)
    }

    pub(super) fn place_for(&mut self, expr: &'a Expr<'a>, is_address: bool) -> Place {
        let whole = |base| Place::new(expr.ty, base, Reach::Whole);
        match expr.kind {
            ExprKind::Symbol(symbol) if expr.constant.is_none() || expr.is(ExprFlags::LVALUE) => {
                whole(self.symbol(symbol))
            }
            ExprKind::Dereference(pointer) => Place::new(expr.ty, self.value(pointer), Reach::Indirect),
            ExprKind::Member(record, member) => {
                let outer = self.place_for(record, is_address);
                self.member(outer, member, expr)
            }
            ExprKind::Index(base, index) => self.element(expr, base, index, is_address),
            ExprKind::String(string) => whole(self.string(expr.ty, string)),
            ExprKind::CompoundLiteral(literal) => whole(self.compound_literal(expr, literal)),
            ExprKind::Unary(op @ (typed::UnaryOp::Real | typed::UnaryOp::Imaginary), number)
                if number.ty.is_complex() =>
            {
                let offset = if op == typed::UnaryOp::Real { 0 } else { expr.ty.size().unwrap_or(0) };
                self.place(number).part(expr.ty, offset)
            }
            ExprKind::Unary(typed::UnaryOp::Real, number) => self.place(number),
            ExprKind::WithBounds(inner) => {
                self.bounds(inner.bounds);
                self.place_for(inner.value, is_address)
            }
            _ => {
                let value = self.value(expr);
                let is_constant = !self.code[value].is_temporary() && !self.code[value].is_variable();
                let base = if is_constant { self.unary(UnaryOp::Copy, expr.ty, value, expr.loc) } else { value };
                Place::new(expr.ty.unqualified(), base, Reach::Whole)
            }
        }
    }

    #[inline]
    fn member(&mut self, outer: Place, slot: Slot<Member>, expr: &Expr) -> Place {
        let member = slot.get();
        let mut place = if outer.ty.is_temporary() && outer.ty.has_variable_size() {
            let offset = self.variable_offset(outer.ty, &member, expr.loc);
            self.advance(outer.part(expr.ty, 0), offset, expr.loc)
        } else {
            outer.part(expr.ty, member.offset)
        };
        place.access = place.access.with_bit_field(member.bit_field);
        if !self.is_for_analysis && member.align.min(outer.ty.align()) < member.ty.canonical().align() {
            place.access.flags |= AccessFlags::UNALIGNED;
        }
        place
    }

    fn element(&mut self, expr: &Expr, base: &'a Expr<'a>, index: &'a Expr<'a>, is_address: bool) -> Place {
        let outer = match base.kind {
            ExprKind::Decay(array) => self.place_for(array, false),
            _ if base.ty.is_vector() => self.place(base),
            _ => Place::new(expr.ty, self.value(base), Reach::Indirect),
        };
        let position = self.value(index);
        if let ExprKind::Decay(array) = base.kind {
            self.note_subscript(array, position, is_address, expr.loc);
        }
        let offset = self.scaled(position, expr.ty, expr.loc);
        self.advance(outer.part(expr.ty, 0), offset, expr.loc)
    }

    #[inline]
    pub(super) fn advance(&mut self, place: Place, bytes: Operand, loc: Loc) -> Place {
        match (self.code[bytes].integer(), place.index) {
            (Some(bytes), _) => Place { displacement: place.displacement.wrapping_add(bytes), ..place },
            (None, None) => Place { index: Some(bytes), ..place },
            (None, Some(index)) => {
                Place { index: Some(self.binary(BinaryOp::Add, self.types.ptrdiff_t(), index, bytes, loc)), ..place }
            }
        }
    }

    pub(super) fn string(&mut self, ty: Type, string: &StringLiteral) -> Operand {
        let null = std::iter::repeat_n(0, string.unit_size.into());
        let bytes = match self.is_for_analysis {
            true => Run::default(),
            false => Run::append(&mut self.code.bytes, string.bytes.iter().copied().chain(null)),
        };
        self.code.add(Value { ty, kind: ValueKind::String { bytes, unit_size: string.unit_size } })
    }

    /// `None` stands for the start of what a pointer points to.
    #[inline]
    pub(super) fn offset(&mut self, place: &Place, loc: Loc) -> Option<Operand> {
        if place.displacement == 0 && (place.index.is_some() || place.reach == Reach::Indirect) {
            return place.index;
        }
        let ty = self.types.ptrdiff_t();
        let displacement = self.integer(ty, place.displacement);
        Some(place.index.map_or(displacement, |index| self.binary(BinaryOp::Add, ty, index, displacement, loc)))
    }

    /// `ty` is a pointer type.
    pub(super) fn address(&mut self, place: Place, ty: Type, loc: Loc) -> Operand {
        let start = match place.reach {
            Reach::Indirect => place.base,
            Reach::Whole | Reach::Part => self.unary(UnaryOp::Address, ty, place.base, loc),
        };
        match self.offset(&Place { reach: Reach::Indirect, ..place }, loc) {
            Some(offset) => self.binary(BinaryOp::PointerAdd, ty, start, offset, loc),
            None => self.convert(start, ty, loc),
        }
    }

    pub(super) fn untyped_address(&mut self, place: Place, loc: Loc) -> Operand {
        let ty = self.void_pointer();
        self.address(place, ty, loc)
    }

    /// The base, the offset and the manner of a load or a store.
    #[inline]
    fn locate(&mut self, mut place: Place, loc: Loc) -> (Operand, Option<Operand>, Access) {
        place.access.flags.set(AccessFlags::VOLATILE, place.ty.is_volatile());
        if place.ty.is_atomic() {
            place.access.flags |= AccessFlags::ATOMIC;
            return (self.untyped_address(place, loc), None, place.access);
        }
        if place.ty.has_explicit_align() && place.ty.align() < place.ty.canonical().align() {
            place.access.flags |= AccessFlags::UNALIGNED;
        }
        (place.base, self.offset(&place, loc), place.access)
    }

    #[inline]
    pub(super) fn load(&mut self, place: Place, loc: Loc) -> Operand {
        if place.is_plain() {
            return place.base;
        }
        if !place.ty.is_scalar() && place.ty.has_variable_size() {
            return self.copy_of_variable_size(place, loc);
        }
        if place.reach == Reach::Whole && !place.ty.is_atomic() {
            return self.unary(UnaryOp::Copy, place.ty, place.base, loc);
        }
        let (base, offset, access) = self.locate(place, loc);
        let to = self.temporary(place.ty);
        self.emit(Op::Load { to, base, offset, access }, loc);
        to
    }

    #[inline]
    pub(super) fn store(&mut self, place: Place, from: Operand, loc: Loc) {
        if !place.ty.is_scalar() && place.ty.has_variable_size() {
            self.move_object(place, Place::new(place.ty, from, Reach::Whole), loc);
        } else if place.reach == Reach::Whole && !place.ty.is_atomic() {
            self.emit(Op::Unary { op: UnaryOp::Copy, to: place.base, from }, loc);
        } else {
            let (base, offset, access) = self.locate(place, loc);
            self.emit(Op::Store { base, offset, from, access }, loc);
        }
    }

    /// Stores a value that nothing else will read. The instruction that computed it may then write the place itself.
    #[inline]
    pub(super) fn store_last_use(&mut self, place: Place, from: Operand, loc: Loc) {
        if place.is_plain() && self.code[from].is_temporary() && from.index() + 1 == self.code.values.len() {
            let last = self.lists.previous(self.cursor);
            if let Some(to) = self.lists[last].op.result_mut().filter(|to| **to == from)
                && !place.ty.has_variable_size()
            {
                *to = place.base;
                return;
            }
        }
        self.store(place, from, loc);
    }

    pub(super) fn move_object(&mut self, target: Place, source: Place, loc: Loc) {
        let size = self.size_of(target.ty, loc);
        let (target, source) = (self.untyped_address(target, loc), self.untyped_address(source, loc));
        self.emit(Op::Move { target, source, size }, loc);
    }

    /// The value of a GNU struct that holds a VLA. It lasts to the end of the statement.
    #[cold]
    pub(super) fn copy_of_variable_size(&mut self, place: Place, loc: Loc) -> Operand {
        let copy = self.temporary(place.ty);
        self.allocate(copy, loc);
        self.move_object(Place::new(place.ty, copy, Reach::Whole), place, loc);
        copy
    }
}

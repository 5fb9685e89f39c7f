//! Declarations in blocks, and the initialization of automatic objects.

use ctyck_scope::{Symbol, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, CompoundLiteral, Declared, Expr, ExprKind, Initializer, Part, Repeat};

use super::Builder;
use super::exits::Duty;
use super::place::{Place, Reach};
use crate::{AccessFlags, Meeting, Note, Op, Operand, UnaryOp, Value, ValueKind};

impl<'a> Builder<'_, 'a> {
    /// Puts a parameter or an automatic object in the frame of the current function.
    #[inline]
    pub(super) fn declare_automatic(&mut self, symbol: Symbol) -> Operand {
        let object = self.symbol(symbol);
        self.code.values[object.index()].kind = ValueKind::Automatic { symbol: Some(symbol), routine: self.routine };
        object
    }

    pub(super) fn declaration(&mut self, declared: &'a Declared<'a>) {
        let Declared { loc, symbol, bounds, initializer } = *declared;
        self.bounds(bounds);
        let object = self.symbol(symbol);
        match self.code[object].kind {
            ValueKind::Automatic { .. } => _ = self.declare_automatic(symbol),
            ValueKind::Static { .. } => return self.define(object, initializer),
            _ => return,
        }
        let ty = self.ty(object);
        if ty.is_temporary() && ty.has_variable_size() {
            self.allocate(object, loc);
        }
        match initializer {
            Some(initializer) => self.initialize(object, initializer, loc),
            None => self.note(Note::Uninitialized(object), loc),
        }
        if let Some(function) = symbol.get().attributes.and_then(|attributes| attributes.get().cleanup) {
            self.add_duty(Duty::Cleanup(object, function));
        }
    }

    pub(super) fn compound_literal(&mut self, expr: &Expr, literal: &'a CompoundLiteral<'a>) -> Operand {
        if literal.is_static {
            return self.static_literal(expr.ty, literal.initializer);
        }
        let kind = ValueKind::Automatic { symbol: None, routine: self.routine };
        let object = self.code.add(Value { ty: expr.ty, kind });
        if expr.ty.has_variable_size() {
            self.allocate(object, expr.loc);
        }
        self.initialize(object, literal.initializer, expr.loc);
        object
    }

    fn initialize(&mut self, object: Operand, initializer: Initializer<'a>, loc: Loc) {
        let ty = self.ty(object);
        // Initialization is not atomic (C17 7.17.2.1p3).
        let whole = Place::new(if ty.is_atomic() { ty.unqualified() } else { ty }, object, Reach::Whole);
        match initializer {
            Initializer::Value(value) => self.initialize_part(whole, value, None, loc),
            Initializer::Parts(parts) if ty.is_scalar() && !ty.is_complex() => {
                let value = parts.last().and_then(|part| part.value).map(|value| self.value(value));
                let value = value.unwrap_or_else(|| self.integer(ty, 0));
                self.store_last_use(whole, value, loc);
            }
            Initializer::Parts(parts) => {
                self.clear(whole, loc);
                parts.iter().for_each(|part| self.part(whole, part, loc));
            }
        }
    }

    fn part(&mut self, whole: Place, part: &'a Part<'a>, loc: Loc) {
        let mut place = whole.part(part.ty.unqualified(), part.offset);
        place.access = place.access.with_bit_field(part.bit_field);
        if !self.is_for_analysis {
            let align = part.ty.canonical().align();
            let is_unaligned = whole.ty.align() < align || !part.offset.is_multiple_of(align.into());
            place.access.flags.set(AccessFlags::UNALIGNED, is_unaligned);
        }
        match part.value {
            Some(value) => self.initialize_part(place, value, part.repeat, value.loc),
            None => self.repeat(place, part.repeat, loc, &mut |builder, place| builder.clear(place, loc)),
        }
    }

    fn initialize_part(&mut self, place: Place, expr: &'a Expr<'a>, repeat: Option<&Repeat>, loc: Loc) {
        if place.ty.is_array() {
            let source = match expr.kind {
                ExprKind::String(string) => {
                    let pointer = self.void_pointer();
                    self.string(pointer, string)
                }
                _ => {
                    let array = self.place(expr);
                    self.untyped_address(array, loc)
                }
            };
            return self
                .repeat(place, repeat, loc, &mut |builder, place| builder.copy_array(place, source, expr.ty, loc));
        }
        let value = self.value(expr);
        self.note_meeting(Meeting::Initialization, place.ty, expr, loc);
        match repeat {
            None => self.store_last_use(place, value, loc),
            Some(_) => self.repeat(place, repeat, loc, &mut |builder, place| builder.store(place, value, loc)),
        }
    }

    /// The source may be longer or shorter.
    fn copy_array(&mut self, place: Place, source: Operand, source_type: Type, loc: Loc) {
        let (room, given) = (place.ty.size().unwrap_or(0), source_type.size().unwrap_or(0));
        if given < room {
            self.clear(place, loc);
        }
        let (target, size) = (self.untyped_address(place, loc), self.byte_count(room.min(given)));
        self.emit(Op::Move { target, source, size }, loc);
    }

    fn clear(&mut self, place: Place, loc: Loc) {
        if place.access.bit_field().is_some() {
            let zero = self.integer(place.ty, 0);
            return self.store(place, zero, loc);
        }
        let (size, offset) = (self.size_of(place.ty, loc), self.offset(&place, loc));
        self.emit(Op::Clear { base: place.base, offset, size }, loc);
    }

    /// Runs `fill` at each step of a range, in a loop.
    fn repeat(&mut self, place: Place, range: Option<&Repeat>, loc: Loc, fill: &mut dyn FnMut(&mut Self, Place)) {
        let Some(range) = range.filter(|range| range.stride > 0) else { return fill(self, place) };
        let kind = ValueKind::Automatic { symbol: None, routine: self.routine };
        let (offset, top) = (self.code.add(Value { ty: self.types.size_t(), kind }), self.code.new_label());
        let [zero, stride, end] = [0, 1, range.count].map(|steps| self.byte_count(steps.saturating_mul(range.stride)));
        self.emit(Op::Unary { op: UnaryOp::Copy, to: offset, from: zero }, loc);
        self.place_label(top);
        let element = self.advance(place, offset, loc);
        self.repeat(element, range.outer, loc, fill);
        self.emit(Op::Binary { op: BinaryOp::Add, to: offset, left: offset, right: stride }, loc);
        self.emit(Op::If { op: BinaryOp::Less, left: offset, right: end, target: top }, loc);
    }
}

//! Declarations in blocks, and the initialization of automatic objects.

use ctyck_ir::{AccessFlags, Annotation, ConversionContext, Op, Operand, UnaryOp, Value, ValueKind};
use ctyck_scope::{Symbol, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, CompoundLiteral, Declared, Expr, ExprKind, Initializer, Part, Repeat};

use super::Builder;
use super::exits::ExitAction;
use super::lvalue::{Addressing, Lvalue};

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
            None => self.annotate(Annotation::Uninitialized(object), loc),
        }
        if let Some(function) = symbol.get().attributes.and_then(|attributes| attributes.get().cleanup) {
            self.scratch.exits.add(ExitAction::Cleanup(object, function));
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
        let whole = Lvalue::new(if ty.is_atomic() { ty.unqualified() } else { ty }, object, Addressing::Whole);
        match initializer {
            Initializer::Value(value) => self.initialize_part(whole, value, None, loc),
            Initializer::Parts(parts) if ty.is_scalar() && !ty.is_complex() => {
                let value = match parts.last().and_then(|part| part.value) {
                    Some(value) => self.value(value),
                    None => self.integer(ty, 0),
                };
                self.store_last_use(whole, value, loc);
            }
            Initializer::Parts(parts) => {
                self.clear(whole, loc);
                for part in parts.iter() {
                    self.part(whole, part, loc);
                }
            }
        }
    }

    fn part(&mut self, whole: Lvalue, part: &'a Part<'a>, loc: Loc) {
        let mut lvalue = whole.part(part.ty.unqualified(), part.offset);
        lvalue.access = lvalue.access.with_bit_field(part.bit_field);
        if whole.ty.reverses_at(part.offset, part.ty) {
            lvalue.access.add(AccessFlags::REVERSED);
        }
        let align = part.ty.canonical().align();
        if whole.ty.align() < align || !part.offset.is_multiple_of(align.into()) {
            lvalue.access.add(AccessFlags::UNALIGNED);
        }
        match part.value {
            Some(value) => self.initialize_part(lvalue, value, part.repeat, value.loc),
            None => self.repeat(lvalue, part.repeat, loc, &mut |builder, lvalue| builder.clear(lvalue, loc)),
        }
    }

    fn initialize_part(&mut self, lvalue: Lvalue, expr: &'a Expr<'a>, repeat: Option<&Repeat>, loc: Loc) {
        if lvalue.ty.is_array() {
            let source = match expr.kind {
                ExprKind::String(string) => {
                    let pointer = self.void_pointer();
                    self.string(pointer, string)
                }
                _ => {
                    let array = self.lvalue(expr);
                    self.untyped_address(array, loc)
                }
            };
            return self
                .repeat(lvalue, repeat, loc, &mut |builder, lvalue| builder.copy_array(lvalue, source, expr.ty, loc));
        }
        let value = self.value(expr);
        self.annotate_conversion(ConversionContext::Initialization, lvalue.ty, expr, loc);
        match repeat {
            None => self.store_last_use(lvalue, value, loc),
            Some(_) => self.repeat(lvalue, repeat, loc, &mut |builder, lvalue| builder.store(lvalue, value, loc)),
        }
    }

    /// The source may be longer or shorter.
    fn copy_array(&mut self, lvalue: Lvalue, source: Operand, source_type: Type, loc: Loc) {
        let room = lvalue.ty.size().unwrap_or(0);
        let given = source_type.size().unwrap_or(0);
        if given < room {
            self.clear(lvalue, loc);
        }
        let target = self.untyped_address(lvalue, loc);
        let size = self.byte_count(room.min(given));
        self.emit(Op::Move { target, source, size }, loc);
    }

    fn clear(&mut self, lvalue: Lvalue, loc: Loc) {
        if lvalue.access.bit_field().is_some() {
            let zero = self.integer(lvalue.ty, 0);
            return self.store(lvalue, zero, loc);
        }
        let size = self.size_of(lvalue.ty, loc);
        let offset = self.offset(&lvalue, loc);
        self.emit(Op::Clear { base: lvalue.base, offset, size }, loc);
    }

    /// Runs `fill` at each step of a range, in a loop.
    fn repeat(&mut self, lvalue: Lvalue, range: Option<&Repeat>, loc: Loc, fill: &mut dyn FnMut(&mut Self, Lvalue)) {
        let Some(range) = range.filter(|range| range.stride > 0) else { return fill(self, lvalue) };
        let kind = ValueKind::Automatic { symbol: None, routine: self.routine };
        let offset = self.code.add(Value { ty: self.types.size_t(), kind });
        let top = self.code.new_label();
        let zero = self.byte_count(0);
        let stride = self.byte_count(range.stride);
        let end = self.byte_count(range.count.saturating_mul(range.stride));
        self.emit(Op::Unary { op: UnaryOp::Copy, to: offset, from: zero }, loc);
        self.place_label(top);
        let element = self.advance(lvalue, offset, loc);
        self.repeat(element, range.outer, loc, fill);
        self.emit(Op::Binary { op: BinaryOp::Add, to: offset, left: offset, right: stride }, loc);
        self.emit(Op::If { op: BinaryOp::Less, left: offset, right: end, target: top }, loc);
    }
}

//! Assignments, increments and decrements. Each gives its value only if `is_used`.

use ctyck_ir::{ConversionContext, Op, Operand, UnaryOp, Value, ValueKind};
use ctyck_scope::Type;
use ctyck_source::{Loc, Name};
use ctyck_target::IntKind;
use ctyck_typed::{BinaryOp, CompoundAssign, Expr, StepOp};

use super::Builder;
use super::lvalue::Lvalue;

const SEQUENTIALLY_CONSISTENT: i64 = 5;

/// What a compound assignment or a step does to the target's value.
#[derive(Clone, Copy)]
struct Change {
    op: BinaryOp,
    computation: Type,
    right: Operand,
    /// The expression's value is the target's old one.
    gives_old: bool,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn assign(&mut self, target: &'a Expr<'a>, value: &'a Expr<'a>, is_used: bool, loc: Loc) -> Operand {
        let lvalue = self.lvalue(target);
        let from = self.value(value);
        self.annotate_conversion(ConversionContext::Assignment, target.ty, value, loc);
        self.finish_assignment(lvalue, from, is_used, loc)
    }

    #[inline]
    fn finish_assignment(&mut self, lvalue: Lvalue, from: Operand, is_used: bool, loc: Loc) -> Operand {
        if !is_used {
            self.store_last_use(lvalue, from, loc);
            return from;
        }
        let from = self.snapshot(from, loc);
        self.store(lvalue, from, loc);
        self.as_stored(lvalue, from, loc)
    }

    /// The value that an lvalue holds once `value` is stored in it: a bit-field drops the high bits.
    fn as_stored(&mut self, lvalue: Lvalue, value: Operand, loc: Loc) -> Operand {
        let Some((field, integer)) = lvalue.access.bit_field().zip(lvalue.ty.integer()) else { return value };
        if field.width >= integer.bits {
            return value;
        }
        let dropped = self.integer(lvalue.ty, (integer.bits - field.width).into());
        let high = self.binary(BinaryOp::ShiftLeft, lvalue.ty, value, dropped, loc);
        self.binary(BinaryOp::ShiftRight, lvalue.ty, high, dropped, loc)
    }

    pub(super) fn compound_assign(&mut self, assign: &'a CompoundAssign<'a>, is_used: bool, loc: Loc) -> Operand {
        let lvalue = self.lvalue(assign.target);
        let right = self.value(assign.value);
        let change = Change { op: assign.op, computation: assign.computation, right, gives_old: false };
        self.update(lvalue, change, is_used, loc)
    }

    pub(super) fn step(&mut self, op: StepOp, target: &'a Expr<'a>, is_used: bool, loc: Loc) -> Operand {
        let lvalue = self.lvalue(target);
        let gives_old = is_used && matches!(op, StepOp::PostIncrement | StepOp::PostDecrement);
        let is_increment = matches!(op, StepOp::PreIncrement | StepOp::PostIncrement);
        let op = match (is_increment, target.ty.is_pointer()) {
            (true, true) => BinaryOp::PointerAdd,
            (false, true) => BinaryOp::PointerSubtract,
            (true, false) => BinaryOp::Add,
            (false, false) => BinaryOp::Subtract,
        };
        let computation = if target.ty.is_bool() { self.types.int() } else { target.ty.unqualified() };
        let right = self.integer(self.types.int(), 1);
        self.update(lvalue, Change { op, computation, right, gives_old }, is_used, loc)
    }

    #[inline]
    fn changed(&mut self, ty: Type, old: Operand, change: Change, loc: Loc) -> Operand {
        let left = self.convert(old, change.computation, loc);
        let is_widened = self.ty(change.right).is_complex() && !change.computation.is_complex();
        let result_type = match change.op {
            BinaryOp::PointerDifference => self.types.ptrdiff_t(),
            _ if is_widened => self.ty(change.right),
            _ => change.computation,
        };
        let result = self.arithmetic(change.op, result_type, (left, change.computation), change.right, loc);
        self.convert(result, ty, loc)
    }

    fn update(&mut self, lvalue: Lvalue, change: Change, is_used: bool, loc: Loc) -> Operand {
        if lvalue.ty.is_atomic() {
            return self.update_atomically(lvalue, change, loc);
        }
        let old = self.load(lvalue, loc);
        let old = if change.gives_old { self.snapshot(old, loc) } else { old };
        let new = self.changed(lvalue.ty, old, change, loc);
        let new = self.finish_assignment(lvalue, new, is_used && !change.gives_old, loc);
        if change.gives_old { old } else { new }
    }

    /// Tries a compare-and-exchange until no other thread has come between (C17 6.5.16.2p3).
    #[cold]
    fn update_atomically(&mut self, lvalue: Lvalue, change: Change, loc: Loc) -> Operand {
        let change = Change { right: self.snapshot(change.right, loc), ..change };
        let ty = lvalue.ty.unqualified();
        let pointer = self.types.pointer(ty);
        let object = self.address(lvalue, pointer, loc);
        let kind = ValueKind::Automatic { symbol: None, routine: self.routine };
        let old = self.code.add(Value { ty, kind });
        let new = self.code.add(Value { ty, kind });
        let from = self.load(lvalue, loc);
        self.emit(Op::Unary { op: UnaryOp::Copy, to: old, from }, loc);
        let again = self.code.new_label();
        self.place_label(again);
        let from = self.changed(ty, old, change, loc);
        self.emit(Op::Unary { op: UnaryOp::Copy, to: new, from }, loc);

        let expected = self.unary(UnaryOp::Address, pointer, old, loc);
        let desired = self.unary(UnaryOp::Address, pointer, new, loc);
        let boolean = self.types.integer(IntKind::Bool);
        let no = self.integer(boolean, 0);
        let order = self.integer(self.types.int(), SEQUENTIALLY_CONSISTENT);
        for argument in [object, expected, desired, no, order, order] {
            self.emit(Op::Param(argument), loc);
        }
        let callee = self.builtin_named(Name::new("__atomic_compare_exchange"));
        let is_done = self.temporary(boolean);
        self.emit(Op::Call { to: Some(is_done), callee, is_cleanup: false }, loc);
        self.emit(Op::If { op: BinaryOp::Equal, left: is_done, right: no, target: again }, loc);
        if change.gives_old { old } else { new }
    }
}

//! Expressions, for their values or for their effects alone.

use ctyck_ir::{Label, Operand, UnaryOp, Value, ValueKind};
use ctyck_scope::{Member, Slot, Type};
use ctyck_source::Loc;
use ctyck_typed::{self as typed, BinaryOp, Block, Expr, ExprKind};

use super::Builder;
use super::lvalue::{Addressing, Lvalue};

impl<'a> Builder<'_, 'a> {
    /// The type must not be `void`. A variable stands for itself, and is read by the instruction that uses it.
    #[inline]
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Operand {
        match (expr.constant, expr.kind) {
            (Some(constant), _) => self.constant(expr.ty, constant),
            (None, ExprKind::Symbol(symbol)) if !expr.ty.is_volatile() && !expr.ty.is_atomic() => self.symbol(symbol),
            _ => self.compute(expr),
        }
    }

    fn compute(&mut self, expr: &'a Expr<'a>) -> Operand {
        let ty = expr.ty;
        let loc = expr.loc;
        match expr.kind {
            ExprKind::Symbol(_)
            | ExprKind::Dereference(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::String(_)
            | ExprKind::CompoundLiteral(_) => {
                let lvalue = self.lvalue(expr);
                self.load(lvalue, loc)
            }
            ExprKind::Binary(..) | ExprKind::Convert(_) => self.chain(expr),
            ExprKind::Decay(&Expr { kind: ExprKind::String(string), .. }) => self.string(ty, string),
            ExprKind::AddressOf(object) | ExprKind::Decay(object) => {
                let lvalue = self.lvalue_for(object, true);
                self.address(lvalue, ty, loc)
            }
            ExprKind::Unary(op, operand) => self.unary_expression(expr, op, operand),
            ExprKind::And(..) | ExprKind::Or(..) => self.truth(expr),
            ExprKind::Comma(left, right) => {
                self.discard(left);
                self.value(right)
            }
            ExprKind::Assign(target, value) => self.assign(target, value, true, loc),
            ExprKind::CompoundAssign(assign) => self.compound_assign(assign, true, loc),
            ExprKind::Step(op, target) => self.step(op, target, true, loc),
            ExprKind::Conditional(conditional) => {
                let to = self.result_of_arms(ty, loc);
                self.conditional(conditional, Some(to), loc);
                to
            }
            ExprKind::Reinterpret(operand) => {
                let from = self.value(operand);
                self.unary(UnaryOp::Reinterpret, ty, from, loc)
            }
            ExprKind::ToUnion(operand, member) => self.union_of(ty, operand, member),
            ExprKind::Call(call) => self.call(call, Some(ty), loc).expect("a result was asked for"),
            ExprKind::Builtin(call) => self.builtin(call, Some(ty), loc).expect("a result was asked for"),
            ExprKind::VaArg(list) => {
                let from = self.va_list_address(list);
                self.unary(UnaryOp::VaArg, ty, from, loc)
            }
            ExprKind::Measure(measure) => self.measure(measure, ty, loc),
            ExprKind::Statements(block, last) => self.statements_value(block, last.expect("it is not void")),
            ExprKind::LabelAddress(label) => self.label_address(Label(label.0), ty),
            ExprKind::WithBounds(inner) => {
                self.bounds(inner.bounds);
                self.value(inner.value)
            }
            ExprKind::Error | ExprKind::Literal | ExprKind::Address(..) => {
                unreachable!("a checked function holds no such node without a constant")
            }
        }
    }

    /// Evaluates an expression whose value is not used.
    pub(super) fn discard(&mut self, expr: &'a Expr<'a>) {
        let loc = expr.loc;
        match expr.kind {
            _ if expr.constant.is_some() => {}
            ExprKind::Assign(target, value) => _ = self.assign(target, value, false, loc),
            ExprKind::CompoundAssign(assign) => _ = self.compound_assign(assign, false, loc),
            ExprKind::Step(op, target) => _ = self.step(op, target, false, loc),
            ExprKind::Call(call) => _ = self.call(call, None, loc),
            ExprKind::Builtin(call) => _ = self.builtin(call, None, loc),
            ExprKind::Convert(operand) => self.discard(operand),
            ExprKind::Conditional(conditional) => self.conditional(conditional, None, loc),
            ExprKind::Comma(..) => {
                let start = self.operator_stack.len();
                let mut first = expr;
                while let ExprKind::Comma(left, right) = first.kind {
                    self.operator_stack.push(right);
                    first = left;
                }
                self.discard(first);
                while let Some(next) = self.pop_operator(start) {
                    self.discard(next);
                }
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let end = self.code.new_label();
                self.branch(left, matches!(expr.kind, ExprKind::Or(..)), end);
                self.full_expression(right);
                self.place_label(end);
            }
            ExprKind::Statements(block, last) => {
                let outer = self.open_scope();
                self.statements(block);
                if let Some(last) = last {
                    self.discard(last);
                }
                self.close_scope(outer, block.close);
            }
            ExprKind::WithBounds(inner) => {
                self.bounds(inner.bounds);
                self.discard(inner.value);
            }
            ExprKind::Symbol(_) | ExprKind::Dereference(_) | ExprKind::Member(..) | ExprKind::Index(..) => {
                let lvalue = self.lvalue_for(expr, true);
                let read_has_effect = lvalue.ty.is_volatile() || lvalue.ty.is_atomic();
                if read_has_effect && lvalue.ty.is_complete() && !lvalue.ty.is_array() {
                    self.load(lvalue, loc);
                }
            }
            ExprKind::Literal => {}
            ExprKind::VaArg(list) if expr.ty.is_void() => self.discard(list),
            _ => _ = self.value(expr),
        }
    }

    #[inline]
    pub(super) fn pop_operator(&mut self, start: usize) -> Option<&'a Expr<'a>> {
        if self.operator_stack.len() > start { self.operator_stack.pop() } else { None }
    }

    /// Binary operators and conversions, whose left operands may nest without limit.
    fn chain(&mut self, expr: &'a Expr<'a>) -> Operand {
        let start = self.operator_stack.len();
        let mut node = expr;
        let mut value = loop {
            let (ExprKind::Binary(_, left, _) | ExprKind::Convert(left)) = node.kind else { unreachable!() };
            if left.constant.is_some() || !matches!(left.kind, ExprKind::Binary(..) | ExprKind::Convert(_)) {
                break self.value(left);
            }
            self.operator_stack.push(std::mem::replace(&mut node, left));
        };
        loop {
            value = match node.kind {
                ExprKind::Binary(op, left, right) => {
                    let right = self.value(right);
                    self.arithmetic(op, node.ty, (value, left.ty), right, node.loc)
                }
                _ => self.convert(value, node.ty, node.loc),
            };
            let Some(outer) = self.pop_operator(start) else { return value };
            node = outer;
        }
    }

    /// The left operand comes with its type as it was written, whose bounds scale a pointer.
    #[inline]
    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        ty: Type,
        (left, left_type): (Operand, Type),
        right: Operand,
        loc: Loc,
    ) -> Operand {
        match (op, left_type.pointee()) {
            (BinaryOp::PointerAdd | BinaryOp::PointerSubtract, Some(element)) => {
                let bytes = self.scaled(right, element, loc);
                self.binary(op, ty, left, bytes, loc)
            }
            (BinaryOp::PointerDifference, Some(element)) => {
                let bytes = self.binary(op, ty, left, right, loc);
                let size = self.size_of(element, loc);
                match self.code[size].integer() {
                    Some(0 | 1) => bytes,
                    _ => self.binary(BinaryOp::Divide, ty, bytes, size, loc),
                }
            }
            (BinaryOp::Multiply, _) if ty.is_integer() => self.multiply(ty, left, right, loc),
            _ => self.binary(op, ty, left, right, loc),
        }
    }

    #[inline]
    pub(super) fn convert(&mut self, from: Operand, ty: Type, loc: Loc) -> Operand {
        if self.ty(from).is_same_unqualified(ty) {
            return from;
        }
        match self.code[from].kind {
            kind @ ValueKind::String { .. } if ty.is_pointer() => self.code.add(Value { ty: ty.unqualified(), kind }),
            _ => self.unary(UnaryOp::Convert, ty, from, loc),
        }
    }

    fn unary_expression(&mut self, expr: &'a Expr<'a>, op: typed::UnaryOp, operand: &'a Expr<'a>) -> Operand {
        let ty = expr.ty;
        let loc = expr.loc;
        if matches!(op, typed::UnaryOp::Real | typed::UnaryOp::Imaginary) && operand.ty.is_complex() {
            let lvalue = self.lvalue(expr);
            return self.load(lvalue, loc);
        }
        let from = self.value(operand);
        match op {
            typed::UnaryOp::Plus | typed::UnaryOp::Real => self.convert(from, ty, loc),
            typed::UnaryOp::Imaginary => self.integer(ty, 0),
            typed::UnaryOp::Negate => self.unary(UnaryOp::Negate, ty, from, loc),
            typed::UnaryOp::Complement => self.unary(UnaryOp::Complement, ty, from, loc),
            typed::UnaryOp::Not => {
                let zero = self.integer(operand.ty, 0);
                self.binary(BinaryOp::Equal, ty, from, zero, loc)
            }
        }
    }

    fn union_of(&mut self, ty: Type, operand: &'a Expr<'a>, member: Slot<Member>) -> Operand {
        let from = self.value(operand);
        let union = self.temporary(ty);
        let member = member.get();
        if ty.has_variable_size() {
            self.allocate(union, operand.loc);
        }
        let mut lvalue = Lvalue::new(ty, union, Addressing::Whole).part(operand.ty.unqualified(), 0);
        lvalue.access = lvalue.access.with_bit_field(member.bit_field);
        self.store(lvalue, from, operand.loc);
        union
    }

    /// A temporary that will be set on several paths.
    pub(super) fn result_of_arms(&mut self, ty: Type, loc: Loc) -> Operand {
        let to = self.temporary(ty);
        if ty.has_variable_size() {
            self.allocate(to, loc);
        }
        to
    }

    fn statements_value(&mut self, block: &'a Block<'a>, last: &'a Expr<'a>) -> Operand {
        let outer = self.open_scope();
        self.statements(block);
        let value = self.value(last);
        // A value of variable size lies on the stack above the block's own objects, which must then stay.
        if last.ty.has_variable_size() {
            self.scratch.exits.keep_stack();
        }
        let value = if self.scratch.exits.has_any_since(outer) { self.snapshot(value, last.loc) } else { value };
        self.close_scope(outer, block.close);
        value
    }

    pub(super) fn label_address(&mut self, label: Label, ty: Type) -> Operand {
        self.code.add(Value { ty: ty.unqualified(), kind: ValueKind::LabelAddress(label) })
    }
}

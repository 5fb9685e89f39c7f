//! Unary operators (C17 6.5.3).

use ctyck_diagnostics::{pedwarn, warning};
use ctyck_parser::ast::{self, UnaryOp as Syntax};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind, StepOp, UnaryOp};

use super::binary::truth_value;
use super::node::{inherited, inherited_with_integer, lvalue_of};
use crate::Check;
use crate::constant::fold_unary;

impl<'a> Check<'_, 'a> {
    pub(super) fn unary(&mut self, op: Syntax, operand: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let operand = self.expr(operand);
        if operand.ty.holds_error() {
            return self.error_expr(loc);
        }
        let arithmetic = match op {
            Syntax::Address => return self.address_of(operand, loc),
            Syntax::Dereference => return self.dereference(operand, loc),
            Syntax::PreIncrement => return self.increment_or_decrement(StepOp::PreIncrement, operand, loc),
            Syntax::PreDecrement => return self.increment_or_decrement(StepOp::PreDecrement, operand, loc),
            Syntax::PostIncrement => return self.increment_or_decrement(StepOp::PostIncrement, operand, loc),
            Syntax::PostDecrement => return self.increment_or_decrement(StepOp::PostDecrement, operand, loc),
            Syntax::Plus => UnaryOp::Plus,
            Syntax::Minus => UnaryOp::Negate,
            Syntax::Complement => UnaryOp::Complement,
            Syntax::Not => UnaryOp::Not,
            Syntax::Real => UnaryOp::Real,
            Syntax::Imaginary => UnaryOp::Imaginary,
        };
        let operand = self.read(operand);
        if arithmetic == UnaryOp::Not && self.has_vector_logic(operand) {
            return self.compare_with_zero(ast::BinaryOp::Equal, operand, loc);
        }
        let ty = operand.ty;
        let is_allowed = match arithmetic {
            UnaryOp::Plus | UnaryOp::Negate => ty.is_arithmetic() || ty.is_vector(),
            UnaryOp::Complement => ty.is_complex() || ty.element().unwrap_or(ty).is_integer(),
            UnaryOp::Not => ty.is_scalar(),
            UnaryOp::Real | UnaryOp::Imaginary => ty.is_arithmetic(),
        };
        if ty.holds_error() {
            return operand;
        }
        if !is_allowed {
            return fail!(self, INVALID_OPERANDS, loc, "invalid operand to unary '{}': {}", op.spelling(), ty.quoted());
        }
        if arithmetic == UnaryOp::Complement && ty.is_complex() {
            pedantic!(self, loc, "ISO C does not have '~' for the complex conjugate");
        }
        let result = self.unary_arithmetic(arithmetic, operand, loc);
        if ty.holds_mark() { self.marked_unary(arithmetic, operand, result) } else { result }
    }

    fn unary_arithmetic(&mut self, op: UnaryOp, operand: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let is_part = matches!(op, UnaryOp::Real | UnaryOp::Imaginary);
        let operand = if is_part || op == UnaryOp::Not { operand } else { self.promote(operand) };
        let mut flags = inherited_with_integer(operand);
        // The imaginary part of a real number is a zero that is stored nowhere.
        let is_stored_part = is_part && (operand.ty.is_complex() || op == UnaryOp::Real);
        let ty = if op == UnaryOp::Not {
            self.scopes.types.int()
        } else if is_stored_part && operand.is(ExprFlags::LVALUE) {
            flags |= operand.flags.get() & (ExprFlags::LVALUE | ExprFlags::IN_REGISTER);
            operand.ty.real_part().qualified(operand.ty.qualifiers())
        } else if is_part {
            operand.ty.real_part().unqualified()
        } else {
            operand.ty.unqualified()
        };
        let constant = match operand.constant {
            Some(&value) => self.accept_fold(fold_unary(op, value, operand.ty, self.arena), ty, loc, &mut flags),
            None if op == UnaryOp::Not => self.known_truth(operand).map(|holds| truth_value(!holds)),
            None => None,
        };
        self.folded(ExprKind::Unary(op, operand), ty, loc, flags, constant)
    }

    // C17 6.5.3.2p1
    fn address_of(&mut self, operand: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let ty = operand.ty;
        if ty.is_function() && self.require_addressable(operand).ty.holds_error() {
            return self.error_expr(loc);
        }
        if operand.bit_field().is_some() {
            return fail!(self, INVALID_OPERANDS, loc, "cannot take the address of a bit-field");
        }
        if ty.is_arithmetic() && is_reversed(operand) {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot take the address of a scalar with reverse storage order"
            );
        }
        if operand.is(ExprFlags::IN_REGISTER) {
            return fail!(self, INVALID_OPERANDS, loc, "cannot take the address of an object declared 'register'");
        }
        if !operand.is(ExprFlags::LVALUE) && !ty.is_function() {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot take the address of a value of type {}, which is not an lvalue",
                ty.quoted()
            );
        }
        if ty.is_void() && ty.qualifiers().is_empty() && operand.symbol().is_some() {
            pedwarn!(self.diagnostics, VOID_PTR_DEREFERENCE, loc, "taking the address of an expression of type 'void'");
        }
        self.pointer_to(ExprKind::AddressOf(operand), operand, ty, loc, ExprFlags::empty())
    }

    fn dereference(&mut self, operand: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let pointer = self.read(operand);
        let Some(pointee) = pointer.ty.pointee() else {
            if pointer.ty.holds_error() {
                return pointer;
            }
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot dereference a value of type {}, which is not a pointer",
                pointer.ty.quoted()
            );
        };
        if pointee.is_void() {
            self.warn_of_void_dereference(pointer.ty, loc);
        }
        self.note_whole_use(pointee);
        let flags = if pointee.is_function() { ExprFlags::empty() } else { lvalue_of(pointee) };
        let lvalue = self.node(ExprKind::Dereference(pointer), pointee, loc, flags | inherited(pointer));
        if self.mode.folds_objects { self.with_stored_constant(lvalue, false) } else { lvalue }
    }

    pub(super) fn warn_of_void_dereference(&self, pointer: Type, loc: Loc) {
        if !self.mode.is_dead {
            warning!(self.diagnostics, VOID_PTR_DEREFERENCE, loc, "dereferencing a {} pointer", pointer.quoted());
        }
    }
}

/// A single byte has no order.
fn is_reversed(scalar: &Expr) -> bool {
    let mut member = scalar;
    while let ExprKind::Index(&Expr { kind: ExprKind::Decay(array), .. }, _) = member.kind {
        member = array;
    }
    matches!(member.kind, ExprKind::Member(record, _) if record.ty.reverses(member.ty)) && scalar.ty.size() > Some(1)
}

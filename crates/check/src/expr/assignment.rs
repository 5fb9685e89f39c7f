//! Assignment, increment and decrement (C17 6.5.16, 6.5.2.4).

use std::fmt;

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::{SymbolFlags, SymbolKind, Tag};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, CompoundAssign, Expr, ExprFlags, ExprKind, StepOp};

use super::Purpose;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        target: &'a ast::Expr<'a>,
        value: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let target = self.expr(target);
        let value = self.value(value);
        if !self.is_modifiable(target, "assigned to", loc) || value.ty.holds_error() {
            return self.error_expr(loc);
        }
        let kind = match op {
            None => ExprKind::Assign(target, self.assign_convert(value, target.ty, Purpose::Assignment(loc))),
            Some(op) => {
                let operation = self.binary(op, target, value, loc);
                self.assign_convert(operation, target.ty, Purpose::Assignment(loc));
                let ExprKind::Binary(op, left, right) = operation.kind else { return self.error_expr(loc) };
                // `n += p` has had its operands swapped, and is at best an integer made from a pointer.
                let (op, value, computation) = match op {
                    BinaryOp::PointerAdd if !target.ty.is_pointer() => {
                        (BinaryOp::Add, self.convert(left, right.ty), right.ty)
                    }
                    _ => (op, right, left.ty.unqualified()),
                };
                ExprKind::CompoundAssign(self.arena.alloc(CompoundAssign { op, target, value, computation }))
            }
        };
        self.node(kind, target.ty.unqualified(), loc, ExprFlags::SIDE_EFFECTS)
    }

    pub(super) fn increment_or_decrement(&mut self, op: StepOp, operand: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let is_increment = matches!(op, StepOp::PreIncrement | StepOp::PostIncrement);
        let action = if is_increment { "incremented" } else { "decremented" };
        if !self.is_modifiable(operand, action, loc) {
            return self.error_expr(loc);
        }
        let ty = operand.ty.unqualified();
        if ty.holds_mark() {
            self.reports_degrading(operand, if is_increment { "++" } else { "--" }, loc);
        }
        if self.warns_of_cxx() && ty.is_enum() {
            warning!(self.diagnostics, CXX_COMPAT, loc, "an enum cannot be {action} in C++");
        }
        if ty.is_complex() {
            self.c2y_feature(loc, format_args!("'++' and '--' on complex numbers"));
        } else if ty.is_pointer() {
            if !self.allows_pointer_arithmetic(ty, loc) {
                return self.error_expr(loc);
            }
        } else if !ty.is_real() && !ty.is_vector() {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "invalid operand: a value of type {} cannot be {action}",
                ty.quoted()
            );
        }
        self.node(ExprKind::Step(op, operand), ty, loc, ExprFlags::SIDE_EFFECTS)
    }

    /// Whether `operand` is a modifiable lvalue (C17 6.3.2.1p1). If not, reports that it "cannot be `action`".
    #[inline]
    pub(crate) fn is_modifiable(&mut self, operand: &'a Expr<'a>, action: &str, loc: Loc) -> bool {
        let ty = operand.ty;
        if ty.holds_mark() {
            self.check_access(operand);
        }
        let is_plain = operand.is(ExprFlags::LVALUE) && ty.is_scalar() && !ty.is_const() && !ty.is_enum();
        if is_plain {
            return true;
        }
        !ty.holds_error() && self.check_modifiable(operand, action, loc)
    }

    fn check_modifiable(&self, operand: &'a Expr<'a>, action: &str, loc: Loc) -> bool {
        let ty = operand.ty;
        let diagnostics = self.diagnostics;
        let has_const_member = || ty.record().and_then(Tag::body).is_some_and(|body| body.has_const_member);
        let subject = Described(operand);
        let report = if !operand.is(ExprFlags::LVALUE) {
            error!(diagnostics, NOT_ASSIGNABLE, loc, "{subject} is not an lvalue, so it cannot be {action}")
        } else if ty.is_array() {
            error!(diagnostics, NOT_ASSIGNABLE, loc, "an array cannot be {action}: {subject} has type {}", ty.quoted())
        } else if !ty.is_complete() {
            error!(
                diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "{subject} of the incomplete type {} cannot be {action}",
                ty.quoted()
            )
        } else if ty.is_const() {
            error!(
                diagnostics,
                NOT_ASSIGNABLE,
                loc,
                "read-only {subject} cannot be {action}: its type is {}",
                ty.quoted()
            )
        } else if has_const_member() {
            error!(
                diagnostics,
                NOT_ASSIGNABLE,
                loc,
                "{subject} cannot be {action}: {} has a read-only member",
                ty.quoted()
            )
        } else {
            return true;
        };
        if let Some(symbol) = operand.symbol() {
            report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
        }
        false
    }
}

/// An operand as a message names it, such as "variable 'n'".
struct Described<'a>(&'a Expr<'a>);

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.kind {
            ExprKind::Symbol(symbol) => {
                let noun = match symbol.kind() {
                    SymbolKind::Enumerator => "enumerator",
                    SymbolKind::Function => "function",
                    _ if symbol.is(SymbolFlags::PARAMETER) => "parameter",
                    _ => "variable",
                };
                write!(f, "{noun} '{}'", symbol.name())
            }
            ExprKind::Member(_, member) if let Some(name) = member.get().name => write!(f, "member '{name}'"),
            ExprKind::Convert(_) => f.write_str("cast expression"),
            _ => f.write_str("expression"),
        }
    }
}

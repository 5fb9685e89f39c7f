//! Assignment, increment and decrement (C17 6.5.16, 6.5.2.4).

use ctyck_diagnostics::error;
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
        if !self.is_modifiable(target, "assign to", loc) || value.ty.holds_error() {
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

    pub(super) fn step(&mut self, op: StepOp, operand: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let verb = if matches!(op, StepOp::PreIncrement | StepOp::PostIncrement) { "increment" } else { "decrement" };
        if !self.is_modifiable(operand, verb, loc) {
            return self.error_expr(loc);
        }
        let ty = operand.ty.unqualified();
        if ty.is_complex() {
            pedantic!(self, loc, "ISO C does not {verb} complex numbers");
        } else if ty.is_pointer() {
            if !self.can_step(ty, loc) {
                return self.error_expr(loc);
            }
        } else if !ty.is_real() && !ty.is_vector() {
            return fail!(self, INVALID_OPERANDS, loc, "cannot {verb} a value of type {}", ty.quoted());
        }
        self.node(ExprKind::Step(op, operand), ty, loc, ExprFlags::SIDE_EFFECTS)
    }

    /// Whether `place` is a modifiable lvalue (C17 6.3.2.1p1). If not, says why one cannot `verb` it.
    #[inline]
    pub(crate) fn is_modifiable(&mut self, place: &'a Expr<'a>, verb: &str, loc: Loc) -> bool {
        let ty = place.ty;
        let is_plain = place.is(ExprFlags::LVALUE) && ty.is_scalar() && !ty.is_const() && !ty.is_enum();
        is_plain || !ty.holds_error() && self.is_unusual_modifiable(place, verb, loc)
    }

    fn is_unusual_modifiable(&self, place: &'a Expr<'a>, verb: &str, loc: Loc) -> bool {
        let (ty, diagnostics) = (place.ty, self.diagnostics);
        let subject = || match place.kind {
            ExprKind::Symbol(symbol) if symbol.kind() == SymbolKind::Enumerator => {
                format!("the enumerator '{}'", symbol.name())
            }
            ExprKind::Symbol(symbol) if symbol.kind() == SymbolKind::Function => {
                format!("the function '{}'", symbol.name())
            }
            ExprKind::Symbol(symbol) if symbol.is(SymbolFlags::PARAMETER) => {
                format!("the parameter '{}'", symbol.name())
            }
            ExprKind::Symbol(symbol) => format!("the variable '{}'", symbol.name()),
            ExprKind::Member(_, member) => {
                member.get().name.map_or("this member".to_owned(), |name| format!("the member '{name}'"))
            }
            ExprKind::Convert(_) => "the result of a cast".to_owned(),
            _ => "this expression".to_owned(),
        };
        let report = if !place.is(ExprFlags::LVALUE) {
            error!(diagnostics, NOT_ASSIGNABLE, loc, "cannot {verb} {}, which is not an lvalue", subject())
        } else if ty.is_array() {
            error!(
                diagnostics,
                NOT_ASSIGNABLE,
                loc,
                "cannot {verb} {}, which has the array type {}",
                subject(),
                ty.quoted()
            )
        } else if !ty.is_complete() {
            error!(
                diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "cannot {verb} {}, which has the incomplete type {}",
                subject(),
                ty.quoted()
            )
        } else if ty.is_const() {
            error!(
                diagnostics,
                NOT_ASSIGNABLE,
                loc,
                "cannot {verb} {}, which has the read-only type {}",
                subject(),
                ty.quoted()
            )
        } else if ty.record().and_then(Tag::body).is_some_and(|body| body.has_const_member) {
            error!(
                diagnostics,
                NOT_ASSIGNABLE,
                loc,
                "cannot {verb} {}, since {} has a read-only member",
                subject(),
                ty.quoted()
            )
        } else {
            return true;
        };
        if let Some(symbol) = place.symbol() {
            report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
        }
        false
    }
}

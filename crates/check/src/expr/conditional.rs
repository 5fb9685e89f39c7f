//! The conditional operator (C17 6.5.15).

use ctyck_diagnostics::{error, permerror};
use ctyck_parser::ast;
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{Conditional, Expr, ExprFlags, ExprKind};

use super::comparison::is_null;
use super::node::{INTEGER, inherited};
use crate::Check;

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn conditional(&mut self, syntax: &'a ast::Conditional<'a>, loc: Loc) -> &'a Expr<'a> {
        let condition = self.value(syntax.condition);
        if let Some(then) = syntax.then.filter(|_| self.has_vector_logic(condition)) {
            return self.vector_conditional(condition, [then, syntax.otherwise], loc);
        }
        let condition = self.require_scalar(condition);
        let known = self.known_truth(condition);
        let written = syntax.then.map(|then| self.dead_if(known == Some(false), |check| check.value_or_void(then)));
        if written.is_none() {
            pedantic!(self, syntax.colon, "ISO C forbids leaving out the middle operand of '?:'");
        }
        let otherwise = self.dead_if(known == Some(true), |check| check.value_or_void(syntax.otherwise));
        let then = written.unwrap_or(condition);
        if [condition, then, otherwise].iter().any(|operand| operand.ty.holds_error()) {
            return self.error_expr(loc);
        }
        let Some(ty) = self.conditional_type(then, otherwise, syntax.colon) else { return self.error_expr(loc) };
        let arms = [then, otherwise];
        let then = self.convert(then, ty);
        let otherwise = self.convert(otherwise, ty);

        let chosen = known.map(|holds| if holds { then } else { otherwise });
        let has_integer_form =
            [condition, then, otherwise].iter().all(|operand| operand.is(ExprFlags::INTEGER_OPERANDS));
        let mut flags = inherited(condition);
        flags.set(ExprFlags::INTEGER_OPERANDS, has_integer_form);
        match chosen {
            // The other operand is not evaluated, so only its form matters.
            Some(chosen) => {
                let is_constant = condition.is(ExprFlags::INTEGER_CONSTANT) && chosen.is(ExprFlags::INTEGER_CONSTANT);
                flags |= inherited(chosen);
                flags.set(ExprFlags::INTEGER_CONSTANT, is_constant && has_integer_form);
                // gcc documents this, so that a macro can choose between a constant and a call.
                if chosen.integer().is_some() && ty.is_integer() && asks_if_constant(syntax.condition) {
                    flags |= INTEGER;
                }
            }
            None => flags |= inherited(then) | inherited(otherwise),
        }
        let is_either = self.mode.folds_addresses
            && then.constant == otherwise.constant
            && !flags.contains(ExprFlags::SIDE_EFFECTS);
        let constant = chosen.or(is_either.then_some(then)).and_then(|chosen| chosen.constant).copied();
        let node = self.arena.alloc(Conditional { condition, then: written.and(Some(then)), otherwise });
        let result = self.folded(ExprKind::Conditional(node), ty, loc, flags, constant);
        if arms.iter().any(|arm| arm.ty.holds_mark()) { self.marked_conditional(arms, result) } else { result }
    }

    fn conditional_type(&mut self, then: &'a Expr<'a>, otherwise: &'a Expr<'a>, loc: Loc) -> Option<Type> {
        let a = then.ty.unqualified();
        let b = otherwise.ty.unqualified();
        Some(match (a.pointee(), b.pointee()) {
            _ if a.is_arithmetic() && b.is_arithmetic() => {
                let (_, _, common) = self.usual_conversions(then, otherwise, loc);
                common
            }
            _ if a.canonical() == b.canonical() || otherwise.is(ExprFlags::UNTYPED) => a,
            _ if then.is(ExprFlags::UNTYPED) => b,
            _ if a.is_void() || b.is_void() => {
                pedantic!(self, loc, "ISO C forbids '?:' with only one 'void' operand");
                self.scopes.types.void
            }
            (Some(_), _) if is_null(otherwise) => {
                self.warn_if_zero_is_null(otherwise);
                a
            }
            (_, Some(_)) if is_null(then) => {
                self.warn_if_zero_is_null(then);
                b
            }
            (Some(x), Some(y)) => self.common_pointer((a, b), (x, y), loc)?,

            _ if (a.is_pointer() && b.is_integer()) || (a.is_integer() && b.is_pointer()) => {
                permerror!(
                    self.diagnostics,
                    INT_CONVERSION,
                    loc,
                    "'?:' mixes a pointer and an integer: {} and {}",
                    a.quoted(),
                    b.quoted()
                );
                if a.is_pointer() { a } else { b }
            }
            _ if self.compatible(a, b) || a.is_vector() && b.is_vector() && self.vectors_convert(a, b) => a,
            _ if self.dialect.mismatched_arms => self.scopes.types.void,
            _ => {
                error!(
                    self.diagnostics,
                    INCOMPATIBLE_TYPES,
                    loc,
                    "incompatible types in '?:': {} and {}",
                    a.quoted(),
                    b.quoted()
                );
                return None;
            }
        })
    }

    // C17 6.5.15p6
    fn common_pointer(&mut self, (a, b): (Type, Type), (x, y): (Type, Type), loc: Loc) -> Option<Type> {
        if !self.encloses_address_space(x.innermost_element(), y.innermost_element()) {
            error!(self.diagnostics, INCOMPATIBLE_TYPES, loc, "'?:' mixes pointers to disjoint address spaces");
            return None;
        }
        let qualifiers = x.qualifiers() | y.qualifiers();
        let pointee = if self.compatible_pointees(x, y) {
            let composite = self.scopes.types.composite(x.unqualified(), y.unqualified());
            self.scopes.types.qualified_like(composite, x).qualified(qualifiers)
        } else if x.is_void() || y.is_void() {
            if x.is_function() || y.is_function() {
                pedantic!(self, loc, "ISO C forbids '?:' between 'void *' and a function pointer");
            }
            let void = if x.is_void() { x } else { y };
            void.qualified(qualifiers)
        } else {
            permerror!(
                self.diagnostics,
                INCOMPATIBLE_POINTER_TYPES,
                loc,
                "incompatible pointer types in '?:': {} and {}",
                a.quoted(),
                b.quoted()
            );
            self.scopes.types.void
        };
        Some(self.scopes.types.pointer(pointee))
    }
}

/// Whether the condition is a call of `__builtin_constant_p`, and nothing more.
fn asks_if_constant(mut condition: &ast::Expr) -> bool {
    while let ast::ExprKind::Paren { inner, .. } | ast::ExprKind::Extension(inner) = condition.kind {
        condition = inner;
    }
    let ast::ExprKind::Call(call) = condition.kind else { return false };
    matches!(call.callee.kind, ast::ExprKind::Identifier(name) if name.as_bytes() == b"__builtin_constant_p")
}

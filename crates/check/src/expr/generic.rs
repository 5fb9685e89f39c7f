//! Choosing at compile time: `_Generic` (C17 6.5.1.1) and its GNU forerunners.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, TypeOrExpr};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::Expr;
use smallvec::SmallVec;

use super::node::parenthesized;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn generic_selection(&mut self, generic: &'a ast::Generic<'a>, loc: Loc) -> &'a Expr<'a> {
        if !self.dialect.c11() {
            pedantic!(self, loc, "ISO C before C11 does not have '_Generic'");
        }
        let (controlling, controlling_loc) = match generic.controlling {
            TypeOrExpr::Expr(expr) => {
                (self.unevaluated(|check| check.value_or_void(expr)).ty.unqualified(), expr.start())
            }
            TypeOrExpr::Type(type_name) => {
                pedantic!(self, type_name.loc, "ISO C does not let a type control '_Generic'");
                (self.unevaluated_type_name(type_name), type_name.loc)
            }
        };
        let mut is_sound = !controlling.holds_error();
        let mut types = SmallVec::<[(Type, Loc); 16]>::new();
        let (mut chosen, mut default) = (None, None);
        for (index, association) in generic.associations.iter().enumerate() {
            let at = association.loc;
            let Some(type_name) = association.ty else {
                if default.replace(index).is_some() {
                    error!(self.diagnostics, INVALID_GENERIC, at, "'_Generic' has a second 'default'");
                }
                continue;
            };
            let ty = self.unevaluated_type_name(type_name);
            if ty.holds_error() {
                is_sound = false;
                continue;
            }
            self.check_association(ty, at, &types);
            types.push((ty, at));
            if is_sound && self.compatible(controlling, ty) && chosen.replace(index).is_some() && !self.repeats(&types)
            {
                error!(
                    self.diagnostics,
                    INVALID_GENERIC,
                    at,
                    "{} matches several associations of '_Generic'",
                    controlling.quoted()
                );
            }
        }
        let chosen = chosen.or(default).filter(|_| is_sound);
        let mut result = None;
        for (index, association) in generic.associations.iter().enumerate() {
            match chosen == Some(index) {
                true => result = Some(self.expr(association.value)),
                false => drop(self.unevaluated(|check| check.expr(association.value))),
            }
        }
        match result {
            Some(result) => parenthesized(result),
            None if !is_sound => self.error_expr(loc),
            None => fail!(
                self,
                INVALID_GENERIC,
                controlling_loc,
                "'_Generic' has no association for {}",
                controlling.quoted()
            ),
        }
    }

    /// Whether the last type has been reported as compatible with an earlier one.
    fn repeats(&self, types: &[(Type, Loc)]) -> bool {
        types.split_last().is_some_and(|((last, _), earlier)| earlier.iter().any(|(ty, _)| self.compatible(*ty, *last)))
    }

    fn check_association(&self, ty: Type, loc: Loc, earlier: &[(Type, Loc)]) {
        if ty.is_variably_modified() {
            error!(
                self.diagnostics,
                INVALID_GENERIC,
                loc,
                "an association of '_Generic' has the variably modified type {}",
                ty.quoted()
            );
        } else if !ty.is_complete() {
            pedantic!(
                self,
                loc,
                "ISO C needs a complete object type in an association of '_Generic', and not {}",
                ty.quoted()
            );
        }
        if let Some((_, first)) = earlier.iter().find(|(other, _)| self.compatible(*other, ty)) {
            error!(self.diagnostics, INVALID_GENERIC, loc, "'_Generic' has a second association for {}", ty.quoted())
                .note(*first, format_args!("the first is here"));
        }
    }

    pub(super) fn choose_expr(&mut self, choice: &'a ast::ChooseExpr<'a>, loc: Loc) -> &'a Expr<'a> {
        let condition = self.integer_constant(choice.condition, "the first argument of '__builtin_choose_expr'");
        let holds = condition.and_then(Expr::integer).map(|value| value != 0);
        let then = self.dead_if(holds != Some(true), |check| check.expr(choice.then));
        let otherwise = self.dead_if(holds != Some(false), |check| check.expr(choice.otherwise));
        holds.map_or_else(|| self.error_expr(loc), |holds| parenthesized(if holds { then } else { otherwise }))
    }

    pub(super) fn types_compatible(
        &mut self,
        a: &'a ast::TypeName<'a>,
        b: &'a ast::TypeName<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let (a, b) = (self.unevaluated_type_name(a), self.unevaluated_type_name(b));
        if a.holds_error() || b.holds_error() {
            return self.error_expr(loc);
        }
        self.integer_literal(self.compatibility.holds_unqualified(a, b).into(), self.scopes.types.int(), loc)
    }
}

//! Choosing at compile time: `_Generic` (C17 6.5.1.1) and GNU's `__builtin_choose_expr` and
//! `__builtin_types_compatible_p`.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, TypeOrExpr};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::Expr;
use smallvec::SmallVec;

use super::node::parenthesized;
use crate::Check;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Association(usize),
    NoMatch,
    /// One of the types has an error, which has been reported.
    Invalid,
}

impl<'a> Check<'_, 'a> {
    pub(super) fn generic_selection(&mut self, generic: &'a ast::Generic<'a>, loc: Loc) -> &'a Expr<'a> {
        if !self.dialect.c11() {
            pedantic!(self, loc, "ISO C before C11 does not have '_Generic'");
        }
        let (controlling, controlling_loc) = match generic.controlling {
            TypeOrExpr::Expr(expr) => {
                let value = self.unevaluated(|check| check.value_or_void(expr));
                (value.ty.unqualified(), expr.start())
            }
            TypeOrExpr::Type(type_name) => {
                pedantic!(self, type_name.loc, "ISO C does not allow a type as the first operand of '_Generic'");
                (self.unevaluated_type_name(type_name), type_name.loc)
            }
        };
        let selection = self.select_association(generic, controlling);
        let mut result = None;
        for (index, association) in generic.associations.iter().enumerate() {
            if selection == Selection::Association(index) {
                result = Some(self.expr(association.value));
            } else {
                self.unevaluated(|check| check.expr(association.value));
            }
        }
        match result {
            Some(result) => parenthesized(result),
            None if selection == Selection::Invalid => self.error_expr(loc),
            None => fail!(
                self,
                INVALID_GENERIC,
                controlling_loc,
                "'_Generic' has no association for {}",
                controlling.quoted()
            ),
        }
    }

    /// Checks the types of the associations, and finds the one for `controlling`.
    fn select_association(&mut self, generic: &'a ast::Generic<'a>, controlling: Type) -> Selection {
        let mut has_errors = controlling.holds_error();
        let mut earlier = SmallVec::<[(Type, Loc); 16]>::new();
        let mut chosen = None;
        let mut default = None;
        for (index, association) in generic.associations.iter().enumerate() {
            let loc = association.loc;
            let Some(type_name) = association.ty else {
                if default.is_some() {
                    error!(self.diagnostics, INVALID_GENERIC, loc, "duplicate 'default' in '_Generic'");
                }
                default = Some(index);
                continue;
            };
            let ty = self.unevaluated_type_name(type_name);
            if ty.holds_error() {
                has_errors = true;
                continue;
            }
            self.check_association_type(ty, loc);
            let duplicate = earlier.iter().find(|(other, _)| self.compatible(*other, ty));
            if let Some(&(_, first)) = duplicate {
                error!(
                    self.diagnostics,
                    INVALID_GENERIC,
                    loc,
                    "duplicate association for {} in '_Generic'",
                    ty.quoted()
                )
                .note(first, format_args!("the first association is here"));
            }
            if !has_errors && self.compatible(controlling, ty) {
                if chosen.is_some() && duplicate.is_none() {
                    error!(
                        self.diagnostics,
                        INVALID_GENERIC,
                        loc,
                        "{} matches several associations of '_Generic'",
                        controlling.quoted()
                    );
                }
                chosen = Some(index);
            }
            earlier.push((ty, loc));
        }
        if has_errors {
            return Selection::Invalid;
        }
        chosen.or(default).map_or(Selection::NoMatch, Selection::Association)
    }

    fn check_association_type(&self, ty: Type, loc: Loc) {
        if ty.is_variably_modified() {
            error!(
                self.diagnostics,
                INVALID_GENERIC,
                loc,
                "'_Generic' association cannot have the variably modified type {}",
                ty.quoted()
            );
        } else if !ty.is_complete() {
            pedantic!(
                self,
                loc,
                "ISO C requires a complete object type in a '_Generic' association, not {}",
                ty.quoted()
            );
        }
    }

    pub(super) fn choose_expr(&mut self, choice: &'a ast::ChooseExpr<'a>, loc: Loc) -> &'a Expr<'a> {
        let condition = self.integer_constant(choice.condition, "the first argument of '__builtin_choose_expr'");
        let holds = condition.and_then(Expr::integer).map(|value| value != 0);
        let then = self.dead_if(holds != Some(true), |check| check.expr(choice.then));
        let otherwise = self.dead_if(holds != Some(false), |check| check.expr(choice.otherwise));
        match holds {
            Some(true) => parenthesized(then),
            Some(false) => parenthesized(otherwise),
            None => self.error_expr(loc),
        }
    }

    pub(super) fn types_compatible(
        &mut self,
        a: &'a ast::TypeName<'a>,
        b: &'a ast::TypeName<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let a = self.unevaluated_type_name(a);
        let b = self.unevaluated_type_name(b);
        if a.holds_error() || b.holds_error() {
            return self.error_expr(loc);
        }
        self.integer_literal(self.compatibility.holds_unqualified(a, b).into(), self.scopes.types.int(), loc)
    }
}

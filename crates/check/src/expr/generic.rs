//! Choosing at compile time: `_Generic` (C17 6.5.1.1) and GNU's `__builtin_choose_expr` and
//! `__builtin_types_compatible_p`.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, TypeOrExpr};
use ctyck_scope::{Compatibility, Type};
use ctyck_source::Loc;
use ctyck_typed::Expr;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::node::parenthesized;
use crate::Check;
use crate::checker::Mode;
use crate::marks::differ_to_sparse;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Association(usize),
    NoMatch,
    /// One of the types has an error, which has been reported.
    Invalid,
}

/// The types of the associations so far.
#[derive(Default)]
struct Associations {
    all: SmallVec<[(Type, Loc); 16]>,
    /// The indices of those after the first few, by [`Compatibility::key`].
    by_key: FxHashMap<Option<u64>, SmallVec<[u32; 2]>>,
}

impl Associations {
    /// So few are quicker to compare than to hash.
    const UNINDEXED: usize = 16;

    /// Returns the location of an earlier association of a compatible type.
    fn add(&mut self, ty: Type, loc: Loc, rules: Compatibility) -> Option<Loc> {
        let is_compatible = |(other, _): &&(Type, Loc)| rules.holds(*other, ty) && !differ_to_sparse(*other, ty);
        let is_indexed = self.all.len() >= Self::UNINDEXED;
        let key = if is_indexed { rules.key(ty) } else { None };
        let found = if key.is_some() {
            let indices = [key, None].into_iter().filter_map(|key| self.by_key.get(&key)).flatten();
            let indexed = indices.map(|&index| &self.all[index as usize]);
            self.all[..Self::UNINDEXED].iter().chain(indexed).find(is_compatible)
        } else {
            self.all.iter().find(is_compatible)
        };
        let first = found.map(|&(_, loc)| loc);
        if is_indexed {
            self.by_key.entry(key).or_default().push(self.all.len() as u32);
        }
        self.all.push((ty, loc));
        first
    }
}

impl<'a> Check<'_, 'a> {
    pub(super) fn generic_selection(&mut self, generic: &'a ast::Generic<'a>, loc: Loc) -> &'a Expr<'a> {
        since!(self, C11, loc, "ISO C before C11 does not have '_Generic'");
        let mut odd_width = None;
        let (controlling, controlling_loc) = match generic.controlling {
            TypeOrExpr::Expr(expr) => {
                let value = self.unevaluated(|check| check.value_or_void(expr));
                // A bit-field whose width no standard type has is of a type of its own.
                let has_own_type = self.narrowed_bit_field(value).is_some_and(|(width, declared)| {
                    declared.kind.is_some() && (width < 8 || !width.is_power_of_two())
                });
                odd_width = self.narrowed_bit_field(value).filter(|_| has_own_type).map(|(width, _)| width);
                (self.observed_type(value).unqualified(), expr.start())
            }
            TypeOrExpr::Type(type_name) => {
                self.c2y_feature(type_name.loc, format_args!("a type as the first operand of '_Generic'"));
                (self.unevaluated_type_name(type_name), type_name.loc)
            }
        };
        let selection = self.select_association(generic, odd_width.is_none().then_some(controlling));
        let mut result = None;
        for (index, association) in generic.associations.iter().enumerate() {
            if selection == Selection::Association(index) {
                result = Some(self.expr(association.value));
            } else {
                let mode = Mode { is_unselected: true, ..self.mode };
                self.in_mode(mode, |check| check.unevaluated(|check| check.expr(association.value)));
            }
        }
        match result {
            Some(result) => parenthesized(result),
            None if selection == Selection::Invalid => self.error_expr(loc),
            None if let Some(width) = odd_width => fail!(
                self,
                INVALID_GENERIC,
                controlling_loc,
                "'_Generic' has no association for a bit-field of {width} bits, which only 'default' matches; cast it"
            ),
            None => fail!(
                self,
                INVALID_GENERIC,
                controlling_loc,
                "'_Generic' has no association for {}",
                controlling.quoted()
            ),
        }
    }

    /// Checks the types of the associations, and finds the one for `controlling`. `None` matches no type.
    fn select_association(&mut self, generic: &'a ast::Generic<'a>, controlling: Option<Type>) -> Selection {
        let mut has_errors = controlling.is_some_and(Type::holds_error);
        let mut earlier = Associations::default();
        let mut chosen = None;
        let mut default = None;
        // What C would choose, and sparse would not. It comes last, so that a mark never makes valid C invalid.
        let mut unmarked = None;
        for (index, association) in generic.associations.iter().enumerate() {
            let loc = association.loc;
            let Some(type_name) = association.ty else {
                if default.is_some() {
                    error!(self.diagnostics, INVALID_GENERIC, loc, "duplicate 'default' in '_Generic'");
                }
                default = Some(index);
                continue;
            };
            let ty = self
                .in_mode(Mode { is_association: true, ..self.mode }, |check| check.unevaluated_type_name(type_name));
            if ty.holds_error() {
                has_errors = true;
                continue;
            }
            self.check_association_type(ty, loc);
            let duplicate = earlier.add(ty, loc, self.compatibility);
            if let Some(first) = duplicate {
                error!(
                    self.diagnostics,
                    INVALID_GENERIC,
                    loc,
                    "duplicate association for {} in '_Generic'",
                    ty.quoted()
                )
                .note(first, format_args!("the first association is here"));
            }
            if !has_errors
                && let Some(controlling) = controlling
                && self.compatible(controlling, ty)
            {
                if differ_to_sparse(controlling, ty) {
                    unmarked = Some(index);
                    continue;
                }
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
        }
        if has_errors {
            return Selection::Invalid;
        }
        chosen.or(default).or(unmarked).map_or(Selection::NoMatch, Selection::Association)
    }

    fn check_association_type(&self, ty: Type, loc: Loc) {
        if ty.is_variably_modified() || !ty.is_complete() {
            let what = format_args!(
                "a '_Generic' association for {}, which is not a complete type of fixed size",
                ty.quoted()
            );
            self.c2y_feature(loc, what);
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

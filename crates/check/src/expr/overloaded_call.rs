//! Choosing among clang's `overloadable` functions.

use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, FloatKind, Symbol, Type};
use ctyck_source::{Loc, Name};
use ctyck_typed::{Expr, ExprFlags};

use crate::Check;

/// How well an argument fits a parameter, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    AddsQualifiers,
    Promotion,
    Conversion,
    /// Between a real and a complex type, or between vectors of one size.
    DistantConversion,
    /// One that C allows with a warning.
    DoubtfulConversion,
    Ellipsis,
}

impl<'a> Check<'_, 'a> {
    /// `None` if the name has no overloads. Of several that fit equally well, the first is taken.
    pub(super) fn overloaded_call(&mut self, name: Name, call: &'a ast::Call<'a>, loc: Loc) -> Option<&'a Expr<'a>> {
        if !self.scopes.find(name)?.item.has(AttributeFlags::OVERLOADED) {
            return None;
        }
        let overloads = self.overloads(name);
        let arguments = Vec::from_iter(call.arguments.iter().map(|argument| self.value(argument)));
        if arguments.iter().any(|argument| argument.ty.holds_error()) {
            return Some(self.error_expr(loc));
        }
        let viable = overloads.iter().filter_map(|&function| Some((self.cost(function, &arguments)?, function)));
        let best = viable.min_by_key(|&(cost, _)| cost).map(|(_, function)| function);
        // A lone function gives a better message of its own.
        let Some(function) = best.or(overloads.first().copied().filter(|_| overloads.len() == 1)) else {
            let types =
                Vec::from_iter(arguments.iter().map(|argument| argument.ty.unqualified().to_string())).join(", ");
            return Some(fail!(self, INVALID_CALL, call.callee.loc, "no overload of '{name}' takes ({types})"));
        };
        let callee = self.symbol_expr(function, call.callee.loc);
        Some(self.call_with(callee, &arguments, loc, call.close))
    }

    /// The worst fit, the sum of them all, and whether it is conditional. The condition is not evaluated, so such a
    /// function is the last resort. `None` if the function cannot take the arguments.
    fn cost(&self, function: Symbol, arguments: &[&Expr]) -> Option<(Fit, usize, bool)> {
        let ty = function.ty().function()?;
        let count = ty.parameters.len();
        if arguments.len() < count || arguments.len() > count && !ty.is_variadic && ty.has_prototype {
            return None;
        }
        let mut worst = Fit::Exact;
        let mut sum = 0;
        for (index, argument) in arguments.iter().enumerate() {
            let fit =
                ty.parameters.get(index).map_or(Some(Fit::Ellipsis), |parameter| self.fit(argument, parameter))?;
            worst = worst.max(fit);
            sum += fit as usize;
        }
        Some((worst, sum, function.has(AttributeFlags::CONDITIONAL)))
    }

    fn fit(&self, argument: &Expr, parameter: Type) -> Option<Fit> {
        let ty = argument.ty.unqualified();
        if ty.is_same_unqualified(parameter) || argument.is(ExprFlags::UNTYPED) {
            return Some(Fit::Exact);
        }
        if ty.is_arithmetic() && parameter.is_arithmetic() {
            let kind = |ty: Type| ty.real_part().float().map(|(kind, _)| kind);
            let is_promotion = self.promoted_type(argument).is_same_unqualified(parameter)
                || (kind(ty), kind(parameter)) == (Some(FloatKind::Float), Some(FloatKind::Double));
            return Some(match is_promotion {
                _ if ty.is_complex() != parameter.is_complex() => Fit::DistantConversion,
                true => Fit::Promotion,
                false => Fit::Conversion,
            });
        }
        match (ty.pointee(), parameter.pointee()) {
            (_, Some(_)) if argument.is(ExprFlags::NULL_POINTER_CONSTANT) || ty.is_nullptr() => Some(Fit::Conversion),
            (Some(from), Some(to)) if !to.qualifiers().contains(from.qualifiers()) => Some(Fit::DoubtfulConversion),
            (Some(from), Some(to)) if self.compatible_pointees(from, to) => Some(Fit::AddsQualifiers),
            (Some(from), Some(to)) if from.is_void() || to.is_void() => Some(Fit::Conversion),
            (Some(_), Some(_)) => Some(Fit::DoubtfulConversion),
            (Some(_), None) if parameter.is_bool() => Some(Fit::Conversion),
            _ if parameter.is_vector() && (ty.is_real() || ty.is_vector() && ty.size() == parameter.size()) => {
                Some(Fit::DistantConversion)
            }
            _ if self.compatible(ty, parameter) => Some(Fit::Exact),
            _ if parameter.is_union() && ty.is_scalar() => Some(Fit::DoubtfulConversion),
            _ => None,
        }
    }
}

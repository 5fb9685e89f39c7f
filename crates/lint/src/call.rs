//! Arguments that break what a function's attributes ask of them.

use ctyck_diagnostics::catalog::{
    AGGREGATE_RETURN, DOUBLE_PROMOTION, FORMAT, NONNULL, RESTRICT, TRADITIONAL_CONVERSION,
};
use ctyck_diagnostics::warning;
use ctyck_scope::{FunctionType, SymbolFlags};
use ctyck_typed::{Call, Expr, is_same};

use crate::form::{is_argument_pack, is_null};
use crate::library::library_name;
use crate::{Lint, Reachability};

impl Lint<'_> {
    pub(crate) fn check_call(&self, expr: &Expr, call: &Call) {
        let function_type = || call.callee.ty.pointee()?.function();
        if self.wants(DOUBLE_PROMOTION) {
            let named = function_type().map_or(0, |function| function.parameters.len());
            for argument in call.arguments.iter().skip(named) {
                self.check_promoted_argument(argument);
            }
        }
        if self.wants(TRADITIONAL_CONVERSION)
            && let Some(function) = function_type()
        {
            self.check_prototype_conversions(call, function);
        }
        if self.wants(AGGREGATE_RETURN) && expr.ty.is_record() && self.is_live() {
            warning!(
                self.diagnostics,
                AGGREGATE_RETURN,
                expr.start(),
                "this call returns the aggregate {}",
                expr.ty.quoted()
            );
        }
        if let Some(callee) = call.function().filter(|callee| !callee.get().parameter_bounds.is_empty()) {
            self.check_array_arguments(call, callee);
        }
        if self.wants(NONNULL) && self.is_live() && call.arguments.iter().any(|argument| is_null(argument)) {
            self.check_nonnull(call);
        }
        let Some(attributes) = call.attributes().map(|slot| slot.get()) else { return };
        let Some(function) = function_type() else { return };
        if let Some(format) = attributes.format
            && self.wants(FORMAT)
        {
            self.check_format(call, format);
        }
        if let Some(from_end) = attributes.sentinel
            && self.wants(FORMAT)
        {
            self.check_sentinel(call, function, from_end.into());
        }
        if self.reachability == Reachability::Unevaluated {
            return;
        }

        if attributes.restricted != 0 && self.wants(RESTRICT) && self.is_live() {
            self.check_restrict(call, function, attributes.restricted);
        }
        let builtin = call.function().filter(|callee| callee.is(SymbolFlags::BUILTIN));
        if let Some(callee) = builtin {
            self.check_library_call(expr, call, callee);
        }
        if expr.ty.is_pointer() && (builtin.is_some() || attributes.alloc_size.is_some()) {
            self.check_allocation(expr, call, builtin.and_then(library_name) == Some("alloca"));
        }
    }

    fn check_nonnull(&self, call: &Call) {
        // C17 6.7.6.3p7: `[static n]` asks for an array.
        let bounds = call.function().map(|function| function.get().parameter_bounds).unwrap_or_default();
        let arrays = bounds.iter().filter(|bound| bound.is_static && bound.depth == 0);
        let marked = call.attributes().map_or(0, |slot| slot.get().nonnull | slot.get().nonnull_types);
        let mask = arrays.fold(marked, |mask, bound| mask | 1u64.unbounded_shl(bound.parameter));
        for (index, argument) in call.arguments.iter().enumerate().take(64) {
            if mask >> index & 1 != 0 && is_null(argument) {
                let callee = call.function().map(|function| format!(" of '{}'", function.name())).unwrap_or_default();
                warning!(
                    self.diagnostics,
                    NONNULL,
                    argument.start(),
                    "null pointer passed as argument {}{callee}, which must not be null",
                    index + 1
                );
            }
        }
    }

    fn check_restrict(&self, call: &Call, function: FunctionType, mask: u64) {
        let named = call.arguments.iter().enumerate().take(function.parameters.len().min(64));
        for (index, argument) in named {
            let is_restricted = mask >> index & 1 != 0;
            if !is_restricted || argument.constant.is_some() {
                continue;
            }
            let is_alias = |&(other_index, other): &(usize, &&Expr)| {
                other_index != index && other.ty.is_pointer() && is_same(argument.as_written(), other.as_written())
            };
            if let Some((other_index, _)) = call.arguments.iter().enumerate().find(is_alias) {
                let position = index + 1;
                let other = other_index + 1;
                warning!(
                    self.diagnostics,
                    RESTRICT,
                    argument.start(),
                    "aliased 'restrict' argument: arguments {position} and {other} are the same pointer"
                );
                return;
            }
        }
    }

    fn check_sentinel(&self, call: &Call, function: FunctionType, from_end: usize) {
        let variadic = call.arguments.get(function.parameters.len()..).unwrap_or_default();
        match variadic.iter().rev().nth(from_end) {
            Some(sentinel) if is_null(sentinel) || sentinel.ty.is_nullptr() => {}
            Some(sentinel) if sentinel.integer() == Some(0) => {
                warning!(
                    self.diagnostics,
                    FORMAT,
                    sentinel.start(),
                    "wrong sentinel: this 0 is an integer, not a null pointer"
                );
            }
            _ if variadic.last().is_some_and(|last| is_argument_pack(last)) => {}
            _ => {
                warning!(
                    self.diagnostics,
                    FORMAT,
                    call.close,
                    "missing sentinel: the arguments must end with a null pointer"
                );
            }
        }
    }
}

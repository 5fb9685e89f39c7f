//! Casts that drop a promise which the type made.

use ctyck_diagnostics::catalog::{CAST_ALIGN, CAST_FUNCTION_TYPE, CAST_QUAL};
use ctyck_diagnostics::warning;
use ctyck_scope::{FunctionType, Qualifiers, Type};
use ctyck_typed::Expr;

use crate::Lint;

impl Lint<'_> {
    pub(crate) fn check_cast(&self, cast: &Expr, operand: &Expr) {
        if cast.ty.is_bool() {
            return self.check_truth_conversion(operand);
        }
        let Some(to) = cast.ty.pointee() else { return };
        let Some(from) = operand.ty.pointee() else { return };
        let from_text = operand.ty.unqualified().quoted();
        let to_text = cast.ty.quoted();
        if let Some(to) = to.function()
            && let Some(from) = from.function()
        {
            if self.wants(CAST_FUNCTION_TYPE) && !self.can_call_as(from, to) {
                warning!(
                    self.diagnostics,
                    CAST_FUNCTION_TYPE,
                    cast.loc,
                    "incompatible function pointer cast from {from_text} to {to_text}"
                );
            }
            return;
        }
        self.check_allocation_size(operand, to);
        if self.wants(CAST_QUAL) {
            self.check_cast_qualifiers(cast, operand);
        }
        // Level 2 is `-Wcast-align=strict`.
        let min_level = if self.target.needs_alignment { 1 } else { 2 };
        if self.diagnostics.level(CAST_ALIGN) >= min_level
            && to.is_complete()
            && from.is_complete()
            && to.align() > from.align()
        {
            warning!(
                self.diagnostics,
                CAST_ALIGN,
                cast.loc,
                "cast from {from_text} to {to_text} may give a misaligned pointer"
            );
        }
    }

    fn check_cast_qualifiers(&self, cast: &Expr, operand: &Expr) {
        let levels = |ty: Type| std::iter::successors(ty.pointee(), |ty| ty.pointee());
        let from_text = operand.ty.unqualified().quoted();
        let to_text = cast.ty.quoted();
        let has_same_depth = levels(cast.ty).count() == levels(operand.ty).count();
        let mut is_const_so_far = true;
        for (to, from) in levels(cast.ty).zip(levels(operand.ty)) {
            let lost = from.qualifiers() - to.qualifiers() - Qualifiers::RESTRICT;
            if !lost.is_empty() {
                let lost = if lost.contains(Qualifiers::CONST) { "const" } else { "volatile" };
                warning!(self.diagnostics, CAST_QUAL, cast.loc, "cast from {from_text} to {to_text} discards '{lost}'");
                return;
            }
            // Through a `const char **` that was a `char **`, a constant string can be stored in a `char *`.
            let adds_qualifier = !from.qualifiers().contains(to.qualifiers());
            if adds_qualifier && has_same_depth && !is_const_so_far {
                warning!(
                    self.diagnostics,
                    CAST_QUAL,
                    cast.loc,
                    "cast from {from_text} to {to_text} is safe only if all pointers in between are 'const'"
                );
                return;
            }
            is_const_so_far &= to.is_const();
        }
    }

    fn can_call_as(&self, from: FunctionType, to: FunctionType) -> bool {
        let is_generic = |function: FunctionType| {
            function.result.is_void()
                && function.has_prototype
                && function.parameters.is_empty()
                && !function.is_variadic
        };
        let int_bits = u16::from(self.target.int.size) * 8;
        let is_passed_alike = |(a, b): (Type, Type)| match (a.integer(), b.integer()) {
            (Some(a), Some(b)) => a.bits == b.bits && (a.is_signed == b.is_signed || a.bits >= int_bits),
            _ => a.is_pointer() && b.is_pointer() || self.compatibility().holds_unqualified(a, b),
        };
        let ends_before = |short: FunctionType, long: FunctionType| {
            short.has_prototype && !short.is_variadic && short.parameters.len() < long.parameters.len()
        };
        if is_generic(from) || is_generic(to) {
            return true;
        }
        let counts_agree = !ends_before(from, to) && !ends_before(to, from);
        let mut parameters = from.parameters.iter().zip(to.parameters.iter());
        counts_agree && is_passed_alike((from.result, to.result)) && parameters.all(is_passed_alike)
    }
}

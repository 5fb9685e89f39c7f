//! `-Wtraditional-conversion`: arguments that a call without the prototype would pass differently.

use ctyck_diagnostics::warning;
use ctyck_scope::{FloatKind, FunctionType, Integer, Type};
use ctyck_typed::{Call, Expr, integer_of};

use crate::Lint;

impl Lint<'_> {
    pub(crate) fn check_prototype_conversions(&self, call: &Call, function: FunctionType) {
        for (index, (argument, parameter)) in call.arguments.iter().zip(function.parameters.iter()).enumerate() {
            if self.is_passed_differently(argument.as_written(), parameter) {
                warning!(
                    self.diagnostics,
                    TRADITIONAL_CONVERSION,
                    argument.start(),
                    "only the prototype makes argument {} be passed as {}",
                    index + 1,
                    parameter.quoted()
                );
            }
        }
    }

    fn is_passed_differently(&self, value: &Expr, parameter: Type) -> bool {
        if !value.ty.is_arithmetic() || !parameter.is_arithmetic() {
            return false;
        }
        let (Some(given), Some(taken)) = (integer_of(value), parameter.integer()) else {
            let class = |ty: Type| (ty.is_integer(), ty.is_complex());
            return class(value.ty) != class(parameter)
                || parameter.float().is_some_and(|(kind, _)| kind == FloatKind::Float);
        };
        if parameter.is_enum() && parameter.is_same_unqualified(value.ty) {
            return false;
        }
        let int_bits = u16::from(self.target.int.size) * 8;
        let promoted = if given.bits < int_bits { Integer { bits: int_bits, is_signed: true, ..given } } else { given };
        let keeps_value = value.integer().is_some_and(|number| taken.holds(number, given.is_signed))
            || given.bits < taken.bits && !given.is_signed;
        promoted.bits != taken.bits || (promoted.is_signed != taken.is_signed && !parameter.is_enum() && !keeps_value)
    }
}

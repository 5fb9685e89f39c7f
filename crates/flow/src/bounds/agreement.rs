//! Bounds that C requires to be equal (C17 6.7.6.2p6), and arguments of `[static n]` parameters (C17 6.7.6.3p7).

use ctyck_diagnostics::{Class, catalog, warning};
use ctyck_ir::{Argument, ConversionContext};
use ctyck_scope::{BoundStep, Length, ParameterBound, Symbol, Type};
use ctyck_source::Loc;

use super::polynomial::Sum;
use super::{Bounds, spelled};

/// The type, and what it is derived from, through pointers and arrays.
fn layers(ty: Type) -> impl Iterator<Item = Type> {
    std::iter::successors(Some(ty), |ty| ty.pointee().or(ty.element()))
}

fn longer_or_shorter(difference: i64) -> String {
    format!("{} {}", difference.unsigned_abs(), if difference > 0 { "more" } else { "fewer" })
}

impl Bounds<'_> {
    pub(super) fn check_conversion(&mut self, context: ConversionContext, expected: Type, found: Type, loc: Loc) {
        for (wanted, given) in layers(expected).zip(layers(found)) {
            let (Some(wanted), Some(given)) = (wanted.length(), given.length()) else { continue };
            let difference = self.length(given).zip(self.length(wanted)).and_then(|(a, b)| a.minus(b));
            // Two constants are the checker's to compare.
            let is_variable = matches!(wanted, Length::Variable(_)) || matches!(given, Length::Variable(_));
            let Some(difference) = difference.filter(|&difference| difference != 0 && is_variable) else { continue };
            let what = match context {
                ConversionContext::Initialization => format!("initializing '{expected}' with '{found}'"),
                ConversionContext::Assignment => format!("assigning '{found}' to '{expected}'"),
                ConversionContext::Conditional => format!("'?:' joins '{expected}' and '{found}'"),
                ConversionContext::Argument => format!("passing '{found}' to a parameter of type '{expected}'"),
                ConversionContext::Return => format!("returning '{found}' as '{expected}'"),
            };
            let wanted = spelled(wanted);
            let given = spelled(given);
            let amount = longer_or_shorter(difference);
            warning!(self.diagnostics, VLA_MISMATCH, loc, "{what}: the bound '{given}' gives {amount} than '{wanted}'");
            return;
        }
    }

    pub(super) fn check_call(&mut self, callee: Symbol, arguments: &[Argument]) {
        let mut reported = None;
        for bound in callee.get().parameter_bounds.iter() {
            let Some(argument) = arguments.get(bound.parameter as usize) else { continue };
            if reported == Some(bound.parameter) {
                continue;
            }
            if self.check_argument(callee, bound, argument, arguments) {
                reported = Some(bound.parameter);
            }
        }
    }

    /// Returns whether it has warned.
    fn check_argument(&mut self, callee: Symbol, bound: ParameterBound, argument: &Argument, all: &[Argument]) -> bool {
        let Some(given) = layers(argument.written).nth(bound.depth as usize).and_then(Type::length) else {
            return false;
        };
        let Some(difference) = self.excess_over_bound(given, bound, all) else { return false };
        let has_parameter = bound.steps.iter().any(|step| matches!(step, BoundStep::Parameter(_)));
        let is_variable = has_parameter || matches!(given, Length::Variable(_));
        let (rule, demand) = match bound.depth {
            0 if bound.is_static && difference < 0 && !argument.may_be_flexible => {
                (if is_variable { catalog::VLA_MISMATCH } else { catalog::ARRAY_BOUNDS }, "static ")
            }
            1.. if difference != 0 && is_variable => (catalog::VLA_MISMATCH, ""),
            _ => return false,
        };
        let name = callee.name();
        let position = bound.parameter + 1;
        let ty = argument.written;
        let given = spelled(given);
        let wanted = bound.text;
        let amount = longer_or_shorter(difference);
        let message = format_args!(
            "passing '{ty}' as argument {position} of '{name}': the bound '{given}' gives {amount} than the \
             parameter's '{demand}{wanted}'"
        );
        let report = self.diagnostics.report(Class::Warning, rule, argument.loc, message);
        report.note(callee.loc(), format_args!("'{name}' is declared here"));
        true
    }

    fn excess_over_bound(&mut self, given: Length, bound: ParameterBound, arguments: &[Argument]) -> Option<i64> {
        self.length(given)?.minus(self.evaluate(bound, arguments)?)
    }

    /// A prototype's bound, with the arguments for its parameters.
    fn evaluate(&mut self, bound: ParameterBound, arguments: &[Argument]) -> Option<Sum> {
        let mut stack = Vec::new();
        for step in bound.steps.iter() {
            let value = match step {
                BoundStep::Constant(value) => Sum::constant(value),
                BoundStep::Parameter(position) => self.values.of(arguments.get(position as usize)?.value),
                BoundStep::Unknown => return None,
                BoundStep::Add | BoundStep::Subtract | BoundStep::Multiply => {
                    let right = stack.pop()?;
                    let left = stack.pop()?;
                    match step {
                        BoundStep::Add => self.values.polynomials.add(left, 1, right)?,
                        BoundStep::Subtract => self.values.polynomials.add(left, -1, right)?,
                        _ => self.values.polynomials.multiply(left, right)?,
                    }
                }
            };
            stack.push(value);
        }
        stack.pop()
    }
}

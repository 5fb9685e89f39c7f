//! The array forms of parameters, which a function's type forgets and warnings still need.

use ctyck_diagnostics::catalog;
use ctyck_parser::ast::ArraySize;
use ctyck_scope::{BoundStep, Length, List, ParameterBound, Qualifiers, SymbolData, SymbolFlags};
use ctyck_source::Spelling;
use ctyck_typed::{BinaryOp, Expr, ExprKind};
use smallvec::SmallVec;

use super::bound_text::bound_text;
use super::declarator::Shape;
use super::parameters::Parameter;
use super::redeclaration::note_earlier;
use crate::Check;

/// What lies deeper within a bound is unknown.
const DEEPEST_BOUND: usize = 32;

/// A [`ParameterBound`] that has not been stored yet.
#[derive(Clone, Copy)]
pub(super) struct ParameterNote<'a> {
    parameter: u32,
    depth: u32,
    is_static: bool,
    steps: &'a [BoundStep],
    text: Spelling,
}

impl<'a> Check<'_, 'a> {
    /// Keeps what demotion and adjustment take from the function's type, for warnings.
    pub(super) fn note_parameters(&self, parameters: &[Parameter<'a>], shape: &mut Shape<'a>) {
        let mut notes = bumpalo::collections::Vec::new_in(self.arena);
        shape.restricted = 0;
        for (position, parameter) in (0..).zip(parameters) {
            let is_restricted = parameter.ty.qualifiers().contains(Qualifiers::RESTRICT)
                && parameter.ty.pointee().is_some_and(|it| !it.is_const());
            shape.restricted |= u64::from(is_restricted).unbounded_shl(position);
            let mut note = |depth, is_static, steps: &[BoundStep], text| {
                notes.push(ParameterNote {
                    parameter: position,
                    depth,
                    is_static,
                    steps: self.arena.alloc_slice_copy(steps),
                    text,
                });
            };
            if let Some(Length::Fixed(length)) = parameter.typedef_length {
                note(0, false, &[BoundStep::Constant(length as i64)], Spelling::new(length.to_string().as_bytes()));
            }
            for array in std::iter::successors(parameter.arrays, |array| array.inner) {
                let mut steps = Vec::new();
                let text = match (array.syntax.size, array.size) {
                    (ArraySize::Expr(syntax), Some(size)) => {
                        push_steps(size, parameters, &mut steps, DEEPEST_BOUND);
                        size.integer()
                            .map_or_else(|| bound_text(syntax), |length| Spelling::new(length.to_string().as_bytes()))
                    }
                    (ArraySize::Star, _) => {
                        steps.push(BoundStep::Unknown);
                        Spelling::new(b"*")
                    }
                    _ => Spelling::new(b""),
                };
                note(array.depth, array.syntax.is_static, &steps, text);
            }
        }
        shape.parameter_notes = notes.into_bump_slice();
        if !self.diagnostics.may_warn(catalog::RESTRICT) {
            shape.restricted = 0;
        }
    }

    #[inline]
    pub(super) fn store_parameter_notes(
        &mut self,
        notes: &[ParameterNote],
        is_temporary: bool,
    ) -> List<ParameterBound> {
        if notes.is_empty() {
            return List::default();
        }
        let types = &mut self.scopes.types;
        let store = |&ParameterNote { parameter, depth, is_static, steps, text }| ParameterBound {
            parameter,
            depth,
            is_static,
            steps: types.store_all(steps, is_temporary),
            text,
        };
        let bounds: SmallVec<[ParameterBound; 4]> = notes.iter().map(store).collect();
        types.store_all(&bounds, is_temporary)
    }

    /// Two declarations may give a parameter different array forms, though its type is one pointer.
    #[inline]
    pub(super) fn compare_array_parameters(&self, new: &SymbolData, old: &SymbolData) {
        let has_prototype = |data: &SymbolData| data.ty.function().is_some_and(|function| function.has_prototype);
        if new.parameter_bounds.is_empty() && old.parameter_bounds.is_empty()
            || !has_prototype(new)
            || !has_prototype(old)
            || old.is(SymbolFlags::IMPLICIT | SymbolFlags::BORROWS_PARAMETERS)
            || new.is(SymbolFlags::BORROWS_PARAMETERS)
        {
            return;
        }
        let outermost = |data: &SymbolData, position| {
            data.parameter_bounds.iter().find(|bound| bound.parameter == position && bound.depth == 0)
        };
        let mut positions: Vec<_> =
            new.parameter_bounds.iter().chain(old.parameter_bounds.iter()).map(|bound| bound.parameter).collect();
        positions.sort_unstable();
        positions.dedup();
        for position in positions {
            let [now, before] =
                [new, old].map(|data| outermost(data, position).filter(|bound| !bound.steps.is_empty()));
            let is_variable = |bound: ParameterBound| {
                !matches!((bound.steps.len(), bound.steps.get(0)), (1, Some(BoundStep::Constant(_))))
            };
            let is_unknown = |bound: ParameterBound| bound.steps.iter().any(|step| step == BoundStep::Unknown);
            let agree = match (now, before) {
                (Some(a), Some(b)) if is_unknown(a) && is_unknown(b) => true,
                (Some(a), Some(b)) => a.steps == b.steps || a.text == b.text && is_variable(a),
                (a, b) => a.or(b).is_none_or(|bound| bound.steps.get(0) == Some(BoundStep::Constant(0))),
            };
            if !agree {
                let rule = if now.into_iter().chain(before).any(is_variable) {
                    catalog::VLA_PARAMETER
                } else {
                    catalog::ARRAY_PARAMETER
                };
                let [now, before] = [now, before]
                    .map(|bound| bound.map_or("no bound".to_owned(), |bound| format!("the bound '{}'", bound.text)));
                let message = format_args!(
                    "parameter {} of '{}' is declared with {now}, but had {before}",
                    position + 1,
                    new.name
                );
                note_earlier(self.diagnostics.report(ctyck_diagnostics::Class::Warning, rule, new.loc, message), old);
            }
        }
    }
}

/// Writes a bound in postfix order, over the positions of the parameters.
fn push_steps(size: &Expr, parameters: &[Parameter], steps: &mut Vec<BoundStep>, depth_left: usize) {
    let size = size.as_written();
    let position = |symbol| parameters.iter().position(|parameter| parameter.symbol == Some(symbol));
    let step = match (size.integer(), size.kind) {
        (Some(value), _) => i64::try_from(value).map_or(BoundStep::Unknown, BoundStep::Constant),
        (_, ExprKind::Symbol(symbol)) => {
            position(symbol).map_or(BoundStep::Unknown, |at| BoundStep::Parameter(at as u32))
        }
        (_, ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply), left, right))
            if depth_left > 0 =>
        {
            push_steps(left, parameters, steps, depth_left - 1);
            push_steps(right, parameters, steps, depth_left - 1);
            match op {
                BinaryOp::Add => BoundStep::Add,
                BinaryOp::Subtract => BoundStep::Subtract,
                _ => BoundStep::Multiply,
            }
        }
        _ => BoundStep::Unknown,
    };
    steps.push(step);
}

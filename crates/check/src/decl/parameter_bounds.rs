//! The array bounds of parameters, which a function's type does not keep but warnings need.

use std::cell::OnceCell;

use ctyck_diagnostics::{Class, catalog};
use ctyck_parser::ast::ArraySize;
use ctyck_scope::{BoundStep, Length, List, ParameterBound, Qualifiers, SymbolData, SymbolFlags};
use ctyck_source::Spelling;
use ctyck_typed::{BinaryOp, Expr, ExprKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bound_text::bound_text;
use super::declarator::DerivedType;
use super::parameters::Parameter;
use super::redeclaration::note_earlier;
use crate::Check;

/// An operand that is nested deeper within a bound counts as unknown.
const MAX_BOUND_DEPTH: usize = 32;

/// A [`ParameterBound`] that has not been stored yet.
#[derive(Clone, Copy)]
pub(super) struct PendingBound<'a> {
    parameter: u32,
    depth: u32,
    is_static: bool,
    steps: &'a [BoundStep],
    text: Spelling,
}

impl<'a> Check<'_, 'a> {
    /// Collects the bounds and the `restrict` qualifiers of the parameters, for warnings.
    pub(super) fn collect_parameter_bounds(&self, parameters: &[Parameter<'a>], derived: &mut DerivedType<'a>) {
        let mut bounds = bumpalo::collections::Vec::new_in(self.arena);
        let wants_restricted = self.diagnostics.may_warn(catalog::RESTRICT);
        derived.restricted = 0;
        let positions = OnceCell::new();
        for (position, parameter) in (0..).zip(parameters) {
            let is_restricted = parameter.ty.qualifiers().contains(Qualifiers::RESTRICT)
                && parameter.ty.pointee().is_some_and(|it| !it.is_const());
            if wants_restricted && is_restricted {
                derived.restricted |= 1u64.unbounded_shl(position);
            }
            let mut add = |depth, is_static, steps: &[BoundStep], text| {
                bounds.push(PendingBound {
                    parameter: position,
                    depth,
                    is_static,
                    steps: self.arena.alloc_slice_copy(steps),
                    text,
                });
            };
            if let Some(Length::Fixed(length)) = parameter.typedef_length {
                add(0, false, &[BoundStep::Constant(length as i64)], Spelling::new(length.to_string().as_bytes()));
            }
            for array in std::iter::successors(parameter.arrays, |array| array.inner) {
                let mut steps = Vec::new();
                let text = match (array.syntax.size, array.size) {
                    (ArraySize::Expr(syntax), Some(size)) => {
                        push_steps(
                            size,
                            positions.get_or_init(|| positions_of(parameters)),
                            &mut steps,
                            MAX_BOUND_DEPTH,
                        );
                        match size.integer() {
                            Some(length) => Spelling::new(length.to_string().as_bytes()),
                            None => bound_text(syntax),
                        }
                    }
                    (ArraySize::Star, _) => {
                        steps.push(BoundStep::Unknown);
                        Spelling::new(b"*")
                    }
                    _ => Spelling::new(b""),
                };
                add(array.depth, array.syntax.is_static, &steps, text);
            }
        }
        derived.parameter_bounds = bounds.into_bump_slice();
    }

    #[inline]
    pub(super) fn store_parameter_bounds(
        &mut self,
        bounds: &[PendingBound],
        is_temporary: bool,
    ) -> List<ParameterBound> {
        if bounds.is_empty() {
            return List::default();
        }
        let types = &mut self.scopes.types;
        let store = |&PendingBound { parameter, depth, is_static, steps, text }| ParameterBound {
            parameter,
            depth,
            is_static,
            steps: types.store_all(steps, is_temporary),
            text,
        };
        let bounds: SmallVec<[ParameterBound; 4]> = bounds.iter().map(store).collect();
        types.store_all(&bounds, is_temporary)
    }

    /// Two declarations may give a parameter different array forms, though its type is one pointer.
    #[inline]
    pub(super) fn compare_array_parameters(&self, new: &SymbolData, old: &SymbolData) {
        if new.parameter_bounds.is_empty() && old.parameter_bounds.is_empty() {
            return;
        }
        let spells_parameters = |data: &SymbolData| {
            let has_prototype = data.ty.function().is_some_and(|function| function.has_prototype);
            has_prototype && !data.is(SymbolFlags::BORROWS_PARAMETERS)
        };
        if !spells_parameters(new) || !spells_parameters(old) || old.is(SymbolFlags::IMPLICIT) {
            return;
        }
        let all_bounds = new.parameter_bounds.iter().chain(old.parameter_bounds.iter());
        let mut positions: Vec<_> = all_bounds.map(|bound| bound.parameter).collect();
        positions.sort_unstable();
        positions.dedup();
        for position in positions {
            let now = outermost_bound(new, position);
            let before = outermost_bound(old, position);
            if bounds_agree(now, before) {
                continue;
            }
            let has_variable_bound = now.is_some_and(is_variable) || before.is_some_and(is_variable);
            let rule = if has_variable_bound { catalog::VLA_PARAMETER } else { catalog::ARRAY_PARAMETER };
            let now = describe(now);
            let before = describe(before);
            let message = format_args!(
                "mismatched array bound: parameter {} of '{}' has {now} here, but {before} before",
                position + 1,
                new.name
            );
            let report = self.diagnostics.report(Class::Warning, rule, new.loc, message);
            note_earlier(report, old);
        }
    }
}

/// `None` if the parameter is written as a pointer or with empty brackets.
fn outermost_bound(function: &SymbolData, position: u32) -> Option<ParameterBound> {
    // The bounds are in the order of the parameters, and each one's outermost comes first.
    let bounds = function.parameter_bounds;
    let bound = bounds.get(bounds.partition_point(|bound| bound.parameter < position))?;
    if bound.parameter != position || bound.depth != 0 {
        return None;
    }
    if bound.steps.is_empty() { None } else { Some(bound) }
}

fn is_variable(bound: ParameterBound) -> bool {
    let is_constant = bound.steps.len() == 1 && matches!(bound.steps.get(0), Some(BoundStep::Constant(_)));
    !is_constant
}

fn bounds_agree(a: Option<ParameterBound>, b: Option<ParameterBound>) -> bool {
    let is_unknown = |bound: ParameterBound| bound.steps.iter().any(|step| step == BoundStep::Unknown);
    match (a, b) {
        (Some(a), Some(b)) if is_unknown(a) && is_unknown(b) => true,
        (Some(a), Some(b)) => a.steps == b.steps || (a.text == b.text && is_variable(a)),
        // `[0]` promises no more than a pointer does.
        (Some(only), None) | (None, Some(only)) => only.steps.get(0) == Some(BoundStep::Constant(0)),
        (None, None) => true,
    }
}

fn describe(bound: Option<ParameterBound>) -> String {
    match bound {
        Some(bound) => format!("the bound '{}'", bound.text),
        None => "no bound".to_owned(),
    }
}

/// The position of each named parameter, by the index of its symbol.
fn positions_of(parameters: &[Parameter]) -> FxHashMap<u32, u32> {
    (0..).zip(parameters).filter_map(|(position, parameter)| Some((parameter.symbol?.index(), position))).collect()
}

/// Writes a bound in postfix order, over the positions of the parameters.
fn push_steps(size: &Expr, positions: &FxHashMap<u32, u32>, steps: &mut Vec<BoundStep>, depth_left: usize) {
    let size = size.as_written();
    let step = match (size.integer(), size.kind) {
        (Some(value), _) => i64::try_from(value).map_or(BoundStep::Unknown, BoundStep::Constant),
        (_, ExprKind::Symbol(symbol)) if symbol.is(SymbolFlags::LOCAL) => {
            positions.get(&symbol.index()).map_or(BoundStep::Unknown, |&at| BoundStep::Parameter(at))
        }
        (_, ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply), left, right))
            if depth_left > 0 =>
        {
            push_steps(left, positions, steps, depth_left - 1);
            push_steps(right, positions, steps, depth_left - 1);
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

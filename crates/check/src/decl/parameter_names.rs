//! The names of parameters, which a function's type does not keep but `-Wswapped-arguments` needs.

use ctyck_diagnostics::{catalog, warning};
use ctyck_parser::ast::{self, Derivation, Parameters};
use ctyck_scope::{ParameterNames, SymbolData};
use ctyck_typed::swapped_names;

use super::redeclaration::note_earlier;
use crate::Check;

impl Check<'_, '_> {
    /// Of the parameter list that is nearest to the declarator's name.
    #[inline]
    pub(super) fn parameter_names(&self, declarator: &ast::Declarator) -> Option<ParameterNames> {
        if self.diagnostics.may_warn(catalog::SWAPPED_ARGUMENTS) { names_in(declarator) } else { None }
    }

    /// Callers follow a declaration's names, and the body follows the definition's.
    pub(super) fn compare_parameter_names(&self, new: &SymbolData, old: &SymbolData) {
        if !self.diagnostics.may_warn(catalog::SWAPPED_ARGUMENTS) {
            return;
        }
        let Some((now, before)) = new.attributes().parameter_names.zip(old.attributes().parameter_names) else {
            return;
        };
        let Some(function) = new.ty.function().filter(|_| now != before) else { return };
        let now = Vec::from_iter(now.iter());
        for (first, second) in swapped_names(&now, &Vec::from_iter(before.iter())) {
            // Parameters of different types cannot be mistaken for each other, whatever their names.
            let types = function.parameters.get(first).zip(function.parameters.get(second));
            if types.is_some_and(|(a, b)| a.is_same_unqualified(b) || a.is_arithmetic() && b.is_arithmetic()) {
                let report = warning!(
                    self.diagnostics,
                    SWAPPED_ARGUMENTS,
                    new.loc,
                    "swapped parameters: '{}' has '{}' before '{}' here, but after it in an earlier declaration",
                    new.name,
                    now[first],
                    now[second]
                );
                note_earlier(report, old);
            }
        }
    }
}

#[cold]
fn names_in(declarator: &ast::Declarator) -> Option<ParameterNames> {
    let function = declarator.derivations.iter().find_map(|derivation| match derivation {
        Derivation::Function(function) => Some(function),
        _ => None,
    })?;
    match function.parameters {
        Parameters::Identifiers(names) => ParameterNames::new(names.iter().map(|identifier| Some(identifier.name))),
        Parameters::Prototype { list, .. } => ParameterNames::new(list.iter().map(|it| it.declarator.name)),
    }
}

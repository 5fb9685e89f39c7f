//! `-Wc++-compat`: structs, unions and enums that C++ reads differently.

use std::fmt::Arguments;

use ctyck_diagnostics::{catalog, warning};
use ctyck_parser::ast::{self, SpecifierKind};
use ctyck_scope::{Body, Tag};
use ctyck_source::Loc;

use crate::Check;

impl Check<'_, '_> {
    #[inline]
    pub(crate) fn warns_of_cxx(&self) -> bool {
        self.diagnostics.may_warn(catalog::CXX_COMPAT) && !self.mode.is_extension
    }

    /// `name` is the tag's own, or that of one of its enumerators.
    pub(crate) fn check_visible_in_cxx(&self, tag: Tag, name: Arguments, loc: Loc) {
        let Some(body) = tag.body().filter(|body| body.is_nested) else { return };
        let began_before = |outer: &Tag| self.diagnostics.sources().compare(outer.loc(), body.loc).is_lt();
        if !self.open_tags.first().is_some_and(began_before) {
            warning!(
                self.diagnostics,
                CXX_COMPAT,
                loc,
                "'{name}' is not visible here in C++, since a struct or union holds its definition"
            )
            .note(body.loc, format_args!("it is defined here"));
        }
    }

    pub(crate) fn check_members_for_cxx(&self, tag: Tag, body: &Body, syntax: &ast::RecordBody) {
        if body.members.is_empty() && !body.has_errors {
            warning!(self.diagnostics, CXX_COMPAT, body.loc, "the empty '{tag}' has size 0 in C, but 1 in C++");
        }
        for member in syntax.members {
            let ast::Member::Declaration(declaration) = member else { continue };
            for specifier in declaration.specifiers {
                if let SpecifierKind::TypedefName(name) = specifier.kind
                    && let Some(namesake) = body.find(name).and_then(|index| body.members.get(index))
                    && namesake.name.is_some()
                {
                    warning!(
                        self.diagnostics,
                        CXX_COMPAT,
                        namesake.loc,
                        "in C++, the member '{name}' clashes with the typedef of that name that '{tag}' uses"
                    );
                }
            }
        }
    }
}

//! `-Wshadow` and its narrower forms: a local name that hides another.

use ctyck_diagnostics::Class;
use ctyck_diagnostics::catalog::{SHADOW, SHADOW_COMPATIBLE_LOCAL, SHADOW_LOCAL};
use ctyck_scope::{SymbolData, SymbolFlags, SymbolKind};

use crate::Check;

impl Check<'_, '_> {
    #[inline]
    pub(super) fn warns_of_shadowing(&self) -> bool {
        [SHADOW, SHADOW_LOCAL, SHADOW_COMPATIBLE_LOCAL].into_iter().any(|rule| self.diagnostics.may_warn(rule))
    }

    #[cold]
    pub(super) fn warn_if_shadowing(&self, data: &SymbolData) {
        let Some(found) = self.scopes.find(data.name) else { return };
        let outer = found.item.get();
        if outer.loc.is_none() {
            return;
        }
        let is_callable = data.ty.pointee().unwrap_or(data.ty).is_function();
        let is_system = !outer.is(SymbolFlags::LOCAL) && self.diagnostics.sources().is_in_system_header(outer.loc);
        // A variable that cannot be called is not mistaken for the function that it hides.
        let is_harmless = outer.kind == SymbolKind::Function && !is_callable;
        if is_harmless || is_system || outer.ty.holds_error() {
            return;
        }
        let what = if outer.is(SymbolFlags::PARAMETER) {
            "a parameter"
        } else if outer.is(SymbolFlags::LOCAL) {
            "an outer local declaration"
        } else {
            "a file-scope declaration"
        };
        let rule = if self.diagnostics.may_warn(SHADOW) || !outer.is(SymbolFlags::LOCAL) {
            SHADOW
        } else if self.compatible(data.ty, outer.ty) {
            SHADOW_COMPATIBLE_LOCAL
        } else {
            SHADOW_LOCAL
        };
        self.diagnostics
            .report(Class::Warning, rule, data.loc, format_args!("'{}' shadows {what}", data.name))
            .note(outer.loc, format_args!("the shadowed declaration is here"));
    }
}

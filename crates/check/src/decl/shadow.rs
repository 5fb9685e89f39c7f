//! `-Wshadow`: a local name that hides another.

use ctyck_diagnostics::warning;
use ctyck_scope::{SymbolData, SymbolFlags, SymbolKind};

use crate::Check;

impl Check<'_, '_> {
    #[cold]
    pub(super) fn warn_if_shadowing(&self, data: &SymbolData) {
        let Some(outer) =
            self.scopes.find(data.name).map(|found| found.item.get()).filter(|outer| !outer.loc.is_none())
        else {
            return;
        };
        let is_callable = data.ty.pointee().unwrap_or(data.ty).is_function();
        let is_system = !outer.is(SymbolFlags::LOCAL) && self.diagnostics.sources().is_in_system_header(outer.loc);
        if outer.kind == SymbolKind::Function && !is_callable || is_system || outer.ty.holds_error() {
            return;
        }
        let what = match outer.is(SymbolFlags::LOCAL) {
            _ if outer.is(SymbolFlags::PARAMETER) => "a parameter",
            true => "an earlier local",
            false => "a file-scope declaration",
        };
        warning!(self.diagnostics, SHADOW, data.loc, "the declaration of '{}' shadows {what}", data.name)
            .note(outer.loc, format_args!("the shadowed declaration is here"));
    }
}

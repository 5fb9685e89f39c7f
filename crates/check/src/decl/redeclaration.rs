//! Redeclarations of names that have no linkage (C17 6.7p3), and the messages that all redeclarations share.

use ctyck_diagnostics::{Report, error};
use ctyck_scope::{Linkage, Symbol, SymbolData, SymbolFlags, SymbolKind, Type};
use ctyck_source::{Loc, Name};

use crate::Check;

fn describe(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Object => "a variable",
        SymbolKind::Function => "a function",
        SymbolKind::Typedef => "a typedef",
        SymbolKind::Enumerator => "an enumerator",
    }
}

pub(super) fn note_earlier(report: Report, earlier: &SymbolData) {
    let how = if earlier.is(SymbolFlags::IMPLICIT) {
        "implicit declaration"
    } else if earlier.is(SymbolFlags::DEFINED) && !earlier.is(SymbolFlags::LOCAL) {
        "definition"
    } else {
        "declaration"
    };
    report.note(earlier.loc, format_args!("the earlier {how} of '{}' is here", earlier.name));
}

impl Check<'_, '_> {
    /// Declares a typedef, an enumerator, a block's own variable or a nested function.
    #[inline]
    pub(super) fn declare_unlinked(&mut self, data: SymbolData) -> Symbol {
        if let Some(earlier) = self.scopes.find_in_scope(data.name) {
            if let Some(same) = self.redeclare_unlinked(earlier, &data) {
                return same;
            }
        } else if self.warns_of_shadowing() {
            self.warn_if_shadowing(&data);
        }
        self.scopes.declare(data)
    }

    /// Returns the earlier symbol if the new declaration is merged into it.
    pub(super) fn redeclare_unlinked(&mut self, symbol: Symbol, data: &SymbolData) -> Option<Symbol> {
        let earlier = symbol.get();
        let SymbolData { name, loc, ty, .. } = *data;
        let replaces_predeclared = data.kind == SymbolKind::Typedef && earlier.loc.is_none();
        if earlier.ty.holds_error() || ty.holds_error() || replaces_predeclared {
            return None;
        }
        if data.kind != earlier.kind {
            note_earlier(self.report_other_kind(data, &earlier), &earlier);
            return None;
        }
        if data.kind == SymbolKind::Typedef {
            self.redefine_typedef(data, &earlier);
            return None;
        }
        // A nested function may have a forward declaration with `auto`.
        let is_nested_function = data.kind == SymbolKind::Function && earlier.linkage == Linkage::None;
        let is_defined_twice = earlier.is(SymbolFlags::DEFINED) && data.is(SymbolFlags::DEFINED);
        if is_nested_function && !is_defined_twice && self.compatible(earlier.ty, ty) {
            let composite = self.scopes.types.composite(ty, earlier.ty);
            symbol.update(|merged| {
                merged.ty = composite;
                merged.flags |= data.flags;
            });
            return Some(symbol);
        }
        let report = if earlier.is(SymbolFlags::PARAMETER) {
            error!(
                self.diagnostics,
                REDECLARATION, loc, "redeclaration of '{name}', which is a parameter of this function"
            )
        } else {
            error!(self.diagnostics, REDECLARATION, loc, "redeclaration of '{name}' in the same scope")
        };
        note_earlier(report, &earlier);
        None
    }

    /// A declaration with `constexpr`, or with `auto` for its type, must be the first in its scope (C23 6.7.1p12).
    pub(super) fn reports_underspecified_redeclaration(&self, name: Name, loc: Loc) -> bool {
        let Some(earlier) = self.scopes.find_in_scope(name).filter(|earlier| !earlier.ty().holds_error()) else {
            return false;
        };
        let report = error!(
            self.diagnostics,
            REDECLARATION, loc, "redeclaration of '{name}' with 'auto' or 'constexpr', which must declare a new name"
        );
        note_earlier(report, &earlier.get());
        true
    }

    fn redefine_typedef(&self, data: &SymbolData, earlier: &SymbolData) {
        let SymbolData { name, loc, ty, .. } = *data;
        let are_tags = ty.tag().is_some() && earlier.ty.tag().is_some();
        let is_same = earlier.ty.canonical() == ty.canonical() || (are_tags && self.compatible(earlier.ty, ty));
        if ty.is_variably_modified() {
            let report =
                error!(self.diagnostics, REDECLARATION, loc, "redefinition of the variably modified typedef '{name}'");
            note_earlier(report, earlier);
        } else if !is_same {
            let aliased = |ty: Type| ty.typedef().map_or(ty, |(_, aliased)| aliased);
            let new = aliased(ty).quoted();
            let old = aliased(earlier.ty).quoted();
            let report = error!(
                self.diagnostics,
                REDECLARATION, loc, "conflicting types for the typedef '{name}': {new}, but it was {old}"
            );
            note_earlier(report, earlier);
        } else {
            since!(self, C11, loc, "ISO C before C11 does not allow redefining the typedef '{name}'");
        }
    }

    pub(super) fn report_other_kind(&self, data: &SymbolData, earlier: &SymbolData) -> Report<'_> {
        error!(
            self.diagnostics,
            REDECLARATION,
            data.loc,
            "'{}' is redeclared as {}, but it was {}",
            data.name,
            describe(data.kind),
            describe(earlier.kind)
        )
    }
}

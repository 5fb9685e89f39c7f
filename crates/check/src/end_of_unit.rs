//! What only the end of a translation unit can tell.

use ctyck_diagnostics::{Diagnostics, catalog, error, pedwarn, warning};
use ctyck_scope::{AttributeFlags, Event, Kind, Length, Linkage, Scopes, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Unused,
    Named,
    Evaluated,
}

pub(crate) fn check(scopes: &mut Scopes, diagnostics: &Diagnostics) {
    let mut seen = FxHashSet::default();
    let names =
        scopes.events().iter().filter_map(|event| if let Event::Declared(name) = event { Some(*name) } else { None });
    let declared: Vec<_> =
        names.filter(|name| seen.insert(*name)).filter_map(|name| scopes.file_symbol(name)).collect();

    let mut usages: FxHashMap<Name, Usage> = declared.iter().map(|symbol| (symbol.name(), Usage::Unused)).collect();
    for event in scopes.events() {
        if let Event::Used { name, is_evaluated, .. } = *event
            && let Some(usage) = usages.get_mut(&name)
        {
            *usage = (*usage).max(if is_evaluated { Usage::Evaluated } else { Usage::Named });
        }
    }

    // After an error, a use or a definition may have been skipped.
    let is_whole = diagnostics.error_count() == 0;
    for symbol in declared.iter().map(|symbol| symbol.get()).filter(|symbol| !symbol.ty.holds_error()) {
        if symbol.kind == SymbolKind::Object {
            complete_tentative(scopes, diagnostics, symbol);
        }
        match symbol.linkage {
            Linkage::Internal => check_static(diagnostics, symbol, usages[&symbol.name], is_whole),
            _ if is_whole && symbol.is(SymbolFlags::INLINE) && !symbol.is(SymbolFlags::DEFINED) => {
                // C17 6.7.4p7
                pedwarn!(
                    diagnostics,
                    UNDEFINED_INTERNAL,
                    symbol.loc,
                    "inline function '{}' is declared but never defined",
                    symbol.name
                );
            }
            _ => {}
        }
    }
}

// C17 6.9.2p2
fn complete_tentative(scopes: &mut Scopes, diagnostics: &Diagnostics, symbol: SymbolData) {
    let SymbolData { name, loc, ty, .. } = symbol;
    if !symbol.is(SymbolFlags::TENTATIVE) || ty.is_complete() {
        return;
    }
    if let (Kind::Array(..), Some(element)) = (ty.kind(), ty.element()) {
        warning!(diagnostics, TENTATIVE_DEFINITION_ARRAY, loc, "array '{name}' is assumed to have one element");
        let ty = scopes.types.array(element, Length::Fixed(1));
        scopes.declare_linked(SymbolData { ty, ..symbol });
    } else {
        error!(diagnostics, INCOMPLETE_TYPE, loc, "'{name}' has the type {}, which is never completed", ty.quoted());
    }
}

fn check_static(diagnostics: &Diagnostics, symbol: SymbolData, usage: Usage, is_whole: bool) {
    let SymbolData { name, loc, .. } = symbol;
    let is_defined = symbol.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE) || symbol.attributes().alias.is_some();
    if !is_defined && usage == Usage::Evaluated && !diagnostics.lacks_header() && !symbol.has(AttributeFlags::WEAKREF) {
        // C17 6.9p3
        pedwarn!(diagnostics, UNDEFINED_INTERNAL, loc, "'{name}' is used but never defined");
    }
    let is_exempt =
        AttributeFlags::UNUSED | AttributeFlags::USED | AttributeFlags::CONSTRUCTOR | AttributeFlags::DESTRUCTOR;
    if usage != Usage::Unused || !is_whole || symbol.has(is_exempt) {
        return;
    }
    if symbol.kind == SymbolKind::Function {
        if !is_defined {
            warning!(diagnostics, UNUSED_FUNCTION, loc, "'{name}' is declared 'static' but never defined");
        } else if !symbol.is(SymbolFlags::INLINE) {
            warning!(diagnostics, UNUSED_FUNCTION, loc, "'{name}' is defined but not used");
        }
    } else if symbol.ty.is_const() && !symbol.ty.is_volatile() {
        if diagnostics.level(catalog::UNUSED_CONST_VARIABLE) > 1 || diagnostics.sources().is_in_main_file(loc) {
            warning!(diagnostics, UNUSED_CONST_VARIABLE, loc, "'{name}' is defined but not used");
        }
    } else if !symbol.ty.is_volatile() && !symbol.is(SymbolFlags::REGISTER) {
        warning!(diagnostics, UNUSED_VARIABLE, loc, "'{name}' is defined but not used");
    }
}

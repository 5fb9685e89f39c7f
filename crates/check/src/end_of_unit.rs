//! The checks that need the whole translation unit: tentative definitions, and unused or undefined names.

use ctyck_diagnostics::{Diagnostics, catalog, error, pedwarn, warning};
use ctyck_scope::{AttributeFlags, Event, Kind, Length, Linkage, Scopes, Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Unused,
    Named,
    Evaluated,
}

pub(crate) fn check(scopes: &mut Scopes, diagnostics: &Diagnostics) {
    let declared = declared_symbols(scopes);
    let usages = usages(scopes, &declared);
    // After an error, a use or a definition may have been skipped.
    let is_error_free = diagnostics.error_count() == 0;
    for symbol in declared {
        let symbol = symbol.get();
        if symbol.ty.holds_error() {
            continue;
        }
        if symbol.kind == SymbolKind::Object {
            complete_tentative(scopes, diagnostics, symbol);
        }
        let is_undefined_inline = symbol.is(SymbolFlags::INLINE) && !symbol.is(SymbolFlags::DEFINED);
        if symbol.linkage == Linkage::Internal {
            check_static(diagnostics, symbol, usages[&symbol.name], is_error_free);
        } else if is_undefined_inline && is_error_free {
            // C17 6.7.4p7
            let SymbolData { name, loc, .. } = symbol;
            pedwarn!(diagnostics, UNDEFINED_INTERNAL, loc, "inline function '{name}' is declared but never defined");
        }
    }
}

/// The file-scope symbols that need a check, in the order of their first declarations.
fn declared_symbols(scopes: &Scopes) -> Vec<Symbol> {
    let mut seen = FxHashSet::default();
    let mut declared = Vec::new();
    for event in scopes.events() {
        if let Event::Declared(name) = *event
            && seen.insert(name)
        {
            declared.extend(scopes.file_symbol(name));
        }
    }
    declared
}

fn usages(scopes: &Scopes, declared: &[Symbol]) -> FxHashMap<Name, Usage> {
    let mut usages: FxHashMap<Name, Usage> = declared.iter().map(|symbol| (symbol.name(), Usage::Unused)).collect();
    for event in scopes.events() {
        if let Event::Used { name, is_evaluated, .. } = *event
            && let Some(strongest) = usages.get_mut(&name)
        {
            let usage = if is_evaluated { Usage::Evaluated } else { Usage::Named };
            *strongest = usage.max(*strongest);
        }
    }
    usages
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
        error!(
            diagnostics,
            INCOMPLETE_TYPE,
            loc,
            "incomplete type: '{name}' has type {}, which this file never defines",
            ty.quoted()
        );
    }
}

fn check_static(diagnostics: &Diagnostics, symbol: SymbolData, usage: Usage, is_error_free: bool) {
    let SymbolData { name, loc, .. } = symbol;
    let is_defined = symbol.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE) || symbol.attributes().alias.is_some();
    let needs_definition = usage == Usage::Evaluated && !symbol.has(AttributeFlags::WEAKREF);
    if needs_definition && !is_defined && !diagnostics.lacks_header() {
        // C17 6.9p3
        pedwarn!(diagnostics, UNDEFINED_INTERNAL, loc, "'{name}' is used but never defined");
    }
    let exempting =
        AttributeFlags::UNUSED | AttributeFlags::USED | AttributeFlags::CONSTRUCTOR | AttributeFlags::DESTRUCTOR;
    if usage != Usage::Unused || !is_error_free || symbol.has(exempting) {
        return;
    }
    if symbol.kind == SymbolKind::Function {
        if !is_defined {
            warning!(diagnostics, UNUSED_FUNCTION, loc, "'{name}' is declared 'static' but never defined");
        } else if !symbol.is(SymbolFlags::INLINE) {
            warning!(diagnostics, UNUSED_FUNCTION, loc, "'{name}' is defined but not used");
        }
    } else if symbol.ty.is_const() && !symbol.ty.is_volatile() {
        let includes_headers = diagnostics.level(catalog::UNUSED_CONST_VARIABLE) > 1;
        if includes_headers || diagnostics.sources().is_in_main_file(loc) {
            warning!(diagnostics, UNUSED_CONST_VARIABLE, loc, "'{name}' is defined but not used");
        }
    } else if !symbol.ty.is_volatile() && !symbol.is(SymbolFlags::REGISTER) {
        warning!(diagnostics, UNUSED_VARIABLE, loc, "'{name}' is defined but not used");
    }
}

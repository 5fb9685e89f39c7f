//! Declarations of names with linkage: checking each against the earlier ones, and merging them (C17 6.2.2, 6.2.7,
//! 6.9p3).

use ctyck_diagnostics::{error, pedwarn};
use ctyck_scope::{AttributeFlags, ExternalEvent, Linkage, Symbol, SymbolData, SymbolFlags, SymbolKind, Type};

use super::redeclaration::note_earlier;
use crate::Check;

/// The flags that a redeclaration inherits from the earlier declarations.
const INHERITED_FLAGS: SymbolFlags = SymbolFlags::DEFINED
    .union(SymbolFlags::TENTATIVE)
    .union(SymbolFlags::INLINE)
    .union(SymbolFlags::BUILTIN)
    .union(SymbolFlags::OLD_STYLE)
    .union(SymbolFlags::CONSTEXPR);

impl Check<'_, '_> {
    /// Declares an object or a function with linkage. `old_style`: the parameters of an old-style definition.
    pub(super) fn declare_linked(&mut self, mut data: SymbolData, old_style: Option<&[Symbol]>) -> Symbol {
        let name = data.name;
        let in_scope = self.scopes.find_in_scope(name).filter(|symbol| symbol.linkage() == Linkage::None);
        if let Some(earlier) = in_scope {
            self.redeclare_unlinked(earlier, &data);
        }
        let is_local = self.is_local_scope();
        let needs_final_check = needs_final_check(&data);
        let earlier = self.scopes.linked(name).filter(|_| in_scope.is_none());
        if let Some(earlier) = earlier.filter(|earlier| earlier.ty().holds_mark()) {
            data.ty = self.placed_as_before(&data, earlier.ty());
        }
        let written = data;
        // What all the declarations so far say together.
        let mut merged = data;
        let errors_before = self.diagnostics.error_count();
        let mergeable = earlier.filter(|&earlier| self.can_merge(&data, earlier, old_style));
        // After a conflict the file goes on with the first declaration, which its other uses most likely follow.
        let has_conflict = mergeable.is_none() && self.diagnostics.error_count() > errors_before;
        if has_conflict && !is_local && self.scopes.file_symbol(name).is_some_and(|first| first.kind() == data.kind) {
            return self.scopes.add_permanent(data);
        }
        if let Some(earlier) = mergeable {
            merged = self.merge(data, earlier.get());
            let ty = self.visible_type(&data, earlier, merged.ty);
            let loc = if is_local { data.loc } else { merged.loc };
            data = SymbolData { ty, loc, ..merged };
        }
        if self.diagnostics.control().lists_externals() && data.linkage == Linkage::External {
            self.note_external_declaration(&written, mergeable);
        }
        self.check_symbol_attributes(&written, data.linkage);
        self.warn_of_linked(&written, earlier.is_none());
        if needs_final_check && !is_local {
            self.scopes.note_declared(name);
        }
        let symbol = if is_local { self.scopes.declare(data) } else { self.scopes.declare_linked(data) };
        // Later declarations must agree with the merged type, even where this declaration is not visible.
        let must_remember = if is_local {
            let changes_type = earlier.is_none_or(|earlier| earlier.ty().canonical() != merged.ty.canonical());
            changes_type && !has_conflict
        } else {
            merged.ty != data.ty
        };
        if must_remember {
            let attributes = merged.attributes.map(|attributes| self.scopes.types.store(attributes.get(), false));
            self.scopes.remember_linked(SymbolData { attributes, parameter_bounds: Default::default(), ..merged });
        }
        symbol
    }

    #[cold]
    fn note_external_declaration(&mut self, data: &SymbolData, earlier: Option<Symbol>) {
        if let Some(earlier) = earlier {
            self.scopes.note_external(ExternalEvent::Redeclared { name: data.name, earlier: earlier.loc() });
        }
        if data.attributes().alias.is_some() && !self.is_local_scope() {
            self.scopes.note_declared(data.name);
        }
    }

    /// The type that a redeclaration has in its scope. Only a visible declaration adds to it (C17 6.2.7p4).
    fn visible_type(&mut self, data: &SymbolData, earlier: Symbol, merged: Type) -> Type {
        let Some(visible) = self.scopes.find(data.name).map(|found| found.item) else { return data.ty };
        if visible.linkage() == Linkage::None || !self.compatible(visible.ty(), merged) {
            return data.ty;
        }
        if visible == earlier {
            merged
        } else if visible.is(SymbolFlags::IMPLICIT) {
            data.ty
        } else {
            self.scopes.types.composite(data.ty, visible.ty())
        }
    }

    /// Checks the attributes that depend on the linkage, or on whether there is a definition.
    #[inline]
    fn check_symbol_attributes(&self, data: &SymbolData, linkage: Linkage) {
        let Some(attributes) = data.attributes.map(|attributes| attributes.get()) else { return };
        let name = data.name;
        let loc = data.loc;
        let is_weak =
            attributes.flags.contains(AttributeFlags::WEAK) && !attributes.flags.contains(AttributeFlags::WEAKREF);
        let is_external_tentative = data.is(SymbolFlags::TENTATIVE) && linkage == Linkage::External;
        // Under clang, `availability` makes a symbol weak too.
        if is_weak && linkage == Linkage::Internal && !self.target.is_clang() {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "weak symbol '{name}' cannot be static");
        } else if attributes.alias.is_some() && (data.is(SymbolFlags::DEFINED) || is_external_tentative) {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "'{name}' cannot be both a definition and an alias");
        }
    }

    /// Whether `data` can be merged with the earlier `symbol`. Reports a conflict.
    fn can_merge(&mut self, data: &SymbolData, symbol: Symbol, old_style: Option<&[Symbol]>) -> bool {
        let earlier = symbol.get();
        let SymbolData { name, loc, ty, .. } = *data;
        let diagnostics = self.diagnostics;
        if ty.holds_error() || earlier.ty.holds_error() {
            return false;
        }
        if earlier.kind != data.kind {
            note_earlier(self.report_other_kind(data, &earlier), &earlier);
            return false;
        }
        if !self.types_agree(data, symbol, old_style) {
            return false;
        }
        // GNU C lets another definition replace an `extern inline` one.
        let is_replaceable = earlier.is(SymbolFlags::INLINE_ONLY) && self.has_gnu_inline(&earlier);
        let is_replacement = is_replaceable && !data.is(SymbolFlags::INLINE_ONLY);
        let report = match (earlier.linkage, data.linkage) {
            (Linkage::External, Linkage::Internal) if is_replaceable || earlier.is(SymbolFlags::INVALID) => {
                return false;
            }
            (Linkage::External, Linkage::Internal) => {
                error!(diagnostics, REDECLARATION, loc, "'{name}' is declared static here, but non-static before")
            }
            (Linkage::Internal, Linkage::External) if data.kind == SymbolKind::Function => return true,
            (Linkage::Internal, Linkage::External) => {
                error!(diagnostics, REDECLARATION, loc, "'{name}' is declared non-static here, but static before")
            }
            _ if earlier.is(SymbolFlags::THREAD_LOCAL) != data.is(SymbolFlags::THREAD_LOCAL) => {
                error!(
                    diagnostics,
                    REDECLARATION, loc, "'{name}' is thread-local in one declaration, but not in the other"
                )
            }
            _ if is_definition(&earlier) && is_definition(data) && !is_replacement => {
                error!(diagnostics, REDECLARATION, loc, "redefinition of '{name}'")
            }
            _ => {
                if ty.holds_mark() || earlier.ty.holds_mark() {
                    self.check_redeclared_marks(data, &earlier);
                }
                self.compare_array_parameters(data, &earlier);
                self.compare_parameter_names(data, &earlier);
                self.warn_of_redeclaration(data, &earlier);
                return true;
            }
        };
        note_earlier(report, &earlier);
        false
    }

    fn types_agree(&mut self, data: &SymbolData, symbol: Symbol, old_style: Option<&[Symbol]>) -> bool {
        let earlier = symbol.get();
        let SymbolData { name, loc, ty, .. } = *data;
        let mut known = earlier.ty;
        if let (Some(old), Some(new)) = (known.function(), ty.function()) {
            if let Some(parameters) = old_style
                && old.has_prototype
                && self.compatible(old.result, new.result)
            {
                self.match_prototype(data, parameters, symbol, old);
                return true;
            }
            if new.has_prototype && !old.has_prototype {
                known = earlier.related_type.unwrap_or(known);
            }
        }
        if self.compatible(known, ty) {
            return true;
        }
        let was_reported = earlier.is(SymbolFlags::INVALID);
        let returns_void =
            ty.function().is_some_and(|function| function.result.is_void() && function.accepts_promoted_arguments());
        let report = if earlier.is(SymbolFlags::IMPLICIT) && (returns_void || earlier.is(SymbolFlags::BUILTIN)) {
            if was_reported {
                return false;
            }
            pedwarn!(
                self.diagnostics,
                IMPLICIT_FUNCTION_DECLARATION,
                loc,
                "conflicting types for '{name}': {}, but a call implicitly declared it as {}",
                ty.quoted(),
                known.quoted()
            )
        } else {
            error!(
                self.diagnostics,
                REDECLARATION,
                loc,
                "conflicting types for '{name}': {}, but it was {}",
                ty.quoted(),
                known.quoted()
            )
        };
        note_earlier(report, &earlier);
        false
    }

    fn has_gnu_inline(&self, data: &SymbolData) -> bool {
        self.dialect.has_gnu89_inline() || data.has(AttributeFlags::GNU_INLINE)
    }

    /// Whether a redeclared function still has only an inline definition, and no external one.
    fn stays_inline_only(&self, new: &SymbolData, old: &SymbolData) -> bool {
        let old_is_inline_only = old.is(SymbolFlags::INLINE_ONLY);
        let new_is_inline_only = new.is(SymbolFlags::INLINE_ONLY);
        if self.is_local_scope() {
            return old_is_inline_only;
        }
        if !self.has_gnu_inline(new) && !self.has_gnu_inline(old) {
            // C17 6.7.4p7 lets any file-scope declaration make the definition external.
            return old_is_inline_only && new_is_inline_only;
        }
        // In GNU C89 the definition decides.
        if new.is(SymbolFlags::DEFINED) {
            return new_is_inline_only;
        }
        old_is_inline_only && (new_is_inline_only || !new.is(SymbolFlags::INLINE))
    }

    fn merge(&mut self, new: SymbolData, old: SymbolData) -> SymbolData {
        let is_local = self.is_local_scope();
        let mut flags = new.flags | (old.flags & INHERITED_FLAGS);
        flags.set(SymbolFlags::INLINE_ONLY, self.stays_inline_only(&new, &old));
        if flags.contains(SymbolFlags::DEFINED) {
            flags -= SymbolFlags::TENTATIVE;
        }
        let attributes = match (old.attributes, new.attributes) {
            (Some(old), Some(new)) if old != new => {
                Some(self.scopes.types.store(old.get().merged(new.get()), is_local))
            }
            (old, new) => old.or(new),
        };
        // The location is that of the definition, or else of the last tentative definition.
        let only_old_has = |flags| old.is(flags) && !new.is(flags);
        let keeps_old_loc =
            only_old_has(SymbolFlags::DEFINED) || only_old_has(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE);
        SymbolData {
            loc: if keeps_old_loc { old.loc } else { new.loc },
            ty: self.scopes.types.composite(new.ty, old.ty),
            linkage: old.linkage,
            flags,
            attributes,
            parameter_bounds: if new.parameter_bounds.is_empty() { old.parameter_bounds } else { new.parameter_bounds },
            related_type: new.related_type.or(old.related_type),
            constant: old.constant,
            ..new
        }
    }
}

/// An alias defines its name as a body or an initializer does.
fn is_definition(data: &SymbolData) -> bool {
    let is_alias = data.attributes().alias.is_some() && !data.has(AttributeFlags::WEAKREF);
    data.is(SymbolFlags::DEFINED) || is_alias
}

/// Whether the end of the unit, or the checks across files, must look at what this declares.
fn needs_final_check(data: &SymbolData) -> bool {
    match (data.linkage, data.is(SymbolFlags::INLINE)) {
        (Linkage::Internal, true) => !data.is(SymbolFlags::DEFINED),
        (Linkage::Internal, false) | (_, true) => true,
        _ => data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE),
    }
}

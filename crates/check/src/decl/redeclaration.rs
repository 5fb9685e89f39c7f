//! How a declaration meets the earlier ones of its name (C17 6.2.2, 6.2.7, 6.7p3, 6.9p3).

use ctyck_diagnostics::{Report, catalog, error, pedwarn};
use ctyck_scope::{AttributeFlags, Linkage, Symbol, SymbolData, SymbolFlags, SymbolKind};

use crate::Check;

/// What stays true of a thing once any declaration has said it.
const LASTING: SymbolFlags = SymbolFlags::DEFINED
    .union(SymbolFlags::TENTATIVE)
    .union(SymbolFlags::INLINE)
    .union(SymbolFlags::BUILTIN)
    .union(SymbolFlags::OLD_STYLE)
    .union(SymbolFlags::CONSTEXPR);

fn describe(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Object => "a variable",
        SymbolKind::Function => "a function",
        SymbolKind::Typedef => "a typedef",
        SymbolKind::Enumerator => "an enumerator",
    }
}

/// An alias defines its name as surely as a body or an initializer does.
fn is_definition(data: &SymbolData) -> bool {
    data.is(SymbolFlags::DEFINED) || data.attributes().alias.is_some() && !data.has(AttributeFlags::WEAKREF)
}

pub(super) fn note_earlier(report: Report, earlier: &SymbolData) {
    let how = match earlier.is(SymbolFlags::DEFINED) {
        _ if earlier.is(SymbolFlags::IMPLICIT) => "implicit declaration",
        true if !earlier.is(SymbolFlags::LOCAL) => "definition",
        _ => "declaration",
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
        } else if self.diagnostics.may_warn(catalog::SHADOW) {
            self.warn_if_shadowing(&data);
        }
        self.scopes.declare(data)
    }

    /// Gives the earlier symbol if that is to stay.
    fn redeclare_unlinked(&mut self, symbol: Symbol, data: &SymbolData) -> Option<Symbol> {
        let (earlier, SymbolData { name, loc, ty, .. }) = (symbol.get(), *data);
        let report = match data.kind {
            _ if earlier.ty.holds_error() || ty.holds_error() => return None,
            SymbolKind::Typedef if earlier.loc.is_none() => return None,
            kind if kind != earlier.kind => self.report_other_kind(data, &earlier),
            SymbolKind::Typedef => {
                let is_same = earlier.ty.canonical() == ty.canonical()
                    || ty.tag().is_some() && earlier.ty.tag().is_some() && self.compatible(earlier.ty, ty);
                if ty.is_variably_modified() {
                    error!(
                        self.diagnostics,
                        REDECLARATION, loc, "the typedef '{name}' is variably modified, so it cannot be defined again"
                    )
                } else if is_same {
                    if !self.dialect.c11() {
                        pedantic!(self, loc, "ISO C before C11 forbids defining the typedef '{name}' again");
                    }
                    return None;
                } else {
                    let [new, old] =
                        [ty, earlier.ty].map(|ty| ty.typedef().map_or(ty, |(_, aliased)| aliased).quoted());
                    error!(
                        self.diagnostics,
                        REDECLARATION, loc, "conflicting types for the typedef '{name}': {new}, but it was {old}"
                    )
                }
            }
            // A nested function may be announced with `auto`.
            SymbolKind::Function
                if earlier.linkage == Linkage::None
                    && !(earlier.is(SymbolFlags::DEFINED) && data.is(SymbolFlags::DEFINED))
                    && self.compatible(earlier.ty, ty) =>
            {
                let ty = self.scopes.types.composite(ty, earlier.ty);
                symbol.update(|merged| (merged.ty, merged.flags) = (ty, merged.flags | data.flags));
                return Some(symbol);
            }
            _ if earlier.is(SymbolFlags::PARAMETER) => {
                error!(self.diagnostics, REDECLARATION, loc, "'{name}' is already a parameter of this function")
            }
            _ => error!(self.diagnostics, REDECLARATION, loc, "redeclaration of '{name}' in the same scope"),
        };
        note_earlier(report, &earlier);
        None
    }

    fn report_other_kind(&self, data: &SymbolData, earlier: &SymbolData) -> Report<'_> {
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

    /// Declares an object or a function with linkage. `old_style`: the parameters of an old-style definition.
    pub(super) fn declare_linked(&mut self, mut data: SymbolData, old_style: Option<&[Symbol]>) -> Symbol {
        let name = data.name;
        let in_scope = self.scopes.find_in_scope(name).filter(|symbol| symbol.linkage() == Linkage::None);
        if let Some(earlier) = in_scope {
            self.redeclare_unlinked(earlier, &data);
        }
        let (is_local, needs_last_look) = (self.scopes.depth() > 0, needs_last_look(&data));
        let (written, mut whole) = (data, data);
        let earlier = self.scopes.linked(name).filter(|_| in_scope.is_none());
        let errors_before = self.diagnostics.error_count();
        let agreed = earlier.filter(|&earlier| self.agrees(&data, earlier, old_style));
        // After a conflict the file goes on with the first declaration, which its other uses most likely follow.
        let is_faulty = agreed.is_none() && self.diagnostics.error_count() > errors_before;
        if is_faulty && !is_local && self.scopes.file_symbol(name).is_some_and(|first| first.kind() == data.kind) {
            return self.scopes.add_permanent(data);
        }
        if let Some(earlier) = agreed {
            whole = self.merge(data, earlier.get());
            // Only a visible declaration adds to the type (C17 6.2.7p4).
            let visible = self
                .scopes
                .find(name)
                .map(|found| found.item)
                .filter(|it| it.linkage() != Linkage::None && self.compatible(it.ty(), whole.ty));
            let ty = match visible {
                Some(visible) if visible == earlier => whole.ty,
                Some(visible) if !visible.is(SymbolFlags::IMPLICIT) => {
                    self.scopes.types.composite(data.ty, visible.ty())
                }
                _ => data.ty,
            };
            data = SymbolData { ty, loc: if is_local { data.loc } else { whole.loc }, ..whole };
        }
        self.check_symbol_attributes(&written, data.linkage);
        if needs_last_look && !is_local {
            self.scopes.note_declared(name);
        }
        let symbol = if is_local { self.scopes.declare(data) } else { self.scopes.declare_linked(data) };
        let is_news = earlier.is_none_or(|earlier| earlier.ty().canonical() != whole.ty.canonical());
        if if is_local { is_news && !is_faulty } else { whole.ty != data.ty } {
            let attributes = whole.attributes.map(|attributes| self.scopes.types.store(attributes.get(), false));
            self.scopes.remember_linked(SymbolData { attributes, parameter_bounds: Default::default(), ..whole });
        }
        symbol
    }

    /// Those that depend on the linkage, or on whether there is a definition.
    #[inline]
    fn check_symbol_attributes(&self, data: &SymbolData, linkage: Linkage) {
        let Some(attributes) = data.attributes.map(|attributes| attributes.get()) else { return };
        let (name, loc) = (data.name, data.loc);
        if attributes.flags & (AttributeFlags::WEAK | AttributeFlags::WEAKREF) == AttributeFlags::WEAK
            && linkage == Linkage::Internal
        {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "'{name}' is static, so it cannot be weak");
        } else if attributes.alias.is_some()
            && (data.is(SymbolFlags::DEFINED) || data.is(SymbolFlags::TENTATIVE) && linkage == Linkage::External)
        {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "'{name}' is defined, so it cannot also be an alias");
        }
    }

    /// Whether the two can be merged.
    fn agrees(&mut self, data: &SymbolData, symbol: Symbol, old_style: Option<&[Symbol]>) -> bool {
        let (earlier, SymbolData { name, loc, ty, .. }) = (symbol.get(), *data);
        let diagnostics = self.diagnostics;
        if ty.holds_error() || earlier.ty.holds_error() {
            return false;
        } else if earlier.kind != data.kind {
            note_earlier(self.report_other_kind(data, &earlier), &earlier);
            return false;
        } else if !self.types_agree(data, symbol, old_style) {
            return false;
        }
        let is_replaceable = earlier.is(SymbolFlags::INLINE_ONLY) && self.has_gnu_inline(&earlier);
        let report = match (earlier.linkage, data.linkage) {
            (Linkage::External, Linkage::Internal) if is_replaceable => return false,
            (Linkage::External, Linkage::Internal) if earlier.is(SymbolFlags::INVALID) => {
                return false;
            }
            (Linkage::External, Linkage::Internal) => error!(
                diagnostics,
                REDECLARATION, loc, "the static declaration of '{name}' follows one that is not static"
            ),
            (Linkage::Internal, Linkage::External) if data.kind == SymbolKind::Function => return true,
            (Linkage::Internal, Linkage::External) => error!(
                diagnostics,
                REDECLARATION, loc, "the declaration of '{name}' with external linkage follows a static one"
            ),
            _ if earlier.is(SymbolFlags::THREAD_LOCAL) != data.is(SymbolFlags::THREAD_LOCAL) => {
                error!(
                    diagnostics,
                    REDECLARATION, loc, "the declarations of '{name}' do not agree on whether it is thread-local"
                )
            }
            _ if is_definition(&earlier)
                && is_definition(data)
                && (!is_replaceable || data.is(SymbolFlags::INLINE_ONLY)) =>
            {
                error!(diagnostics, REDECLARATION, loc, "redefinition of '{name}'")
            }
            _ if (earlier.flags | data.flags).contains(SymbolFlags::CONSTEXPR) => {
                error!(diagnostics, REDECLARATION, loc, "the 'constexpr' object '{name}' cannot be declared twice")
            }
            _ => {
                self.compare_array_parameters(data, &earlier);
                return true;
            }
        };
        note_earlier(report, &earlier);
        false
    }

    fn types_agree(&mut self, data: &SymbolData, symbol: Symbol, old_style: Option<&[Symbol]>) -> bool {
        let (earlier, SymbolData { name, loc, ty, .. }) = (symbol.get(), *data);
        let mut known = earlier.ty;
        if let (Some(old), Some(new)) = (known.function(), ty.function()) {
            if let Some(parameters) = old_style.filter(|_| old.has_prototype && self.compatible(old.result, new.result))
            {
                self.match_prototype(data, parameters, symbol, old);
                return true;
            } else if new.has_prototype && !old.has_prototype {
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
                "conflicting types for '{name}': {}, but a call declared it as {}",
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

    fn merge(&mut self, new: SymbolData, old: SymbolData) -> SymbolData {
        let is_local = self.scopes.depth() > 0;
        let mut flags = new.flags | old.flags & LASTING;
        // C17 6.7.4p7 lets any file-scope declaration make the definition external. In GNU C89 the definition decides.
        let is_inline_only = match (old.is(SymbolFlags::INLINE_ONLY), new.is(SymbolFlags::INLINE_ONLY)) {
            (was, _) if is_local => was,
            (was, is) if self.has_gnu_inline(&new) || self.has_gnu_inline(&old) => {
                if new.is(SymbolFlags::DEFINED) {
                    is
                } else {
                    was && (is || !new.is(SymbolFlags::INLINE))
                }
            }
            (was, is) => was && is,
        };
        flags.set(SymbolFlags::INLINE_ONLY, is_inline_only);
        flags.set(
            SymbolFlags::TENTATIVE,
            flags.contains(SymbolFlags::TENTATIVE) && !flags.contains(SymbolFlags::DEFINED),
        );
        let attributes = match (old.attributes, new.attributes) {
            (Some(old), Some(new)) if old != new => {
                Some(self.scopes.types.store(old.get().merged(new.get()), is_local))
            }
            (old, new) => old.or(new),
        };
        let reserves = SymbolFlags::DEFINED | SymbolFlags::TENTATIVE;
        let keeps_place =
            old.is(SymbolFlags::DEFINED) && !new.is(SymbolFlags::DEFINED) || old.is(reserves) && !new.is(reserves);
        SymbolData {
            loc: if keeps_place { old.loc } else { new.loc },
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

/// Whether the end of the unit, or the checks across files, must look at what this declares.
fn needs_last_look(data: &SymbolData) -> bool {
    match (data.linkage, data.is(SymbolFlags::INLINE)) {
        (Linkage::Internal, true) => !data.is(SymbolFlags::DEFINED),
        (Linkage::Internal, false) | (_, true) => true,
        _ => data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE),
    }
}

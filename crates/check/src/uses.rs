//! Uses of names: marking a symbol as used, and warning that it is deprecated.

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_scope::{AttributeFlags, Attributes, Linkage, Slot, Symbol, SymbolFlags, Type};
use ctyck_source::{Loc, Name};

use crate::{Check, Referent, Role};

/// Whether a check at the end of the unit, or across files, asks about the uses of a name with linkage. Most of those
/// in headers are of the two kinds that it does not ask about.
#[inline]
fn is_use_of_interest(symbol: Symbol) -> bool {
    match symbol.linkage() {
        Linkage::Internal => !symbol.get().flags.contains(SymbolFlags::INLINE | SymbolFlags::DEFINED),
        _ => !symbol.has(AttributeFlags::NEVER_CALLED),
    }
}

impl Check<'_, '_> {
    #[inline]
    pub(crate) fn use_symbol(&mut self, symbol: Symbol, loc: Loc) {
        self.mark_used(symbol, loc);
        let data = symbol.get();
        self.warn_if_deprecated(data.attributes, data.name, loc, data.loc);
        self.refer(loc, Referent::Symbol(symbol), Role::Use);
    }

    #[inline(always)]
    pub(crate) fn mark_used(&mut self, symbol: Symbol, loc: Loc) {
        let data = symbol.get();
        if data.is(SymbolFlags::LOCAL) {
            symbol.update(|data| data.references = data.references.saturating_add(1));
        }
        if data.linkage != Linkage::None {
            self.use_linked(symbol, loc);
        }
    }

    #[inline(never)]
    fn use_linked(&mut self, symbol: Symbol, loc: Loc) {
        let name = symbol.name();
        let function = self.current_function();
        if self.dialect.sparse {
            self.note_static_function_use(symbol);
        }
        // A function that only calls itself is still unused.
        if function.is_none_or(|function| function.name() != name) && is_use_of_interest(symbol) {
            self.scopes.note_use(name, loc, !self.mode.is_unevaluated);
        }
        if symbol.linkage() == Linkage::Internal
            && let Some(function) = self.inline_definition()
        {
            // C17 6.7.4p3
            pedwarn!(
                self.diagnostics,
                STATIC_IN_INLINE,
                loc,
                "static '{name}' is used in the non-static inline function '{function}'"
            );
        }
    }

    /// The name of the current function, if it is an inline definition with external linkage. C2y drops their limits.
    #[inline]
    pub(crate) fn inline_definition(&self) -> Option<Name> {
        let is_restricted = |function: &Symbol| function.is(SymbolFlags::INLINE_ONLY) && !self.dialect.c2y();
        self.current_function().filter(is_restricted).map(Symbol::name)
    }

    #[inline]
    pub(crate) fn warn_if_deprecated(
        &self,
        attributes: Option<Slot<Attributes>>,
        name: Name,
        loc: Loc,
        declared_at: Loc,
    ) {
        let discouraged = AttributeFlags::DEPRECATED | AttributeFlags::UNAVAILABLE;
        if let Some(attributes) = attributes
            && attributes.get().flags.intersects(discouraged)
        {
            self.report_deprecated(attributes.get(), name, loc, declared_at);
        }
    }

    #[cold]
    fn report_deprecated(&self, attributes: Attributes, name: Name, loc: Loc, declared_at: Loc) {
        let reason = attributes.message.map(|message| format!(": {message}")).unwrap_or_default();
        let report = if attributes.flags.contains(AttributeFlags::UNAVAILABLE) {
            error!(self.diagnostics, UNAVAILABLE, loc, "'{name}' is unavailable{reason}")
        } else if self.mode.is_deprecated {
            return;
        } else {
            warning!(self.diagnostics, DEPRECATED_DECLARATIONS, loc, "'{name}' is deprecated{reason}")
        };
        report.note(declared_at, format_args!("'{name}' is declared here"));
    }

    #[inline]
    pub(crate) fn note_member_use(&mut self, record: Type, member: Name) {
        if let Some(uses) = &mut self.layout_uses {
            uses.add_member(record, member);
        }
    }

    /// An object of the type is made, measured, copied or stepped over.
    #[inline]
    pub(crate) fn note_whole_use(&mut self, ty: Type) {
        if let Some(uses) = &mut self.layout_uses {
            uses.add_whole(ty);
        }
    }
}

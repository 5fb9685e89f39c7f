//! sparse's findings in a header's `static inline` function count only in the units that use the function.
//!
//! Headers are full of such functions, and a fault in one would be shown for every file that includes it. So its
//! findings go to the unit's log, with the uses of functions, and are sorted out at the end. A header that reports
//! nothing can also be replayed, and its part of the log with it.

use ctyck_diagnostics::{Class, Diagnostics, Rule, catalog};
use ctyck_scope::{DeferredWarning, Event, Linkage, Scopes, Symbol, SymbolFlags};
use ctyck_source::{Loc, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Check;

impl Check<'_, '_> {
    /// The current function, if its findings wait for a use of it.
    pub(super) fn deferring_function(&self) -> Option<Name> {
        let function = self.current_function()?;
        let is_static_inline = function.is(SymbolFlags::INLINE) && function.linkage() == Linkage::Internal;
        (is_static_inline && !self.diagnostics.sources().is_in_main_file(function.loc())).then(|| function.name())
    }

    pub(crate) fn note_static_function_use(&mut self, used: Symbol) {
        if used.linkage() == Linkage::Internal && used.ty().is_function() && !self.mode.is_unselected {
            self.scopes.note_static_use(self.deferring_function(), used.name());
        }
    }
}

pub(crate) fn report_deferred(scopes: &Scopes, diagnostics: &Diagnostics) {
    let mut used = None;
    for event in scopes.events() {
        if let Event::Deferred(DeferredWarning { function, rule, loc, message, declared }) = *event
            && used.get_or_insert_with(|| used_functions(scopes)).contains(&function)
            && let Some(rule) = catalog::of_sparse().iter().find(|known| known.id == rule)
        {
            report(diagnostics, rule, loc, format_args!("{message}"), declared);
        }
    }
}

pub(super) fn report(
    diagnostics: &Diagnostics,
    rule: &'static Rule,
    loc: Loc,
    message: std::fmt::Arguments,
    declared: Option<(Name, Loc)>,
) {
    let report = diagnostics.report(Class::Warning, rule, loc, message);
    if let Some((name, loc)) = declared {
        report.note(loc, format_args!("'{name}' is declared here"));
    }
}

/// The static functions that the unit uses, be it through others.
fn used_functions(scopes: &Scopes) -> FxHashSet<Name> {
    let mut pending = Vec::new();
    let mut used_by = FxHashMap::<Name, Vec<Name>>::default();
    for event in scopes.events() {
        match *event {
            Event::StaticUsed { name, by: None } => pending.push(name),
            Event::StaticUsed { name, by: Some(user) } => used_by.entry(user).or_default().push(name),
            _ => {}
        }
    }
    let mut used = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if used.insert(name) {
            pending.extend(used_by.remove(&name).unwrap_or_default());
        }
    }
    used
}

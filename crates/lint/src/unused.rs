//! Locals, parameters and labels that a function does not use, or uses against their declaration.
//!
//! The checker counts how often each local is named. A local is set but not used when every one of those times is the
//! target of an assignment whose own value is thrown away.

use ctyck_diagnostics::catalog::{self, UNUSED_LABEL};
use ctyck_diagnostics::{Class, warning};
use ctyck_scope::{AttributeFlags, Linkage, Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::Loc;
use ctyck_typed::{Declared, Expr, ExprKind, Function, LabelInfo};

use crate::Lint;
use crate::form::whole_object;

#[derive(Clone, Copy, Default)]
struct Uses {
    only_set: u32,
    is_changed: bool,
    is_nonnull_parameter: bool,
}

/// What the walk has seen of one external declaration's locals. The buffers are kept from one to the next.
#[derive(Default)]
pub(crate) struct Usage {
    /// By the symbol's index.
    uses: Vec<Uses>,
    declared: Vec<Symbol>,
    has_nonnull_parameter: bool,
    null_tests: Vec<(Symbol, Loc)>,
}

impl Usage {
    pub fn begin(&mut self, local_count: usize) {
        self.uses.clear();
        self.uses.resize(local_count, Uses::default());
        self.declared.clear();
        self.null_tests.clear();
        self.has_nonnull_parameter = false;
    }

    pub fn declare(&mut self, symbol: Symbol) {
        self.declared.push(symbol);
    }

    pub fn declare_parameters(&mut self, function: &Function) {
        let attributes = function.symbol.attributes();
        // The parameters of a naked function are read by its assembly.
        if !attributes.flags.contains(AttributeFlags::NAKED) {
            self.declared.extend(function.parameters);
        }
        for (position, &parameter) in function.parameters.iter().enumerate().take(64) {
            if attributes.nonnull >> position & 1 != 0
                && parameter.ty().is_pointer()
                && let Some(uses) = self.uses_of(parameter)
            {
                uses.is_nonnull_parameter = true;
                self.has_nonnull_parameter = true;
            }
        }
    }

    #[inline]
    fn uses_of(&mut self, symbol: Symbol) -> Option<&mut Uses> {
        if symbol.is(SymbolFlags::LOCAL) { self.uses.get_mut(symbol.index() as usize) } else { None }
    }

    #[inline]
    pub fn note_change(&mut self, target: &Expr) {
        if self.has_nonnull_parameter
            && let Some(uses) = target.symbol().and_then(|symbol| self.uses_of(symbol))
        {
            uses.is_changed = true;
        }
    }

    #[inline]
    pub fn note_null_test(&mut self, operand: &Expr, loc: Loc) {
        if self.has_nonnull_parameter
            && let Some(symbol) = operand.symbol()
            && self.uses_of(symbol).is_some_and(|uses| uses.is_nonnull_parameter)
        {
            self.null_tests.push((symbol, loc));
        }
    }

    #[inline]
    pub fn note_discarded(&mut self, expr: &Expr) {
        let target = match expr.kind {
            ExprKind::Assign(target, _) => target,
            ExprKind::CompoundAssign(assign) if !assign.target.ty.is_volatile() => assign.target,
            ExprKind::Step(_, target) if !target.ty.is_volatile() => target,
            _ => return,
        };
        if let Some(uses) = whole_object(target).symbol().and_then(|symbol| self.uses_of(symbol)) {
            uses.only_set += 1;
        }
    }
}

impl Lint<'_> {
    pub(crate) fn report_unused(&self, usage: &Usage, labels: &[LabelInfo]) {
        let uses_of = |data: &SymbolData| usage.uses.get(data.index as usize).copied().unwrap_or_default();
        for data in usage.declared.iter().map(|symbol| symbol.get()) {
            if data.is(SymbolFlags::LOCAL) && data.references == uses_of(&data).only_set {
                self.report_unread(&data);
            }
        }
        for &(symbol, loc) in &usage.null_tests {
            let data = symbol.get();
            let may_have_changed = uses_of(&data).is_changed || data.is(SymbolFlags::ADDRESS_TAKEN);
            if !may_have_changed && !self.is_from_macro(loc) {
                warning!(
                    self.diagnostics,
                    NONNULL_COMPARE,
                    loc,
                    "null check of the parameter '{}', which is declared 'nonnull'",
                    data.name
                );
            }
        }
        if self.wants(UNUSED_LABEL) {
            for label in labels.iter().filter(|label| !label.is_used) {
                if let Some(name) = label.name {
                    warning!(self.diagnostics, UNUSED_LABEL, label.loc, "unused label '{name}'");
                }
            }
        }
    }

    pub(crate) fn check_self_initialization(&self, declared: &Declared, value: &Expr) {
        if value.symbol() == Some(declared.symbol) && self.wants(catalog::UNINITIALIZED) {
            warning!(
                self.diagnostics,
                INIT_SELF,
                declared.loc,
                "'{}' is initialized with itself",
                declared.symbol.name()
            );
        }
    }

    fn report_unread(&self, data: &SymbolData) {
        let type_is_marked =
            || data.ty.tag().and_then(|tag| tag.body()).is_some_and(|body| body.has(AttributeFlags::UNUSED));
        let is_exempt = data.is(SymbolFlags::UNNAMED | SymbolFlags::INVALID | SymbolFlags::IMPLICIT)
            || data.has(AttributeFlags::UNUSED | AttributeFlags::USED)
            || data.attributes().cleanup.is_some()
            || data.kind == SymbolKind::Object && type_is_marked();
        if is_exempt {
            return;
        }
        let is_parameter = data.is(SymbolFlags::PARAMETER);
        let is_set = data.references > 0;
        // Others can read an `extern` variable, and the machine can read a variable that is bound to a register.
        let is_shared = data.linkage != Linkage::None || data.attributes().asm_label.is_some();
        let (rule, noun) = match (data.kind, is_parameter, is_set) {
            (SymbolKind::Typedef, ..) => (catalog::UNUSED_LOCAL_TYPEDEFS, "typedef"),
            (SymbolKind::Object, true, false) => (catalog::UNUSED_PARAMETER, "parameter"),
            (SymbolKind::Object, true, true) => (catalog::UNUSED_BUT_SET_PARAMETER, "parameter"),
            (SymbolKind::Object, false, false) if data.linkage == Linkage::None => {
                (catalog::UNUSED_VARIABLE, "variable")
            }
            (SymbolKind::Object, false, true) if !is_shared => (catalog::UNUSED_BUT_SET_VARIABLE, "variable"),
            _ => return,
        };
        let name = data.name;
        let message = if is_set {
            format_args!("{noun} '{name}' is set but not used")
        } else {
            format_args!("unused {noun} '{name}'")
        };
        // A parameter that a macro names is one mistake, however many functions the macro defines.
        let is_named_by_macro =
            is_parameter && data.loc.is_in_macro_body() && self.diagnostics.is_enabled(rule, data.loc);
        let loc = if is_named_by_macro { self.diagnostics.sources().spelled_at(data.loc) } else { data.loc };
        self.diagnostics.report(Class::Warning, rule, loc, message);
    }
}

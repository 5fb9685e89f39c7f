//! The one walk over a declaration. It knows the context of each node, and leaves all judgement to the checks.

mod expression;
mod statement;

use ctyck_diagnostics::catalog::{DANGLING_POINTER, INIT_SELF, JUMP_MISSES_INIT, MISMATCHED_DEALLOC, USE_AFTER_FREE};
use ctyck_scope::Symbol;
use ctyck_typed::{BoundValue, Declared, External, ExternalKind, Function, Initializer, LabelInfo};

use crate::swapped::ArgumentOrders;
use crate::unused::Usage;
use crate::{Lint, Reachability};

struct Walk<'w> {
    lint: Lint<'w>,
    usage: &'w mut Usage,
    labels: &'w [LabelInfo],
    function: Option<Symbol>,
    /// How many assignments and increments have been met, so that a full expression knows whether it holds any.
    writes: u32,
    /// A pointer is released, or is given the address of a local.
    may_have_dead_pointers: bool,
    argument_orders: ArgumentOrders,
}

pub(crate) fn external(lint: Lint, usage: &mut Usage, external: &External) {
    usage.begin(external.locals.len());
    let mut walk = Walk {
        lint,
        usage,
        labels: external.labels,
        function: None,
        writes: 0,
        may_have_dead_pointers: false,
        argument_orders: ArgumentOrders::default(),
    };
    match external.kind {
        ExternalKind::Function(function) => walk.function(function),
        ExternalKind::Declarations(list) => {
            for declared in list {
                walk.declared(declared);
            }
        }
        ExternalKind::Asm(_) => {}
    }
    for address in external.written_addresses {
        walk.stored(address, None);
    }
    lint.report_swapped_arguments(&walk.argument_orders);
    lint.report_unused(usage, external.labels);
}

impl Walk<'_> {
    fn function(&mut self, function: &Function) {
        let outer = self.function.replace(function.symbol);
        self.usage.declare_parameters(function);
        self.bounds(function.bounds);
        self.block(function.body);
        if self.lint.wants(JUMP_MISSES_INIT) && !self.labels.is_empty() {
            self.lint.check_skipped_initializers(function, self.labels);
        }
        let is_wanted =
            [USE_AFTER_FREE, DANGLING_POINTER, MISMATCHED_DEALLOC].into_iter().any(|rule| self.lint.wants(rule));
        if self.may_have_dead_pointers && is_wanted && outer.is_none() {
            self.lint.check_dead_pointers(function);
        }
        self.function = outer;
    }

    fn declared(&mut self, declared: &Declared) {
        self.bounds(declared.bounds);
        match declared.initializer {
            Some(Initializer::Value(value)) => {
                if self.lint.wants(INIT_SELF) {
                    self.lint.check_self_initialization(declared, value);
                }
                self.full_expression(value, |walk| walk.stored(value, None));
            }
            Some(initializer) => self.initializer(initializer),
            None => {}
        }
    }

    fn initializer(&mut self, initializer: Initializer) {
        match initializer {
            Initializer::Value(value) => self.stored(value, None),
            Initializer::Parts(parts) => {
                for part in parts {
                    if let Some(value) = part.value {
                        self.full_expression(value, |walk| walk.stored(value, part.bit_field));
                    }
                }
            }
        }
    }

    fn bounds(&mut self, bounds: &[BoundValue]) {
        for bound in bounds {
            self.value(bound.value);
        }
    }

    #[inline]
    fn with_reachability(&mut self, reachability: Reachability, visit: impl FnOnce(&mut Self)) {
        let outer = self.lint.reachability;
        self.lint.reachability = outer.max(reachability);
        visit(self);
        self.lint.reachability = outer;
    }

    #[inline]
    fn dead_if(&mut self, is_dead: bool, visit: impl FnOnce(&mut Self)) {
        self.with_reachability(if is_dead { Reachability::Dead } else { Reachability::Live }, visit);
    }
}

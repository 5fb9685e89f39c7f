//! Labels, and the scopes that no jump may enter (C17 6.8.6.1p1).
//!
//! Such a scope is a *barrier*. Barriers nest and are numbered as they open, so that those within one are a range, and
//! whether a jump enters any takes two comparisons.

use bumpalo::Bump;
use ctyck_scope::Symbol;
use ctyck_source::{Loc, Name};
use ctyck_typed::{LabelId, LabelInfo};
use rustc_hash::FxHashMap;

use super::named_loops::NamedStatement;
use super::switch::OpenSwitch;

/// The innermost barrier around a point. 0 is none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct BarrierId(u32);

#[derive(Clone, Copy)]
pub(super) struct Barrier {
    outer: BarrierId,
    /// The last barrier within this one, once it has closed.
    last_inner: BarrierId,
    /// The variably modified name whose scope this is. `None` for a statement expression.
    pub(super) name: Option<Name>,
    pub(super) loc: Loc,
}

#[derive(Clone, Copy)]
pub(super) struct Goto {
    pub(super) target: LabelId,
    pub(super) loc: Loc,
    pub(super) barrier: BarrierId,
}

pub(super) struct Label {
    pub(super) info: LabelInfo,
    pub(super) barrier: BarrierId,
    /// How many functions lie around it.
    pub(super) nesting: u32,
    pub(super) first_use: Option<Loc>,
}

/// The state that a nested function does not share with the one around it.
#[derive(Default)]
pub(crate) struct FunctionJumps<'a> {
    pub(super) named: FxHashMap<Name, LabelId>,
    pub(super) gotos: Vec<Goto>,
    pub(super) switches: Vec<OpenSwitch<'a>>,
    pub(super) named_statements: Vec<NamedStatement<'a>>,
    pub(super) first_label: usize,
    could_continue: bool,
    outer_barrier: BarrierId,
}

#[derive(Default)]
pub(crate) struct Jumps<'a> {
    pub(super) labels: Vec<Label>,
    /// Those that `__label__` has declared in the open blocks.
    pub(super) local_labels: Vec<(Name, LabelId)>,
    pub(super) function: FunctionJumps<'a>,
    pub(super) can_continue: bool,
    pub(super) nesting: u32,
    /// Counts a loop's condition as a part of it.
    pub(super) loop_depth: u32,
    pub(super) has_named_label: bool,
    barriers: Vec<Barrier>,
    current: BarrierId,
}

impl<'a> Jumps<'a> {
    pub(crate) fn labels(&self, arena: &'a Bump) -> &'a [LabelInfo] {
        arena.alloc_slice_fill_iter(self.labels.iter().map(|label| label.info))
    }

    pub(super) fn add_label(&mut self, name: Option<Name>, loc: Loc) -> LabelId {
        let info = LabelInfo {
            name,
            loc,
            is_defined: name.is_none(),
            is_used: name.is_none(),
            is_address_taken: false,
            is_nonlocal: false,
        };
        self.labels.push(Label { info, barrier: self.current, nesting: self.nesting, first_use: None });
        LabelId(self.labels.len() as u32 - 1)
    }

    pub(super) fn label_named(&mut self, name: Name, loc: Loc) -> LabelId {
        let local = self.local_labels.iter().rfind(|(other, _)| *other == name).map(|&(_, id)| id);
        if let Some(id) = local.or(self.function.named.get(&name).copied()) {
            return id;
        }
        let id = self.add_label(Some(name), loc);
        self.function.named.insert(name, id);
        id
    }

    pub(super) fn local_label_count(&self) -> usize {
        self.local_labels.len()
    }

    #[inline]
    pub(super) fn forget_local_labels(&mut self, count: usize) {
        self.local_labels.truncate(count);
    }

    /// Whether nothing later in the function can jump back to before this point.
    pub(crate) fn is_straight(&self) -> bool {
        self.loop_depth == 0 && self.nesting == 1 && !self.has_named_label
    }

    pub(super) fn is_in_switch(&self) -> bool {
        !self.function.switches.is_empty()
    }

    pub(super) fn enter_function(&mut self) -> FunctionJumps<'a> {
        self.nesting += 1;
        let inner = FunctionJumps {
            first_label: self.labels.len(),
            could_continue: std::mem::take(&mut self.can_continue),
            outer_barrier: self.current,
            ..FunctionJumps::default()
        };
        std::mem::replace(&mut self.function, inner)
    }

    pub(super) fn leave_function(&mut self, outer: FunctionJumps<'a>) {
        self.nesting -= 1;
        self.can_continue = self.function.could_continue;
        self.leave_barriers(self.function.outer_barrier);
        self.function = outer;
    }

    #[inline]
    pub(super) fn barrier(&self) -> BarrierId {
        self.current
    }

    fn enter_barrier(&mut self, name: Option<Name>, loc: Loc) {
        self.barriers.push(Barrier { outer: self.current, last_inner: BarrierId(u32::MAX), name, loc });
        self.current = BarrierId(self.barriers.len() as u32);
    }

    pub(crate) fn enter_variably_modified(&mut self, symbol: Symbol) {
        self.enter_barrier(Some(symbol.name()), symbol.loc());
    }

    pub(super) fn enter_statement_expression(&mut self, loc: Loc) {
        self.enter_barrier(None, loc);
    }

    #[inline]
    pub(super) fn leave_barriers(&mut self, outer: BarrierId) {
        let last = BarrierId(self.barriers.len() as u32);
        while self.current > outer {
            let barrier = &mut self.barriers[self.current.0 as usize - 1];
            barrier.last_inner = last;
            self.current = barrier.outer;
        }
    }

    /// The innermost barrier that a jump between two points would enter.
    pub(super) fn entered(&self, from: BarrierId, to: BarrierId) -> Option<Barrier> {
        let index = (to.0 as usize).checked_sub(1)?;
        let barrier = *self.barriers.get(index)?;
        let starts_inside = (to..=barrier.last_inner).contains(&from);
        if starts_inside { None } else { Some(barrier) }
    }
}

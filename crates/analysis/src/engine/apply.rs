//! Applies a callee's summary: its inputs are worked out in the caller's state, and each case that the state allows
//! becomes an outcome of the call.

use smallvec::SmallVec;

use super::call::Call;
use super::{Engine, Focus};
use crate::domain::{
    Comparison, Contents, Definition, Fact, Family, Fate, Flags, Range, SiteId, State, Symbol, Traits, Value,
};
use crate::program::FunctionId;
use crate::summary::{Case, InnerSite, SharedSymbol, Site, Summary, Use, UseKind};

/// A summary, with the caller's value for each of its symbols.
pub(super) struct Instance<'a> {
    pub function: FunctionId,
    pub summary: &'a Summary,
    values: SmallVec<[Value; 32]>,
}

impl<'a> Instance<'a> {
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values[value.symbol.0 as usize].plus(value.offset)
    }

    pub fn focus(&self, symbol: Symbol, site: SiteId) -> Focus<'a> {
        Focus::Input { summary: self.summary, symbol, site: InnerSite { function: self.function, site } }
    }
}

impl<'a> Engine<'_, 'a> {
    pub(super) fn apply(&mut self, state: &mut State, call: Call, function: FunctionId, summary: &'a Summary) -> bool {
        let mut instance = Instance { function, summary, values: SmallVec::new() };
        for shared in &summary.symbols {
            let value = self.evaluate(state, &instance, shared);
            instance.values.push(value);
        }
        let mut allowed = SmallVec::<[&Case; 8]>::new();
        for case in &summary.cases {
            let holds = |fact: &Fact| self.domain.may_lie_in(state, instance.value(Value::of(fact.symbol)), fact.range);
            if case.inputs.iter().all(holds) {
                allowed.push(case);
            }
        }
        // A call is never cut short. If the steps are used up, the next block says so.
        let cost = summary.symbols.len() / 4 + state.weight() * allowed.len();
        self.budget.0 = self.budget.0.saturating_sub(cost);
        self.pass_variadic(state, call);
        let Some((last, others)) = allowed.split_last() else {
            self.end_without_return(state.node);
            return false;
        };
        for case in others {
            let mut fork = self.domain.spares.copy(state);
            if self.apply_case(&mut fork, call, &instance, case) {
                self.forks.push(fork);
            }
        }
        let node = state.node;
        let goes_on = self.apply_case(state, call, &instance, last);
        if !goes_on && self.forks.is_empty() {
            self.end_without_return(node);
        }
        goes_on
    }

    fn evaluate(&mut self, state: &mut State, instance: &Instance, shared: &SharedSymbol) -> Value {
        let of = |symbol| instance.value(Value::of(symbol));
        let domain = &mut *self.domain;
        match shared.definition {
            Definition::Parameter { index, ty } => match self.arguments.get(index as usize) {
                Some(argument) => domain.wrapped(state, argument.value, ty),
                None => domain.unknown(ty),
            },
            Definition::Loaded { address, ty, key, .. } => {
                match self.load(state, instance.value(address), ty, key, shared.name) {
                    Value::UNINITIALIZED => self.domain.unknown(ty),
                    value => value,
                }
            }
            Definition::Length { string, .. } => domain.string_length(state, instance.value(string)),
            Definition::Element { base, index, scale } => {
                let bytes = domain.scale(state, of(index), scale);
                domain.advance(state, of(base), bytes)
            }
            Definition::Inside { base, may_be_null, .. } => domain.somewhere_in(of(base), may_be_null),
            Definition::Binary { op, left, right, ty } => {
                domain.binary(state, op, instance.value(left), instance.value(right), ty)
            }
            Definition::Converted { from, ty } => domain.wrapped(state, instance.value(from), ty),
            Definition::Truth(Comparison { op, left, right, ty }) => {
                domain.truth(state, Comparison::new(op, instance.value(left), instance.value(right), ty))
            }
            Definition::Difference(left, right) => domain.difference(state, of(left), of(right)),
            Definition::Object { ty, .. } => {
                let stamp = domain.stamp();
                domain.symbols.value(Definition::Object { stamp, ty })
            }
            Definition::Unknown { ty, .. } => domain.unknown(ty),
            Definition::Stale(site) => {
                let inner = Some(InnerSite { function: instance.function, site });
                domain.symbols.value(Definition::Stale(self.sites.add(Site { position: self.position, inner })))
            }
            Definition::Global(_) | Definition::Function(_) | Definition::Literal { .. } => {
                let address = domain.symbols.value(shared.definition);
                let entry = &mut domain.symbols[address.symbol];
                entry.extent = entry.extent.max(shared.extent);
                entry.name = entry.name.or(shared.name);
                address
            }
            _ => Value::ZERO,
        }
    }

    fn apply_case(&mut self, state: &mut State, call: Call, instance: &Instance<'a>, case: &Case) -> bool {
        let mut has_assumed = false;
        for fact in case.inputs.iter().filter(|fact| fact.range != Range::ALL) {
            if !self.domain.narrow(state, instance.value(Value::of(fact.symbol)), fact.range) {
                return false;
            }
            has_assumed = true;
        }
        if has_assumed {
            self.settle_failures(state);
        }
        self.check_case(state, instance, case);
        self.excuse_nullable_arguments(state);
        self.apply_fates(state, instance, case);
        self.apply_outputs(state, call, instance, case);
        for cell in &case.cells {
            let address = instance.value(Value { symbol: cell.base, offset: cell.start.into() });
            let contents = match cell.contents {
                Contents::Scalar(value) => Contents::Scalar(instance.value(value)),
                Contents::Unknown(_) => Contents::Unknown(self.domain.time()),
                Contents::Text(_) => Contents::Text(self.domain.time()),
                uniform => uniform,
            };
            let size = if cell.end == i32::MAX { i64::MAX } else { i64::from(cell.end) - i64::from(cell.start) };
            if self.domain.store(state, address, size, cell.key, contents) {
                self.note_dropped_owner(state);
            }
        }
        self.apply_releases(state, instance, case);
        self.apply_locks(state, instance, case);
        if case.has_failed_allocation {
            state.has_failed_allocation = true;
            state.node = self.trail.failure(state.node, self.position);
        }
        self.finish_call(state, call, case.result.map(|result| instance.value(result)));
        true
    }

    /// The callee's uses of its inputs are checked as if the caller made them.
    fn check_case(&mut self, state: &mut State, instance: &Instance<'a>, case: &Case) {
        let mut invalid = SmallVec::<[Symbol; 2]>::new();
        for fact in case.inputs.iter().filter(|fact| fact.flags.contains(Flags::DEREFERENCED)) {
            self.focus = instance.focus(fact.symbol, fact.first_use);
            if !self.dereference(state, instance.value(Value::of(fact.symbol))) {
                invalid.push(fact.symbol);
            }
        }
        let uses = instance.summary.uses.iter().enumerate().filter(|(index, _)| case.uses >> index & 1 != 0);
        for (_, &Use { value, kind, view, site }) in uses.filter(|(_, it)| !invalid.contains(&it.value.symbol)) {
            self.focus = instance.focus(value.symbol, site);
            let actual = instance.value(value);
            let view = view.and_then(|view| self.check_view_of_argument(state, instance, value, view));
            match kind {
                UseKind::Load(ty, key) => {
                    if self.checked_load(state, actual, ty, (None, key), view) == Value::UNINITIALIZED {
                        self.report_uninitialized(state, actual, true);
                    }
                }
                UseKind::Read(size) => self.check_access(state, actual, UseKind::Read(instance.value(size)), view),
                UseKind::Write(size) => self.check_access(state, actual, UseKind::Write(instance.value(size)), view),
                UseKind::String => self.check_access(state, actual, kind, view),
                UseKind::Divisor => self.check_divisor(state, actual),
                UseKind::Descriptor => self.check_descriptor(state, actual),
            }
        }
    }

    fn apply_fates(&mut self, state: &mut State, instance: &Instance, case: &Case) {
        for (shared, &value) in instance.summary.symbols.iter().zip(&instance.values) {
            if shared.fate.contains(Fate::KEPT) {
                self.domain.escape(state, value);
            }
            if shared.fate.contains(Fate::TOUCHED) {
                self.domain.forget(state, value);
            }
        }
        for fact in case.inputs.iter().filter(|fact| fact.version != 0) {
            self.domain.forget(state, instance.value(Value::of(fact.symbol)));
        }
        self.domain.clobber(state, case.changed_classes);
    }

    fn apply_outputs(&mut self, state: &mut State, call: Call, instance: &Instance<'a>, case: &Case) {
        for fact in &case.outputs {
            let value = instance.value(Value::of(fact.symbol));
            if self.domain.symbols.has(value.symbol, Traits::INPUT) {
                continue;
            }
            self.focus = instance.focus(fact.symbol, fact.origin);
            let origin = if fact.resource.family.is_some() { self.site_id() } else { SiteId(self.position) };
            let mut resource = fact.resource;
            resource.extent = resource.extent.map(|extent| instance.value(extent));
            *state.fact_mut(value.symbol) = Fact { symbol: value.symbol, origin, resource, ..*fact };
            if fact.flags.contains(Flags::OWNED) {
                state.may_have_leaked = true;
                if is_always_made(instance.summary, case, fact.symbol, call.to.is_some()) {
                    self.note_cause(state);
                }
            }
        }
    }

    fn apply_releases(&mut self, state: &mut State, instance: &Instance<'a>, case: &Case) {
        for fact in case.inputs.iter().filter(|fact| fact.flags.contains(Flags::RELEASED)) {
            self.focus = instance.focus(fact.symbol, fact.origin);
            let family = fact.resource.family.unwrap_or(Family::Heap);
            let value = instance.value(Value::of(fact.symbol));
            let releases = |other: &Case| {
                other.has_failed_allocation
                    || other.inputs.iter().any(|it| it.symbol == fact.symbol && it.flags.contains(Flags::RELEASED))
            };
            // A release that only some cases make counts where the caller's own tests select them.
            if self.release(state, value, family, false) && instance.summary.cases.iter().all(releases) {
                self.note_cause(state);
            }
        }
    }
}

/// The owned object that a case returns.
fn returned_resource(summary: &Summary, case: &Case) -> Option<Symbol> {
    let result = case.result?.symbol;
    let root = match summary.symbols[result.0 as usize].definition {
        Definition::Inside { base, .. } => base,
        _ => result,
    };
    case.makes_owned(root).then_some(root)
}

fn is_null_in_place_of_resource(summary: &Summary, case: &Case) -> bool {
    case.result.is_some_and(|result| result.as_constant().is_some_and(|value| value <= 0))
        && summary.cases.iter().any(|other| returned_resource(summary, other).is_some())
}

/// Whether every call makes such a resource, or else says by its result that it has not. A caller that ignores the
/// result may know that it gets none.
fn is_always_made(summary: &Summary, case: &Case, symbol: Symbol, is_result_used: bool) -> bool {
    let is_result = is_result_used && returned_resource(summary, case) == Some(symbol);
    summary.cases.iter().all(|other| {
        other.makes_owned(symbol)
            || other.has_failed_allocation
            || is_result && is_null_in_place_of_resource(summary, other)
    })
}

//! Tests. Each outcome that a state allows gets its own state, and a node in the trail.

use ctyck_ir::{BinaryOp, Op, Operand};
use rustc_hash::FxHashMap;

use super::{Engine, Focus};
use crate::body::Storage;
use crate::domain::{Comparison, Definition, Flags, Range, SiteId, State, Symbol, Traits, Value};
use crate::fault::{Fault, FaultKind};
use crate::trail::{BranchKind, Witness};

const MAX_NEAR_INSTRUCTIONS: u32 = 8;

impl Engine<'_, '_> {
    pub(super) fn branch(&mut self, block: usize, mut state: Box<State>, op: BinaryOp, left: Operand, right: Operand) {
        self.focus = Focus::Operand(left);
        let first = self.read(&mut state, left);
        let second = self.read(&mut state, right);
        let Some(ty) = self.body.slot(left).scalar.filter(|ty| !ty.is_opaque()) else {
            let copy = self.domain.spares.copy(&state);
            self.take(block, 0, copy);
            return self.take(block, 1, state);
        };
        let comparison = Comparison::new(op, first, second, ty);
        if let Some(round) = self.rounds.last_mut().filter(|round| round.blocks.start as usize == block) {
            round.test = Some(comparison);
        }
        if ty.is_pointer() && second == Value::ZERO {
            self.check_null_test(&state, op, left, first);
        }
        let outcomes = [comparison, comparison.negated()];
        match outcomes.map(|outcome| self.domain.may_hold(&state, outcome)) {
            [true, true] => {
                let copy = self.domain.spares.copy(&state);
                self.take_assuming(block, 0, copy, outcomes[0]);
                self.take_assuming(block, 1, state, outcomes[1]);
            }
            [true, false] => self.take(block, 0, state),
            [false, true] => self.take(block, 1, state),
            [false, false] => {}
        }
    }

    fn take_assuming(&mut self, block: usize, successor: usize, mut state: Box<State>, comparison: Comparison) {
        if !self.domain.assume(&mut state, comparison) {
            return;
        }
        self.settle_failures(&mut state);
        if let Some(symbol) = self.found_zero(comparison) {
            let fact = state.fact_mut(symbol);
            fact.flags |= Flags::TESTED;
            fact.origin = SiteId(self.position);
        }
        self.take(block, successor, state);
    }

    /// The pointer that the comparison says is null, or the integer that it says is zero if that can matter.
    fn found_zero(&self, comparison: Comparison) -> Option<Symbol> {
        let Comparison { op, left, right, ty } = comparison;
        if right != Value::ZERO || left.offset != 0 {
            return None;
        }
        match (self.domain.symbols[left.symbol].definition, op) {
            (Definition::Truth(inner), BinaryOp::NotEqual) => self.found_zero(inner),
            (Definition::Truth(inner), BinaryOp::Equal) => self.found_zero(inner.negated()),
            (_, BinaryOp::Equal) if ty.is_pointer() => Some(self.domain.null_with(left).symbol),
            (_, BinaryOp::Equal) if self.has_division => Some(left.symbol),
            _ => None,
        }
    }

    fn take(&mut self, block: usize, successor: usize, state: Box<State>) {
        let body = self.body;
        let target = body.successors(block)[successor];
        let enclosing = body.blocks[block].innermost_loop;
        let follows_null_test = || {
            let test = SiteId(body.blocks[block].start.wrapping_sub(1));
            let is_unstored = |position| !matches!(body.op(position), Op::Store { .. } | Op::Param(_));
            state.facts.iter().any(|fact| fact.flags.contains(Flags::TESTED) && fact.origin == test)
                && (body.blocks[block].start..self.position).all(is_unstored)
        };
        let is_guard = || successor == 0 && body.guards_next_test(block);
        let ends_loop = enclosing.is_some_and(|top| body.blocks[top as usize].loop_end == target);
        let kind = if ends_loop || body.has_empty_arm(block) {
            BranchKind::Implied
        } else if body.is_from_macro(self.position) || self.tests_predicate(&state) || is_guard() {
            BranchKind::Habitual
        } else if successor == 0 && body.skips_last_arm(block, target) || follows_null_test() {
            BranchKind::Doubtful
        } else {
            BranchKind::Written
        };
        self.take_edge(successor, target, state, kind);
    }

    /// Whether the comparison is one that a callee made and returned. Like a macro's, it may be needless here.
    fn tests_predicate(&self, state: &State) -> bool {
        let Op::If { left, .. } = self.body.op(self.position) else { return false };
        let value = state.variable(left).unwrap_or(self.scratch[left.index()]);
        matches!(self.body.op(self.position.saturating_sub(1)), Op::Call { to: Some(to), .. } if to == left)
            && matches!(self.domain.symbols[value.symbol].definition, Definition::Truth(_))
    }

    fn take_edge(&mut self, successor: usize, target: u32, mut state: Box<State>, kind: BranchKind) {
        let position = self.position;
        if !self.is_probing() {
            state.node =
                self.trail.witness(state.node, Witness::Branch { position, successor: successor as u32, kind });
        }
        self.send(target, state);
    }

    pub(super) fn switch(&mut self, block: usize, mut state: Box<State>, operand: Operand, table: u32) {
        self.focus = Focus::Operand(operand);
        let value = self.read(&mut state, operand);
        let body = self.body;
        let switch = body.code.switches[table as usize];
        let cases = &body.code.cases[switch.cases.range()];
        let targets = body.successors(block);
        let is_followed = !self.scalar(operand).is_opaque();
        let kind = if body.is_from_macro(self.position) { BranchKind::Habitual } else { BranchKind::Written };
        let mut ranges = Vec::with_capacity(cases.len());
        let mut first_cases = FxHashMap::default();
        for (successor, case) in cases.iter().enumerate() {
            // The labels of one statement are one branch: any one of them may be dead.
            let first = *first_cases.entry(targets[successor]).or_insert(successor);
            let bounds = (case.first.get() as i64, case.last.get() as i64);
            let range =
                if is_followed && bounds.0 <= bounds.1 { Range::between(bounds.0, bounds.1) } else { Range::ALL };
            if !self.domain.may_lie_in(&state, value, range) {
                continue;
            }
            ranges.push(range);
            let mut taken = self.domain.spares.copy(&state);
            if self.domain.narrow(&mut taken, value, range) {
                self.settle_failures(&mut taken);
                self.take_edge(first, targets[successor], taken, kind);
            }
        }
        ranges.sort_by_key(|range| range.low);
        for range in ranges.into_iter().filter(|&range| range != Range::ALL) {
            if !Range::outside(range.low, range.high).is_some_and(|rest| self.domain.narrow(&mut state, value, rest)) {
                return;
            }
        }
        let kind = if switch.has_default { kind } else { BranchKind::Implied };
        self.take_edge(cases.len(), targets[cases.len()], state, kind);
    }

    /// A test for null is a fault if on every path to it the same variable has just been dereferenced.
    fn check_null_test(&mut self, state: &State, op: BinaryOp, operand: Operand, pointer: Value) {
        let body = self.body;
        let is_variable = matches!(body.slot(operand).storage, Storage::Variable) && !body.code[operand].is_temporary();
        if !is_variable || body.is_from_macro(self.position) {
            return;
        }
        let is_doubted = pointer.offset == 0 && !self.domain.symbols.has(pointer.symbol, Traits::OBJECT);
        let fact = state.fact(pointer.symbol).filter(|fact| is_doubted && fact.flags.contains(Flags::DEREFERENCED));
        let first_use = fact.filter(|fact| fact.range.contains(0)).map(|fact| self.sites.get(fact.first_use));
        let telling_use = first_use.filter(|site| {
            let is_direct =
                matches!(body.op(site.position), Op::Load { base, .. } | Op::Store { base, .. } if base == operand);
            // `if (p) use(p)`, far from the first use, is only a habit. `if (!p) …` says that it can be null.
            let is_near = self.position.wrapping_sub(site.position) <= MAX_NEAR_INSTRUCTIONS;
            let is_telling = op == BinaryOp::NotEqual || is_near;
            // A callee may hand back the pointer that it was passed in this build, and null in another.
            let is_reassigned = || (site.position..self.position).any(|at| body.op(at).result() == Some(operand));
            let is_earlier = site.position < self.position;
            is_direct && is_telling && is_earlier && !body.is_from_macro(site.position) && !is_reassigned()
        });
        let fault = telling_use.map(|origin| Fault {
            kind: FaultKind::TestAfterUse,
            site: self.site(),
            subject: self.subject(),
            origin: Some(origin),
        });
        let known = self.null_tests.entry(self.position).or_insert(fault);
        if fault.is_none() {
            *known = None;
        }
    }
}

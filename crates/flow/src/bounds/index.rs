//! Subscripts outside their arrays.

use ctyck_diagnostics::{Class, catalog};
use ctyck_ir::{BinaryOp, Instruction, Op, Operand, Subscript};
use ctyck_scope::Length;
use ctyck_source::Loc;

use super::polynomial::Sum;
use super::regions::Region;
use super::{Bounds, spelled};

/// A loop that starts by testing a variable against a limit.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    variable: Operand,
    /// In this iteration, and in the last one that the test allows.
    now: Sum,
    last: Sum,
    region: Region,
    test: u32,
}

impl Bounds<'_> {
    /// The test `left op right` follows a label, and jumps to the position `exit`.
    #[inline]
    pub(super) fn counter_of(
        &mut self,
        region: Region,
        op: BinaryOp,
        left: Operand,
        right: Operand,
        exit: u32,
    ) -> Option<Counter> {
        let test = self.values.position;
        if region.end <= test || exit <= region.end || !self.code[left].ty.is_integer() {
            return None;
        }
        let last = match op {
            BinaryOp::Greater => self.values.of(right),
            BinaryOp::GreaterEqual => self.values.of(right).plus(-1)?,
            _ => return None,
        };
        Some(Counter { variable: left, now: self.values.of(left), last, region, test })
    }

    /// Whether the loop steps by one in each iteration, and has no other way out, so that it does get to its last value.
    fn runs_to_its_end(&self, counter: Counter) -> bool {
        let Counter { variable, region, test, .. } = counter;
        let mut writes = self.values.writes_in(variable, region);
        let (Some(step), None) = (writes.next(), writes.next()) else { return false };
        let Some(rest) = self.body.get(test as usize + 1..region.end as usize) else { return false };
        let stays_inside = |instruction: &Instruction| {
            let op = instruction.op;
            let mut stays = op.falls_through() || matches!(op, Op::Goto(_) | Op::Switch { .. });
            self.code
                .each_target(op, |target| stays &= (test..=region.end).contains(&self.regions[target.index()].start));
            stays
        };
        let step_is_last = Instruction::trim_scope_exits(&self.body[..region.end as usize]).len() == step as usize + 1;
        let adds_one = match self.body[step as usize].op {
            Op::Binary { op: BinaryOp::Add, left, right, .. } => {
                left == variable && self.code[right].integer() == Some(1)
            }
            _ => false,
        };
        step_is_last && adds_one && rest.iter().all(stays_inside)
    }

    pub(super) fn check_subscript(&mut self, subscript: Subscript, loc: Loc) {
        let Subscript { array, symbol, is_address, may_be_flexible, .. } = subscript;
        let (index, Some(length)) = (self.values.of(subscript.index), array.length()) else { return };
        let end = self.length(length).filter(|_| !may_be_flexible);
        let excess = |index: Sum| index.minus(end?).filter(|&excess| excess > 0 || excess == 0 && !is_address);
        let spell = |index: Sum, excess: i64| match (index.as_constant(), excess) {
            (Some(index), _) => index.to_string(),
            (None, 0) => format!("'{}'", spelled(length)),
            (None, excess) => format!("'{} + {excess}'", spelled(length)),
        };
        let last = self.counter.and_then(|counter| Some((counter, counter.last.plus(index.minus(counter.now)?)?)));
        let fault = if let Some(index @ ..0) = index.as_constant() {
            format!("index {index} is before the start")
        } else if let Some(excess) = excess(index) {
            format!("index {} is past the end", spell(index, excess))
        } else if let Some((counter, last)) = last
            && let Some(excess) = excess(last)
        {
            self.counter = None;
            if !self.runs_to_its_end(counter) {
                return;
            }
            format!("in the loop's last round, index {} is past the end", spell(last, excess))
        } else {
            return;
        };
        let rule = if let Length::Variable(_) = length { catalog::VLA_MISMATCH } else { catalog::ARRAY_BOUNDS };
        let name = symbol.map_or("an array".into(), |symbol| format!("'{}'", symbol.name()));
        let report =
            self.diagnostics.report(Class::Warning, rule, loc, format_args!("{fault} of {name} of type '{array}'"));
        if let Some(symbol) = symbol {
            report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
        }
    }
}

//! Array bounds and indices whose values are known, or known to differ.
//!
//! One pass goes through the code in order, and keeps each integer as a polynomial over unknowns. At a label it forgets
//! whatever another way in may have changed.

mod agreement;
mod index;
mod joins;
mod polynomial;
mod values;

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_lower::{Code, Instruction, Note, Op, Routine};
use ctyck_scope::{Bound, Length};
use ctyck_source::Loc;
use rustc_hash::FxHashMap;

use self::index::Counter;
use self::joins::Join;
use self::polynomial::Sum;
use self::values::Values;

struct Pass<'p> {
    diagnostics: &'p Diagnostics,
    code: &'p Code,
    body: &'p [Instruction],
    values: Values<'p>,
    /// By label.
    joins: Vec<Join>,
    bounds: FxHashMap<Bound, Sum>,
    /// The loop whose every round runs the current instruction.
    counter: Option<Counter>,
}

pub(crate) fn check(diagnostics: &Diagnostics, code: &Code, routine: &Routine) {
    let body = code.body(routine);
    let is_symbolic = code.notes.iter().any(|note| matches!(note, Note::Bound { .. } | Note::Call { .. }));
    let values = Values::new(code, body, is_symbolic);
    Pass {
        diagnostics,
        code,
        body,
        values,
        joins: joins::find(code, body),
        bounds: FxHashMap::default(),
        counter: None,
    }
    .run();
}

impl Pass<'_> {
    fn run(&mut self) {
        // Known values may decide a test, and nothing is said of the code that it rules out.
        let mut is_entered = vec![false; self.joins.len()];
        self.code.computed_targets.iter().for_each(|label| is_entered[label.index()] = true);
        let (mut is_live, mut last_join) = (true, None);
        for (at, &Instruction { op, loc }) in (0..).zip(self.body) {
            self.values.position = at;
            match op {
                Op::Label(label) => {
                    is_live |= is_entered[label.index()];
                    self.values.meet(self.joins[label.index()]);
                    (last_join, self.counter) = (Some(self.joins[label.index()]), None);
                }
                Op::If { op, left, right, target } => {
                    let is_taken = self.values.difference(left, right).map(|difference| values::holds(op, difference));
                    is_entered[target.index()] |= is_live && is_taken != Some(false);
                    is_live &= is_taken != Some(true);
                    let exit = self.joins[target.index()].start;
                    self.counter = last_join.take().and_then(|join| self.counter_of(join, op, left, right, exit));
                }
                Op::Note(index) if is_live => self.note(self.code.notes[index as usize], loc),
                _ => {
                    let is_known = |value| self.values.of(value).as_constant().is_some();
                    let is_decided =
                        if let Op::Switch { value, .. } = op { Some(value).is_some_and(is_known) } else { false };
                    self.code.each_target(op, |label| is_entered[label.index()] |= is_live && !is_decided);
                    is_live &= op.falls_through();
                    self.values.run(op);
                }
            }
        }
    }

    fn note(&mut self, note: Note, loc: Loc) {
        match note {
            Note::Bound { bound, value } => {
                let value = self.values.of(value);
                self.bounds.insert(bound, value);
                // C17 6.7.6.2p5
                if let Some(length @ ..=0) = value.as_constant() {
                    warning!(
                        self.diagnostics,
                        VLA_MISMATCH,
                        loc,
                        "the array bound '{}' is {length}, but must be positive",
                        bound.text
                    );
                }
            }
            Note::Subscript(subscript) => self.check_subscript(subscript, loc),
            Note::Meeting { how, expected, found } => self.check_meeting(how, expected, found, loc),
            Note::Call { callee, arguments } => self.check_call(callee, &self.code.arguments[arguments.range()]),
            Note::Uninitialized(_) | Note::Case(_) | Note::Fallthrough => {}
        }
    }

    fn length(&self, length: Length) -> Option<Sum> {
        match length {
            Length::Incomplete => None,
            Length::Fixed(length) => Some(Sum::constant(length.try_into().ok()?)),
            Length::Variable(bound) => self.bounds.get(&bound).copied(),
        }
    }
}

/// As the source has it.
fn spelled(length: Length) -> String {
    match length {
        Length::Incomplete => String::new(),
        Length::Fixed(length) => length.to_string(),
        Length::Variable(bound) => bound.text.to_string(),
    }
}

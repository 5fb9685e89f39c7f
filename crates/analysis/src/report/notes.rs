//! The few steps of a report's path that matter, in the order in which they happen.

use ctyck_ir::Op;

use super::Point;
use super::messages::{Words, released};
use super::naming::text;
use crate::domain::Family;
use crate::fault::{FaultKind, NullSource};
use crate::summary::Site;
use crate::trail::Witness;

/// Of a longer chain of calls, the first ones and the last are shown.
const MAX_CHAIN: usize = 4;

impl Words<'_> {
    pub fn notes(&self, witness: Witness) -> Vec<(Point, String)> {
        let fault = self.fault;
        let origin = fault.origin.filter(|origin| origin.inner.is_some() || origin.position != fault.site.position);
        let mut notes = origin.map(|origin| self.steps(origin, self.origin_event())).unwrap_or_default();
        if let Some((position, note)) = self.witness_note(witness)
            && origin.is_none_or(|origin| origin.position != position)
        {
            let is_first = origin.is_some_and(|origin| position < origin.position);
            let index = if is_first { 0 } else { notes.len() };
            notes.insert(index, (Point { function: self.function, position }, note));
        }
        if fault.site.inner.is_some() {
            notes.extend(self.steps(fault.site, self.final_event()).into_iter().skip(1));
        }
        notes
    }

    fn origin_event(&self) -> String {
        match self.fault.kind {
            FaultKind::Null { source: NullSource::Test, .. } => "it is found to be null".to_owned(),
            FaultKind::Null { .. } | FaultKind::NullResult => "it becomes null".to_owned(),
            FaultKind::Nullable(_) => "it may become null".to_owned(),
            FaultKind::DivisionByZero => "it is found to be zero".to_owned(),
            FaultKind::TestAfterUse => "it is dereferenced".to_owned(),
            FaultKind::UseAfterRelease(family) | FaultKind::DoubleRelease(family) => {
                format!("it is {}", released(family))
            }
            FaultKind::LockedTwice | FaultKind::HeldAtExit => "it is locked".to_owned(),
            FaultKind::UnlockedTwice => "it is unlocked".to_owned(),
            FaultKind::ArgumentListLeak => "it is started".to_owned(),
            _ if self.is_declared_at_origin() => "it is declared".to_owned(),
            FaultKind::Leak(family, _) if family != Family::Heap => "it is opened".to_owned(),
            FaultKind::WrongRelease { allocated, .. } if allocated != Family::Heap => "it is opened".to_owned(),
            _ => "it is allocated".to_owned(),
        }
    }

    fn is_declared_at_origin(&self) -> bool {
        let last = self.fault.origin.and_then(|origin| self.results.chain(self.function, origin).pop());
        last.is_some_and(|point| {
            !matches!(self.namer(point.function).code.instructions[point.position as usize].op, Op::Call { .. })
        })
    }

    fn final_event(&self) -> String {
        match self.fault.kind {
            FaultKind::DoubleRelease(family) | FaultKind::WrongRelease { released: family, .. } => {
                format!("it is {}", released(family))
            }
            FaultKind::ReleaseOfNonHeap(_) => "it is freed".to_owned(),
            FaultKind::LockedTwice => "it is locked".to_owned(),
            FaultKind::UnlockedTwice | FaultKind::UnlockedUnheld => "it is unlocked".to_owned(),
            _ => "it is used".to_owned(),
        }
    }

    /// A note for each call on the way to where the event happens, and one for that place.
    fn steps(&self, site: Site, event: String) -> Vec<(Point, String)> {
        let mut chain = self.results.chain(self.function, site);
        if chain.len() > MAX_CHAIN {
            chain.drain(MAX_CHAIN - 1..chain.len() - 1);
        }
        let last = chain.len() - 1;
        let note = |(index, point): (usize, Point)| {
            let function = text(self.results.program.name(point.function));
            let callee = self.namer(point.function).callee(point.position).unwrap_or_default();
            let note = match index {
                0 if last == 0 => format!("{event} here"),
                _ if index == last => format!("{event} here, in '{function}'"),
                _ => format!("'{function}' calls '{callee}'"),
            };
            (point, note)
        };
        chain.into_iter().enumerate().map(note).collect()
    }

    fn witness_note(&self, witness: Witness) -> Option<(u32, String)> {
        let (position, successor) = match witness {
            Witness::Entry | Witness::Cause(_) => return None,
            Witness::LastRound(position) => return Some((position, "in the last round of this loop".to_owned())),
            Witness::Branch { position, successor, .. } => (position, successor as usize),
        };
        let namer = self.namer(self.function);
        let note = match namer.code.instructions[position as usize].op {
            Op::If { op, left, right, .. } => {
                let op = if successor == 0 { op } else { op.negated() };
                let is_null_test =
                    namer.code[right].integer() == Some(0) && namer.expression(right, position, 0).is_none();
                let right = if is_null_test { Some("NULL".to_owned()) } else { namer.expression(right, position, 0) };
                match (namer.expression(left, position, 0), right) {
                    (Some(left), Some(right)) => format!("whenever '{left} {} {right}' here", op.spelling()),
                    _ => "on one branch of this test".to_owned(),
                }
            }
            Op::Switch { table, .. } => {
                let cases = &namer.code.cases[namer.code.switches[table as usize].cases.range()];
                match cases.get(successor) {
                    Some(case) => format!("whenever this 'switch' takes case {}", case.first.get()),
                    None => "whenever this 'switch' takes its default".to_owned(),
                }
            }
            _ => return None,
        };
        Some((position, note))
    }
}

//! One finding for a mismatch that many files share, as through a header.

use std::collections::hash_map::Entry;

use ctyck_diagnostics::Finding;
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use super::layouts::Difference;
use super::summary::Fingerprint;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// With the hash of the declared type.
    Declaration(Name, u64, Fingerprint),
    Layout(Difference),
}

struct Mistake {
    first: Finding,
    last_unit: usize,
    other_units: usize,
}

#[derive(Default)]
pub(super) struct Mistakes {
    all: Vec<Mistake>,
    by_cause: FxHashMap<Cause, usize>,
}

impl Mistakes {
    /// Units come in order. A finding without a cause is the only one of its kind.
    pub fn add(&mut self, unit: usize, cause: Option<Cause>, finding: Option<Finding>) {
        let Some(finding) = finding else { return };
        match cause.map(|cause| self.by_cause.entry(cause)) {
            Some(Entry::Occupied(known)) => {
                let mistake = &mut self.all[*known.get()];
                if std::mem::replace(&mut mistake.last_unit, unit) != unit {
                    mistake.other_units += 1;
                }
            }
            new => {
                new.map(|entry| entry.insert_entry(self.all.len()));
                self.all.push(Mistake { first: finding, last_unit: unit, other_units: 0 });
            }
        }
    }

    pub fn into_findings(self) -> Vec<Finding> {
        let counted = |Mistake { mut first, other_units, .. }| {
            match other_units {
                0 => {}
                1 => first.message += " (and so in 1 more file)",
                _ => first.message += &format!(" (and so in {other_units} more files)"),
            }
            first
        };
        self.all.into_iter().map(counted).collect()
    }
}

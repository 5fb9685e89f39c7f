//! One finding for a mismatch that many files share, as through a header.

use std::collections::hash_map::Entry;

use ctyck_diagnostics::Finding;
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use crate::layouts::Difference;
use crate::summary::Fingerprint;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Declaration { name: Name, type_hash: u64, at: Fingerprint },
    Layout(Difference),
}

struct Group {
    first: Finding,
    last_unit: usize,
    other_units: usize,
}

/// Findings, grouped by their cause. Units must come in order.
#[derive(Default)]
pub(crate) struct Groups {
    all: Vec<Group>,
    by_cause: FxHashMap<Cause, usize>,
}

impl Groups {
    pub fn add(&mut self, unit: usize, cause: Cause, finding: Finding) {
        match self.by_cause.entry(cause) {
            Entry::Occupied(known) => {
                let group = &mut self.all[*known.get()];
                if group.last_unit != unit {
                    group.last_unit = unit;
                    group.other_units += 1;
                }
            }
            Entry::Vacant(new) => {
                new.insert(self.all.len());
                self.add_alone(unit, finding);
            }
        }
    }

    /// Adds a finding whose cause no other can share.
    pub fn add_alone(&mut self, unit: usize, finding: Finding) {
        self.all.push(Group { first: finding, last_unit: unit, other_units: 0 });
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.all.into_iter().map(Group::into_finding).collect()
    }
}

impl Group {
    fn into_finding(self) -> Finding {
        let mut finding = self.first;
        finding.message += &also_in(self.other_units);
        finding
    }
}

/// How a message ends that stands for those of other files too.
pub(crate) fn also_in(other_files: usize) -> String {
    match other_files {
        0 => String::new(),
        1 => " (also in 1 more file)".to_owned(),
        count => format!(" (also in {count} more files)"),
    }
}

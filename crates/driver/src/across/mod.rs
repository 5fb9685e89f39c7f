//! The checks across files, by C's rules for separate translation units (C17 6.2.7).
//!
//! Each unit leaves a [`Summary`]: what it defines, what it uses, and the tagged types that those reach.

mod compatibility;
mod layouts;
mod mistakes;
mod shape;
mod summary;

use ctyck_diagnostics::catalog::{EXTERN_MISMATCH, LAYOUT_MISMATCH};
use ctyck_diagnostics::{Finding, Place};
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use self::compatibility::Comparison;
use self::layouts::{Difference, Layouts, differing_spellings};
use self::mistakes::{Cause, Mistakes};
pub(crate) use self::shape::ShapeCache;
pub use self::summary::Summary;
use self::summary::{Definition, Site, Use};
use crate::job::Outcome;

/// A definition, and the index of its unit.
type Candidate<'s> = (usize, &'s Definition);

pub fn check<'a>(units: impl Iterator<Item = &'a Outcome>) -> Vec<Finding> {
    let summaries = Vec::from_iter(units.filter_map(|outcome| outcome.summary.as_deref()));
    let mut definitions = FxHashMap::<(Name, &str), Vec<Candidate>>::default();
    for (unit, summary) in summaries.iter().enumerate() {
        for definition in &summary.definitions {
            definitions.entry((definition.name, summary.triple)).or_default().push((unit, definition));
        }
    }
    let mut layouts = Layouts::new(&summaries);
    let project = Project { summaries: &summaries };
    let mut mistakes = Mistakes::default();
    for (unit, summary) in summaries.iter().enumerate() {
        for used in &summary.uses {
            // Code for two targets is never linked together.
            let Some(candidates) = definitions.get(&(used.name, summary.triple)) else { continue };
            match project.judge(unit, used, candidates, &mut layouts) {
                Verdict::Fits => {}
                // The name's first use has told of its declaration.
                Verdict::Misfit(_, None) if used.arguments.is_some() => {}
                Verdict::Misfit(candidate, why) => {
                    let cause =
                        why.is_none().then_some(Cause::Declaration(used.name, used.shape.hash, used.declared_at));
                    mistakes.add(unit, cause, project.misfit(unit, used, candidate, why));
                }
                Verdict::Differs(candidate, difference) => {
                    let finding = project.differing(unit, used, candidate, &difference);
                    mistakes.add(unit, Some(Cause::Layout(difference)), finding);
                }
            }
        }
    }
    mistakes.into_findings()
}

enum Verdict<'s> {
    Fits,
    /// With what is wrong with the arguments, if the declaration itself fits.
    Misfit(Candidate<'s>, Option<String>),
    Differs(Candidate<'s>, Difference),
}

struct Project<'s> {
    summaries: &'s [&'s Summary],
}

impl<'s> Project<'s> {
    /// A database may hold several programs, so one definition that fits is enough. Else the closest one is named.
    fn judge(&self, unit: usize, used: &Use, candidates: &[Candidate<'s>], layouts: &mut Layouts) -> Verdict<'s> {
        let mut closest = Verdict::Misfit(candidates[0], None);
        for &candidate @ (other, definition) in candidates {
            let mut comparison = Comparison::new(self.summaries[unit], self.summaries[other]);
            if !comparison.fits(&used.shape, &definition.shape) {
                continue;
            }
            let arguments = used.arguments.as_deref();
            if let Some(why) = arguments.and_then(|arguments| comparison.fault_in_call(arguments, &definition.shape)) {
                if matches!(closest, Verdict::Misfit(_, None)) {
                    closest = Verdict::Misfit(candidate, Some(why));
                }
                continue;
            }
            match layouts.difference((unit, used), (other, definition)) {
                None => return Verdict::Fits,
                Some(difference) if !matches!(closest, Verdict::Differs(..)) => {
                    closest = Verdict::Differs(candidate, difference);
                }
                Some(_) => {}
            }
        }
        closest
    }

    fn misfit(&self, unit: usize, used: &Use, candidate: Candidate, why: Option<String>) -> Option<Finding> {
        let (name, (used_as, defined_as)) = (used.name, differing_spellings(&used.shape, &candidate.1.shape));
        let there = self.place(candidate.0, candidate.1.site);
        let at = format!("{}:{}", there.path.display(), there.line);
        let message = match why {
            Some(why) => format!("'{name}' is called with {why}, but is defined as {defined_as} at {at}"),
            None => format!("'{name}' is used as {used_as}, but is defined as {defined_as} at {at}"),
        };
        let finding = Finding::new(EXTERN_MISMATCH, used.misfit_severity?, self.place(unit, used.site), message);
        Some(finding.with_note(there, format!("'{name}' is defined here")))
    }

    fn differing(&self, unit: usize, used: &Use, candidate: Candidate, difference: &Difference) -> Option<Finding> {
        let (name, Difference { type_name, detail }) = (used.name, difference);
        let there = self.place(candidate.0, candidate.1.site);
        let at = format!("{}:{}", there.path.display(), there.line);
        let message =
            format!("'{type_name}' differs between this file and the one that defines '{name}' at {at}: {detail}");
        let finding = Finding::new(LAYOUT_MISMATCH, used.layout_severity?, self.place(unit, used.site), message);
        Some(finding.with_note(there, format!("'{name}' is defined here")))
    }

    fn place(&self, unit: usize, site: Site) -> Place {
        self.summaries[unit].place(site)
    }
}

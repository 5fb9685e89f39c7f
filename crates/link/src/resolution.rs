//! Matches each use of an external name with the definitions in other units.

use ctyck_diagnostics::catalog::{EXTERN_MISMATCH, LAYOUT_MISMATCH};
use ctyck_diagnostics::{Finding, Place};
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use crate::compatibility::Comparison;
use crate::grouping::{Cause, Groups};
use crate::layouts::{Difference, Disagreement, Layouts, differing_spellings};
use crate::marks::MarkMismatch;
use crate::summary::{Summary, TypedDefinition, Use};

/// A name with more definitions belongs to so many programs that a use cannot be matched with its own.
const MAX_DEFINITIONS: usize = 64;

/// A definition, and the index of its unit.
type Candidate<'s> = (usize, &'s TypedDefinition);

/// How a use disagrees with a definition, from the most distant to the closest.
enum Mismatch {
    Type,
    /// The declaration is compatible, but a call without a prototype passes this.
    Arguments(String),
    Layout(Difference),
    Marks(MarkMismatch),
}

/// The findings come in the order of the units.
pub fn check(summaries: &[&Summary]) -> Vec<Finding> {
    // Code for two targets is never linked together, so the target is part of the key.
    let mut definitions = FxHashMap::<(Name, &str), Vec<Candidate>>::default();
    for (unit, summary) in summaries.iter().enumerate() {
        for definition in &summary.definitions {
            definitions.entry((definition.name, summary.triple)).or_default().push((unit, definition));
        }
    }
    definitions.retain(|_, candidates| candidates.len() <= MAX_DEFINITIONS);
    let mut resolver = Resolver { summaries, layouts: Layouts::new(summaries), groups: Groups::default() };
    for (unit, summary) in summaries.iter().enumerate().filter(|(_, summary)| !summary.lacks_header) {
        for used in &summary.uses {
            if let Some(candidates) = definitions.get(&(used.name, summary.triple))
                && let Some((candidate, mismatch)) = resolver.closest_mismatch(unit, used, candidates)
            {
                resolver.report(unit, used, candidate, mismatch);
            }
        }
    }
    resolver.groups.into_findings()
}

struct Resolver<'s> {
    summaries: &'s [&'s Summary],
    layouts: Layouts<'s>,
    groups: Groups,
}

impl<'s> Resolver<'s> {
    /// `None` if any definition matches, since a database may hold several programs.
    fn closest_mismatch(
        &mut self,
        unit: usize,
        used: &Use,
        candidates: &[Candidate<'s>],
    ) -> Option<(Candidate<'s>, Mismatch)> {
        let mut closest = (candidates[0], Mismatch::Type);
        for &candidate @ (other, definition) in candidates {
            let here = self.summaries[unit];
            let there = self.summaries[other];
            if there.lacks_header {
                return None;
            }
            let mut comparison = Comparison::new(here, there, here.extern_strictness);
            if !comparison.are_compatible(&used.ty, &definition.ty) {
                continue;
            }
            if let Some(arguments) = &used.arguments
                && let Some(passed) = comparison.wrong_arguments(arguments, &definition.ty)
            {
                if matches!(closest, (_, Mismatch::Type)) {
                    closest = (candidate, Mismatch::Arguments(passed));
                }
                continue;
            }
            match (self.layouts.difference((unit, used), candidate)?, &closest.1) {
                (_, Mismatch::Marks(_)) | (Disagreement::Layout(_), Mismatch::Layout(_)) => {}
                (Disagreement::Layout(difference), _) => closest = (candidate, Mismatch::Layout(difference)),
                (Disagreement::Marks(marks), _) => closest = (candidate, Mismatch::Marks(marks)),
            }
        }
        Some(closest)
    }

    fn report(&mut self, unit: usize, used: &Use, (other, definition): Candidate, mismatch: Mismatch) {
        let (rule, severity) = match mismatch {
            // The name's first use has reported its declaration.
            Mismatch::Type if used.arguments.is_some() => return,
            Mismatch::Type | Mismatch::Arguments(_) => (EXTERN_MISMATCH, used.extern_severity),
            Mismatch::Layout(_) => (LAYOUT_MISMATCH, used.layout_severity),
            Mismatch::Marks(ref marks) => {
                let (rule, _) = marks.problem();
                (rule, used.mark_severities.of(rule))
            }
        };
        let Some(severity) = severity else { return };
        let name = used.name;
        let defined_at = self.summaries[other].place(definition.site);
        let message = message(used, definition, &defined_at, &mismatch);
        let finding = Finding::new(rule, severity, self.summaries[unit].place(used.site), message)
            .with_note(defined_at, format!("'{name}' is defined here"));
        match mismatch {
            Mismatch::Type | Mismatch::Marks(_) => {
                let cause = Cause::Declaration { name, type_hash: used.ty.hash, at: used.declared_at };
                self.groups.add(unit, cause, finding);
            }
            Mismatch::Arguments(_) => self.groups.add_alone(unit, finding),
            Mismatch::Layout(difference) => self.groups.add(unit, Cause::Layout(difference), finding),
        }
    }
}

fn message(used: &Use, definition: &TypedDefinition, defined_at: &Place, mismatch: &Mismatch) -> String {
    let name = used.name;
    let at = format!("{}:{}", defined_at.path.display(), defined_at.line);
    let (used_as, defined_as) = differing_spellings(&used.ty, &definition.ty);
    match mismatch {
        Mismatch::Type => format!("'{name}' is used as {used_as}, but is defined as {defined_as} at {at}"),
        Mismatch::Arguments(passed) => {
            format!("call without a prototype passes {passed}, but '{name}' is defined as {defined_as} at {at}")
        }
        Mismatch::Layout(Difference { type_name, detail }) => {
            format!("'{type_name}' differs between this file and the one that defines '{name}' at {at}: {detail}")
        }
        Mismatch::Marks(marks @ MarkMismatch { here, there, .. }) => {
            let (_, problem) = marks.problem();
            format!("{problem}: '{name}' is used with '{here}' where its definition at {at} has '{there}'")
        }
    }
}

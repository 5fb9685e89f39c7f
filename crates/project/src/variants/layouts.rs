//! `--emit=layout` for many units and configurations: each layout once, beside the others of its struct.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use ctyck_diagnostics::render::visible;
use ctyck_host::paths;
use ctyck_unit::{Job, RecordLayout};
use rustc_hash::FxHashMap;

use super::named::in_configurations;
use crate::Checked;

/// One definition of a struct or union in the source.
struct Record<'c> {
    path: PathBuf,
    variants: Vec<Variant<'c>>,
}

struct Variant<'c> {
    layout: &'c RecordLayout,
    /// The indices of those that have it.
    configurations: Vec<usize>,
    first_unit: usize,
}

/// Each configuration has a name, and a result for each job. `None` if no unit has given its layouts.
pub fn merge_layouts(jobs: &[&Job], configurations: &[(&str, Vec<&Checked>)]) -> Option<String> {
    configurations.iter().flat_map(|(_, results)| results).find(|checked| checked.outcome.layouts.is_some())?;
    let here = paths::here();
    let mut text = String::new();
    for record in records(jobs, configurations, &here) {
        for variant in &record.variants {
            let RecordLayout { name, line, extent, table, .. } = variant.layout;
            let mut heading = format!("{}:{line}: {name}: {extent}", record.path.display());
            if variant.configurations.len() < configurations.len() {
                heading += &in_configurations(variant.configurations.iter().map(|&index| configurations[index].0));
            }
            // Within one configuration, it is the units that disagree.
            let is_beside =
                |other: &&Variant| other.configurations.iter().any(|it| variant.configurations.contains(it));
            if record.variants.iter().filter(is_beside).count() > 1 {
                let unit = paths::shown(&here.join(&jobs[variant.first_unit].path), &here);
                _ = write!(heading, " (as {} sees it)", unit.display());
            }
            let blank_line = if text.is_empty() { "" } else { "\n" };
            _ = write!(text, "{blank_line}{}\n{table}", visible(&heading));
        }
    }
    Some(text)
}

/// In the order in which the units first have them.
fn records<'c>(jobs: &[&Job], configurations: &[(&str, Vec<&'c Checked>)], here: &Path) -> Vec<Record<'c>> {
    let mut records = Vec::<Record>::new();
    let mut indices = FxHashMap::default();
    let mut shown_paths = FxHashMap::default();
    for (unit, job) in jobs.iter().enumerate() {
        let directory = &job.config.search.directory;
        for (configuration, (_, results)) in configurations.iter().enumerate() {
            for layout in results.get(unit).and_then(|checked| checked.outcome.layouts.as_ref()).into_iter().flatten() {
                let path = shown_paths
                    .entry((directory, &layout.path))
                    .or_insert_with(|| paths::shown(&here.join(directory).join(&layout.path), here));
                let index = *indices.entry((path.clone(), layout.line, &layout.name)).or_insert_with(|| {
                    records.push(Record { path: path.clone(), variants: Vec::new() });
                    records.len() - 1
                });
                records[index].add(layout, configuration, unit);
            }
        }
    }
    records
}

impl<'c> Record<'c> {
    fn add(&mut self, layout: &'c RecordLayout, configuration: usize, unit: usize) {
        let is_same =
            |known: &&mut Variant| (&known.layout.extent, &known.layout.table) == (&layout.extent, &layout.table);
        match self.variants.iter_mut().find(is_same) {
            Some(known) => {
                if let Err(at) = known.configurations.binary_search(&configuration) {
                    known.configurations.insert(at, configuration);
                }
            }
            None => self.variants.push(Variant { layout, configurations: vec![configuration], first_unit: unit }),
        }
    }
}

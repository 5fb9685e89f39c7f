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
struct DefinedRecord<'c> {
    path: PathBuf,
    variants: Vec<Variant<'c>>,
}

struct Variant<'c> {
    layout: &'c RecordLayout,
    /// The indices of those that have it.
    configurations: Vec<usize>,
    first_unit: &'c Path,
}

/// A configuration's name, and each of its jobs with the result.
type Units<'c> = (&'c str, Vec<(&'c Job, &'c Checked)>);

/// `None` if no unit has given its layouts.
pub fn merge_layouts(configurations: &[Units]) -> Option<String> {
    let mut units = configurations.iter().flat_map(|(_, units)| units);
    if !units.any(|(_, checked)| checked.outcome.layouts.is_some()) {
        return None;
    }
    let here = paths::here();
    let mut text = String::new();
    for record in records(configurations, &here) {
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
                let unit = paths::shown(&here.join(variant.first_unit), &here);
                _ = write!(heading, " (as {} sees it)", unit.display());
            }
            let blank_line = if text.is_empty() { "" } else { "\n" };
            _ = write!(text, "{blank_line}{}\n{table}", visible(&heading));
        }
    }
    Some(text)
}

/// In the order in which the units first have them.
fn records<'c>(configurations: &[Units<'c>], here: &Path) -> Vec<DefinedRecord<'c>> {
    let mut records = Vec::<DefinedRecord>::new();
    let mut indices = FxHashMap::default();
    let mut shown_paths = FxHashMap::default();
    let unit_count = configurations.iter().map(|(_, units)| units.len()).max().unwrap_or(0);
    for unit in 0..unit_count {
        for (configuration, (_, units)) in configurations.iter().enumerate() {
            let Some(&(job, checked)) = units.get(unit) else { continue };
            let directory = &job.config.search.directory;
            for layout in checked.outcome.layouts.iter().flatten() {
                let path = shown_paths
                    .entry((directory, &layout.path))
                    .or_insert_with(|| paths::shown(&here.join(directory).join(&layout.path), here));
                let index = *indices.entry((path.clone(), layout.line, &layout.name)).or_insert_with(|| {
                    records.push(DefinedRecord { path: path.clone(), variants: Vec::new() });
                    records.len() - 1
                });
                records[index].add(layout, configuration, &job.path);
            }
        }
    }
    records
}

impl<'c> DefinedRecord<'c> {
    fn add(&mut self, layout: &'c RecordLayout, configuration: usize, unit: &'c Path) {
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

//! `-Wproject`: what a linker would say of the whole project, and what it would leave unused.

mod duplicates;
mod externals;
mod mentions;
mod noreturn;
mod pragmas;
mod reader;
mod table;
mod undefined;
mod unused;

use std::path::PathBuf;

use ctyck_diagnostics::Finding;

pub use self::externals::{Externals, LinkFlags};
pub use self::mentions::Mentions;
use self::pragmas::Pragmas;
use self::table::Table;

/// What is known of a project beside its units.
#[derive(Default)]
pub struct Project {
    /// The canonical path of the folder that holds all its sources.
    pub root: PathBuf,
    /// The words of the sources that are built and not checked, such as assembly and C++.
    pub unchecked: Mentions,
}

#[derive(Default)]
pub struct Judgement {
    /// In the order of the units, and then of their lines.
    pub findings: Vec<Finding>,
    /// A name was spared a finding only because it may be part of a library's interface.
    pub spares_interface: bool,
}

/// The findings so far, each with the index of its unit.
type Found = Vec<(usize, Finding)>;

/// `units` are all that the project has.
pub fn judge(units: &[&Externals], project: &Project) -> Judgement {
    let mut triples = Vec::from_iter(units.iter().map(|unit| unit.triple));
    triples.sort_unstable();
    triples.dedup();
    let mut found = Found::new();
    let mut pragmas = Pragmas::default();
    let mut spares_interface = false;
    // Code for two targets is never linked together.
    for triple in triples {
        let table = Table::new(units, triple, &project.unchecked);
        undefined::check(&table, &project.root, &mut pragmas, &mut found);
        duplicates::check(&table, &mut pragmas, &mut found);
        noreturn::check(&table, &mut found);
        spares_interface |= unused::check(&table, &mut pragmas, &mut found);
    }
    found.sort_by_cached_key(|(unit, finding)| (*unit, finding.place.path.clone(), finding.place.range().start));
    Judgement { findings: found.into_iter().map(|(_, finding)| finding).collect(), spares_interface }
}

//! `-Wduplicate-external`.
//!
//! A database does not say which files are linked together. A program holds what a linker would have to take: the file
//! of its `main`, and each file that alone defines a name which the program so far needs. If there is only one `main`,
//! its program also holds the files that are built like that one.

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::DUPLICATE_EXTERNAL;
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::externals::Externals;
use super::table::{Definer, Table};
use super::{Found, Pragmas};

pub(super) fn check(table: &Table, pragmas: &mut Pragmas, found: &mut Found) {
    let mains = Vec::from_iter(table.units().filter(|(_, unit)| unit.has_main).map(|(index, _)| index));
    let rivals = rivals(table);
    if rivals.is_empty() {
        return;
    }
    let mut reported = FxHashSet::default();
    let dependencies = dependencies(table);
    for &main in &mains {
        let roots = if mains.len() > 1 { vec![main] } else { built_alike(table, main) };
        let program = reached(&dependencies, roots);
        let mut firsts = FxHashMap::<Name, Definer>::default();
        for &again @ (index, definition) in program.iter().filter_map(|unit| rivals.get(unit)).flatten() {
            let first = *firsts.entry(definition.name).or_insert(again);
            let is_weak = |(_, it): Definer| it.places().any(|place| pragmas.is_weak(it.name, place));
            // One file that is compiled twice is for two builds.
            let is_other_file = table.unit(first.0).file != table.unit(index).file;
            if is_other_file && ![first, again].into_iter().any(is_weak) && reported.insert((index, definition.name)) {
                found.extend(finding(table, first, again).map(|finding| (index, finding)));
            }
        }
    }
}

/// By unit, the definitions that would clash with another's if the two were linked together.
fn rivals<'u>(table: &Table<'u>) -> FxHashMap<usize, Vec<Definer<'u>>> {
    let mut rivals = FxHashMap::<_, Vec<_>>::default();
    for (index, unit) in table.units() {
        for definition in unit.definitions.iter().filter(|definition| !definition.is_mergeable) {
            if table.definers(definition.name).len() > 1 && definition.name != ctyck_source::names::MAIN {
                rivals.entry(index).or_default().push((index, definition));
            }
        }
    }
    rivals
}

/// Code that may be for a shared library is known to be in the program only if it lies beside `main`.
fn built_alike(table: &Table, main: usize) -> Vec<usize> {
    let main = table.unit(main);
    let is_linked = |unit: &Externals| {
        !unit.flags.is_position_independent
            || main.flags.is_position_independent && unit.file.parent() == main.file.parent()
    };
    table
        .units()
        .filter(|(_, unit)| unit.flags.macros == main.flags.macros && is_linked(unit))
        .map(|(index, _)| index)
        .collect()
}

/// For each unit, those that it cannot be linked without.
fn dependencies(table: &Table) -> FxHashMap<usize, Vec<usize>> {
    let of_unit = |unit: &Externals| {
        let needs = unit.needs.iter().filter(|need| !need.may_stay_undefined && !table.is_mentioned(need.name));
        let sole_definers = needs.filter_map(|need| match table.definers(need.name) {
            &[(definer, _)] => Some(definer),
            _ => None,
        });
        // A shared library's names are its own. And it may call back into any program that loads it.
        let is_linked_alike = |&other: &usize| {
            let other = table.unit(other);
            !other.has_main && other.flags.is_position_independent == unit.flags.is_position_independent
        };
        let mut all = Vec::from_iter(sole_definers.filter(is_linked_alike));
        all.sort_unstable();
        all.dedup();
        all
    };
    table.units().map(|(index, unit)| (index, of_unit(unit))).collect()
}

/// In the order of the units.
fn reached(dependencies: &FxHashMap<usize, Vec<usize>>, mut pending: Vec<usize>) -> Vec<usize> {
    let mut seen = FxHashSet::from_iter(pending.iter().copied());
    while let Some(unit) = pending.pop() {
        pending.extend(dependencies[&unit].iter().filter(|&&needed| seen.insert(needed)));
    }
    let mut program = Vec::from_iter(seen);
    program.sort_unstable();
    program
}

fn finding(table: &Table, (first_index, first): Definer, (index, again): Definer) -> Option<Finding> {
    let first_unit = table.unit(first_index);
    let unit = table.unit(index);
    let name = again.name;
    let place = unit.shown(&again.place);
    let first_place = first_unit.shown(&first.place);
    let is_same_text = first.place.range() == again.place.range()
        && first_unit.canonical_path_of(&first.place) == unit.canonical_path_of(&again.place);
    if is_same_text {
        let message = format!("multiple definition of '{name}': each file that includes this one defines it anew");
        return Some(Finding::new(DUPLICATE_EXTERNAL, again.duplicate?, place, message));
    }
    let at = format!("{}:{}", first_place.path.display(), first_place.line);
    let message = format!("multiple definition of '{name}': the same program defines it at {at}");
    let finding = Finding::new(DUPLICATE_EXTERNAL, again.duplicate?, place, message);
    Some(finding.with_note(first_place, format!("'{name}' is defined here")))
}

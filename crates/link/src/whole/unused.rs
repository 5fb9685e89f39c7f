//! `-Wunused-external` and `-Wmissing-static`.

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{MISSING_STATIC, UNUSED_EXTERNAL};
use ctyck_scope::SymbolKind;
use ctyck_source::Name;
use rustc_hash::FxHashSet;

use super::externals::{Definition, Externals};
use super::table::{Table, is_reserved};
use super::{Found, Pragmas};

/// The system or a run-time library calls these.
const ENTRY_POINTS: [&str; 11] = [
    "DllMain",
    "LLVMFuzzerInitialize",
    "LLVMFuzzerTestOneInput",
    "WinMain",
    "_fini",
    "_init",
    "_start",
    "main",
    "wWinMain",
    "wmain",
    "yywrap",
];

/// Returns whether it has spared a name that may be part of a library's interface.
pub(super) fn check(table: &Table, pragmas: &mut Pragmas, found: &mut Found) -> bool {
    let used_by_others = used_by_others(table);
    let has_program = table.units().any(|(_, unit)| unit.has_main);
    let mut spares_interface = false;
    for (index, unit) in table.units() {
        for definition in unit.definitions.iter().filter(|definition| !used_by_others.contains(&definition.name)) {
            let is_used = is_used_where_defined(table, unit, definition);
            let setting = if is_used { definition.missing_static } else { definition.unused };
            let Some(setting) = setting.filter(|_| !is_for_outside(table, definition, pragmas)) else { continue };
            if is_interface(unit, definition, has_program) && !setting.judges_interface {
                spares_interface = true;
                continue;
            }
            let name = definition.name;
            let kind = if definition.kind == SymbolKind::Function { "function" } else { "variable" };
            let (rule, message) = if is_used {
                (MISSING_STATIC, format!("{kind} '{name}' could be static: no other file uses it"))
            } else {
                (UNUSED_EXTERNAL, format!("unused {kind} '{name}': no file of the project uses it"))
            };
            let mut finding = Finding::new(rule, setting.severity, unit.shown(&definition.place), message);
            if let Some(declared_at) = &definition.declared_at {
                finding = finding.with_note(unit.shown(declared_at), format!("'{name}' is declared here"));
            }
            found.push((index, finding));
        }
    }
    spares_interface
}

/// The names whose definition a unit may take from another.
fn used_by_others(table: &Table) -> FxHashSet<Name> {
    let mut names = FxHashSet::default();
    for (_, unit) in table.units() {
        let own = unit.definitions.iter().filter(|it| !it.is_mergeable || table.definers(it.name).len() == 1);
        let own = FxHashSet::from_iter(own.map(|definition| definition.name));
        names.extend(unit.used.difference(&own));
    }
    names
}

/// Several units may have one definition: in a file that is compiled twice, or in a header.
fn is_used_where_defined(table: &Table, unit: &Externals, definition: &Definition) -> bool {
    let is_same_text = |other: &Definition| {
        other.place.range() == definition.place.range() && other.place.file_text() == definition.place.file_text()
    };
    table.definers(definition.name).iter().any(|&(index, other)| {
        let definer = table.unit(index);
        definer.used.contains(&definition.name) && (definer.file == unit.file || is_same_text(other))
    })
}

/// Whether something that is not checked is known to refer to it, or may well.
fn is_for_outside(table: &Table, definition: &Definition, pragmas: &mut Pragmas) -> bool {
    let name = definition.name;
    definition.is_kept
        || is_reserved(name)
        || ENTRY_POINTS.contains(&name.as_str())
        || table.is_mentioned(name)
        || definition.places().any(|place| pragmas.is_weak(name, place) || pragmas.exports(place))
}

/// A shared library offers all that it does not hide. A project with no `main` offers what its headers declare.
fn is_interface(unit: &Externals, definition: &Definition, has_program: bool) -> bool {
    let may_be_shared = unit.flags.is_position_independent && !unit.has_main;
    definition.is_visible && (may_be_shared || !has_program && definition.declared_at.is_some())
}

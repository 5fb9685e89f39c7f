//! `-Wnoreturn-mismatch`.

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::NORETURN_MISMATCH;
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use super::Found;
use super::table::Table;

/// A longer chain of calls is not known to return.
const MAX_DEPTH: usize = 64;

pub(super) fn check(table: &Table, found: &mut Found) {
    let mut search = Search { table, known: FxHashMap::default() };
    for (index, unit) in table.units() {
        for need in &unit.needs {
            let name = need.name;
            let Some(severity) = need.noreturn.filter(|_| search.all_return(name, MAX_DEPTH)) else { continue };
            let definer = table.unit(table.definers(name)[0].0);
            let Some(returns_at) = definer.ways_out[&name].place.as_ref().map(|place| definer.shown(place)) else {
                continue;
            };
            let at = format!("{}:{}", returns_at.path.display(), returns_at.line);
            let message = format!("'{name}' is declared 'noreturn', but its definition can return at {at}");
            let finding = Finding::new(NORETURN_MISMATCH, severity, unit.shown(&need.declared_at), message);
            found.push((index, finding.with_note(returns_at, "it returns here".to_owned())));
        }
    }
}

struct Search<'t> {
    table: &'t Table<'t>,
    /// By unit and function. One that is being looked into is `false`, since recursion alone never returns.
    known: FxHashMap<(usize, Name), bool>,
}

impl Search<'_> {
    /// Whether the project defines the function, and each of its definitions is known to return.
    fn all_return(&mut self, function: Name, depth_left: usize) -> bool {
        let definers = self.table.definers(function);
        !definers.is_empty()
            && !self.table.is_mentioned(function)
            && definers.iter().all(|&(unit, _)| self.returns(unit, function, depth_left))
    }

    fn returns(&mut self, unit: usize, function: Name, depth_left: usize) -> bool {
        if let Some(&known) = self.known.get(&(unit, function)) {
            return known;
        }
        let Some(way_out) = self.table.unit(unit).ways_out.get(&function).filter(|_| depth_left > 0) else {
            return false;
        };
        self.known.insert((unit, function), false);
        let returns = way_out.callees.iter().all(|&(callee, is_static)| {
            if is_static { self.returns(unit, callee, depth_left - 1) } else { self.all_return(callee, depth_left - 1) }
        });
        self.known.insert((unit, function), returns);
        returns
    }
}

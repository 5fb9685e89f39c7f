//! Reads of local variables that have no value.
//!
//! Three steps, each costlier and rarer than the one before. [`suspects`] finds the reads that some path of the graph
//! reaches without a write. For each such variable, [`verdict`] asks whether all paths do, or whether one branch makes
//! the read certain. In that case [`search`] looks for a way there whose conditions agree.

mod condition;
mod events;
mod paths;
mod search;
mod suspects;
mod verdict;

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_ir::dataflow::Budget;
use ctyck_ir::{Code, Graph, Routine};

use self::events::{Action, Event, Events};
use self::suspects::Suspects;
use self::verdict::Verdict;
use crate::calls::Calls;

/// The steps that any function may take.
const BASE_BUDGET: usize = 200_000;
const BUDGET_PER_INSTRUCTION: usize = 30;

#[derive(Default)]
pub(crate) struct Uninitialized {
    events: Events,
    suspects: Suspects,
}

impl Uninitialized {
    pub fn check(&mut self, diagnostics: &Diagnostics, code: &Code, routine: &Routine, graph: &Graph, calls: &Calls) {
        self.events.collect(code, routine, graph);
        let body = code.body(routine);
        let mut budget = Budget(BASE_BUDGET + BUDGET_PER_INSTRUCTION * body.len());
        let mut reported = Vec::new();
        for events in self.events.list.chunk_by(|a, b| a.cell / 64 == b.cell / 64) {
            let Ok(mut suspects) = self.suspects.find(events, graph, &mut budget) else { return };
            while suspects != 0 {
                let index = events[0].cell / 64 * 64 + suspects.trailing_zeros();
                suspects &= suspects - 1;
                if budget.spend(graph.block_count() + events.len()).is_err() {
                    return;
                }
                let cell = self.events.cells[index as usize];
                let Some(symbol) = code[cell.variable].symbol() else { continue };
                if reported.contains(&cell.variable) {
                    continue;
                }
                let own_events = events_of(index, events, graph, calls);
                let report = match verdict::judge(code, routine, graph, &own_events, cell.is_exact, &mut budget) {
                    Verdict::Silent => continue,
                    Verdict::Always { read } => {
                        let name = cell.name(code);
                        warning!(diagnostics, UNINITIALIZED, body[read].loc, "'{name}' is used uninitialized")
                    }
                    Verdict::Sometimes { read, branch } => {
                        let name = cell.name(code);
                        warning!(diagnostics, MAYBE_UNINITIALIZED, body[read].loc, "'{name}' may be used uninitialized")
                            .note(body[branch].loc, format_args!("one outcome of this test leaves it without a value"))
                    }
                };
                report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
                reported.push(cell.variable);
            }
        }
    }
}

/// In the order of the code. A call that never returns counts as a write, since no path without a value goes on past it.
fn events_of(cell: u32, events: &[Event], graph: &Graph, calls: &Calls) -> Vec<Event> {
    let mut own: Vec<Event> = events.iter().copied().filter(|event| event.cell == cell).collect();
    for &at in &calls.never_returning {
        own.push(Event { cell, action: Action::Write, block: graph.block_at(at as usize) as u32, at });
    }
    own.sort_by_key(|event| event.at);
    own
}

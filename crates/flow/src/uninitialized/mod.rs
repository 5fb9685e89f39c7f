//! Reads of local variables that have no value.
//!
//! Three steps, each dearer and rarer than the one before. A bit-parallel data flow finds the reads that some path of
//! the graph reaches without a write. For each such variable, [`verdict`] asks whether all paths do, or whether one
//! branch makes the read certain. In that case [`path`] looks for a way there whose conditions agree.

mod events;
mod facts;
mod path;
mod verdict;

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_lower::{Code, Routine};

use self::events::{Action, Event, Events};
use self::verdict::Verdict;
use crate::graph::Graph;

/// The steps that a function may take: this many, and this many for each of its instructions.
const BUDGET: (usize, usize) = (200_000, 30);

/// What a block does to 64 slots, a bit for each.
#[derive(Clone, Copy, Default)]
struct Transfer {
    /// On entry, some path has given the slot no value.
    unset: u64,
    /// Its last event is a declaration.
    declared: u64,
    /// It declares or writes the slot.
    settled: u64,
    is_pending: bool,
}

#[derive(Default)]
pub(crate) struct Uninitialized {
    events: Events,
    transfers: Vec<Transfer>,
}

impl Uninitialized {
    pub fn check(
        &mut self,
        diagnostics: &Diagnostics,
        code: &Code,
        routine: &Routine,
        graph: &Graph,
        local_count: usize,
    ) {
        self.events.collect(code, routine, graph, local_count);
        let body = code.body(routine);
        let mut budget = BUDGET.0 + BUDGET.1 * body.len();
        let mut reported = Vec::new();
        for events in self.events.list.chunk_by(|a, b| a.slot / 64 == b.slot / 64) {
            let Some(mut suspects) = find_suspects(events, graph, &mut self.transfers, &mut budget) else { return };
            while suspects != 0 {
                let slot = events[0].slot / 64 * 64 + suspects.trailing_zeros();
                suspects &= suspects - 1;
                let Some(left) = budget.checked_sub(graph.len() + events.len()) else { return };
                budget = left;
                let mut own: Vec<Event> = events.iter().copied().filter(|event| event.slot == slot).collect();
                // No path without a value goes on past a call that never returns.
                let as_write =
                    |&at: &u32| Event { slot, action: Action::Write, block: graph.block_at(at as usize) as u32, at };
                own.extend(graph.final_calls.iter().map(as_write));
                own.sort_by_key(|event| event.at);
                let slot = self.events.slots[slot as usize];
                let Some(symbol) = code[slot.variable].symbol().filter(|_| !reported.contains(&slot.variable)) else {
                    continue;
                };
                let name = || slot.name(code);
                let report = match verdict::judge(code, routine, graph, &own, slot.is_exact, &mut budget) {
                    Verdict::Silent => continue,
                    Verdict::Always { read } => {
                        warning!(diagnostics, UNINITIALIZED, body[read].loc, "'{}' is used uninitialized", name())
                    }
                    Verdict::Sometimes { read, branch } => warning!(
                        diagnostics,
                        MAYBE_UNINITIALIZED,
                        body[read].loc,
                        "'{}' may be used uninitialized",
                        name()
                    )
                    .note(body[branch].loc, format_args!("one outcome of this test leaves it without a value")),
                };
                report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
                reported.push(slot.variable);
            }
        }
    }
}

/// Of up to 64 slots, those with a read that some path reaches without a write. `None` if the budget ran out.
fn find_suspects(events: &[Event], graph: &Graph, transfers: &mut Vec<Transfer>, budget: &mut usize) -> Option<u64> {
    let bit = |event: &Event| 1 << (event.slot % 64);
    transfers.clear();
    transfers.resize(graph.len(), Transfer::default());
    let (mut suspects, mut exposed) = (0, 0);
    for event in events {
        let (transfer, bit) = (&mut transfers[event.block as usize], bit(event));
        match event.action {
            Action::Read => {
                (suspects, exposed) = (suspects | transfer.declared & bit, exposed | !transfer.settled & bit)
            }
            Action::Write => (transfer.declared, transfer.settled) = (transfer.declared & !bit, transfer.settled | bit),
            Action::Declare => {
                (transfer.declared, transfer.settled) = (transfer.declared | bit, transfer.settled | bit)
            }
        }
    }
    if exposed == 0 {
        return Some(suspects);
    }
    // A jump may pass over a declaration, so nothing has a value at the entry.
    transfers[0].unset = exposed;
    let (mut start, mut is_first) = (0, true);
    while start < graph.len() {
        *budget = budget.checked_sub(graph.len() - start)?;
        for block in std::mem::replace(&mut start, graph.len())..graph.len() {
            let transfer = transfers[block];
            if !transfer.is_pending && !is_first {
                continue;
            }
            transfers[block].is_pending = false;
            let unset = (transfer.unset & !transfer.settled | transfer.declared) & exposed;
            for next in graph.successors(block) {
                if unset & !transfers[next].unset != 0 {
                    transfers[next].unset |= unset;
                    transfers[next].is_pending = true;
                    start = if next <= block { start.min(next) } else { start };
                }
            }
        }
        is_first = false;
    }
    for event in events {
        let unset = &mut transfers[event.block as usize].unset;
        match event.action {
            Action::Read => suspects |= *unset & bit(event),
            Action::Write | Action::Declare => *unset &= !bit(event),
        }
    }
    Some(suspects)
}

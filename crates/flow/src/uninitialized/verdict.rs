//! How sure it is that one cell is read without a value.

use ctyck_ir::dataflow::Budget;
use ctyck_ir::{Code, Graph, Routine};

use super::events::{Action, Event};
use super::paths::{Effect, Paths};
use super::search::{Search, Witness};

/// `read` and `branch` are positions in the function.
pub(super) enum Verdict {
    Silent,
    Always { read: usize },
    Sometimes { read: usize, branch: usize },
}

pub(super) fn judge(
    code: &Code,
    routine: &Routine,
    graph: &Graph,
    events: &[Event],
    is_exact: bool,
    budget: &mut Budget,
) -> Verdict {
    let blocks = || 0..graph.block_count();
    let mut effects = vec![Effect::default(); graph.block_count()];
    for event in events {
        let effect = &mut effects[event.block as usize];
        match (event.action, effect.last) {
            (Action::Read, Some(Action::Declare)) => return Verdict::Always { read: event.at as usize },
            (Action::Read, None) => effect.read = effect.read.or(Some(event.at)),
            (Action::Read, _) => {}
            (action, _) => effect.last = Some(action),
        }
    }
    let blocks_after = |action| {
        let sources = blocks().filter(|&block| effects[block].last == Some(action));
        Vec::from_iter(sources.flat_map(|block| graph.successors(block)))
    };
    let is_open = |block: usize| effects[block].last.is_none();
    let may_be_set = graph.reachable(blocks_after(Action::Write), is_open);
    let may_be_unset = graph.reachable(blocks_after(Action::Declare).into_iter().chain([0]), is_open);
    let mut always_unset = blocks().filter(|&block| may_be_unset[block] && !may_be_set[block]);
    if let Some(read) = always_unset.find_map(|block| effects[block].read) {
        return Verdict::Always { read: read as usize };
    }
    if !is_exact {
        return Verdict::Silent;
    }
    let paths = Paths::new(code, routine, graph, effects, may_be_set);
    if !paths.can_commit() {
        return Verdict::Silent;
    }
    match Search::new(&paths).run(budget) {
        Some(Witness { read, branch: Some(branch) }) => Verdict::Sometimes { read, branch },
        Some(Witness { read, branch: None }) => Verdict::Always { read },
        None => Verdict::Silent,
    }
}

//! Code that runs on into a `case` label.
//!
//! The graph says where that happens. The tree and the source's comments say whether it is meant.

use ctyck_diagnostics::{Diagnostics, catalog, warning};
use ctyck_lower::{Code, Note, Op, Routine};
use ctyck_source::Loc;
use ctyck_typed::{Block, External, ExternalKind, LabelId, LabelInfo, Labeled, Stmt, StmtKind};

use crate::comment;
use crate::graph::Graph;

/// Adds the labels that code falls into without a `fallthrough` attribute.
pub(crate) fn find(code: &Code, routine: &Routine, graph: &Graph, falls: &mut Vec<LabelId>) {
    let body = code.body(routine);
    let note = |op| if let Op::Note(index) = op { Some(code.notes[index as usize]) } else { None };
    let mut is_seen = vec![false; graph.len()];
    for (at, instruction) in body.iter().enumerate() {
        let Some(Note::Case(label)) = note(instruction.op) else { continue };
        let mut pending = vec![(graph.block_at(at), at)];
        while let Some((block, end)) = pending.pop() {
            let is_silent = |op| match note(op) {
                Some(note) => !matches!(note, Note::Case(_) | Note::Fallthrough),
                None => matches!(op, Op::Label(_) | Op::Goto(_)),
            };
            match body[graph.range(block).start..end].iter().map(|it| it.op).rfind(|&op| !is_silent(op)) {
                Some(Op::Note(_) | Op::Switch { .. }) => {}
                Some(_) => {
                    falls.push(label);
                    break;
                }
                None => {
                    let unseen = graph.predecessors(block).filter(|&it| !std::mem::replace(&mut is_seen[it], true));
                    pending.extend(unseen.map(|block| (block, graph.range(block).end)));
                }
            }
        }
    }
}

pub(crate) fn report(diagnostics: &Diagnostics, external: &External, mut falls: Vec<LabelId>) {
    if let (ExternalKind::Function(function), false) = (external.kind, falls.is_empty()) {
        falls.sort_unstable_by_key(|label| label.0);
        let mut walk = Walk { diagnostics, labels: external.labels, falls, previous: None, pending: None };
        function.body.statements.iter().for_each(|statement| walk.statement(statement));
    }
}

/// Goes through the statements in the order of the source.
struct Walk<'w> {
    diagnostics: &'w Diagnostics,
    labels: &'w [LabelInfo],
    falls: Vec<LabelId>,
    /// The last statement that can fall through.
    previous: Option<Loc>,
    /// A statement and the label that it falls into. That is harmless if nothing but a jump follows.
    pending: Option<(Loc, Loc)>,
}

impl Walk<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Empty | StmtKind::Fallthrough => {}
            StmtKind::Block(block) => self.block(block),
            StmtKind::Labeled(labeled) => self.labeled(labeled),
            StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) | StmtKind::Return(None) => self.pending = None,
            _ => self.acting(statement),
        }
    }

    /// As in gcc, the first label within a block that declares something draws no warning: the cases share that block.
    fn block(&mut self, block: &Block) {
        let (mut declares, mut has_label) = (false, false);
        for statement in block.statements {
            match statement.kind {
                StmtKind::Declarations(_) => declares = true,
                StmtKind::Labeled(_) if !std::mem::replace(&mut has_label, true) && declares => self.previous = None,
                _ => {}
            }
            self.statement(statement);
        }
    }

    fn acting(&mut self, statement: &Stmt) {
        if let Some((from, label)) = self.pending.take() {
            warning!(self.diagnostics, IMPLICIT_FALLTHROUGH, from, "this statement may fall through to the next case")
                .note(label, format_args!("add 'break;' before this label, or '__attribute__((fallthrough));'"));
        }
        self.previous = Some(statement.loc);
        match statement.kind {
            StmtKind::If(chain) => {
                chain.arms.iter().for_each(|arm| self.statement(&arm.body));
                chain.otherwise.into_iter().for_each(|otherwise| self.statement(otherwise));
            }
            StmtKind::Switch(switch) => self.statement(&switch.body),
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } => self.statement(body),
            StmtKind::For(for_loop) => self.statement(&for_loop.body),
            StmtKind::Function(nested) => nested.body.statements.iter().for_each(|inner| self.statement(inner)),
            _ => {}
        }
        (self.previous, self.pending) = (Some(statement.loc), None);
    }

    fn labeled(&mut self, labeled: &Labeled) {
        let info = |label: &LabelId| self.labels[label.0 as usize];
        let fallen = labeled.labels.iter().position(|it| self.falls.binary_search_by_key(&it.0, |it| it.0).is_ok());
        // A named label before the case says that the code below is shared on purpose.
        if let (Some(0), Some(from)) = (fallen, self.previous) {
            let (label, level) = (info(&labeled.labels[0]).loc, self.diagnostics.level(catalog::IMPLICIT_FALLTHROUGH));
            if !comment::excuses(self.diagnostics.sources(), label, level) {
                self.pending = self.pending.or(Some((from, label)));
            }
        }
        labeled.statement.into_iter().for_each(|statement| self.statement(statement));
    }
}

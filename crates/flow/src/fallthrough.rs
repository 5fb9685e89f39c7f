//! Code that runs on into a `case` label.
//!
//! The graph says where that happens. The tree and the source's comments say whether it is meant.

use ctyck_diagnostics::{Diagnostics, catalog, warning};
use ctyck_ir::{Annotation, Code, Graph, Instruction, Label, Op, Routine};
use ctyck_source::Loc;
use ctyck_typed::{Block, External, ExternalKind, LabelId, LabelInfo, Labeled, Stmt, StmtKind};

use crate::comment;

/// Adds the labels that code falls into without a `fallthrough` attribute.
pub(crate) fn find(code: &Code, routine: &Routine, graph: &Graph, fallen_into: &mut Vec<Label>) {
    let body = code.body(routine);
    let mut is_seen = vec![false; graph.block_count()];
    let mut pending = Vec::new();
    for (at, instruction) in body.iter().enumerate() {
        let Op::Annotation(index) = instruction.op else { continue };
        let Annotation::Case(label) = code.annotations[index as usize] else { continue };
        pending.clear();
        pending.push((graph.block_at(at), at));
        while let Some((block, end)) = pending.pop() {
            match last_significant(code, &body[graph.range(block).start..end]) {
                Some(Op::Annotation(_) | Op::Switch { .. }) => {}
                Some(_) => {
                    fallen_into.push(label);
                    break;
                }
                None => {
                    for source in graph.predecessors(block) {
                        if !is_seen[source] {
                            is_seen[source] = true;
                            pending.push((source, graph.range(source).end));
                        }
                    }
                }
            }
        }
    }
}

/// The last instruction that does some work of a statement's, or that marks a `case` or a `fallthrough`.
fn last_significant(code: &Code, mut instructions: &[Instruction]) -> Option<Op> {
    loop {
        let (last, rest) = Instruction::trim_scope_exits(instructions).split_last()?;
        let is_significant = match last.op {
            Op::Annotation(index) => {
                matches!(code.annotations[index as usize], Annotation::Case(_) | Annotation::Fallthrough)
            }
            Op::Label(_) | Op::Goto(_) => false,
            _ => true,
        };
        if is_significant {
            return Some(last.op);
        }
        instructions = rest;
    }
}

pub(crate) fn report(diagnostics: &Diagnostics, external: &External, mut fallen_into: Vec<Label>) {
    let ExternalKind::Function(function) = external.kind else { return };
    if fallen_into.is_empty() {
        return;
    }
    fallen_into.sort_unstable_by_key(|label| label.0);
    let mut walk = FallthroughWalk { diagnostics, labels: external.labels, fallen_into, previous: None, pending: None };
    for statement in function.body.statements {
        walk.statement(statement);
    }
}

/// Goes through the statements in the order of the source.
struct FallthroughWalk<'w> {
    diagnostics: &'w Diagnostics,
    labels: &'w [LabelInfo],
    /// Sorted.
    fallen_into: Vec<Label>,
    /// The last statement that can fall through.
    previous: Option<Loc>,
    /// A statement and the label that it falls into. That is harmless if nothing but a jump follows.
    pending: Option<(Loc, Loc)>,
}

impl FallthroughWalk<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Empty | StmtKind::Fallthrough => {}
            StmtKind::Block(block) => self.block(block),
            StmtKind::Labeled(labeled) => self.labeled(labeled),
            StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) | StmtKind::Return(None) => self.pending = None,
            _ => self.statement_with_effect(statement),
        }
    }

    /// As in gcc, the first label within a block that declares something draws no warning: the cases share that block.
    fn block(&mut self, block: &Block) {
        let mut declares = false;
        let mut has_label = false;
        for statement in block.statements {
            match statement.kind {
                StmtKind::Declarations(_) => declares = true,
                StmtKind::Labeled(_) if !has_label => {
                    has_label = true;
                    if declares {
                        self.previous = None;
                    }
                }
                _ => {}
            }
            self.statement(statement);
        }
    }

    fn statement_with_effect(&mut self, statement: &Stmt) {
        if let Some((from, label)) = self.pending.take() {
            warning!(self.diagnostics, IMPLICIT_FALLTHROUGH, from, "this statement may fall through to the next case")
                .note(label, format_args!("add 'break;' before this label, or '__attribute__((fallthrough));'"));
        }
        self.previous = Some(statement.loc);
        match statement.kind {
            StmtKind::If(chain) => {
                for arm in chain.arms.iter() {
                    self.statement(&arm.body);
                }
                if let Some(otherwise) = chain.otherwise {
                    self.statement(otherwise);
                }
            }
            StmtKind::Switch(switch) => self.statement(&switch.body),
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } => self.statement(body),
            StmtKind::For(for_loop) => self.statement(&for_loop.body),
            StmtKind::Function(nested) => {
                for inner in nested.body.statements.iter() {
                    self.statement(inner);
                }
            }
            _ => {}
        }
        self.previous = Some(statement.loc);
        self.pending = None;
    }

    fn labeled(&mut self, labeled: &Labeled) {
        // A named label before the case says that the code below is shared on purpose.
        if let Some(&LabelId(first)) = labeled.labels.first()
            && self.fallen_into.binary_search_by_key(&first, |label| label.0).is_ok()
            && let Some(from) = self.previous
        {
            let label = self.labels[first as usize].loc;
            let level = self.diagnostics.level(catalog::IMPLICIT_FALLTHROUGH);
            if !comment::marks_fallthrough(self.diagnostics.sources(), label, level) {
                self.pending = self.pending.or(Some((from, label)));
            }
        }
        if let Some(statement) = labeled.statement {
            self.statement(statement);
        }
    }
}

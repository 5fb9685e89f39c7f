//! Jump threading, and the removal of unreachable code, needless jumps and dead labels. Each pass is linear.

use ctyck_typed::BinaryOp;

use crate::list::NodeId;
use crate::lowerer::Draft;
use crate::{Code, Label, Op, Operand};

#[derive(Clone, Copy, Default)]
struct LabelState {
    node: Option<NodeId>,
    /// Where a jump to it ends up, once that is known.
    destination: Option<Label>,
    uses: u32,
}

#[derive(Default)]
pub(crate) struct Simplifier {
    labels: Vec<LabelState>,
    is_reached: Vec<bool>,
    pending: Vec<NodeId>,
    chain: Vec<Label>,
}

/// The comparison that holds exactly when this one does not. With a NaN about, an ordering has none.
#[inline]
pub(crate) fn opposite(code: &Code, op: BinaryOp, operand: Operand) -> Option<BinaryOp> {
    match op {
        BinaryOp::Equal => Some(BinaryOp::NotEqual),
        BinaryOp::NotEqual => Some(BinaryOp::Equal),
        _ if code[operand].ty.is_real_floating() => None,
        BinaryOp::Less => Some(BinaryOp::GreaterEqual),
        BinaryOp::GreaterEqual => Some(BinaryOp::Less),
        BinaryOp::Greater => Some(BinaryOp::LessEqual),
        _ => Some(BinaryOp::Greater),
    }
}

impl Simplifier {
    pub fn simplify(&mut self, draft: &mut Draft) {
        self.find_labels(draft);
        self.mark_reached(draft);
        for index in 0..draft.anchors.len() {
            self.sweep(draft, draft.anchors[index]);
        }
    }

    fn find_labels(&mut self, draft: &Draft) {
        self.labels.clear();
        self.labels.resize(draft.code.label_count, LabelState::default());
        draft.label_nodes.iter().for_each(|&(label, node)| self.labels[label.index()].node = Some(node));
    }

    /// Follows a label through the labels and jumps that stand right after it.
    fn destination(&mut self, draft: &Draft, start: Label) -> Label {
        let mut label = start;
        let end = loop {
            let state = &mut self.labels[label.index()];
            if let Some(known) = state.destination {
                break known;
            }
            // Until the walk ends it leads to itself, which stops a cycle of jumps.
            state.destination = Some(label);
            self.chain.push(label);
            match state.node.map(|node| draft.lists[draft.lists.next(node)].op) {
                Some(Op::Label(next) | Op::Goto(next)) => label = next,
                _ => break label,
            }
        };
        self.chain.drain(..).for_each(|label| self.labels[label.index()].destination = Some(end));
        end
    }

    fn reach(&mut self, label: Label) {
        let state = &mut self.labels[label.index()];
        state.uses += 1;
        self.pending.extend(state.node.filter(|_| state.uses == 1));
    }

    #[inline]
    fn thread(&mut self, draft: &Draft, label: Label) -> Label {
        let destination = self.destination(draft, label);
        self.reach(destination);
        destination
    }

    /// Walks from the entries, threading each jump on the way and counting the uses of labels.
    fn mark_reached(&mut self, draft: &mut Draft) {
        self.is_reached.clear();
        self.is_reached.resize(draft.lists.node_count(), false);
        self.pending.extend(draft.anchors.iter().map(|&anchor| draft.lists.next(anchor)));
        draft.code.computed_targets.iter().chain(&draft.code.nonlocal_targets).for_each(|&label| self.reach(label));
        while let Some(mut node) = self.pending.pop() {
            while !std::mem::replace(&mut self.is_reached[node.index()], true) {
                match draft.lists[node].op {
                    Op::Goto(target) => {
                        draft.lists[node].op = Op::Goto(self.thread(draft, target));
                        break;
                    }
                    Op::If { op, left, right, target } => {
                        draft.lists[node].op = Op::If { op, left, right, target: self.thread(draft, target) };
                    }
                    Op::Switch { table, .. } => {
                        let switch = draft.code.switches[table as usize];
                        draft.code.switches[table as usize].default = self.thread(draft, switch.default);
                        for index in switch.cases.range() {
                            draft.code.cases[index].target = self.thread(draft, draft.code.cases[index].target);
                        }
                        break;
                    }
                    op @ Op::Asm(_) => draft.code.each_target(op, |label| self.reach(label)),
                    op if !op.falls_through() => break,
                    _ => {}
                }
                node = draft.lists.next(node);
            }
        }
    }

    /// Goes backwards, so what follows a jump is final when the jump is looked at.
    fn sweep(&mut self, draft: &mut Draft, anchor: NodeId) {
        let Draft { code, lists, .. } = draft;
        let mut node = lists.previous(anchor);
        while node != anchor {
            let next = lists.next(node);
            match lists[node].op {
                _ if !self.is_reached[node.index()] => lists.remove(node),
                Op::Label(label) if self.labels[label.index()].uses == 0 => lists.remove(node),
                // An `If` is kept even so, since it reads its operands.
                Op::Goto(target) if self.labels[target.index()].node == Some(next) => {
                    lists.remove(node);
                    if self.release(target) {
                        lists.remove(next);
                    }
                }
                Op::If { op, left, right, target } => {
                    let after = lists.next(next);
                    if let Op::Goto(far) = lists[next].op
                        && self.labels[target.index()].node == Some(after)
                        && let Some(op) = opposite(code, op, left)
                    {
                        lists[node].op = Op::If { op, left, right, target: far };
                        lists.remove(next);
                        if self.release(target) {
                            lists.remove(after);
                        }
                    }
                }
                _ => {}
            }
            node = lists.previous(node);
        }
    }

    /// Whether that was the label's last use.
    fn release(&mut self, label: Label) -> bool {
        let uses = &mut self.labels[label.index()].uses;
        *uses -= 1;
        *uses == 0
    }
}

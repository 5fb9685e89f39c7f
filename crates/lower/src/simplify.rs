//! Jump threading, and the removal of unreachable code, needless jumps and dead labels. Each pass is linear.

use ctyck_ir::{BinaryOp, Code, Form, Instruction, Label, Op, Tables};

use crate::draft::Draft;
use crate::list::{Lists, NodeId};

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

/// Leaves only what runs, and threads the jumps that the annotations held up.
pub fn remove_annotations<F: Form>(code: &mut Code<F>, tables: &impl Tables<F>) {
    if code.annotations.is_empty() {
        return;
    }
    let mut draft = Draft::without_annotations(code);
    code.annotations.clear();
    code.arguments.clear();
    Simplifier::default().simplify(code, &mut draft, tables);
    draft.flatten_into(code);
}

/// The comparison that holds exactly when this one does not. An ordering of floats has none, because of NaN.
#[inline]
pub(crate) fn opposite(op: BinaryOp, is_floating: bool) -> Option<BinaryOp> {
    let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
    if is_floating && !is_equality { None } else { Some(op.negated()) }
}

impl Simplifier {
    pub fn simplify<F: Form>(&mut self, code: &mut Code<F>, draft: &mut Draft<F>, tables: &impl Tables<F>) {
        self.labels.clear();
        self.labels.resize(code.label_count, LabelState::default());
        for &(label, node) in &draft.label_nodes {
            self.labels[label.index()].node = Some(node);
        }
        self.mark_reached(code, draft);
        for &anchor in &draft.anchors {
            self.sweep(code, &mut draft.lists, anchor, tables);
        }
    }

    /// Follows a label through the labels and jumps that stand right after it.
    fn destination<F: Form>(&mut self, draft: &Draft<F>, start: Label) -> Label {
        let mut label = start;
        let end = loop {
            let state = &mut self.labels[label.index()];
            if let Some(known) = state.destination {
                break known;
            }
            // Until the walk ends it leads to itself, which stops a cycle of jumps.
            state.destination = Some(label);
            let Some(node) = state.node else { break label };
            let (Op::Label(next) | Op::Goto(next)) = draft.lists[draft.lists.next(node)].op else { break label };
            self.chain.push(label);
            label = next;
        };
        while let Some(label) = self.chain.pop() {
            self.labels[label.index()].destination = Some(end);
        }
        end
    }

    #[inline]
    fn add_use(&mut self, label: Label) {
        let state = &mut self.labels[label.index()];
        if let (0, Some(node)) = (state.uses, state.node) {
            self.pending.push(node);
        }
        state.uses += 1;
    }

    #[inline]
    fn thread<F: Form>(&mut self, draft: &Draft<F>, label: Label) -> Label {
        let destination = self.destination(draft, label);
        self.add_use(destination);
        destination
    }

    /// Walks from the entries, threading each jump on the way and counting the uses of labels.
    fn mark_reached<F: Form>(&mut self, code: &mut Code<F>, draft: &mut Draft<F>) {
        let mut is_reached = std::mem::take(&mut self.is_reached);
        is_reached.clear();
        is_reached.resize(draft.lists.node_count(), false);
        self.pending.extend(draft.anchors.iter().map(|&anchor| draft.lists.next(anchor)));
        for &label in code.computed_targets.iter().chain(&code.nonlocal_targets) {
            self.add_use(label);
        }
        while let Some(mut node) = self.pending.pop() {
            while !is_reached[node.index()] {
                is_reached[node.index()] = true;
                let next = draft.lists.next(node);
                match draft.lists[node].op {
                    Op::Goto(target) => {
                        draft.lists[node].op = Op::Goto(self.thread(draft, target));
                        break;
                    }
                    Op::If { op, left, right, target } => {
                        draft.lists[node].op = Op::If { op, left, right, target: self.thread(draft, target) };
                    }
                    Op::Switch { table, .. } => {
                        let switch = &mut code.switches[table as usize];
                        switch.default = self.thread(draft, switch.default);
                        for case in &mut code.cases[switch.cases.range()] {
                            case.target = self.thread(draft, case.target);
                        }
                        break;
                    }
                    Op::Asm(index) => {
                        for &(_, label) in &code.asms[index as usize].labels {
                            self.add_use(label);
                        }
                    }
                    ref op if !op.falls_through() => break,
                    _ => {}
                }
                node = next;
            }
        }
        self.is_reached = is_reached;
    }

    /// Goes backwards, so what follows a jump is final when the jump is looked at.
    fn sweep<F: Form>(
        &mut self,
        code: &Code<F>,
        lists: &mut Lists<Instruction<F>>,
        anchor: NodeId,
        tables: &impl Tables<F>,
    ) {
        let mut node = lists.previous(anchor);
        while node != anchor {
            let next = lists.next(node);
            let previous = lists.previous(node);
            match lists[node].op {
                _ if !self.is_reached[node.index()] => lists.remove(node),
                Op::Label(label) if self.labels[label.index()].uses == 0 => lists.remove(node),
                // An `If` is kept even so, since it reads its operands.
                Op::Goto(target) if self.labels[target.index()].node == Some(next) => {
                    lists.remove(node);
                    if self.remove_use(target) {
                        lists.remove(next);
                    }
                }
                // A test that jumps over a jump becomes the opposite test.
                Op::If { op, left, right, target } => {
                    let after = lists.next(next);
                    if let Op::Goto(far) = lists[next].op
                        && self.labels[target.index()].node == Some(after)
                        && !self.is_held_up(lists, target)
                        && !self.is_held_up(lists, far)
                        && let Some(op) = opposite(op, tables.is_real_floating(code[left].ty))
                    {
                        lists[node].op = Op::If { op, left, right, target: far };
                        lists.remove(next);
                        if self.remove_use(target) {
                            lists.remove(after);
                        }
                    }
                }
                _ => {}
            }
            node = previous;
        }
    }

    /// Whether only annotations keep a jump to the label from being threaded. Such a jump is left for
    /// [`remove_annotations`], so that annotations make no difference to the code that is printed.
    fn is_held_up<F: Form>(&self, lists: &Lists<Instruction<F>>, label: Label) -> bool {
        let Some(node) = self.labels[label.index()].node else { return false };
        let first = lists.next(node);
        let mut after = first;
        while let Op::Annotation(_) = lists[after].op {
            after = lists.next(after);
        }
        after != first && matches!(lists[after].op, Op::Label(_) | Op::Goto(_))
    }

    /// Whether that was the label's last use.
    fn remove_use(&mut self, label: Label) -> bool {
        let uses = &mut self.labels[label.index()].uses;
        *uses -= 1;
        *uses == 0
    }
}

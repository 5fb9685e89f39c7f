//! The instructions of one declaration while they are built or rewritten: a linked list for each function.

use ctyck_ir::{Code, Form, IndexRange, Instruction, Label, Live, Op};

use crate::list::{Lists, NodeId};

#[derive(Default)]
pub(crate) struct Draft<F: Form = Live> {
    pub lists: Lists<Instruction<F>>,
    /// The list of each routine.
    pub anchors: Vec<NodeId>,
    /// Where each label was put. Simplification may since have removed it.
    pub label_nodes: Vec<(Label, NodeId)>,
}

impl<F: Form> Draft<F> {
    /// The instructions of finished code, without its annotations.
    pub fn without_annotations(code: &Code<F>) -> Draft<F> {
        let mut draft = Draft::default();
        for routine in &code.routines {
            let anchor = draft.lists.new_list();
            draft.anchors.push(anchor);
            for &instruction in code.body(routine) {
                if !matches!(instruction.op, Op::Annotation(_)) {
                    draft.insert_before(anchor, instruction);
                }
            }
        }
        draft
    }

    pub fn clear(&mut self) {
        self.lists.clear();
        self.anchors.clear();
        self.label_nodes.clear();
    }

    pub fn insert_before(&mut self, next: NodeId, instruction: Instruction<F>) {
        let node = self.lists.insert_before(next, instruction);
        if let Op::Label(label) = instruction.op {
            self.label_nodes.push((label, node));
        }
    }

    /// Replaces the instructions of the code.
    pub fn flatten_into(&self, code: &mut Code<F>) {
        code.instructions.clear();
        for (routine, &anchor) in code.routines.iter_mut().zip(&self.anchors) {
            routine.instructions = IndexRange::append(&mut code.instructions, self.lists.items(anchor).copied());
        }
    }
}

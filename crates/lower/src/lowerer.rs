//! The steps from a typed tree to finished code.

use ctyck_scope::Types;
use ctyck_target::Dialect;
use ctyck_typed::External;

use crate::build::{self, Scratch};
use crate::inline::Inliner;
use crate::list::{Lists, NodeId};
use crate::simplify::Simplifier;
use crate::{Code, Instruction, Label, Run, verify};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Purpose {
    /// With notes, and without cleanups, `dealloca`, arguments that are no local variables, or the contents of strings
    /// and static objects.
    Analysis,
    Execution,
    /// As `Execution`, but inline functions are kept, and calls of them are expanded.
    Expansion,
}

/// Code while it is built and rewritten: its instructions are still in lists.
#[derive(Default)]
pub(crate) struct Draft {
    pub code: Code,
    pub lists: Lists<Instruction>,
    /// The list of each routine.
    pub anchors: Vec<NodeId>,
    /// Where each label was put. Simplification may since have removed it.
    pub label_nodes: Vec<(Label, NodeId)>,
}

/// Lowers the external declarations of one translation unit. Its buffers serve them all.
pub struct Lowerer {
    purpose: Purpose,
    dialect: Dialect,
    draft: Draft,
    scratch: Scratch,
    simplifier: Simplifier,
    inliner: Inliner,
}

impl Lowerer {
    pub fn new(purpose: Purpose, dialect: Dialect) -> Lowerer {
        let (draft, scratch, simplifier, inliner) = Default::default();
        Lowerer { purpose, dialect, draft, scratch, simplifier, inliner }
    }

    /// The declaration must have no errors, and must not have been released.
    pub fn lower(&mut self, external: &External, types: &mut Types) -> &Code {
        let draft = &mut self.draft;
        draft.code.clear();
        draft.lists.clear();
        draft.anchors.clear();
        draft.label_nodes.clear();
        build::build(external, self.purpose, &self.dialect, draft, &mut self.scratch, types);
        self.simplifier.simplify(draft);
        if self.purpose == Purpose::Expansion && self.inliner.expand_calls(draft, types) {
            self.simplifier.simplify(draft);
        }
        let Draft { code, lists, anchors, .. } = draft;
        for (routine, &anchor) in code.routines.iter_mut().zip(&*anchors) {
            routine.instructions = Run::append(&mut code.instructions, lists.items(anchor).copied());
        }
        debug_assert_eq!(verify(code), Ok(()));
        if self.purpose == Purpose::Expansion {
            self.inliner.keep_if_inline(code, types);
        }
        code
    }
}

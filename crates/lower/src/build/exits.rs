//! What must happen on the way out of a scope: cleanups run, and VLAs give their stack back.
//!
//! Each such duty is a node of a tree, below the duty that was declared before it. A point in the function is described
//! by its innermost duty, so a jump performs the duties from its own node up to the one that it shares with its label.

use ctyck_scope::{AttributeFlags, Symbol};
use ctyck_source::Loc;

use super::Builder;
use crate::list::NodeId;
use crate::{Label, Op, Operand, UnaryOp};

/// A point in the tree of duties.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Mark(u32);

#[derive(Clone, Copy)]
pub(super) enum Duty {
    GiveBack(Operand),
    Cleanup(Operand, Symbol),
}

#[derive(Clone, Copy)]
struct Node {
    /// `None` for the root.
    duty: Option<Duty>,
    /// Declared before this one, so its mark is smaller.
    outer: Mark,
    /// Something above it on the stack outlives its scope.
    keeps_stack: bool,
}

/// A jump to a label of the source, whose point may not be known yet.
#[derive(Clone, Copy)]
struct Jump {
    node: NodeId,
    from: Mark,
    routine: u32,
}

#[derive(Default)]
pub(super) struct Exits {
    nodes: Vec<Node>,
    current: Mark,
    /// The point and the routine of each label of the source.
    labels: Vec<Option<(Mark, u32)>>,
    jumps: Vec<Jump>,
    deallocations: Vec<(NodeId, Mark)>,
}

impl Exits {
    pub fn reset(&mut self, label_count: usize) {
        self.nodes.clear();
        self.nodes.push(Node { duty: None, outer: Mark(0), keeps_stack: true });
        self.current = Mark(0);
        self.labels.clear();
        self.labels.resize(label_count, None);
    }

    fn add(&mut self, duty: Duty) {
        self.nodes.push(Node { duty: Some(duty), outer: self.current, keeps_stack: false });
        self.current = Mark(self.nodes.len() as u32 - 1);
    }

    /// Starts a nested function, which has no duties yet. Returns the point to go back to.
    pub fn suspend(&mut self) -> Mark {
        std::mem::take(&mut self.current)
    }

    pub fn resume(&mut self, mark: Mark) {
        self.current = mark;
    }

    #[inline]
    pub fn has_any_since(&self, mark: Mark) -> bool {
        self.current != mark
    }

    /// The VLAs that are now in scope will not give their stack back.
    pub fn keep_stack(&mut self) {
        let mut mark = self.current;
        while !std::mem::replace(&mut self.nodes[mark.0 as usize].keeps_stack, true) {
            mark = self.nodes[mark.0 as usize].outer;
        }
    }

    fn shared(&self, mut a: Mark, mut b: Mark) -> Mark {
        while a != b {
            let later = if a.0 > b.0 { &mut a } else { &mut b };
            *later = self.nodes[later.0 as usize].outer;
        }
        a
    }
}

impl Builder<'_, '_> {
    #[inline]
    pub(super) fn open_scope(&self) -> Mark {
        self.scratch.exits.current
    }

    #[inline]
    pub(super) fn close_scope(&mut self, outer: Mark, loc: Loc) {
        self.leave_to(outer, loc);
        self.scratch.exits.current = outer;
    }

    /// Performs the duties between here and an enclosing point.
    #[inline]
    pub(super) fn leave_to(&mut self, outer: Mark, loc: Loc) {
        if self.scratch.exits.has_any_since(outer) {
            self.perform(self.scratch.exits.current, outer, true, loc);
        }
    }

    fn perform(&mut self, mut from: Mark, to: Mark, runs_cleanups: bool, loc: Loc) {
        // Of neighbouring VLAs only the first declared needs an instruction: it gives back the later ones too.
        let mut array = None;
        while from != to {
            let node = self.scratch.exits.nodes[from.0 as usize];
            match node.duty {
                Some(Duty::GiveBack(object)) if !node.keeps_stack => array = Some((object, from)),
                Some(Duty::Cleanup(object, function)) if runs_cleanups => {
                    self.give_back(array.take(), loc);
                    self.clean_up(object, function, loc);
                }
                _ => {}
            }
            from = node.outer;
        }
        self.give_back(array, loc);
    }

    fn give_back(&mut self, array: Option<(Operand, Mark)>, loc: Loc) {
        if let Some((object, mark)) = array {
            let node = self.emit(Op::Dealloca(object), loc);
            self.scratch.exits.deallocations.push((node, mark));
        }
    }

    fn clean_up(&mut self, object: Operand, function: Symbol, loc: Loc) {
        let (ty, callee) = (self.types.pointer(self.ty(object)), self.symbol(function));
        let address = self.unary(UnaryOp::Address, ty, object, loc);
        self.emit(Op::Param(address), loc);
        self.emit(Op::Call { to: None, callee }, loc);
        if function.has(AttributeFlags::NORETURN) {
            self.emit(Op::Unreachable, loc);
        }
    }

    /// Takes the stack for an object of variable size, until its scope ends.
    pub(super) fn allocate(&mut self, object: Operand, loc: Loc) {
        let size = self.size_of(self.ty(object), loc);
        self.emit(Op::Alloca { object, size }, loc);
        self.add_duty(Duty::GiveBack(object));
    }

    /// Analysis has no use for a duty that leaves the paths as they are, and each jump would repeat it.
    pub(super) fn add_duty(&mut self, duty: Duty) {
        if !self.is_for_analysis || matches!(duty, Duty::Cleanup(_, function) if function.has(AttributeFlags::NORETURN))
        {
            self.scratch.exits.add(duty);
        }
    }

    #[inline]
    pub(super) fn place_source_label(&mut self, label: Label) {
        self.scratch.exits.labels[label.index()] = Some((self.scratch.exits.current, self.routine));
        self.place_label(label);
    }

    /// A `Goto` a label of the source, or a `ComputedGoto`.
    #[inline]
    pub(super) fn jump_to_source_label(&mut self, op: Op, loc: Loc) {
        let jump = Jump { node: self.emit(op, loc), from: self.scratch.exits.current, routine: self.routine };
        if jump.from != Mark(0) || jump.routine != 0 {
            self.scratch.exits.jumps.push(jump);
        }
    }

    /// Now that every label has its point, puts each jump's duties before it.
    pub(super) fn settle_exits(&mut self) {
        for (label, info) in (0..).map(Label).zip(self.labels) {
            if self.scratch.exits.labels[label.index()].is_some() {
                self.code.computed_targets.extend(info.is_address_taken.then_some(label));
            }
        }
        for Jump { node, from, routine } in std::mem::take(&mut self.scratch.exits.jumps) {
            (self.cursor, self.routine) = (node, routine);
            let loc = self.lists[node].loc;
            match self.lists[node].op {
                Op::Goto(label) => match self.scratch.exits.labels[label.index()] {
                    Some((to, owner)) if owner == routine => {
                        self.perform(from, self.scratch.exits.shared(from, to), true, loc);
                    }
                    _ => {
                        self.lists[node].op = Op::NonlocalGoto(label);
                        self.code.nonlocal_targets.push(label);
                    }
                },
                Op::ComputedGoto(address) if !self.is_for_analysis => self.settle_computed(address, from, loc),
                _ => {}
            }
        }
        let exits = &mut self.scratch.exits;
        for (node, mark) in exits.deallocations.drain(..) {
            if exits.nodes[mark.0 as usize].keeps_stack {
                self.lists.remove(node);
            }
        }
    }

    /// Tests for each label that lies outside a VLA's scope. As in gcc, a computed jump runs no cleanups.
    fn settle_computed(&mut self, address: Operand, from: Mark, loc: Loc) {
        for index in 0..self.code.computed_targets.len() {
            let label = self.code.computed_targets[index];
            let Some((to, _)) = self.scratch.exits.labels[label.index()].filter(|it| it.1 == self.routine) else {
                continue;
            };
            let shared = self.scratch.exits.shared(from, to);
            if shared != from {
                let (right, other) = (self.label_address(label, self.ty(address)), self.code.new_label());
                self.emit(Op::If { op: ctyck_typed::BinaryOp::NotEqual, left: address, right, target: other }, loc);
                self.perform(from, shared, false, loc);
                self.emit(Op::Goto(label), loc);
                self.place_label(other);
            }
        }
    }
}

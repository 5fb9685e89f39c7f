//! Exit actions: on the way out of a scope, cleanups run and VLAs free their stack.
//!
//! Each action is a node of a tree, below the action that was declared before it. A point in the function is described
//! by its innermost action, so a jump performs the actions from its own node up to the one that it shares with its label.

use ctyck_ir::{BinaryOp, Label, Op, Operand, UnaryOp};
use ctyck_scope::{AttributeFlags, Symbol};
use ctyck_source::Loc;

use super::Builder;
use crate::list::NodeId;

/// A point in the tree of exit actions.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct ScopePoint(u32);

#[derive(Clone, Copy)]
pub(super) enum ExitAction {
    FreeStack(Operand),
    Cleanup(Operand, Symbol),
}

#[derive(Clone, Copy)]
struct ScopeNode {
    /// `None` for the root.
    action: Option<ExitAction>,
    /// Declared before this one, so its point is smaller.
    outer: ScopePoint,
    /// Something above it on the stack outlives its scope.
    keeps_stack: bool,
}

/// A jump to a label of the source, whose point may not be known yet.
#[derive(Clone, Copy)]
struct Jump {
    node: NodeId,
    from: ScopePoint,
    routine: u32,
}

#[derive(Default)]
pub(super) struct Exits {
    nodes: Vec<ScopeNode>,
    current: ScopePoint,
    /// The point and the routine of each label of the source.
    labels: Vec<Option<(ScopePoint, u32)>>,
    jumps: Vec<Jump>,
    deallocations: Vec<(NodeId, ScopePoint)>,
    /// The actions that all the ways out have passed so far.
    action_count: usize,
    max_actions: usize,
}

impl Exits {
    pub fn reset(&mut self, label_count: usize, max_actions: usize) {
        self.action_count = 0;
        self.max_actions = max_actions;
        self.nodes.clear();
        self.nodes.push(ScopeNode { action: None, outer: ScopePoint(0), keeps_stack: true });
        self.current = ScopePoint(0);
        self.labels.clear();
        self.labels.resize(label_count, None);
    }

    pub fn is_over_limit(&self) -> bool {
        self.action_count > self.max_actions
    }

    pub fn add(&mut self, action: ExitAction) {
        self.nodes.push(ScopeNode { action: Some(action), outer: self.current, keeps_stack: false });
        self.current = ScopePoint(self.nodes.len() as u32 - 1);
    }

    /// Starts a nested function, which has no exit actions yet. Returns the point to go back to.
    pub fn suspend(&mut self) -> ScopePoint {
        std::mem::take(&mut self.current)
    }

    pub fn resume(&mut self, point: ScopePoint) {
        self.current = point;
    }

    #[inline]
    pub fn has_any_since(&self, point: ScopePoint) -> bool {
        self.current != point
    }

    /// The VLAs that are now in scope will not free their stack.
    pub fn keep_stack(&mut self) {
        let mut point = self.current;
        while !self.nodes[point.0 as usize].keeps_stack {
            self.nodes[point.0 as usize].keeps_stack = true;
            point = self.nodes[point.0 as usize].outer;
        }
    }

    /// The innermost point that encloses both.
    fn common_point(&mut self, mut a: ScopePoint, mut b: ScopePoint) -> ScopePoint {
        while a != b && !self.is_over_limit() {
            self.action_count += 1;
            let later = if a.0 > b.0 { &mut a } else { &mut b };
            *later = self.nodes[later.0 as usize].outer;
        }
        a
    }
}

impl Builder<'_, '_> {
    #[inline]
    pub(super) fn open_scope(&self) -> ScopePoint {
        self.scratch.exits.current
    }

    #[inline]
    pub(super) fn close_scope(&mut self, outer: ScopePoint, loc: Loc) {
        self.leave_to(outer, loc);
        self.scratch.exits.current = outer;
    }

    /// Performs the exit actions between here and an enclosing point.
    #[inline]
    pub(super) fn leave_to(&mut self, outer: ScopePoint, loc: Loc) {
        if self.scratch.exits.has_any_since(outer) {
            self.perform(self.scratch.exits.current, outer, true, loc);
        }
    }

    fn perform(&mut self, mut from: ScopePoint, to: ScopePoint, runs_cleanups: bool, loc: Loc) {
        // Of neighbouring VLAs only the first declared needs an instruction: it frees the later ones too.
        let mut array = None;
        while from != to && !self.scratch.exits.is_over_limit() {
            self.scratch.exits.action_count += 1;
            let node = self.scratch.exits.nodes[from.0 as usize];
            match node.action {
                Some(ExitAction::FreeStack(object)) if !node.keeps_stack => array = Some((object, from)),
                Some(ExitAction::Cleanup(object, function)) if runs_cleanups => {
                    self.free_stack(array.take(), loc);
                    self.clean_up(object, function, loc);
                }
                _ => {}
            }
            from = node.outer;
        }
        self.free_stack(array, loc);
    }

    fn free_stack(&mut self, array: Option<(Operand, ScopePoint)>, loc: Loc) {
        if let Some((object, point)) = array {
            let node = self.emit(Op::Dealloca(object), loc);
            self.scratch.exits.deallocations.push((node, point));
        }
    }

    fn clean_up(&mut self, object: Operand, function: Symbol, loc: Loc) {
        let ty = self.types.pointer(self.ty(object));
        let callee = self.symbol(function);
        let address = self.unary(UnaryOp::Address, ty, object, loc);
        self.emit(Op::Param(address), loc);
        self.emit(Op::Call { to: None, callee, is_cleanup: true }, loc);
        if function.has(AttributeFlags::NORETURN) {
            self.emit(Op::Unreachable, loc);
        }
    }

    /// Takes the stack for an object of variable size, until its scope ends.
    pub(super) fn allocate(&mut self, object: Operand, loc: Loc) {
        let size = self.size_of(self.ty(object), loc);
        self.emit(Op::Alloca { object, size }, loc);
        self.scratch.exits.add(ExitAction::FreeStack(object));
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
        if jump.from != ScopePoint(0) || jump.routine != 0 {
            self.scratch.exits.jumps.push(jump);
        }
    }

    /// Now that every label has its point, puts each jump's exit actions before it.
    pub(super) fn resolve_jumps(&mut self) {
        for (label, info) in (0..).map(Label).zip(self.labels) {
            if info.is_address_taken && self.scratch.exits.labels[label.index()].is_some() {
                self.code.computed_targets.push(label);
            }
        }
        for Jump { node, from, routine } in std::mem::take(&mut self.scratch.exits.jumps) {
            self.cursor = node;
            self.routine = routine;
            let loc = self.lists[node].loc;
            match self.lists[node].op {
                Op::Goto(label) => match self.scratch.exits.labels[label.index()] {
                    Some((to, owner)) if owner == routine => {
                        let common = self.scratch.exits.common_point(from, to);
                        self.perform(from, common, true, loc);
                    }
                    _ => {
                        self.lists[node].op = Op::NonlocalGoto(label);
                        self.code.nonlocal_targets.push(label);
                    }
                },
                Op::ComputedGoto(address) => self.resolve_computed_jump(address, from, loc),
                _ => {}
            }
        }
        let exits = &mut self.scratch.exits;
        for (node, point) in exits.deallocations.drain(..) {
            if exits.nodes[point.0 as usize].keeps_stack {
                self.lists.remove(node);
            }
        }
    }

    /// Tests for each label that lies outside a VLA's scope. As in gcc, a computed jump runs no cleanups.
    fn resolve_computed_jump(&mut self, address: Operand, from: ScopePoint, loc: Loc) {
        for index in 0..self.code.computed_targets.len() {
            if self.scratch.exits.is_over_limit() {
                return;
            }
            self.scratch.exits.action_count += 1;
            let label = self.code.computed_targets[index];
            let Some((to, _)) = self.scratch.exits.labels[label.index()].filter(|it| it.1 == self.routine) else {
                continue;
            };
            let common = self.scratch.exits.common_point(from, to);
            if common != from {
                let right = self.label_address(label, self.ty(address));
                let other = self.code.new_label();
                self.emit(Op::If { op: BinaryOp::NotEqual, left: address, right, target: other }, loc);
                self.perform(from, common, false, loc);
                self.emit(Op::Goto(label), loc);
                self.place_label(other);
            }
        }
    }
}

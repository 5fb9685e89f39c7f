//! Which faults are shown, and not merely possible.
//!
//! A fault on one path proves little: the path may need two tests to come out in a way that they never do together. So
//! a fault is reported only if it has a *witness*: one branch of the source, such that every execution that takes it
//! meets the fault. Then either the fault is real, or that branch is dead code. The function's entry is a witness too,
//! and so is the allocation or release that the fault follows from.
//!
//! The trail is the graph of all that the engine explored. Its states cover every execution, so a branch with no way
//! through the trail to an end without the fault has no such execution either.

use rustc_hash::FxHashMap;

use crate::fault::{Fault, FaultKey, NullSource};

/// With more distinct faults than this, a function is generated code or a test of faults.
const MAX_GROUPS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Witness {
    Entry,
    /// `successor` is its index among those of the instruction.
    Branch {
        position: u32,
        successor: u32,
        kind: BranchKind,
    },
    /// The instruction allocated, released or locked something.
    Cause(u32),
    /// The last round of the loop that this test controls.
    LastRound(u32),
}

impl Witness {
    /// The same for all the states that take one branch, whatever kind each of them found it to be.
    fn in_source(self) -> Witness {
        match self {
            Witness::Branch { position, successor, .. } => {
                Witness::Branch { position, successor, kind: BranchKind::Written }
            }
            other => other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum BranchKind {
    Written,
    /// A macro's test, or the `p &&` of `p && p->n`. Such a test is often made where it is not needed.
    Habitual,
    /// The missing `else` of a chain, or the second half of `!p && q`. Either may be there only for show.
    Doubtful,
    /// The end of a loop, a missing `default`, or an empty arm. It is there whether or not it is meant to be taken.
    Implied,
}

#[derive(Clone, Copy)]
enum Event {
    Witness(Witness),
    /// A second parent.
    Join(NodeId),
    /// The instruction's allocation failed, so nothing that it would have made can leak.
    Failure(u32),
    /// What the instruction released was null, so it cannot be released again.
    Void(u32),
    Fault(u32),
    End {
        is_return: bool,
    },
    /// The last round of a loop was tried, and was within bounds.
    EndOfProbe,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    event: Event,
}

#[derive(Default)]
pub(crate) struct Trail {
    /// A parent comes before its children.
    nodes: Vec<Node>,
    /// From the end of a round to the top of its loop.
    back_edges: Vec<(NodeId, NodeId)>,
    faults: Vec<Fault>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    nodes: usize,
    back_edges: usize,
    faults: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    pub fault: Fault,
    pub witness: Witness,
}

impl Trail {
    /// Returns the node of the function's entry.
    pub fn reset(&mut self) -> NodeId {
        self.roll_back(Mark { nodes: 0, back_edges: 0, faults: 0 });
        self.witness(NodeId(0), Witness::Entry)
    }

    #[inline]
    fn add(&mut self, parent: NodeId, event: Event) -> NodeId {
        self.nodes.push(Node { parent, event });
        NodeId(self.nodes.len() as u32 - 1)
    }

    #[inline]
    pub fn witness(&mut self, parent: NodeId, witness: Witness) -> NodeId {
        self.add(parent, Event::Witness(witness))
    }

    pub fn join(&mut self, first: NodeId, second: NodeId) -> NodeId {
        self.add(first, Event::Join(second))
    }

    pub fn void(&mut self, parent: NodeId, position: u32) -> NodeId {
        self.add(parent, Event::Void(position))
    }

    pub fn failure(&mut self, parent: NodeId, position: u32) -> NodeId {
        self.add(parent, Event::Failure(position))
    }

    pub fn fault(&mut self, parent: NodeId, fault: Fault) -> NodeId {
        if self.faults.last() != Some(&fault) {
            self.faults.push(fault);
        }
        self.add(parent, Event::Fault(self.faults.len() as u32 - 1))
    }

    pub fn end(&mut self, parent: NodeId, is_return: bool) {
        self.add(parent, Event::End { is_return });
    }

    pub fn end_probe(&mut self, parent: NodeId) {
        self.add(parent, Event::EndOfProbe);
    }

    pub fn lead_back(&mut self, from: NodeId, to: NodeId) {
        self.back_edges.push((from, to));
    }

    pub fn mark(&self) -> Mark {
        Mark { nodes: self.nodes.len(), back_edges: self.back_edges.len(), faults: self.faults.len() }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.nodes.truncate(mark.nodes);
        self.back_edges.truncate(mark.back_edges);
        self.faults.truncate(mark.faults);
    }

    /// One fault for each mistake that has a witness.
    pub fn shown_faults(&self) -> Vec<Shown> {
        let mut numbers = FxHashMap::<FaultKey, usize>::default();
        let mut examples = Vec::new();
        let group_of_fault = Vec::from_iter(self.faults.iter().map(|fault| {
            *numbers.entry(fault.key()).or_insert_with(|| {
                examples.push(fault);
                examples.len() - 1
            })
        }));
        examples.truncate(MAX_GROUPS);
        let mut shown = Vec::new();
        for (index, examples) in examples.chunks(64).enumerate() {
            let bit_of = |&group: &usize| if group / 64 == index { 1 << (group % 64) } else { 0 };
            let groups = Groups { trail: self, examples, bit_of_fault: group_of_fault.iter().map(bit_of).collect() };
            groups.add_shown(&mut shown);
        }
        shown
    }
}

/// Up to 64 mistakes, which are followed through the trail together as the bits of a mask.
struct Groups<'t> {
    trail: &'t Trail,
    examples: &'t [&'t Fault],
    bit_of_fault: Vec<u64>,
}

impl Groups<'_> {
    fn mask(&self, is_member: impl Fn(&Fault) -> bool) -> u64 {
        let members = self.examples.iter().enumerate().filter(|(_, fault)| is_member(fault));
        members.fold(0, |mask, (index, _)| mask | 1 << index)
    }

    /// The mistakes for which a path stops counting at this event.
    fn stopped_by(&self, event: Event) -> u64 {
        match event {
            Event::Fault(index) => self.bit_of_fault[index as usize],
            Event::Failure(position) => self.mask(|fault| fault.is_omission() && fault.cause() == Some(position)),
            Event::Void(position) => self.mask(|fault| fault.cause() == Some(position)),
            _ => 0,
        }
    }

    /// For each node, the mistakes for which a path from one of the sources leads to it.
    fn forwards(&self, stops: &[u64], source: impl Fn(usize) -> u64) -> Vec<u64> {
        let mut masks = vec![0; self.trail.nodes.len()];
        for (index, node) in self.trail.nodes.iter().enumerate() {
            let passed_on = |parent: NodeId| masks[parent.0 as usize] & !stops[parent.0 as usize];
            let second = if let Event::Join(other) = node.event { passed_on(other) } else { 0 };
            masks[index] = passed_on(node.parent) | second | source(index);
        }
        masks
    }

    /// For each node, the mistakes for which a path leads from it to one of the targets.
    fn backwards(&self, stops: &[u64], target: impl Fn(usize, Event) -> u64) -> Vec<u64> {
        let mut masks =
            Vec::from_iter(self.trail.nodes.iter().enumerate().map(|(index, node)| target(index, node.event)));
        loop {
            for (index, node) in self.trail.nodes.iter().enumerate().rev() {
                let passed_on = masks[index] & !stops[index] | target(index, node.event);
                masks[node.parent.0 as usize] |= passed_on;
                if let Event::Join(other) = node.event {
                    masks[other.0 as usize] |= passed_on;
                }
            }
            let mut has_changed = false;
            for &(from, to) in &self.trail.back_edges {
                let news = masks[to.0 as usize] & !masks[from.0 as usize];
                masks[from.0 as usize] |= news;
                has_changed |= news != 0;
            }
            if !has_changed {
                return masks;
            }
        }
    }

    /// The mistakes that a witness is good enough for.
    fn trusted_by(&self, witness: Witness) -> u64 {
        match witness {
            Witness::Entry => !self.mask(|fault| fault.null_source() == Some(NullSource::Stub)),
            Witness::Branch { kind: BranchKind::Written, position, .. } => !self.mask(|fault| {
                // The first entry of a table may be the one that ends it, so a second round need not exist.
                let needs_another_round = fault.is_out_of_bounds() && fault.site.position < position;
                needs_another_round || matches!(fault.null_source(), Some(NullSource::Stub | NullSource::Constant))
            }),
            Witness::Branch { kind: BranchKind::Habitual, .. } => self.mask(Fault::is_omission),
            Witness::Branch { kind: BranchKind::Doubtful, position, .. } => {
                self.mask(|fault| fault.is_omission() || fault.origin.is_some_and(|origin| origin.position == position))
            }
            Witness::Branch { kind: BranchKind::Implied, .. } => 0,
            Witness::Cause(position) => self.mask(|fault| fault.cause() == Some(position)),
            Witness::LastRound(_) => self.mask(Fault::is_out_of_bounds),
        }
    }

    fn add_shown(&self, shown: &mut Vec<Shown>) {
        let nodes = &self.trail.nodes;
        let stops = Vec::from_iter(nodes.iter().map(|node| self.stopped_by(node.event)));
        let omissions = self.mask(Fault::is_omission);
        let reached = self.forwards(&stops, |index| if index == 0 { u64::MAX } else { 0 });
        let ends_well = self.backwards(&stops, |_, event| match event {
            Event::End { is_return: true } => u64::MAX,
            Event::End { is_return: false } => !omissions,
            Event::EndOfProbe => self.mask(Fault::is_out_of_bounds),
            _ => 0,
        });
        // What is lost just before the program ends is no leak.
        let returns = self.backwards(&vec![0; nodes.len()], |_, event| match event {
            Event::End { is_return: true } => u64::MAX,
            _ => 0,
        });
        let faults = Vec::from_iter(nodes.iter().enumerate().map(|(index, node)| match node.event {
            Event::Fault(_) => stops[index] & (returns[index] | !omissions),
            _ => 0,
        }));
        let meets_fault = self.backwards(&stops, |index, _| faults[index]);
        let witnesses = || {
            let witness = |(index, node): (usize, &Node)| {
                if let Event::Witness(it) = node.event { Some((index, it)) } else { None }
            };
            nodes.iter().enumerate().filter_map(witness)
        };
        let mut refuted = FxHashMap::<Witness, u64>::default();
        for (index, witness) in witnesses() {
            *refuted.entry(witness.in_source()).or_default() |= reached[index] & ends_well[index];
        }
        // The first witness of a mistake is its root, and the others follow from that.
        let mut first_witnesses = vec![None; self.examples.len()];
        let mut witnessed = vec![0; nodes.len()];
        let mut pending = u64::MAX;
        for (index, witness) in witnesses() {
            let candidates = pending & reached[index] & meets_fault[index] & !refuted[&witness.in_source()];
            if candidates != 0 {
                witnessed[index] = candidates & self.trusted_by(witness);
                pending &= !witnessed[index];
                for group in (0..self.examples.len()).filter(|group| witnessed[index] >> group & 1 != 0) {
                    first_witnesses[group] = Some(witness);
                }
            }
        }
        let follows_witness = self.forwards(&stops, |index| witnessed[index]);
        for (index, node) in nodes.iter().enumerate() {
            if let Event::Fault(fault) = node.event
                && follows_witness[index] & faults[index] != 0
                && let Some(witness) = first_witnesses[stops[index].trailing_zeros() as usize].take()
            {
                shown.push(Shown { fault: self.trail.faults[fault as usize], witness });
            }
        }
    }
}

//! Blocks, streams and descriptors: their allocation, their release, and their loss.

use ctyck_ir::kept::TypeKind;
use ctyck_ir::{Op, Operand};

use super::Engine;
use crate::body::{Body, definition_of};
use crate::domain::{
    AccessKey, Cell, Contents, Definition, Fact, Family, Flags, Leak, Liveness, Range, Resource, Scalar, State, Symbol,
    Traits, Value,
};
use crate::fault::{Fault, FaultKind, Loss, NonHeap, Subject};
use crate::shape;
use crate::summary::{Site, UseKind};
use crate::trail::Witness;

impl Engine<'_, '_> {
    /// The allocation may have failed.
    pub(super) fn allocate(
        &mut self,
        state: &mut State,
        family: Family,
        extent: Option<Value>,
        contents: Option<Contents>,
    ) -> Value {
        let (ty, range) = match family {
            Family::Descriptor => (Scalar::INT, Range::between(-1, i32::MAX.into())),
            Family::Stack => (Scalar::POINTER, Range::NONZERO),
            _ => (Scalar::POINTER, Range::ALL),
        };
        let stamp = self.domain.stamp();
        let object = self.domain.symbols.value(Definition::Object { stamp, ty });
        let origin = self.site_id();
        let fact = state.fact_mut(object.symbol);
        fact.flags = if family == Family::Stack { Flags::empty() } else { Flags::OWNED | Flags::MAY_FAIL };
        fact.range = range;
        fact.origin = origin;
        fact.resource = Resource { family: Some(family), extent };
        if let Some(contents) = contents {
            self.domain.store(state, object, i64::MAX, AccessKey::UNNAMED, contents);
        }
        state.may_have_leaked = true;
        self.note_cause(state);
        object
    }

    /// Whatever goes wrong whenever this instruction has its effect is a fault.
    pub(super) fn note_cause(&mut self, state: &mut State) {
        if !self.is_probing() {
            state.node = self.trail.witness(state.node, Witness::Cause(self.position));
        }
    }

    /// After an assumption: an allocation that is now known to have failed owns nothing, and null is never released.
    pub(super) fn settle_failures(&mut self, state: &mut State) {
        let is_settled = |fact: &Fact| fact.flags.intersects(Flags::OWNED | Flags::RELEASED) && fact.is_void();
        while let Some(index) = state.facts.iter().position(is_settled) {
            let fact = state.facts[index];
            state.facts[index].flags.remove(Flags::OWNED | Flags::RELEASED);
            state.has_failed_allocation |= fact.flags.contains(Flags::MAY_FAIL);
            state.node = self.trail.void(state.node, self.sites.get(fact.origin).position);
            if fact.flags.contains(Flags::OWNED) {
                self.domain.drop_contents(state, fact.symbol);
            }
        }
    }

    /// Returns whether it released anything. Unless `is_exact`, the pointer may lead to any byte of the block.
    pub(super) fn release(&mut self, state: &mut State, value: Value, family: Family, is_exact: bool) -> bool {
        let root = self.domain.symbols.root(value.symbol);
        let entry = self.domain.symbols[root];
        let fact = state.fact(root).copied();
        let allocated = fact.and_then(|fact| fact.resource.family);
        let origin = fact.map(|fact| fact.origin).filter(|_| allocated.is_some());
        let range = self.domain.range(state, Value::of(root));
        let is_nothing = family == Family::Descriptor && (range.high < 0 || value.offset != 0);
        if is_nothing || range.constant().is_some() {
            return false;
        }
        let non_heap = match entry.definition {
            Definition::Local(_) | Definition::Global(_) => Some(NonHeap::Variable(entry.name)),
            Definition::Literal { .. } => Some(NonHeap::Literal),
            Definition::Object { .. } if allocated == Some(Family::Stack) => Some(NonHeap::Stack),
            _ => None,
        };
        if let Some(non_heap) = non_heap {
            if family == Family::Heap {
                self.fault(state, FaultKind::ReleaseOfNonHeap(non_heap), None);
            }
            return false;
        }
        if fact.is_some_and(|fact| fact.flags.contains(Flags::RELEASED)) {
            self.fault(state, FaultKind::DoubleRelease(family), origin);
            return false;
        }
        if let Some(allocated) = allocated.filter(|&allocated| allocated != family) {
            self.fault(state, FaultKind::WrongRelease { allocated, released: family }, origin);
        } else if is_exact && allocated.is_some() && value.symbol == root && value.offset != 0 {
            self.fault(state, FaultKind::ReleaseOfNonHeap(NonHeap::Inner(value.offset)), origin);
        }
        let mut contents = state.cells[self.domain.cells_of(state, root)].iter().filter_map(Cell::value);
        if contents.any(|held| self.domain.is_owned(state, held)) {
            self.note_dropped_owner(state);
        }
        let site = self.site_id();
        self.domain.release(state, root, family, site);
        true
    }

    pub(super) fn check_descriptor(&mut self, state: &mut State, descriptor: Value) {
        match state.fact(descriptor.symbol).filter(|fact| fact.is_released_resource()) {
            Some(fact) if descriptor.offset == 0 => {
                self.fault(state, FaultKind::UseAfterRelease(Family::Descriptor), Some(fact.origin));
            }
            _ => self.record_use(state, descriptor, UseKind::Descriptor, None),
        }
    }

    /// Drops what cannot be reached, and reports what leaks by that. `loss` is the reason, if nothing was overwritten.
    pub(super) fn collect(&mut self, state: &mut State, liveness: impl Fn(Operand) -> Liveness, loss: Loss) {
        let mut leaks = Vec::new();
        self.domain.collect(state, liveness, &mut leaks);
        let dropped_at = state.dropped_at.take();
        state.may_have_leaked = false;
        for Leak { family, origin } in leaks {
            let origin = self.sites.get(origin);
            let (loss, position) = match (dropped_at, loss) {
                (Some(position), _) => (Loss::Overwrite, position),
                (None, Loss::Unused | Loss::EndOfRound) => (loss, origin.position),
                (None, _) => (loss, self.position),
            };
            if loss == Loss::Return && self.program.name(self.id).prefix() == b"main" {
                continue;
            }
            let site = Site::at(position);
            let fault =
                Fault { kind: FaultKind::Leak(family, loss), site, subject: Subject::default(), origin: Some(origin) };
            state.node = self.trail.fault(state.node, fault);
        }
    }

    /// At the conversion that gives a new block its type.
    pub(super) fn check_allocation_size(&mut self, state: &mut State, pointer: Value, from: Operand, to: Operand) {
        let Body { chunk, code, .. } = *self.body;
        let Some(fact) = state.fact(pointer.symbol).copied() else { return };
        let Some(extent) = fact.resource.extent.and_then(|extent| self.domain.constant(state, extent)) else { return };
        let Some(call) = definition_of(code, from, self.position) else { return };
        if !matches!(self.body.op(call), Op::Call { .. }) || !shape::is_void_pointer(chunk, code[from].ty) {
            return;
        }
        let Some(ty) = shape::pointee(chunk, code[to].ty) else { return };
        let bytes = extent - pointer.offset;
        // A struct is often given room for only its first members, but hardly ever for just one pointer.
        let is_mistake = !matches!(chunk[ty].kind, TypeKind::Record(_) | TypeKind::Array(..))
            || bytes == i64::from(self.scalar(to).size);
        if is_mistake && bytes > 0 && chunk[ty].size.is_some_and(|size| size > bytes as u64) {
            let site = Site::at(call);
            let fault = Fault {
                kind: FaultKind::AllocationSize { bytes, ty },
                site,
                subject: Subject::default(),
                origin: Some(site),
            };
            state.node = self.trail.witness(state.node, Witness::Cause(call));
            state.node = self.trail.fault(state.node, fault);
            state.fact_mut(pointer.symbol).resource.extent = None;
        }
    }

    /// The object that the value points into, if that is in this call's frame.
    pub(super) fn frame_object(&self, state: &State, value: Value) -> Option<Symbol> {
        let root = self.domain.symbols.root(value.symbol);
        let is_on_stack = matches!(self.domain.symbols[root].definition, Definition::Local(_))
            || self.domain.symbols.has(root, Traits::OBJECT)
                && state.fact(root).is_some_and(|it| it.resource.family == Some(Family::Stack));
        is_on_stack.then_some(root)
    }
}

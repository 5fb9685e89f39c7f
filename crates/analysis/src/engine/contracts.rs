//! What declarations promise of pointers: that they are not null or may be, and how many elements they lead to.

use ctyck_ir::kept::{KeptAttributes, MemberId, StaticBound, StaticLength};
use ctyck_ir::{BinaryOp, Op, Operand, PathId, Selector};
use ctyck_scope::{AccessMode, AttributeFlags};

use super::call::Call;
use super::{Engine, Focus};
use crate::body::{Body, definition_of, selectors_backwards};
use crate::domain::{AccessKey, Comparison, Definition, Flags, Range, Scalar, SiteId, State, Symbol, Traits, Value};
use crate::fault::{FaultKind, NullableUse};
use crate::shape;
use crate::summary::UseKind;

const NONNULL_RESULT: AttributeFlags = AttributeFlags::RETURNS_NONNULL.union(AttributeFlags::NONNULL_RESULT);

fn has_bit(bits: u64, index: usize) -> bool {
    bits.unbounded_shr(index as u32) & 1 != 0
}

impl<'a> Engine<'_, 'a> {
    fn own_attributes(&self) -> Option<&'a KeptAttributes> {
        let Body { chunk, code, .. } = *self.body;
        chunk[code.routines[0].symbol].attributes.as_deref()
    }

    /// The bytes of so many of the elements that an operand points to.
    fn bytes_of_elements(&mut self, state: &mut State, pointer: Operand, count: Value) -> Value {
        let element = shape::pointee(self.body.chunk, self.body.code[pointer].ty);
        let element_size = element.and_then(|element| self.body.chunk[element].size).unwrap_or(1).max(1);
        self.domain.scale(state, count, element_size as i64)
    }

    /// At the function's entry.
    pub(super) fn assume_own_contract(&mut self, state: &mut State) {
        let Some(attributes) = self.own_attributes() else { return };
        let parameters = &self.body.code.parameters;
        for (index, &parameter) in parameters.iter().enumerate().filter(|(_, it)| self.body.is_pointer(**it)) {
            let pointer = self.read(state, parameter);
            if has_bit(attributes.nonnull, index) {
                _ = self.domain.narrow(state, pointer, Range::NONZERO);
            } else if has_bit(attributes.nullable, index) {
                state.fact_mut(pointer.symbol).flags |= Flags::NULLABLE;
            }
        }
        for &StaticBound { parameter, length } in &attributes.static_bounds {
            let count = match length {
                // This is how C says "not null", also of a string.
                StaticLength::Constant(..=1) => None,
                StaticLength::Constant(count) => Some(Value::constant(count)),
                StaticLength::Parameter(index) => parameters.get(index as usize).map(|&it| self.read(state, it)),
            };
            if let (Some(count), Some(&array)) = (count, parameters.get(parameter as usize)) {
                let extent = self.bytes_of_elements(state, array, count);
                let pointer = self.read(state, array);
                state.fact_mut(pointer.symbol).resource.extent = Some(extent);
            }
        }
    }

    /// The focus must be on the pointer that is returned.
    pub(super) fn check_result(&mut self, state: &mut State, pointer: Value) {
        if !self.own_attributes().is_some_and(|attributes| attributes.flags.intersects(NONNULL_RESULT)) {
            return;
        }
        if self.domain.constant(state, pointer) == Some(0) {
            self.fault(state, FaultKind::NullResult, self.origin_of_zero(state, pointer.symbol));
        } else {
            self.check_nullable(state, pointer.symbol, NullableUse::Result);
        }
    }

    /// The pointer is used where null is not allowed.
    pub(super) fn check_nullable(&mut self, state: &mut State, pointer: Symbol, used_as: NullableUse) {
        let Some(fact) = state.fact(pointer).copied().filter(|fact| fact.flags.contains(Flags::NULLABLE)) else {
            return;
        };
        let symbols = &self.domain.symbols;
        let is_parameter = symbols.has(pointer, Traits::INPUT);
        // `if (length) *buffer = 0;` is right if the buffer is null only when it has no length.
        let is_guarded = state.facts.iter().any(|other| {
            let is_tested = other.range != Range::ALL && !other.flags.contains(Flags::DEREFERENCED);
            is_tested && symbols.has(other.symbol, Traits::FROM_PARAMETER) && !self.is_declared_nonnull(other.symbol)
        });
        if !(is_parameter && is_guarded) {
            self.fault(state, FaultKind::Nullable(used_as), Some(fact.origin).filter(|_| !is_parameter));
        }
        state.fact_mut(pointer).flags.remove(Flags::NULLABLE);
    }

    fn is_declared_nonnull(&self, symbol: Symbol) -> bool {
        let Definition::Parameter { index, ty } = self.domain.symbols[symbol].definition else { return false };
        ty.is_pointer() && self.own_attributes().is_some_and(|attributes| has_bit(attributes.nonnull, index as usize))
    }

    /// What the callee's attributes and its type ask of the arguments.
    pub(super) fn check_declared_uses(&mut self, state: &mut State, call: Call) {
        self.check_callbacks(state);
        let Some(attributes) = call.attributes else { return };
        let has_bound = |index| attributes.static_bounds.iter().any(|bound| bound.parameter as usize == index);
        for index in 0..self.arguments.len().min(call.named_count) {
            let needs_object = has_bit(attributes.nonnull, index) || has_bound(index);
            if needs_object && self.body.is_pointer(self.arguments[index].operand) {
                let pointer = self.argument(index);
                if self.domain.constant(state, pointer) == Some(0) {
                    self.report_null(state, pointer.symbol);
                } else {
                    self.check_nullable(state, pointer.symbol, NullableUse::Argument);
                }
            }
        }
        for access in attributes.accesses.iter().filter(|access| access.mode != AccessMode::None) {
            let Some(count) = access.size else { continue };
            let count = self.argument(usize::from(count.get()) - 1);
            let is_write = access.mode != AccessMode::ReadOnly;
            self.check_elements(state, usize::from(access.pointer.get()) - 1, count, is_write);
        }
        for &StaticBound { parameter, length } in &attributes.static_bounds {
            let count = match length {
                StaticLength::Constant(count) => Value::constant(count),
                StaticLength::Parameter(index) => self.argument(index as usize),
            };
            self.check_elements(state, parameter as usize, count, false);
        }
    }

    /// An argument must lead to so many elements.
    fn check_elements(&mut self, state: &mut State, index: usize, count: Value, is_write: bool) {
        let Some(argument) = self.arguments.get(index).copied() else { return };
        let size = self.bytes_of_elements(state, argument.operand, count);
        let pointer = self.argument(index);
        if self.domain.extent(state, self.domain.symbols.root(pointer.symbol)).is_some() {
            let kind = if is_write { UseKind::Write(size) } else { UseKind::Read(size) };
            self.check_access(state, pointer, kind, None);
        }
    }

    /// A callee may have tested its arguments, and told by its result or by returning at all.
    pub(super) fn excuse_nullable_arguments(&self, state: &mut State) {
        for argument in &self.arguments {
            if let Ok(index) = state.fact_index(argument.value.symbol) {
                state.facts[index].flags.remove(Flags::NULLABLE);
            }
        }
    }

    /// What the callee's attributes say of the pointer that it has returned.
    pub(super) fn believe_attributes(&mut self, state: &mut State, attributes: &KeptAttributes, result: Value) {
        let definition = self.domain.symbols[result.symbol].definition;
        let is_new = matches!(definition, Definition::Object { .. } | Definition::Unknown { .. });
        let range = self.domain.range(state, result);
        if attributes.flags.contains(AttributeFlags::NULLABLE_RESULT) {
            self.doubt_result(state, result, is_new && range.contains(0));
        }
        if !is_new || range.constant().is_some() {
            return;
        }
        if attributes.flags.intersects(NONNULL_RESULT) {
            _ = self.domain.narrow(state, Value::of(result.symbol), Range::NONZERO);
        }
        let Some(sizes) = attributes.alloc_size else { return };
        let mut size = self.argument(usize::from(sizes.first.get()) - 1);
        if let Some(second) = sizes.second {
            let count = self.argument(usize::from(second.get()) - 1);
            size = self.domain.binary(state, BinaryOp::Multiply, size, count, Scalar::WIDE);
        }
        state.fact_mut(result.symbol).resource.extent = Some(size.plus(result.offset));
    }

    fn doubt_result(&mut self, state: &mut State, result: Value, may_be_null: bool) {
        if may_be_null {
            let fact = state.fact_mut(result.symbol);
            fact.flags |= Flags::NULLABLE;
            if fact.resource.family.is_none() {
                fact.origin = SiteId(self.position);
            }
        }
        if may_be_null || result == Value::ZERO {
            self.note_cause(state);
        }
    }

    /// An element of a member with `counted_by` must lie below the count. `start` is the value of `base`.
    pub(super) fn check_count(&mut self, state: &mut State, base: Operand, start: Value, path: PathId) {
        let Body { chunk, code, .. } = *self.body;
        if !selectors_backwards(code, Some(path)).any(|selector| matches!(selector, Selector::Element(_))) {
            return;
        }
        let mut array = self.loaded_member(base, start);
        let mut address = start;
        for selector in code.selectors(path) {
            match selector {
                Selector::Member { member, .. } => {
                    array = Some((address, member));
                    address = address.plus(chunk[member].offset as i64);
                }
                Selector::Element(index) => {
                    if let Some((record, member)) = array {
                        self.check_counted_index(state, record, member, index);
                    }
                    return;
                }
            }
        }
    }

    /// If the pointer has just been read from a member, the address of its struct and that member.
    fn loaded_member(&self, operand: Operand, pointer: Value) -> Option<(Value, MemberId)> {
        let Body { chunk, code, .. } = *self.body;
        let Definition::Loaded { address, .. } = self.domain.symbols[pointer.symbol].definition else { return None };
        let load = code.instructions[definition_of(code, operand, self.position)? as usize];
        let path = load.path.filter(|_| matches!(load.op, Op::Load { .. }) && pointer.offset == 0)?;
        let Selector::Member { member, .. } = code.paths[path.index()].selector else { return None };
        Some((address.plus(-(chunk[member].offset as i64)), member))
    }

    fn check_counted_index(&mut self, state: &mut State, record: Value, array: MemberId, index: Operand) {
        let chunk = self.body.chunk;
        let Some(name) = chunk[array].counted_by else { return };
        let mut members = chunk.members(chunk[array].record).into_iter().flatten().map(|member| &chunk[member]);
        let Some(counter) = members.find(|member| member.name == Some(name) && member.bit_field.is_none()) else {
            return;
        };
        let Some(ty) = Scalar::of(chunk, counter.ty).filter(|ty| !ty.is_opaque()) else { return };
        let count = self.load(state, record.plus(counter.offset as i64), ty, AccessKey::named(name), Some(name));
        let focus = std::mem::replace(&mut self.focus, Focus::Operand(index));
        let position = self.read(state, index);
        self.focus = focus;
        self.note_index(position.symbol);
        let is_within = Comparison::new(BinaryOp::Less, position, count, Scalar::WIDE);
        if count != Value::UNINITIALIZED && !self.domain.may_hold(state, is_within) {
            self.fault(state, FaultKind::PastCount(name), None);
        }
    }
}

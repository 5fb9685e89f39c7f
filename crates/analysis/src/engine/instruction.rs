//! What each instruction does to a state, but for those that end a block.

use ctyck_ir::{Access, Annotation, AsmOperand, BinaryOp, Op, Operand, PathId, UnaryOp};
use ctyck_source::Name;

use super::{Engine, Focus};
use crate::body::Storage;
use crate::domain::{AccessKey, Comparison, Contents, Scalar, ScalarKind, State, Value};
use crate::fault::FaultKind;
use crate::summary::UseKind;

pub(super) fn is_division(op: Op) -> bool {
    matches!(op, Op::Binary { op: BinaryOp::Divide | BinaryOp::Remainder, .. })
}

impl Engine<'_, '_> {
    /// Returns `false` if the path ends here.
    #[inline]
    pub(super) fn step(&mut self, state: &mut State) -> bool {
        let instruction = &self.body.code.instructions[self.position as usize];
        match instruction.op {
            Op::Unary { op, to, from } => self.unary(state, op, to, from),
            Op::Binary { op, to, left, right } => self.binary(state, op, to, left, right),
            Op::Load { to, base, offset, access } => {
                let address = self.locate(state, base, offset, instruction.path);
                self.load_into(state, to, base, address, access, instruction.path);
            }
            Op::Store { base, offset, from, access } => {
                let value = self.read(state, from);
                let address = self.locate(state, base, offset, instruction.path);
                self.store_from(state, (from, value), base, address, access, instruction.path);
            }
            Op::Clear { base, offset, size } => {
                let address = self.locate(state, base, offset, None);
                let size = self.read(state, size);
                self.fill(state, address, size, Contents::Zero);
            }
            Op::Move { target, source, size } => {
                let [target, source, size] = [target, source, size].map(|operand| self.read(state, operand));
                let size = self.domain.constant(state, size);
                self.domain.copy(state, target, source, size);
            }
            Op::Param(operand) => self.pass(state, operand),
            Op::Call { to, callee, .. } => return self.call(state, to, callee),
            Op::Alloca { object, size } => {
                let extent = self.read(state, size);
                let address = self.address_of(state, object);
                state.fact_mut(address.symbol).resource.extent = Some(extent);
            }
            Op::Asm(index) => self.asm(state, index),
            Op::Annotation(index) => {
                if let Annotation::Uninitialized(object) = self.body.code.annotations[index as usize] {
                    self.declare(state, object);
                }
            }
            _ => {}
        }
        true
    }

    fn declare(&mut self, state: &mut State, object: Operand) {
        match self.body.slot(object).storage {
            Storage::Variable => _ = state.set_variable(object, Value::UNINITIALIZED),
            _ => {
                let address = self.address_of(state, object);
                self.domain.store(state, address, i64::MAX, AccessKey::UNNAMED, Contents::Uninitialized);
            }
        }
    }

    fn unary(&mut self, state: &mut State, op: UnaryOp, to: Operand, from: Operand) {
        self.focus = Focus::Operand(from);
        if op == UnaryOp::Address {
            let address = self.address_of(state, from);
            return self.write(state, to, address);
        }
        // `int n = n;` is the way to say that `n` needs no value.
        if to == from && state.variable(from) == Some(Value::UNINITIALIZED) {
            return self.write_unknown(state, to);
        }
        let value = self.read(state, from);
        let (Some(ty), Some(from_type)) = (self.body.slot(to).scalar, self.body.slot(from).scalar) else {
            return self.unary_on_aggregate(state, op, to, (from, value));
        };
        let result = match op {
            UnaryOp::Copy => value,
            UnaryOp::Convert => {
                if ty.is_pointer() && from_type.is_pointer() {
                    self.check_allocation_size(state, value, from, to);
                }
                self.domain.convert(state, value, from_type, ty)
            }
            UnaryOp::Negate => self.domain.binary(state, BinaryOp::Multiply, value, Value::constant(-1), ty),
            UnaryOp::Complement => self.domain.binary(state, BinaryOp::BitXor, value, Value::constant(ty.wrap(-1)), ty),
            UnaryOp::VaArg => self.domain.unknown(ty),
            UnaryOp::Reinterpret | UnaryOp::Address => {
                self.domain.escape(state, value);
                self.domain.unknown(ty)
            }
        };
        self.write(state, to, result);
    }

    fn unary_on_aggregate(&mut self, state: &mut State, op: UnaryOp, to: Operand, (from, value): (Operand, Value)) {
        let are_both_aggregates = self.body.slot(to).scalar.is_none() && self.body.slot(from).scalar.is_none();
        if op == UnaryOp::Copy && are_both_aggregates {
            let target = self.address_of(state, to);
            return self.domain.copy(state, target, value, self.size_of(to));
        }
        if op != UnaryOp::VaArg {
            self.domain.escape(state, value);
        }
        self.write_unknown(state, to);
    }

    pub(super) fn write_unknown(&mut self, state: &mut State, to: Operand) {
        match self.body.slot(to).scalar {
            Some(ty) => {
                let value = self.domain.unknown(ty);
                self.write(state, to, value);
            }
            None => {
                let address = self.address_of(state, to);
                self.domain.overwrite(state, address, self.size_of(to));
            }
        }
    }

    fn binary(&mut self, state: &mut State, op: BinaryOp, to: Operand, left: Operand, right: Operand) {
        self.focus = Focus::Operand(right);
        let mut first = self.read(state, left);
        let mut second = self.read(state, right);
        let [Some(ty), Some(left_type), Some(right_type)] = [to, left, right].map(|it| self.body.slot(it).scalar)
        else {
            return self.write_unknown(state, to);
        };
        if op.is_comparison() {
            let truth = self.domain.truth(state, Comparison::new(op, first, second, left_type));
            return self.write(state, to, truth);
        }
        if left_type.is_opaque() || right_type.is_opaque() {
            self.domain.escape(state, first);
            return self.write_unknown(state, to);
        }
        if left_type != ty && !left_type.is_pointer() {
            first = self.domain.wrapped(state, first, ty);
        }
        if right_type != ty && !left_type.is_pointer() && !matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            second = self.domain.wrapped(state, second, ty);
        }
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) {
            self.check_divisor(state, second);
        }
        let result = self.domain.binary(state, op, first, second, ty);
        self.write(state, to, result);
    }

    /// The address of a load or a store.
    #[inline]
    fn locate(&mut self, state: &mut State, base: Operand, offset: Option<Operand>, path: Option<PathId>) -> Value {
        self.focus = Focus::Operand(base);
        let start = if self.body.is_pointer(base) { self.read(state, base) } else { self.address_of(state, base) };
        let Some(offset) = offset else { return start };
        let bytes = self.read(state, offset);
        if let Some(path) = path {
            self.check_indices(state, base, path);
            self.check_count(state, base, start, path);
        }
        self.domain.advance(state, start, bytes)
    }

    fn key_of_access(&self, base: Operand, path: Option<PathId>, ty: Scalar) -> (Option<Name>, AccessKey) {
        match (self.body.member_of(path), self.body.slot(base).storage) {
            (Some((name, key)), _) => (Some(name), key),
            (None, Storage::Global(entity)) if !self.body.is_pointer(base) => (None, AccessKey::named(entity.name)),
            _ => (None, AccessKey::unnamed(ty)),
        }
    }

    fn load_into(
        &mut self,
        state: &mut State,
        to: Operand,
        base: Operand,
        address: Value,
        access: Access,
        path: Option<PathId>,
    ) {
        let Some(ty) = self.body.slot(to).scalar else {
            let size = self.size_of(to);
            self.check_access(state, address, UseKind::Read(Value::constant(size.unwrap_or(1))), None);
            let target = self.address_of(state, to);
            return self.domain.copy(state, target, address, size);
        };
        let (name, key) = self.key_of_access(base, path, ty);
        let stored_type = if access.bit_field().is_some() { Scalar::BYTE } else { ty };
        let view = self.view_of_access(address, base, path, to);
        if !access.is_ordinary() {
            // A fixed address is a device's, or a crash on purpose.
            if address.as_constant().is_none() {
                self.check_access(state, address, UseKind::Read(Value::constant(stored_type.size.into())), view);
            }
            self.domain.forget(state, address);
            return self.write_unknown(state, to);
        }
        let mut value = self.checked_load(state, address, stored_type, (name, key), view);
        if value == Value::UNINITIALIZED {
            self.focus = Focus::Operand(to);
            self.report_uninitialized(state, address, false);
            value = self.domain.unknown(ty);
        } else if let Some(field) = access.bit_field() {
            let is_followed = ty.kind != ScalarKind::Signed && u16::from(field.first_bit) + field.width <= 8;
            if !is_followed {
                return self.write_unknown(state, to);
            }
            let shift = Value::constant(field.first_bit.into());
            let mask = Value::constant((1 << field.width) - 1);
            let shifted = self.domain.binary(state, BinaryOp::ShiftRight, value, shift, Scalar::INT);
            value = self.domain.binary(state, BinaryOp::BitAnd, shifted, mask, Scalar::INT);
        }
        self.write(state, to, value);
    }

    fn store_from(
        &mut self,
        state: &mut State,
        (from, value): (Operand, Value),
        base: Operand,
        address: Value,
        access: Access,
        path: Option<PathId>,
    ) {
        let Some(ty) = self.body.slot(from).scalar else {
            let size = self.size_of(from);
            self.check_access(state, address, UseKind::Write(Value::constant(size.unwrap_or(1))), None);
            return self.domain.copy(state, address, value, size);
        };
        let (_, key) = self.key_of_access(base, path, ty);
        let field_size = access.bit_field().map(|field| (i64::from(field.first_bit) + i64::from(field.width) + 7) / 8);
        if access.is_ordinary() || self.domain.constant(state, address).is_none() {
            let view = self.view_of_access(address, base, path, from);
            let size = Value::constant(field_size.unwrap_or(ty.size.into()));
            self.check_access(state, address, UseKind::Write(size), view);
        }
        match field_size {
            Some(size) => _ = self.domain.store(state, address, size, key, Contents::Unknown(self.domain.time())),
            None => self.store(state, address, ty, key, value),
        }
    }

    pub(super) fn fill(&mut self, state: &mut State, address: Value, size: Value, contents: Contents) {
        let Some(size) = self.domain.constant(state, size) else { return self.domain.forget(state, address) };
        if self.domain.store(state, address, size, AccessKey::UNNAMED, contents) {
            self.note_dropped_owner(state);
        }
    }

    pub(super) fn check_divisor(&mut self, state: &mut State, divisor: Value) {
        if self.domain.constant(state, divisor) == Some(0) {
            let origin = self.origin_of_zero(state, divisor.symbol);
            return self.fault(state, FaultKind::DivisionByZero, origin);
        }
        self.record_use(state, divisor, UseKind::Divisor, None);
    }

    fn asm(&mut self, state: &mut State, index: u32) {
        let asm = &self.body.code.asms[index as usize];
        let is_read = |operand: &&AsmOperand| operand.is_indirect || operand.constraint.contains(&b'+');
        for operand in asm.inputs.iter().chain(asm.outputs.iter().filter(is_read)) {
            if state.variable(operand.value) != Some(Value::UNINITIALIZED) {
                let value = self.read(state, operand.value);
                self.domain.escape(state, value);
            }
        }
        self.domain.clobber(state, u64::MAX);
        for output in asm.outputs.iter().filter(|output| !output.is_indirect) {
            self.write_unknown(state, output.value);
        }
    }
}

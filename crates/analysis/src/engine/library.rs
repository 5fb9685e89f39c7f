//! Runs a call by its model.

use ctyck_ir::BinaryOp;
use ctyck_ir::kept::{TypeId, TypeKind};

use super::Engine;
use super::call::Call;
use crate::domain::{AccessKey, Contents, Definition, Family, Fate, Flags, Range, Scalar, State, Value};
use crate::models::{Behavior, Model, Parameter, Size};
use crate::shape;
use crate::summary::UseKind;

/// What `pthread_mutex_trylock` may return when it fails.
const ERROR_NUMBERS: Range = Range::between(1, 4095);

impl Engine<'_, '_> {
    /// Returns `false` if the state does not go on.
    pub(super) fn call_library(&mut self, state: &mut State, call: Call, model: &Model) -> bool {
        // What is read comes before what is written.
        for (index, &parameter) in model.parameters.iter().enumerate() {
            self.check_parameter(state, index, parameter);
        }
        let length = matches!(model.behavior, Behavior::CopyString | Behavior::AppendString).then(|| {
            let source = self.argument(1);
            self.domain.string_length(state, source)
        });
        for (index, &parameter) in model.parameters.iter().enumerate() {
            self.affect_parameter(state, index, parameter);
        }
        let call = Call { attributes: None, ..call };
        let result = match length {
            Some(length) => Some(self.copy_string(state, length, model.behavior == Behavior::AppendString)),
            None => self.behave(state, call, model.behavior),
        };
        self.finish_call(state, call, result);
        true
    }

    fn size(&mut self, state: &mut State, size: Size) -> Value {
        match size {
            Size::Argument(index) => self.argument(index.into()),
            Size::Product(first, second) => {
                let [first, second] = [first, second].map(|index| self.argument(index.into()));
                self.domain.binary(state, BinaryOp::Multiply, first, second, Scalar::WIDE)
            }
        }
    }

    fn check_parameter(&mut self, state: &mut State, index: usize, parameter: Parameter) {
        let kind = match parameter {
            Parameter::String | Parameter::PrintFormat | Parameter::ScanFormat => UseKind::String,
            Parameter::Reads(size) => UseKind::Read(self.size(state, size)),
            Parameter::Writes(size) => UseKind::Write(self.size(state, size)),
            Parameter::WritesAtMost(size) => {
                let size = self.size(state, size);
                if self.domain.range(state, size).contains(0) {
                    return;
                }
                UseKind::Write(Value::constant(1))
            }
            Parameter::Output => UseKind::Write(Value::constant(1)),
            Parameter::Stream => {
                let stream = self.argument(index);
                self.dereference(state, stream);
                return;
            }
            Parameter::Descriptor => {
                let descriptor = self.argument(index);
                return self.check_descriptor(state, descriptor);
            }
            Parameter::Plain | Parameter::OptionalOutput | Parameter::EndOfFirst | Parameter::Kept => return,
        };
        let pointer = self.argument(index);
        // glibc passes a socket's address as a transparent union.
        if self.body.is_pointer(self.arguments[index].operand) {
            self.check_access(state, pointer, kind, None);
        }
        if parameter == Parameter::PrintFormat {
            self.check_printed(state, index, index + 1);
        }
    }

    fn affect_parameter(&mut self, state: &mut State, index: usize, parameter: Parameter) {
        let value = self.argument(index);
        match parameter {
            Parameter::Writes(size) | Parameter::WritesAtMost(size) => {
                let size = self.size(state, size);
                let size = self.domain.constant(state, size);
                self.domain.overwrite(state, value, size);
            }
            Parameter::Output | Parameter::OptionalOutput if !self.body.is_pointer(self.arguments[index].operand) => {
                self.domain.escape(state, value);
                self.domain.clobber(state, u64::MAX);
            }
            Parameter::Output | Parameter::OptionalOutput => self.overwrite_argument(state, index),
            Parameter::EndOfFirst if self.domain.constant(state, value).is_none() => {
                let string = self.argument(0);
                let end = self.domain.somewhere_in(string, false);
                self.store_pointer(state, value, end);
            }
            Parameter::Kept => self.domain.escape(state, value),
            Parameter::ScanFormat => {
                for later in index + 1..self.arguments.len() {
                    self.overwrite_argument(state, later);
                }
            }
            _ => {}
        }
    }

    /// A large struct is overwritten as far as its type says. Any other object is forgotten as a whole.
    pub(super) fn overwrite_argument(&mut self, state: &mut State, index: usize) {
        let chunk = self.body.chunk;
        let pointer = self.argument(index);
        let pointee = shape::pointee(chunk, self.body.code[self.arguments[index].operand].ty);
        let is_struct = |&ty: &TypeId| matches!(chunk[ty].kind, TypeKind::Record(_));
        let size = pointee.filter(is_struct).and_then(|ty| chunk[ty].size).filter(|&size| size > 16);
        self.domain.overwrite(state, pointer, size.map(|size| size as i64));
    }

    /// `None` stands for any value.
    fn behave(&mut self, state: &mut State, call: Call, behavior: Behavior) -> Option<Value> {
        let first = self.argument(0);
        Some(match behavior {
            Behavior::Any | Behavior::CopyString | Behavior::AppendString => return None,
            Behavior::Between(low, high) => {
                let ty = self.body.slot(call.to?).scalar?;
                self.domain.unknown_in(state, ty, Range::between(low, high))
            }
            Behavior::First => first,
            Behavior::WithinFirst => self.domain.somewhere_in(first, false),
            Behavior::Search => self.domain.somewhere_in(first, true),
            Behavior::Internal => self.domain.new_object(state),
            Behavior::RunsOtherCode => {
                self.domain.clobber(state, u64::MAX);
                return None;
            }
            Behavior::Allocate(size) | Behavior::AllocateZeroed(size) => {
                let extent = self.size(state, size);
                let is_zeroed = matches!(behavior, Behavior::AllocateZeroed(_));
                let contents = if is_zeroed { Contents::Zero } else { Contents::Uninitialized };
                self.allocate(state, Family::Heap, Some(extent), Some(contents))
            }
            Behavior::AllocateOnStack => {
                self.allocate(state, Family::Stack, Some(first), Some(Contents::Uninitialized))
            }
            Behavior::Duplicate => {
                let length = self.domain.string_length(state, first);
                let copy = self.allocate(state, Family::Heap, Some(length.plus(1)), None);
                self.write_string(state, copy, length);
                copy
            }
            Behavior::AllocateIfNull(index) => {
                let buffer = self.argument(index.into());
                match self.domain.constant(state, buffer) {
                    Some(_) => self.allocate(state, Family::Heap, None, None),
                    None => self.domain.somewhere_in(buffer, true),
                }
            }
            Behavior::AllocateInto => self.allocate_into(state, call, first),
            Behavior::Reallocate(size) => self.reallocate(state, call, size),
            Behavior::Open(family) => self.allocate(state, family, None, None),
            Behavior::Release(family) => {
                let is_open = !state.flags(self.domain.symbols.root(first.symbol)).contains(Flags::RELEASED);
                if is_open && !matches!(family, Family::Heap | Family::Descriptor) {
                    self.dereference(state, first);
                }
                if self.release(state, first, family, true) {
                    self.note_cause(state);
                }
                return None;
            }
            Behavior::Copy => self.copy_bytes(state),
            Behavior::Fill => {
                let [byte, size, target] = [1, 2, 0].map(|index| self.argument(index));
                self.check_access(state, target, UseKind::Write(size), None);
                let is_zero = self.domain.constant(state, byte) == Some(0);
                let contents = if is_zero { Contents::Zero } else { Contents::Unknown(self.domain.time()) };
                self.fill(state, target, size, contents);
                target
            }
            Behavior::Length => self.domain.string_length(state, first),
            Behavior::Compare { array, comparator } => {
                self.check_comparator(state, array.into(), comparator.into());
                return None;
            }
            Behavior::StartThread { routine } => {
                self.start_thread(state, routine.into());
                return None;
            }
            Behavior::StartArguments
            | Behavior::EndArguments
            | Behavior::Lock
            | Behavior::Unlock
            | Behavior::ResetLock => {
                return self.operate_lock(state, behavior, first);
            }
            Behavior::TryLock => {
                let mut failed = self.domain.spares.copy(state);
                let error = self.domain.unknown_in(&mut failed, Scalar::INT, ERROR_NUMBERS);
                self.finish_call(&mut failed, call, Some(error));
                self.forks.push(failed);
                return self.operate_lock(state, behavior, first);
            }
        })
    }

    fn fork_failure(&mut self, state: &State, call: Call, result: i64) {
        let mut failed = self.domain.spares.copy(state);
        failed.has_failed_allocation = true;
        failed.node = self.trail.failure(failed.node, self.position);
        self.finish_call(&mut failed, call, Some(Value::constant(result)));
        self.forks.push(failed);
    }

    fn allocate_surely(&mut self, state: &mut State, extent: Option<Value>, contents: Option<Contents>) -> Value {
        let block = self.allocate(state, Family::Heap, extent, contents);
        state.fact_mut(block.symbol).range = Range::NONZERO;
        block
    }

    fn allocate_into(&mut self, state: &mut State, call: Call, address: Value) -> Value {
        // After a failure the pointer may hold anything.
        let unknown = self.domain.unknown(Scalar::POINTER);
        self.store_pointer(state, address, unknown);
        self.fork_failure(state, call, -1);
        let block = self.allocate_surely(state, None, None);
        self.store_pointer(state, address, block);
        self.domain.unknown_in(state, Scalar::INT, Range::NATURAL)
    }

    fn reallocate(&mut self, state: &mut State, call: Call, size: Size) -> Value {
        let extent = self.size(state, size);
        let old = self.argument(0);
        if self.domain.constant(state, old) == Some(0) {
            return self.allocate(state, Family::Heap, Some(extent), Some(Contents::Uninitialized));
        }
        let root = self.domain.symbols.root(old.symbol);
        if !state.flags(root).contains(Flags::RELEASED) {
            self.fork_failure(state, call, 0);
        }
        // The contents move to a block that knows nothing of them.
        self.domain.escape_contents(state, root);
        self.domain.symbols[root].fate |= Fate::TOUCHED;
        self.release(state, old, Family::Heap, true);
        self.allocate_surely(state, Some(extent), None)
    }

    fn copy_bytes(&mut self, state: &mut State) -> Value {
        let [size, source] = [2, 1].map(|index| self.argument(index));
        self.check_access(state, source, UseKind::Read(size), None);
        let target = self.argument(0);
        self.check_access(state, target, UseKind::Write(size), None);
        let size = self.domain.constant(state, size);
        self.domain.copy(state, target, source, size);
        target
    }

    fn copy_string(&mut self, state: &mut State, length: Value, appends: bool) -> Value {
        let target = self.argument(0);
        let mut total = length;
        if appends {
            let present = self.domain.string_length(state, target);
            // What is there already is at least nothing.
            let known = self.domain.constant(state, present);
            self.check_access(state, target, UseKind::Write(length.plus(known.unwrap_or(0) + 1)), None);
            total = known.map_or(present, |known| length.plus(known));
        } else {
            self.check_access(state, target, UseKind::Write(length.plus(1)), None);
        }
        self.write_string(state, target, total);
        target
    }

    fn write_string(&mut self, state: &mut State, target: Value, length: Value) {
        match self.domain.constant(state, length) {
            Some(length) => {
                let text = Contents::Text(self.domain.time());
                self.domain.store(state, target, length + 1, AccessKey::UNNAMED, text);
            }
            None => self.domain.forget(state, target),
        }
    }

    fn start_thread(&mut self, state: &mut State, routine: usize) {
        let pointer = self.argument(routine);
        if let Definition::Function(function) = self.domain.symbols[pointer.symbol].definition {
            if !self.thread_routines.contains(&function) {
                self.thread_routines.push(function);
            }
            self.check_context(state, function, routine + 1);
        }
        self.domain.clobber(state, u64::MAX);
    }
}

//! Calls: which function is called, and what is taken for granted of one that is not known.

use ctyck_ir::Operand;
use ctyck_ir::kept::{KeptAttributes, TypeKind};
use ctyck_scope::{AttributeFlags, FormatFamily, Qualifiers};

use super::{Engine, Focus};
use crate::body::{Body, Callee, Storage};
use crate::domain::{AccessKey, Definition, Range, Scalar, SiteId, State, Value};
use crate::program::FunctionId;
use crate::shape;
use crate::summary::Summary;

#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub operand: Operand,
    /// For a struct, the address of a copy.
    pub value: Value,
}

/// A call as it stands in the code.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub to: Option<Operand>,
    pub attributes: Option<&'a KeptAttributes>,
    /// How many of the arguments have parameters.
    pub named_count: usize,
}

impl<'a> Engine<'_, 'a> {
    pub(super) fn pass(&mut self, state: &mut State, operand: Operand) {
        self.focus = Focus::Operand(operand);
        let mut value = self.read(state, operand);
        if self.body.slot(operand).scalar.is_none() {
            value = self.copy_of_aggregate(state, operand, value);
        }
        self.arguments.push(Argument { operand, value });
    }

    /// Returns `false` if the state does not go on. Other outcomes are left in `forks`.
    pub(super) fn call(&mut self, state: &mut State, to: Option<Operand>, callee: Operand) -> bool {
        let Body { chunk, code, .. } = *self.body;
        let function_type = shape::pointee(chunk, code[callee].ty).unwrap_or(code[callee].ty);
        let named_count = match &chunk[function_type].kind {
            TypeKind::Function { parameters, is_variadic: true, .. } => parameters.len(),
            _ => self.arguments.len(),
        };
        let attributes = code[callee].symbol().and_then(|symbol| chunk[symbol].attributes.as_deref());
        let call = Call { to, attributes, named_count };
        let target = match self.body.slot(callee).storage {
            Storage::Function(target) => target,
            _ => self.target_of_pointer(state, callee),
        };
        let goes_on = match target {
            Callee::Library(model) if self.arguments.len() >= model.parameters.len() => {
                self.call_library(state, call, model)
            }
            Callee::Defined(function, Some(summary)) => {
                self.check_declared_uses(state, call);
                self.apply(state, call, function, summary)
            }
            _ => {
                self.check_declared_uses(state, call);
                self.excuse_nullable_arguments(state);
                self.call_unknown(state, call, matches!(target, Callee::Builtin));
                true
            }
        };
        self.allow_for_no_return(goes_on.then_some(state), to, target);
        self.arguments.clear();
        goes_on
    }

    /// A call that ends one arm of a test may be meant never to return, though nothing says so.
    fn allow_for_no_return(&mut self, state: Option<&State>, to: Option<Operand>, target: Callee) {
        let may_not_return = match target {
            Callee::Defined(_, summary) => summary.is_none_or(|summary| summary.may_not_return),
            Callee::Unknown => true,
            Callee::Library(_) | Callee::Builtin => false,
        };
        self.may_not_return |= may_not_return;
        if may_not_return && to.is_none() && self.body.ends_arm(self.position) {
            for outcome in self.forks.iter().map(|fork| &**fork).chain(state) {
                self.trail.end(outcome.node, false);
            }
        }
    }

    fn target_of_pointer(&mut self, state: &mut State, callee: Operand) -> Callee<'a> {
        self.focus = Focus::Operand(callee);
        let pointer = self.read(state, callee);
        let Definition::Function(function) = self.domain.symbols[pointer.symbol].definition else {
            self.dereference(state, pointer);
            return Callee::Unknown;
        };
        if !self.check_signature(state, callee, function) {
            return Callee::Unknown;
        }
        Callee::Defined(function, self.summary_of(function))
    }

    /// Only of a function that this one names, since no other is sure to have been analysed.
    pub(super) fn summary_of(&self, function: FunctionId) -> Option<&'a Summary> {
        self.callees.iter().find(|&&(known, _)| known == function)?.1
    }

    /// Focuses on an argument, and gives its value.
    #[inline]
    pub(super) fn argument(&mut self, index: usize) -> Value {
        let Some(&Argument { operand, value }) = self.arguments.get(index) else {
            return self.domain.unknown(Scalar::WIDE);
        };
        self.focus = Focus::Argument(operand);
        value
    }

    /// The arguments that have no parameter. A format says what happens to them, and else anything may.
    pub(super) fn pass_variadic(&mut self, state: &mut State, call: Call) {
        let format = call.attributes.and_then(|attributes| attributes.format);
        match format.filter(|format| format.family == FormatFamily::Printf && format.first_argument > 0) {
            Some(format) => self.check_printed(state, usize::from(format.string) - 1, call.named_count),
            None => {
                for index in call.named_count..self.arguments.len() {
                    let Argument { operand, value } = self.arguments[index];
                    self.domain.escape(state, value);
                    if self.scalar(operand).is_pointer() && !self.points_to_constant(operand, value) {
                        self.domain.forget(state, value);
                    }
                }
            }
        }
    }

    fn points_to_constant(&self, operand: Operand, value: Value) -> bool {
        let chunk = self.body.chunk;
        let pointee = shape::pointee(chunk, self.body.code[operand].ty);
        matches!(self.domain.symbols[value.symbol].definition, Definition::Literal { .. })
            || pointee.is_some_and(|pointee| chunk[pointee].qualifiers.contains(Qualifiers::CONST))
    }

    fn call_unknown(&mut self, state: &mut State, call: Call, is_builtin: bool) {
        let flags = call.attributes.map_or(AttributeFlags::empty(), |attributes| attributes.flags);
        let is_pure = flags.intersects(AttributeFlags::PURE | AttributeFlags::CONST);
        let may_return_argument = call.to.is_some_and(|to| self.scalar(to).size >= 8);
        self.pass_variadic(state, call);
        let mut has_pointer = false;
        for index in 0..call.named_count.min(self.arguments.len()) {
            let Argument { operand, value } = self.arguments[index];
            has_pointer |= self.scalar(operand).is_pointer();
            if !is_pure || may_return_argument {
                self.domain.escape(state, value);
            }
        }
        if !is_pure && (has_pointer || !is_builtin) {
            self.domain.clobber(state, u64::MAX);
        }
        let is_new_object =
            flags.contains(AttributeFlags::MALLOC) && call.to.is_some_and(|to| self.body.is_pointer(to));
        let result = if is_new_object {
            // Who frees it is not known, and it may belong to an arena.
            let object = self.domain.new_object(state);
            let fact = state.fact_mut(object.symbol);
            fact.range = Range::ALL;
            fact.origin = SiteId(self.position);
            self.domain.escape(state, object);
            Some(object)
        } else {
            None
        };
        self.finish_call(state, call, result);
    }

    /// Stores the result, with what the attributes say of it. For a struct it is an address.
    pub(super) fn finish_call(&mut self, state: &mut State, call: Call, result: Option<Value>) {
        let Some(to) = call.to else { return };
        let Some(ty) = self.body.slot(to).scalar else {
            let Some(source) = result else { return self.write_unknown(state, to) };
            let target = self.address_of(state, to);
            return self.domain.copy(state, target, source, self.size_of(to));
        };
        let result = match result {
            Some(result) => self.domain.wrapped(state, result, ty),
            None => self.domain.unknown(ty),
        };
        if let Some(attributes) = call.attributes.filter(|_| ty.is_pointer()) {
            self.believe_attributes(state, attributes, result);
        }
        if result == Value::ZERO && ty.is_pointer() {
            let null = self.domain.symbols.value(Definition::Null(SiteId(self.position)));
            return self.write(state, to, null);
        }
        self.write(state, to, result);
    }

    /// A store of a pointer by the library. The first argument is a pointer too, and gives the size.
    pub(super) fn store_pointer(&mut self, state: &mut State, address: Value, value: Value) {
        let ty = self.arguments.first().map_or(Scalar::POINTER, |first| self.scalar(first.operand));
        self.store(state, address, ty, AccessKey::unnamed(ty), value);
    }
}

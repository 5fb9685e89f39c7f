//! A pointer that leaves as one type and is used as another.

use ctyck_ir::kept::{TypeId, TypeKind};
use ctyck_ir::{BinaryOp, Op, Operand, PathId, Selector, UnaryOp};

use super::apply::Instance;
use super::{Engine, Focus};
use crate::body::{Body, definition_of};
use crate::domain::{Definition, State, Value};
use crate::fault::{Fault, FaultKind};
use crate::program::FunctionId;
use crate::shape::{self, Shape, View};
use crate::summary::InnerSite;

impl<'a> Engine<'_, 'a> {
    /// Only where the type of what is accessed is known here, or may be known to a caller.
    #[inline]
    pub(super) fn view_of_access(
        &self,
        address: Value,
        base: Operand,
        path: Option<PathId>,
        value: Operand,
    ) -> Option<View> {
        let Body { chunk, code, .. } = *self.body;
        let entry = &self.domain.symbols[address.symbol];
        let is_untyped = match entry.definition {
            Definition::Parameter { index, .. } => {
                let parameter = code.parameters[index as usize];
                shape::is_void_pointer(chunk, code[parameter].ty)
                    || address.offset < 0
                    || parameter != base && path.is_some()
            }
            _ => entry.ty.is_some() && path.is_some(),
        };
        if !is_untyped || !self.body.is_pointer(base) {
            return None;
        }
        let view = View::of(chunk, code, path, code[value].ty)?;
        self.is_worth_keeping(address, view).then_some(view)
    }

    /// A typed parameter is its caller's word, except for what `container_of` takes to lie around it.
    fn is_worth_keeping(&self, address: Value, view: View) -> bool {
        let Body { chunk, code, .. } = *self.body;
        match self.domain.symbols[address.symbol].definition {
            Definition::Parameter { index, .. } => {
                let starts_earlier = view.record.is_some_and(|(_, offset)| offset > address.offset);
                starts_earlier || shape::is_void_pointer(chunk, code[code.parameters[index as usize]].ty)
            }
            _ => self.domain.symbols[address.symbol].ty.is_some(),
        }
    }

    pub(super) fn check_view_of_variable(&mut self, state: &mut State, address: Value, view: View) {
        if let Some(actual) = self.domain.symbols[address.symbol].ty
            && view.record.is_some()
            && !view.fits(self.body.chunk, actual, address.offset, false)
        {
            self.fault(state, FaultKind::WrongType { actual, view, callback: None }, None);
        }
    }

    /// Checks a callee's view against the argument's own type. Returns it if it is still to be checked.
    pub(super) fn check_view_of_argument(
        &mut self,
        state: &mut State,
        instance: &Instance,
        address: Value,
        view: View,
    ) -> Option<View> {
        let actual_address = instance.value(address);
        let Definition::Parameter { index, .. } = instance.summary.symbols[address.symbol.0 as usize].definition else {
            return None;
        };
        if self.is_worth_keeping(actual_address, view) {
            return Some(view);
        }
        let (actual, offset) = self.type_behind(self.arguments.get(index as usize)?.operand)?;
        if view.record.is_some() && !view.fits(self.body.chunk, actual, offset + address.offset, false) {
            self.fault(state, FaultKind::WrongType { actual, view, callback: None }, None);
        }
        None
    }

    /// The type of the object that an argument was written to point into, and its offset there.
    fn type_behind(&self, mut operand: Operand) -> Option<(TypeId, i64)> {
        let Body { chunk, code, .. } = *self.body;
        let mut position = self.position;
        while let Some(definition) = definition_of(code, operand, position) {
            let instruction = code.instructions[definition as usize];
            let members = instruction.path.map(|path| code.selectors(path)).unwrap_or_default();
            let offsets = members.iter().map(|selector| match *selector {
                Selector::Member { member, .. } => Some(chunk[member].offset as i64),
                Selector::Element(_) => None,
            });
            match (instruction.op, members.first(), offsets.sum::<Option<i64>>()) {
                (
                    Op::Unary { op: UnaryOp::Convert | UnaryOp::Address, .. }
                    | Op::Binary { op: BinaryOp::PointerAdd, .. },
                    Some(&Selector::Member { record, .. }),
                    Some(offset),
                ) => {
                    return Some((record, offset));
                }
                (Op::Unary { op: UnaryOp::Convert, from, .. }, None, _)
                    if shape::is_void_pointer(chunk, code[operand].ty) =>
                {
                    operand = from;
                    position = definition;
                }
                _ => break,
            }
        }
        Some((shape::pointee(chunk, code[operand].ty)?, 0))
    }

    /// The type that a pointer argument points to, as it was before it became `void *`.
    fn written_pointee(&self, operand: Operand) -> Option<TypeId> {
        let Body { chunk, code, .. } = *self.body;
        let written = match definition_of(code, operand, self.position).map(|at| self.body.op(at)) {
            Some(Op::Unary { op: UnaryOp::Convert, from, .. }) => from,
            _ => operand,
        };
        shape::pointee(chunk, code[written].ty)
    }

    pub(super) fn check_comparator(&mut self, state: &mut State, array: usize, comparator: usize) {
        let pointer = self.argument(comparator);
        let Definition::Function(function) = self.domain.symbols[pointer.symbol].definition else { return };
        let Some(element) = self.written_pointee(self.arguments[array].operand) else { return };
        // The size that is passed may make something else the element: a row, or a struct with a tail.
        let stride = self.argument(array + 2);
        if self.domain.constant(state, stride) != self.body.chunk[element].size.map(|size| size as i64) {
            return;
        }
        // `bsearch` passes its key first.
        let parameters = if array == 0 { 0..2 } else { 1..2 };
        for parameter in parameters {
            if !self.check_views(state, function, parameter, array, (element, 0), true) {
                return;
            }
        }
    }

    /// A function, and right after it a `void *`, are as a rule a callback and its context.
    pub(super) fn check_callbacks(&mut self, state: &mut State) {
        for index in 1..self.arguments.len() {
            if let Definition::Function(function) =
                self.domain.symbols[self.arguments[index - 1].value.symbol].definition
                && shape::is_void_pointer(self.body.chunk, self.body.code[self.arguments[index].operand].ty)
            {
                self.check_context(state, function, index);
            }
        }
    }

    pub(super) fn check_context(&mut self, state: &mut State, callback: FunctionId, context: usize) {
        let (part, code) = self.program.code(callback);
        let is_untyped = |&(_, &parameter): &(u32, &Operand)| shape::is_void_pointer(&part.chunk, code[parameter].ty);
        let untyped = Vec::from_iter((0..).zip(&code.parameters).filter(is_untyped));
        if let ([(parameter, _)], Some(actual)) = (&untyped[..], self.type_behind(self.arguments[context].operand)) {
            self.check_views(state, callback, *parameter, context, actual, false);
        }
    }

    /// Returns `false` after a fault.
    fn check_views(
        &mut self,
        state: &mut State,
        callback: FunctionId,
        parameter: u32,
        argument: usize,
        (actual, offset): (TypeId, i64),
        is_whole: bool,
    ) -> bool {
        let Some(summary) = self.summary_of(callback) else { return true };
        let chunk = self.body.chunk;
        let mut views = summary.views.iter().filter(|view| view.parameter == parameter);
        let Some(misfit) = views.find(|it| !it.view.fits(chunk, actual, offset + it.offset, is_whole)) else {
            return true;
        };
        self.focus = Focus::Argument(self.arguments[argument].operand);
        let mut site = self.site();
        site.inner = Some(InnerSite { function: callback, site: misfit.site });
        let kind = FaultKind::WrongType { actual, view: misfit.view, callback: Some(callback) };
        let fault = Fault { kind, site, subject: self.subject(), origin: None };
        state.node = self.trail.fault(state.node, fault);
        false
    }

    /// Returns `false` if the function does not take what a call through this pointer passes.
    pub(super) fn check_signature(&mut self, state: &mut State, pointer: Operand, function: FunctionId) -> bool {
        let Body { chunk, code, .. } = *self.body;
        let (part, callee) = self.program.code(function);
        let called = shape::pointee(chunk, code[pointer].ty).map(|ty| &chunk[ty].kind);
        let defined = &part.chunk[part.chunk[callee.routines[0].symbol].ty].kind;
        let (
            Some(TypeKind::Function { parameters: passed, is_variadic: false, has_prototype: true, .. }),
            TypeKind::Function { parameters: taken, is_variadic: false, has_prototype: true, .. },
        ) = (called, defined)
        else {
            return true;
        };
        let fits = |(&passed, &taken): (&TypeId, &TypeId)| {
            Shape::of(chunk, passed).is_passed_like(Shape::of(&part.chunk, taken))
        };
        let matches = passed.len() == taken.len() && passed.iter().zip(taken).all(fits);
        if !matches {
            self.fault(state, FaultKind::WrongSignature(function), None);
        }
        matches
    }
}

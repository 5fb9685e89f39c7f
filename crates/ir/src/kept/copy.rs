//! Copies live code, with an id in place of each handle. Operands, labels and operations stay as they are.

use super::{Keeper, Kept};
use crate::{
    Annotation, Argument, Code, Datum, Instruction, PathStep, Piece, Routine, Selector, Subscript, Value, ValueKind,
};

impl Keeper {
    pub(super) fn copy(&mut self, code: &Code) -> Code<Kept> {
        Code {
            routines: code.routines.iter().map(|routine| self.routine(routine)).collect(),
            instructions: code.instructions.iter().map(|instruction| self.instruction(instruction)).collect(),
            values: code.values.iter().map(|value| self.value(value)).collect(),
            local_count: code.local_count,
            label_count: code.label_count,
            computed_targets: code.computed_targets.clone(),
            nonlocal_targets: code.nonlocal_targets.clone(),
            data: code.data.iter().map(|datum| self.datum(datum)).collect(),
            switches: code.switches.clone(),
            cases: code.cases.clone(),
            asms: code.asms.clone(),
            numbers: code.numbers.clone(),
            bytes: code.bytes.clone(),
            parameters: code.parameters.clone(),
            paths: code.paths.iter().map(|step| self.path_step(step)).collect(),
            annotations: code.annotations.iter().map(|annotation| self.annotation(annotation)).collect(),
            arguments: code.arguments.iter().map(|argument| self.argument(argument)).collect(),
        }
    }

    fn routine(&mut self, routine: &Routine) -> Routine<Kept> {
        Routine {
            symbol: self.symbol_id(routine.symbol),
            loc: self.location_id(routine.loc),
            parent: routine.parent,
            parameters: routine.parameters,
            instructions: routine.instructions,
            needs_own_frame: routine.needs_own_frame,
            calls_returns_twice: routine.calls_returns_twice,
        }
    }

    fn instruction(&mut self, instruction: &Instruction) -> Instruction<Kept> {
        Instruction { op: instruction.op, path: instruction.path, loc: self.location_id(instruction.loc) }
    }

    fn value(&mut self, value: &Value) -> Value<Kept> {
        let kind = match value.kind {
            ValueKind::Unused => ValueKind::Unused,
            ValueKind::Temporary { routine } => ValueKind::Temporary { routine },
            ValueKind::Automatic { symbol, routine } => {
                ValueKind::Automatic { symbol: symbol.map(|symbol| self.symbol_id(symbol)), routine }
            }
            ValueKind::Linked(symbol) => ValueKind::Linked(self.symbol_id(symbol)),
            ValueKind::Static { symbol, id } => {
                ValueKind::Static { symbol: symbol.map(|symbol| self.symbol_id(symbol)), id }
            }
            ValueKind::Nested(symbol) => ValueKind::Nested(self.symbol_id(symbol)),
            ValueKind::Builtin(name) => ValueKind::Builtin(name),
            ValueKind::Integer(integer) => ValueKind::Integer(integer),
            ValueKind::Number(index) => ValueKind::Number(index),
            ValueKind::String { bytes, unit_size } => ValueKind::String { bytes, unit_size },
            ValueKind::LabelAddress(label) => ValueKind::LabelAddress(label),
        };
        Value { ty: self.value_type_id(value.ty), kind }
    }

    fn datum(&mut self, datum: &Datum) -> Datum<Kept> {
        let pieces = datum.pieces.iter().map(|piece| Piece {
            offset: piece.offset,
            bit_field: piece.bit_field,
            ty: self.type_id(piece.ty),
            value: piece.value,
            repeats: piece.repeats.clone(),
        });
        Datum { object: datum.object, pieces: pieces.collect() }
    }

    fn path_step(&mut self, step: &PathStep) -> PathStep<Kept> {
        let selector = match step.selector {
            Selector::Member { record, member } => {
                Selector::Member { record: self.value_type_id(record), member: self.member_id(record, member) }
            }
            Selector::Element(index) => Selector::Element(index),
        };
        PathStep { previous: step.previous, selector }
    }

    fn annotation(&mut self, annotation: &Annotation) -> Annotation<Kept> {
        match *annotation {
            Annotation::Uninitialized(object) => Annotation::Uninitialized(object),
            Annotation::Case(label) => Annotation::Case(label),
            Annotation::Fallthrough => Annotation::Fallthrough,
            Annotation::Bound { bound, value } => Annotation::Bound { bound, value },
            Annotation::Subscript(subscript) => Annotation::Subscript(Subscript {
                array: self.type_id(subscript.array),
                index: subscript.index,
                symbol: subscript.symbol.map(|symbol| self.symbol_id(symbol)),
                is_address: subscript.is_address,
                may_be_flexible: subscript.may_be_flexible,
            }),
            Annotation::Conversion { context, expected, found } => {
                Annotation::Conversion { context, expected: self.type_id(expected), found: self.type_id(found) }
            }
            Annotation::Call { callee, arguments } => Annotation::Call { callee: self.symbol_id(callee), arguments },
        }
    }

    fn argument(&mut self, argument: &Argument) -> Argument<Kept> {
        Argument {
            value: argument.value,
            written: self.type_id(argument.written),
            may_be_flexible: argument.may_be_flexible,
            loc: self.location_id(argument.loc),
        }
    }
}

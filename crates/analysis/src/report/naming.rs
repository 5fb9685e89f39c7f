//! The source's own words for a value, rebuilt from the instructions that compute it.

use ctyck_ir::kept::{TypeId, TypeKind};
use ctyck_ir::{BinaryOp, Chunk, Code, Kept, Op, Operand, PathId, Selector, UnaryOp, ValueKind};
use ctyck_source::Name;

use crate::body::definition_of;
use crate::domain::Family;
use crate::fault::Subject;

/// A longer expression is no help in a message.
const MAX_SPELLED_DEPTH: usize = 6;

pub(super) fn text(name: Name) -> String {
    String::from_utf8_lossy(name.prefix()).into_owned()
}

#[derive(Clone, Copy)]
pub(super) struct Namer<'n> {
    pub chunk: &'n Chunk,
    pub code: &'n Code<Kept>,
}

impl Namer<'_> {
    pub fn type_name(self, ty: TypeId) -> String {
        let ty = &self.chunk[self.chunk[ty].unqualified];
        ty.spelling.as_deref().map_or_else(|| "?".to_owned(), str::to_owned)
    }

    /// The function or the pointer that the instruction calls.
    pub fn callee(self, position: u32) -> Option<String> {
        let Op::Call { callee, .. } = self.code.instructions.get(position as usize)?.op else { return None };
        let name = match self.code[callee].kind {
            ValueKind::Builtin(name) => text(name),
            _ => self.expression(callee, position, 0)?,
        };
        Some(name.strip_prefix("__builtin_").map_or_else(|| name.clone(), str::to_owned))
    }

    pub fn subject(self, subject: Subject, position: u32) -> Option<String> {
        let mut members = subject.path.into_iter().flatten().map(text);
        let mut whole = match subject.operand {
            // A load names what it has just read.
            Some(operand) if self.is_loaded_at(operand, position) => self.computed_at(position, 0)?,
            Some(operand) => self.expression(operand, position, 0)?,
            None => members.next()?,
        };
        for member in members {
            whole = match whole.strip_prefix('&') {
                Some(object) => format!("{object}.{member}"),
                None => format!("{whole}->{member}"),
            };
        }
        Some(whole)
    }

    fn is_loaded_at(self, operand: Operand, position: u32) -> bool {
        let op = self.code.instructions[position as usize].op;
        matches!(op, Op::Load { to, base, .. } if to == operand && base != operand)
    }

    /// The first argument of a call.
    pub fn first_argument(self, position: u32) -> Option<String> {
        let before = self.code.instructions[..position as usize].iter().rev();
        let arguments = before.map_while(|it| if let Op::Param(argument) = it.op { Some(argument) } else { None });
        let name = self.expression(arguments.last()?, position, 0)?;
        Some(name.strip_prefix('&').map_or_else(|| name.clone(), str::to_owned))
    }

    /// What a load or a store reaches.
    pub fn accessed(self, position: u32) -> Option<String> {
        let instruction = self.code.instructions[position as usize];
        let (Op::Load { base, .. } | Op::Store { base, .. }) = instruction.op else { return None };
        self.lvalue(base, instruction.path, position, 0)
    }

    /// The variable or member that the result of an instruction is first stored in.
    pub fn destination(self, position: u32, family: Family) -> Option<String> {
        const MAX_DISTANCE: usize = 8;
        let mut value = self.code.instructions[position as usize].op.result()?;
        // Otherwise it came through a parameter.
        if self.is_pointer(value) == (family == Family::Descriptor) {
            return None;
        }
        let later = (position + 1..).zip(&self.code.instructions[position as usize + 1..]);
        for (at, instruction) in later.take(MAX_DISTANCE) {
            match instruction.op {
                _ if !self.code[value].is_temporary() => break,
                Op::Unary { op: UnaryOp::Copy | UnaryOp::Convert, to, from } if from == value => value = to,
                Op::Store { from, .. } if from == value => return self.accessed(at),
                _ => {}
            }
        }
        Some(text(self.chunk[self.code[value].symbol()?].name))
    }

    pub fn expression(self, operand: Operand, position: u32, depth: usize) -> Option<String> {
        match self.code[operand].kind {
            ValueKind::Integer(0) if self.is_pointer(operand) => None,
            ValueKind::Integer(value) => Some(value.to_string()),
            ValueKind::Temporary { .. } if depth < MAX_SPELLED_DEPTH => {
                self.computed_at(definition_of(self.code, operand, position)?, depth + 1)
            }
            _ => Some(text(self.chunk[self.code[operand].symbol()?].name)),
        }
    }

    fn computed_at(self, position: u32, depth: usize) -> Option<String> {
        let instruction = self.code.instructions[position as usize];
        match instruction.op {
            Op::Load { base, .. } => self.lvalue(base, instruction.path, position, depth),
            Op::Unary { op: UnaryOp::Address, from, .. } => {
                let object = self.lvalue(from, instruction.path, position, depth).filter(|_| !self.is_pointer(from));
                let object = object.or_else(|| self.expression(from, position, depth))?;
                let decays =
                    matches!(self.chunk[self.code[from].ty].kind, TypeKind::Array(..) | TypeKind::Function { .. });
                Some(if decays && instruction.path.is_none() { object } else { format!("&{object}") })
            }
            Op::Unary { op: UnaryOp::Convert, from: base, .. }
            | Op::Binary { op: BinaryOp::PointerAdd, left: base, .. }
                if instruction.path.is_some() =>
            {
                Some(format!("&{}", self.lvalue(base, instruction.path, position, depth)?))
            }
            Op::Unary { op: UnaryOp::Copy | UnaryOp::Convert, from, .. } => self.expression(from, position, depth),
            Op::Binary { op: BinaryOp::PointerAdd | BinaryOp::PointerSubtract, left, .. } => {
                self.expression(left, position, depth)
            }
            Op::Call { .. } => Some(format!("{}()", self.callee(position)?)),
            _ => None,
        }
    }

    fn is_pointer(self, operand: Operand) -> bool {
        matches!(self.chunk[self.code[operand].ty].kind, TypeKind::Pointer(_))
    }

    fn lvalue(self, base: Operand, path: Option<PathId>, position: u32, depth: usize) -> Option<String> {
        let mut whole = self.expression(base, position, depth)?;
        let mut is_pointer = self.is_pointer(base);
        if is_pointer
            && let Some(object) =
                whole.strip_prefix('&').filter(|_| path.is_none_or(|path| self.starts_with_member(path)))
        {
            whole = object.to_owned();
            is_pointer = false;
        }
        for selector in path.map(|path| self.code.selectors(path)).unwrap_or_default() {
            match selector {
                Selector::Member { member, .. } => {
                    let Some(name) = self.chunk[member].name else { continue };
                    whole = format!("{whole}{}{}", if is_pointer { "->" } else { "." }, text(name));
                }
                Selector::Element(index) => {
                    let index = self.expression(index, position, depth).unwrap_or_else(|| "...".to_owned());
                    whole = format!("{whole}[{index}]");
                }
            }
            is_pointer = false;
        }
        Some(if is_pointer { format!("*{whole}") } else { whole })
    }

    fn starts_with_member(self, path: PathId) -> bool {
        matches!(self.code.selectors(path)[0], Selector::Member { .. })
    }
}

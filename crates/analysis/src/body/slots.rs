//! Where each operand lives.

use ctyck_ir::kept::{SymbolId, TypeKind};
use ctyck_ir::{Annotation, Number, Op, Operand, Selector, UnaryOp, ValueKind};
use ctyck_scope::{Linkage, Qualifiers, SymbolFlags, SymbolKind};
use rustc_hash::FxHashMap;

use super::{Body, Callees, selectors_backwards};
use crate::domain::Scalar;
use crate::models::{self, Model};
use crate::program::{Entity, FunctionId, Program};
use crate::summary::Summary;

#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub storage: Storage<'a>,
    /// `None` for what is not a scalar.
    pub scalar: Option<Scalar>,
    pub is_volatile: bool,
    /// The blocks from the first to the last in which it may be needed.
    pub first_block: u32,
    pub last_block: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Storage<'a> {
    Constant(i64),
    /// A constant whose value is not followed.
    Opaque,
    Literal,
    /// A temporary that lives within one block, and so needs no room in a state.
    Scratch,
    /// A scalar whose address is never taken.
    Variable,
    /// Any other automatic object.
    Local,
    /// A struct that is passed by value. It is a variable that holds the address of the caller's copy.
    Passed,
    Global(Entity),
    Function(Callee<'a>),
}

#[derive(Clone, Copy)]
pub(crate) enum Callee<'a> {
    Defined(FunctionId, Option<&'a Summary>),
    Library(&'static Model),
    /// One of the compiler's, which touches only what it is passed.
    Builtin,
    Unknown,
}

impl<'a> Body<'a> {
    pub(super) fn place_operands(&mut self, program: &Program<'a>, id: FunctionId, callees: &Callees<'a>) {
        let Body { chunk, code, .. } = *self;
        let summaries = FxHashMap::from_iter(callees.iter().copied());
        let callee = |symbol: SymbolId| {
            let symbol = &chunk[symbol];
            let is_external = symbol.linkage == Linkage::External;
            let defined = program.resolve(id, symbol.name, is_external);
            let is_builtin = symbol.flags.contains(SymbolFlags::BUILTIN);
            let may_be_library = is_external && (defined.is_none() || is_builtin);
            match (may_be_library.then(|| models::find(symbol.name)).flatten(), defined) {
                (Some(model), _) => Callee::Library(model),
                (None, Some(function)) => Callee::Defined(function, summaries.get(&function).copied().flatten()),
                (None, None) if is_builtin && symbol.name.prefix().starts_with(b"__") => Callee::Builtin,
                (None, None) => Callee::Unknown,
            }
        };
        let slots = code.values.iter().enumerate().map(|(index, value)| {
            let scalar = Scalar::of(chunk, value.ty);
            let is_volatile = chunk[value.ty].qualifiers.contains(Qualifiers::VOLATILE);
            let is_followed = scalar.is_some_and(|scalar| !scalar.is_opaque());
            let storage = match value.kind {
                ValueKind::Integer(integer) if is_followed => Storage::Constant(integer),
                ValueKind::Number(number) if is_followed => match code.numbers[number as usize] {
                    Number::Integer(wide) => Storage::Constant(wide.get() as i64),
                    _ => Storage::Opaque,
                },
                ValueKind::String { .. } => Storage::Literal,
                ValueKind::Temporary { .. } | ValueKind::Automatic { .. } if scalar.is_some() && !is_volatile => {
                    Storage::Variable
                }
                ValueKind::Temporary { .. } | ValueKind::Automatic { .. } => Storage::Local,
                ValueKind::Linked(symbol) if chunk[symbol].kind == SymbolKind::Function => {
                    Storage::Function(callee(symbol))
                }
                ValueKind::Linked(symbol) => Storage::Global(Entity::linked(&chunk[symbol], id.unit)),
                ValueKind::Static { .. } => {
                    Storage::Global(Entity { name: program.name(id), unit: Some(id.unit), local: index as u32 + 1 })
                }
                ValueKind::Builtin(name) => {
                    Storage::Function(models::find(name).map_or(Callee::Builtin, Callee::Library))
                }
                _ => Storage::Opaque,
            };
            Slot { storage, scalar, is_volatile, first_block: u32::MAX, last_block: 0 }
        });
        self.slots = slots.collect();
        for instruction in &code.instructions {
            let in_memory = match instruction.op {
                Op::Unary { op: UnaryOp::Address, from, .. } => from,
                Op::Load { base, .. } | Op::Store { base, .. } | Op::Clear { base, .. } if !self.is_pointer(base) => {
                    base
                }
                _ => continue,
            };
            let slot = &mut self.slots[in_memory.index()];
            if let Storage::Variable = slot.storage {
                slot.storage = Storage::Local;
            }
        }
        for &parameter in &code.parameters {
            let slot = &mut self.slots[parameter.index()];
            slot.first_block = 0;
            if slot.scalar.is_none() {
                slot.storage = Storage::Passed;
            }
        }
    }

    #[inline]
    pub fn is_pointer(&self, operand: Operand) -> bool {
        matches!(self.chunk[self.code[operand].ty].kind, TypeKind::Pointer(_))
    }

    /// An operand lives from its first mention to its last, and to the end of any loop that it enters from outside.
    pub(super) fn find_lifetimes(&mut self) {
        let Body { code, slots, blocks, .. } = self;
        for (number, block) in (0..).zip(&*blocks) {
            let mut mention = |operand: Operand| {
                let slot = &mut slots[operand.index()];
                slot.first_block = slot.first_block.min(number);
                slot.last_block = number;
            };
            for instruction in &code.instructions[block.start as usize..block.end as usize] {
                code.each_operand(instruction.op, &mut mention);
                if let Op::Annotation(index) = instruction.op
                    && let Annotation::Uninitialized(object) = code.annotations[index as usize]
                {
                    mention(object);
                }
                for selector in selectors_backwards(code, instruction.path) {
                    if let Selector::Element(index) = selector {
                        mention(index);
                    }
                }
            }
        }
        for (slot, value) in slots.iter_mut().zip(&code.values) {
            if slot.first_block == slot.last_block && value.is_temporary() && matches!(slot.storage, Storage::Variable)
            {
                slot.storage = Storage::Scratch;
            }
            let mut enclosing = blocks[slot.last_block as usize].innermost_loop;
            while let Some(top) = enclosing.filter(|&top| top > slot.first_block) {
                let top = &blocks[top as usize];
                slot.last_block = top.loop_end - 1;
                enclosing = top.outer_loop;
            }
        }
    }
}

//! What a function does to its local variables, instruction by instruction.
//!
//! A scalar is one *cell*. An aggregate has a cell for each part that is read. To take an object's address counts as a
//! write, since nothing can write through a pointer before that.

use ctyck_ir::{Access, Annotation, Code, Graph, Op, Operand, Routine, UnaryOp, Value, ValueKind};
use ctyck_scope::{AttributeFlags, Kind, Slot, SymbolFlags, Type};

const MAX_PARTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Declare,
    Write,
    Read,
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub cell: u32,
    pub action: Action,
    pub block: u32,
    pub at: u32,
}

/// A range of bits.
type Extent = (u64, u64);
const WHOLE: Extent = (0, u64::MAX);

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub variable: Operand,
    extent: Extent,
    /// It is a scalar or a struct's member, and not something that a loop may have filled.
    pub is_exact: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tracking {
    None,
    Scalar(u32),
    Aggregate,
}

#[derive(Default)]
pub(super) struct Events {
    /// In groups of 64 cells, and within a group in the order of the code.
    pub list: Vec<Event>,
    pub cells: Vec<Cell>,
    /// Of each local.
    tracking: Vec<Tracking>,
    /// Of each scalar: the block that has just written it.
    written_in: Vec<u32>,
    /// The events of aggregates, which have no cell yet.
    partial: Vec<(Operand, Extent, Event)>,
}

impl Cell {
    /// With the member or the element, as in `point.x`.
    pub fn name(&self, code: &Code) -> String {
        let mut name = code[self.variable].symbol().map_or(String::new(), |symbol| symbol.name().to_string());
        let mut ty = code[self.variable].ty;
        let mut bit = self.extent.0;
        let bits = |ty: Type| ty.size().map(|size| size.saturating_mul(8));
        while self.extent != WHOLE && (bit > 0 || bits(ty) != Some(self.extent.1 - self.extent.0)) {
            match ty.kind() {
                Kind::Array(element, _) if let Some(size @ 1..) = bits(element) => {
                    name += &format!("[{}]", bit / size);
                    ty = element;
                    bit %= size;
                }
                Kind::Record(tag) if !ty.is_union() => {
                    let starts = tag.body().into_iter().flat_map(|body| body.members.iter()).map(|member| {
                        (member, member.offset * 8 + member.bit_field.map_or(0, |field| u64::from(field.first_bit)))
                    });
                    let Some((member, start)) = starts.take_while(|&(_, start)| start <= bit).last() else { break };
                    if let Some(member_name) = member.name {
                        name += &format!(".{member_name}");
                    }
                    ty = member.ty;
                    bit -= start;
                }
                _ => break,
            }
        }
        name
    }
}

fn extent(code: &Code, offset: Option<Operand>, ty: Type, access: Access) -> Extent {
    let known = || {
        let start = u64::try_from(code[offset?].integer()?).ok()?.checked_mul(8)?;
        let (first, width) = match access.bit_field() {
            Some(field) => (field.first_bit.into(), field.width.into()),
            None => (0, ty.size()?.checked_mul(8)?),
        };
        Some((start + first, start.checked_add(first + width)?))
    };
    known().unwrap_or(WHOLE)
}

fn is_tracked(code: &Code, routine: &Routine, value: &Value) -> bool {
    let ValueKind::Automatic { symbol: Some(symbol), routine: owner } = value.kind else { return false };
    let is_own = code.routines[owner as usize].instructions == routine.instructions;
    if !is_own || symbol.is(SymbolFlags::PARAMETER) || value.ty.is_volatile() {
        return false;
    }
    let Some(attributes) = symbol.get().attributes.map(Slot::get) else { return true };
    // A variable in a named register has that register's value.
    attributes.asm_label.is_none() && !attributes.flags.contains(AttributeFlags::USED)
}

impl Events {
    pub fn collect(&mut self, code: &Code, routine: &Routine, graph: &Graph) {
        self.list.clear();
        self.cells.clear();
        if !self.choose_variables(code, routine) {
            return;
        }
        self.written_in.clear();
        self.written_in.resize(self.cells.len(), u32::MAX);
        let body = code.body(routine);
        for block in 0..graph.block_count() {
            for at in graph.range(block) {
                self.instruction(code, body[at].op, block as u32, at as u32);
            }
            if block == 0 && !self.drop_variables_set_at_entry() {
                break;
            }
        }
        if !self.partial.is_empty() {
            self.split_aggregates(code);
        }
        if self.cells.len() > 64 {
            self.list.sort_by_key(|event| event.cell / 64);
        }
    }

    /// Every path goes through the first block, so what it writes has a value ever after. Returns whether any are left.
    fn drop_variables_set_at_entry(&mut self) -> bool {
        for tracking in &mut self.tracking {
            if matches!(*tracking, Tracking::Scalar(cell) if self.written_in[cell as usize] == 0) {
                *tracking = Tracking::None;
            }
        }
        self.tracking.iter().any(|&tracking| tracking != Tracking::None)
    }

    /// Whether there are any.
    fn choose_variables(&mut self, code: &Code, routine: &Routine) -> bool {
        self.tracking.clear();
        for (index, value) in code.values[..code.local_count].iter().enumerate() {
            let tracking = if !is_tracked(code, routine, value) {
                Tracking::None
            } else if value.ty.is_scalar() && !value.ty.is_complex() {
                self.cells.push(Cell { variable: Operand::from_index(index), extent: WHOLE, is_exact: true });
                Tracking::Scalar(self.cells.len() as u32 - 1)
            } else if value.ty.size() == Some(0) {
                Tracking::None
            } else {
                Tracking::Aggregate
            };
            self.tracking.push(tracking);
        }
        // A nested function may write what it mentions.
        for other in code.routines.iter().filter(|other| other.instructions != routine.instructions) {
            for instruction in code.body(other) {
                code.each_operand(instruction.op, |operand| {
                    if let Some(tracking) = self.tracking.get_mut(operand.index()) {
                        *tracking = Tracking::None;
                    }
                });
            }
        }
        self.tracking.iter().any(|&tracking| tracking != Tracking::None)
    }

    #[inline]
    fn add(&mut self, variable: Operand, action: Action, (block, at): (u32, u32), extent: impl FnOnce() -> Extent) {
        match self.tracking.get(variable.index()) {
            // Once a block has written the cell, only a declaration changes anything.
            Some(&Tracking::Scalar(cell)) if self.written_in[cell as usize] != block || action == Action::Declare => {
                self.written_in[cell as usize] = if action == Action::Write { block } else { u32::MAX };
                self.list.push(Event { cell, action, block, at });
            }
            Some(Tracking::Aggregate) => self.partial.push((variable, extent(), Event { cell: 0, action, block, at })),
            _ => {}
        }
    }

    #[inline]
    fn whole(&mut self, variable: Operand, action: Action, here: (u32, u32)) {
        self.add(variable, action, here, || WHOLE);
    }

    #[inline]
    fn instruction(&mut self, code: &Code, op: Op, block: u32, at: u32) {
        let here = (block, at);
        // To store through a pointer is to read the pointer.
        let stored = |base: Operand| if code[base].ty.is_pointer() { Action::Read } else { Action::Write };
        match op {
            Op::Unary { op: UnaryOp::Address, from, .. } => self.whole(from, Action::Write, here),
            // `int n = n;` is the way to say that no warning is wanted.
            Op::Unary { op: UnaryOp::Copy, to, from } if to == from => {}
            Op::Load { to, base, offset, access } => {
                if let Some(offset) = offset {
                    self.whole(offset, Action::Read, here);
                }
                self.add(base, Action::Read, here, || extent(code, offset, code[to].ty, access));
            }
            Op::Store { base, offset, from, access } => {
                if let Some(offset) = offset {
                    self.whole(offset, Action::Read, here);
                }
                self.whole(from, Action::Read, here);
                if base.index() < self.tracking.len() {
                    self.add(base, stored(base), here, || extent(code, offset, code[from].ty, access));
                }
            }
            Op::Clear { base, .. } => self.whole(base, stored(base), here),
            Op::Alloca { .. } | Op::Dealloca(_) => {}
            Op::Annotation(index) => {
                if let Annotation::Uninitialized(variable) = code.annotations[index as usize] {
                    self.whole(variable, Action::Declare, here);
                }
            }
            // An operand may be there only to claim a register.
            Op::Asm(index) => {
                for it in code.asms[index as usize].outputs.iter() {
                    self.whole(it.value, Action::Write, here);
                }
            }
            _ => op.each_input(|input| self.whole(input, Action::Read, here)),
        }
        if let Some(to) = op.result() {
            self.whole(to, Action::Write, here);
        }
    }

    fn split_aggregates(&mut self, code: &Code) {
        self.partial.sort_by_key(|&(variable, ..)| variable);
        for events in self.partial.chunk_by(|a, b| a.0 == b.0) {
            let variable = events[0].0;
            let first = self.cells.len();
            for &(_, extent, _) in events.iter().filter(|(.., event)| event.action == Action::Read) {
                let own = &self.cells[first..];
                if own.len() < MAX_PARTS && own.iter().all(|cell| cell.extent != extent) && extent.0 < extent.1 {
                    let is_exact = extent != WHOLE && code[variable].ty.is_record() && !code[variable].ty.is_union();
                    self.cells.push(Cell { variable, extent, is_exact });
                }
            }
            for &(_, extent, event) in events {
                for (cell, part) in (first as u32..).zip(&mut self.cells[first..]) {
                    let overlaps = extent.0 < part.extent.1 && part.extent.0 < extent.1;
                    if overlaps && (event.action != Action::Read || extent == part.extent) {
                        part.is_exact &= event.action != Action::Write || extent == part.extent;
                        self.list.push(Event { cell, ..event });
                    }
                }
            }
        }
        self.partial.clear();
    }
}

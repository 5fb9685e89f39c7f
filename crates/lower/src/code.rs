//! The finished code of one external declaration.

use std::ops::Index;

use ctyck_scope::{BitField, Symbol, Type, Wide};
use ctyck_source::{Loc, Name};

use crate::{Argument, Instruction, Label, Note, Number, Op, Operand, Run, Value};

/// A function and the functions nested in it share one set of tables.
#[derive(Clone, Default)]
pub struct Code {
    /// The outermost function first. Empty for a declaration of objects.
    pub routines: Vec<Routine>,
    pub instructions: Vec<Instruction>,
    pub values: Vec<Value>,
    pub label_count: usize,
    /// The labels whose address is taken.
    pub computed_targets: Vec<Label>,
    /// The labels that a nested function jumps to.
    pub nonlocal_targets: Vec<Label>,
    /// The objects of static or thread storage that the declaration defines.
    pub data: Vec<Datum>,
    pub switches: Vec<Switch>,
    pub cases: Vec<Case>,
    pub asms: Vec<Asm>,
    pub numbers: Vec<Number>,
    pub bytes: Vec<u8>,
    pub parameters: Vec<Operand>,
    pub notes: Vec<Note>,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy)]
pub struct Routine {
    pub symbol: Symbol,
    pub loc: Loc,
    pub parent: Option<u32>,
    pub parameters: Run,
    pub instructions: Run,
    /// It uses `va_start`, `alloca`, `setjmp` or the like, so it cannot share another function's frame.
    pub needs_own_frame: bool,
    /// It calls a function such as `setjmp`, so it has paths that the instructions do not show.
    pub calls_returns_twice: bool,
}

#[derive(Clone, Copy)]
pub struct Switch {
    pub cases: Run,
    pub default: Label,
    /// The source has a `default` label.
    pub has_default: bool,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub first: Wide,
    pub last: Wide,
    pub target: Label,
}

#[derive(Clone)]
pub struct Asm {
    pub is_volatile: bool,
    pub is_extended: bool,
    pub template: Box<[u8]>,
    pub outputs: Vec<AsmOperand>,
    pub inputs: Vec<AsmOperand>,
    pub clobbers: Vec<Box<[u8]>>,
    /// Each with the name that the template knows it by.
    pub labels: Vec<(Option<Name>, Label)>,
}

#[derive(Clone)]
pub struct AsmOperand {
    pub name: Option<Name>,
    pub constraint: Box<[u8]>,
    pub value: Operand,
    /// The operand is the object that `value` points to.
    pub is_indirect: bool,
}

/// An object that is zero but for its pieces, of which later ones override earlier ones.
#[derive(Clone)]
pub struct Datum {
    pub object: Operand,
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub struct Piece {
    pub offset: u64,
    pub bit_field: Option<BitField>,
    pub ty: Type,
    pub value: PieceValue,
    /// The count and the stride of each range that repeats it.
    pub repeats: Vec<(u64, u64)>,
}

#[derive(Clone, Copy)]
pub enum PieceValue {
    Zero,
    /// A number, or a string for an array.
    Constant(Operand),
    /// Of an object, a function, a string or a label, plus bytes.
    Address(Operand, i64),
    LabelDifference(Label, Label),
}

impl Code {
    pub(crate) fn clear(&mut self) {
        self.routines.clear();
        self.instructions.clear();
        self.values.clear();
        self.label_count = 0;
        self.computed_targets.clear();
        self.nonlocal_targets.clear();
        self.data.clear();
        self.switches.clear();
        self.cases.clear();
        self.asms.clear();
        self.numbers.clear();
        self.bytes.clear();
        self.parameters.clear();
        self.notes.clear();
        self.arguments.clear();
    }

    #[inline]
    pub(crate) fn add(&mut self, value: Value) -> Operand {
        self.values.push(value);
        Operand::from_index(self.values.len() - 1)
    }

    #[inline]
    pub(crate) fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count as u32 - 1)
    }

    #[inline]
    pub fn body(&self, routine: &Routine) -> &[Instruction] {
        &self.instructions[routine.instructions.range()]
    }

    pub fn parameters_of(&self, routine: &Routine) -> &[Operand] {
        &self.parameters[routine.parameters.range()]
    }

    /// Visits each label of its own function that an instruction names as a place to go.
    #[inline]
    pub fn each_target(&self, op: Op, mut visit: impl FnMut(Label)) {
        match op {
            Op::Goto(target) | Op::If { target, .. } => visit(target),
            Op::Switch { table, .. } => {
                let switch = self.switches[table as usize];
                self.cases[switch.cases.range()].iter().for_each(|case| visit(case.target));
                visit(switch.default);
            }
            Op::Asm(index) => self.asms[index as usize].labels.iter().for_each(|&(_, label)| visit(label)),
            _ => {}
        }
    }

    /// Visits each operand of an instruction, the result last.
    pub fn each_operand(&self, op: Op, mut visit: impl FnMut(Operand)) {
        op.each_input(&mut visit);
        if let Op::Asm(index) = op {
            let asm = &self.asms[index as usize];
            asm.inputs.iter().chain(&asm.outputs).for_each(|operand| visit(operand.value));
        }
        op.result().into_iter().for_each(visit);
    }
}

impl Index<Operand> for Code {
    type Output = Value;

    #[inline]
    fn index(&self, operand: Operand) -> &Value {
        &self.values[operand.index()]
    }
}

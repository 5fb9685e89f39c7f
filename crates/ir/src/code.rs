//! The finished code of one external declaration.

use std::ops::{Index, Range};

use ctyck_scope::{BitField, Wide};
use ctyck_source::Name;

use crate::{Annotation, Argument, Form, Instruction, Label, Live, Number, Op, Operand, PathStep, Value};

/// A function and the functions nested in it share one set of tables.
#[derive(Clone, Default)]
pub struct Code<F: Form = Live> {
    /// The outermost function first. Empty for a declaration of objects.
    pub routines: Vec<Routine<F>>,
    pub instructions: Vec<Instruction<F>>,
    pub values: Vec<Value<F>>,
    /// How many of the values are locals of the source.
    pub local_count: usize,
    pub label_count: usize,
    /// The labels whose address is taken.
    pub computed_targets: Vec<Label>,
    /// The labels that a nested function jumps to.
    pub nonlocal_targets: Vec<Label>,
    /// The objects of static or thread storage that the declaration defines.
    pub data: Vec<Datum<F>>,
    pub switches: Vec<Switch>,
    pub cases: Vec<Case>,
    pub asms: Vec<Asm>,
    pub numbers: Vec<Number>,
    pub bytes: Vec<u8>,
    pub parameters: Vec<Operand>,
    pub paths: Vec<PathStep<F>>,
    pub annotations: Vec<Annotation<F>>,
    pub arguments: Vec<Argument<F>>,
}

#[derive(Clone, Copy)]
pub struct Routine<F: Form = Live> {
    pub symbol: F::Symbol,
    pub loc: F::Loc,
    pub parent: Option<u32>,
    pub parameters: IndexRange,
    pub instructions: IndexRange,
    /// It uses `va_start`, `alloca`, `setjmp` or the like, so it cannot share another function's frame.
    pub needs_own_frame: bool,
    /// It calls a function such as `setjmp`, so it has paths that the instructions do not show.
    pub calls_returns_twice: bool,
}

#[derive(Clone, Copy)]
pub struct Switch {
    pub cases: IndexRange,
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
pub struct Datum<F: Form = Live> {
    pub object: Operand,
    pub pieces: Vec<Piece<F>>,
}

#[derive(Clone)]
pub struct Piece<F: Form = Live> {
    pub offset: u64,
    pub bit_field: Option<BitField>,
    pub ty: F::Type,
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
    /// Plus bytes.
    LabelDifference(Label, Label, i64),
}

/// Neighbouring entries of one of the code's tables.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct IndexRange {
    pub start: u32,
    pub len: u32,
}

impl IndexRange {
    #[inline]
    pub fn append<T>(table: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> IndexRange {
        let start = table.len();
        table.extend(entries);
        IndexRange { start: start as u32, len: (table.len() - start) as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl<F: Form> Routine<F> {
    /// A function at file scope, without parameters or instructions yet.
    pub fn new(symbol: F::Symbol, loc: F::Loc) -> Routine<F> {
        Routine {
            symbol,
            loc,
            parent: None,
            parameters: IndexRange::default(),
            instructions: IndexRange::default(),
            needs_own_frame: false,
            calls_returns_twice: false,
        }
    }
}

impl<F: Form> Code<F> {
    pub fn clear(&mut self) {
        self.routines.clear();
        self.instructions.clear();
        self.values.clear();
        self.local_count = 0;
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
        self.paths.clear();
        self.annotations.clear();
        self.arguments.clear();
    }

    #[inline]
    pub fn add(&mut self, value: Value<F>) -> Operand {
        self.values.push(value);
        Operand::from_index(self.values.len() - 1)
    }

    #[inline]
    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count as u32 - 1)
    }

    #[inline]
    pub fn body(&self, routine: &Routine<F>) -> &[Instruction<F>] {
        &self.instructions[routine.instructions.range()]
    }

    pub fn parameters_of(&self, routine: &Routine<F>) -> &[Operand] {
        &self.parameters[routine.parameters.range()]
    }

    /// Visits each label of its own function that an instruction can jump to.
    #[inline]
    pub fn each_target(&self, op: Op, mut visit: impl FnMut(Label)) {
        match op {
            Op::Goto(target) | Op::If { target, .. } => visit(target),
            Op::Switch { table, .. } => {
                let switch = self.switches[table as usize];
                for case in self.cases[switch.cases.range()].iter() {
                    visit(case.target);
                }
                visit(switch.default);
            }
            Op::Asm(index) => {
                for &(_, label) in self.asms[index as usize].labels.iter() {
                    visit(label);
                }
            }
            _ => {}
        }
    }

    /// Visits each operand of an instruction, the result last.
    pub fn each_operand(&self, op: Op, mut visit: impl FnMut(Operand)) {
        op.each_input(&mut visit);
        if let Op::Asm(index) = op {
            let asm = &self.asms[index as usize];
            for operand in asm.inputs.iter().chain(&asm.outputs) {
                visit(operand.value);
            }
        }
        if let Some(result) = op.result() {
            visit(result);
        }
    }
}

impl<F: Form> Index<Operand> for Code<F> {
    type Output = Value<F>;

    #[inline]
    fn index(&self, operand: Operand) -> &Value<F> {
        &self.values[operand.index()]
    }
}

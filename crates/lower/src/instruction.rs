//! The instructions.
//!
//! The *base* of a load or a store is a pointer that leads to the bytes, or else an object that holds them. Offsets,
//! and the integer operands of pointer arithmetic, count bytes and have any integer type.

use ctyck_scope::BitField;
use ctyck_source::Loc;
use ctyck_typed::BinaryOp;

use crate::Operand;

/// The labels of the source come first, in the order of their ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Label(pub u32);

impl Label {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Instruction {
    pub op: Op,
    pub loc: Loc,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnaryOp {
    Copy,
    Negate,
    Complement,
    /// To the result's type, as a cast does. A vector is converted element by element.
    Convert,
    /// The same bytes as the result's type.
    Reinterpret,
    /// The operand is not read.
    Address,
    /// The next argument of the `va_list` that the operand points to.
    VaArg,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct AccessFlags: u8 {
        const VOLATILE = 1;
        /// Sequentially consistent.
        const ATOMIC = 1 << 1;
        /// Packing may have put the bytes where their type could not stand.
        const UNALIGNED = 1 << 2;
    }
}

/// How a load or a store reaches its bytes. Their type is that of the value.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Access {
    pub flags: AccessFlags,
    first_bit: u8,
    width: u16,
}

impl Access {
    #[inline]
    pub(crate) fn with_bit_field(self, field: Option<BitField>) -> Access {
        field.map_or(self, |BitField { first_bit, width }| Access { first_bit, width, ..self })
    }

    #[inline]
    pub fn bit_field(self) -> Option<BitField> {
        (self.width > 0).then_some(BitField { first_bit: self.first_bit, width: self.width })
    }
}

#[derive(Clone, Copy, Default, Debug)]
pub enum Op {
    Unary {
        op: UnaryOp,
        to: Operand,
        from: Operand,
    },
    /// Arithmetic first converts its integer operands to the result's type. A comparison converts nothing.
    Binary {
        op: BinaryOp,
        to: Operand,
        left: Operand,
        right: Operand,
    },
    Load {
        to: Operand,
        base: Operand,
        offset: Option<Operand>,
        access: Access,
    },
    Store {
        base: Operand,
        offset: Option<Operand>,
        from: Operand,
        access: Access,
    },
    /// Sets `size` bytes to zero.
    Clear {
        base: Operand,
        offset: Option<Operand>,
        size: Operand,
    },
    /// Copies `size` bytes from one address to another.
    Move {
        target: Operand,
        source: Operand,
        size: Operand,
    },
    /// The arguments of a call stand right before it, in order.
    Param(Operand),
    Call {
        to: Option<Operand>,
        callee: Operand,
    },
    /// Takes `size` bytes of the stack for an object of variable size.
    Alloca {
        object: Operand,
        size: Operand,
    },
    /// Gives back the object's stack, and all that was taken after it.
    Dealloca(Operand),
    /// An index into [`Code::asms`](crate::Code::asms).
    Asm(u32),
    /// An index into [`Code::notes`](crate::Code::notes). It does nothing.
    Note(u32),
    Label(Label),
    If {
        op: BinaryOp,
        left: Operand,
        right: Operand,
        target: Label,
    },
    Goto(Label),
    ComputedGoto(Operand),
    /// To a label of an enclosing function.
    NonlocalGoto(Label),
    /// `table` is an index into [`Code::switches`](crate::Code::switches).
    Switch {
        value: Operand,
        table: u32,
    },
    Return(Option<Operand>),
    /// Returns at the closing brace.
    End,
    /// Follows a call that does not return.
    #[default]
    Unreachable,
}

impl Op {
    /// Whether the next instruction can run after this one.
    #[inline]
    pub fn falls_through(&self) -> bool {
        use Op::*;
        !matches!(self, Goto(_) | ComputedGoto(_) | NonlocalGoto(_) | Switch { .. } | Return(_) | End | Unreachable)
    }

    /// The operand that it sets as a whole. An `asm` has its own list.
    #[inline]
    pub fn result(mut self) -> Option<Operand> {
        self.result_mut().copied()
    }

    #[inline]
    pub(crate) fn result_mut(&mut self) -> Option<&mut Operand> {
        match self {
            Op::Unary { to, .. } | Op::Binary { to, .. } | Op::Load { to, .. } => Some(to),
            Op::Call { to, .. } => to.as_mut(),
            _ => None,
        }
    }

    /// Visits each operand but the result.
    #[inline]
    pub fn each_input(mut self, mut visit: impl FnMut(Operand)) {
        self.each_input_mut(|operand| visit(*operand));
    }

    #[inline]
    pub(crate) fn each_input_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Unary { from: only, .. }
            | Op::Param(only)
            | Op::Call { callee: only, .. }
            | Op::Dealloca(only)
            | Op::ComputedGoto(only)
            | Op::Switch { value: only, .. }
            | Op::Return(Some(only)) => visit(only),
            Op::Binary { left, right, .. } | Op::If { left, right, .. } | Op::Alloca { object: left, size: right } => {
                visit(left);
                visit(right);
            }
            Op::Load { base, offset, .. } => {
                visit(base);
                offset.iter_mut().for_each(visit);
            }
            Op::Store { base, offset, from: last, .. } | Op::Clear { base, offset, size: last } => {
                visit(base);
                offset.iter_mut().for_each(&mut visit);
                visit(last);
            }
            Op::Move { target, source, size } => [target, source, size].into_iter().for_each(visit),
            Op::Asm(_) | Op::Note(_) | Op::Label(_) | Op::Goto(_) | Op::NonlocalGoto(_) => {}
            Op::Return(None) | Op::End | Op::Unreachable => {}
        }
    }
}

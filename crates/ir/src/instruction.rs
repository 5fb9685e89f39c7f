//! The instructions.
//!
//! The *base* of a load or a store is a pointer that leads to the bytes, or else an object that holds them. Offsets,
//! and the integer operands of pointer arithmetic, count bytes and have any integer type.

use ctyck_scope::BitField;

use crate::{BinaryOp, Form, Live, Operand, PathId};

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
pub struct Instruction<F: Form = Live> {
    pub op: Op,
    /// The member or element that it loads, stores, or computes the address of. An initializer's parts have none.
    pub path: Option<PathId>,
    pub loc: F::Loc,
}

impl<F: Form> Instruction<F> {
    #[inline]
    pub fn new(op: Op, loc: F::Loc) -> Instruction<F> {
        Instruction { op, path: None, loc }
    }

    /// Leaves out the last instructions if they run only because a scope ends: cleanups and `Dealloca`.
    pub fn trim_scope_exits(mut instructions: &[Instruction<F>]) -> &[Instruction<F>] {
        loop {
            instructions = match instructions {
                [rest @ .., Instruction { op: Op::Dealloca(_), .. }] => rest,
                [rest @ .., _address, _param, Instruction { op: Op::Call { is_cleanup: true, .. }, .. }] => rest,
                _ => return instructions,
            };
        }
    }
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
        /// The bytes are in the other order, as `scalar_storage_order` has them.
        const REVERSED = 1 << 3;
    }
}

/// How a load or a store reaches its bytes. Their type is that of the value.
///
/// It is packed, so that it fits beside an operation's tag.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Access {
    /// The flags, and above them a bit-field's first bit.
    packed: u8,
    /// Of a bit-field, and else zero.
    width: [u8; 2],
}

impl Access {
    const FIRST_BIT_SHIFT: u32 = AccessFlags::all().bits().count_ones();

    #[inline]
    pub fn flags(self) -> AccessFlags {
        AccessFlags::from_bits_truncate(self.packed)
    }

    #[inline]
    pub fn add(&mut self, flags: AccessFlags) {
        self.packed |= flags.bits();
    }

    /// Whether it is neither volatile nor atomic, so that two loads give one value if nothing is stored between them.
    #[inline]
    pub fn is_ordinary(self) -> bool {
        !self.flags().intersects(AccessFlags::VOLATILE | AccessFlags::ATOMIC)
    }

    #[inline]
    pub fn with_bit_field(self, field: Option<BitField>) -> Access {
        let Some(BitField { first_bit, width }) = field else { return self };
        Access { packed: self.flags().bits() | first_bit << Self::FIRST_BIT_SHIFT, width: width.to_le_bytes() }
    }

    #[inline]
    pub fn bit_field(self) -> Option<BitField> {
        let width = u16::from_le_bytes(self.width);
        if width > 0 { Some(BitField { first_bit: self.packed >> Self::FIRST_BIT_SHIFT, width }) } else { None }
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
        /// A `cleanup` attribute makes it. It then follows two instructions, which take the address and pass it.
        is_cleanup: bool,
    },
    /// Takes `size` bytes of the stack for an object of variable size.
    Alloca {
        object: Operand,
        size: Operand,
    },
    /// Frees the object's stack, and all that was taken after it.
    Dealloca(Operand),
    /// An index into [`Code::asms`](crate::Code::asms).
    Asm(u32),
    /// An index into [`Code::annotations`](crate::Code::annotations). It does nothing.
    Annotation(u32),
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
    pub fn result_mut(&mut self) -> Option<&mut Operand> {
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
    pub fn each_input_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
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
                if let Some(offset) = offset {
                    visit(offset);
                }
            }
            Op::Store { base, offset, from: last, .. } | Op::Clear { base, offset, size: last } => {
                visit(base);
                if let Some(offset) = offset {
                    visit(offset);
                }
                visit(last);
            }
            Op::Move { target, source, size } => {
                visit(target);
                visit(source);
                visit(size);
            }
            Op::Asm(_) | Op::Annotation(_) | Op::Label(_) | Op::Goto(_) | Op::NonlocalGoto(_) => {}
            Op::Return(None) | Op::End | Op::Unreachable => {}
        }
    }
}

//! What a comparison says of its operands.

use std::cmp::Ordering;

use ctyck_ir::BinaryOp;

/// The outcomes of a three-way comparison, as a set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcomes(u8);

impl Outcomes {
    const LESS: u8 = 1;
    const EQUAL: u8 = 2;
    const GREATER: u8 = 4;

    pub const ANY: Outcomes = Outcomes(7);

    /// Those that both allow, if any.
    pub fn and(self, other: Outcomes) -> Option<Outcomes> {
        Some(Outcomes(self.0 & other.0)).filter(|both| both.0 != 0)
    }

    pub fn of(op: BinaryOp, holds: bool) -> Outcomes {
        let set = match op {
            BinaryOp::Less => Self::LESS,
            BinaryOp::LessEqual => Self::LESS | Self::EQUAL,
            BinaryOp::Equal => Self::EQUAL,
            BinaryOp::GreaterEqual => Self::GREATER | Self::EQUAL,
            BinaryOp::Greater => Self::GREATER,
            _ => Self::LESS | Self::GREATER,
        };
        Outcomes(if holds { set } else { !set & 7 })
    }

    pub fn mirrored(self) -> Outcomes {
        Outcomes(self.0 & Self::EQUAL | (self.0 & Self::LESS) << 2 | self.0 >> 2)
    }

    pub fn allows(self, order: Ordering) -> bool {
        self.0 & 1 << (order as i8 + 1) != 0
    }
}

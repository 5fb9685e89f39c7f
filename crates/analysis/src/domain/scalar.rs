//! The types of values, as far as their arithmetic goes.

use ctyck_ir::Chunk;
use ctyck_ir::kept::{TypeId, TypeKind};

use super::Range;

/// A narrow integer is held as the number that it is. One of 64 bits is held as its bits, whatever its sign.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Scalar {
    pub kind: ScalarKind,
    /// In bytes.
    pub size: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum ScalarKind {
    Signed,
    Unsigned,
    Bool,
    Pointer,
    /// Floating types and integers of unusual widths, whose values are not followed.
    Opaque,
}

impl Scalar {
    pub const POINTER: Scalar = Scalar { kind: ScalarKind::Pointer, size: 8 };
    pub const INT: Scalar = Scalar { kind: ScalarKind::Signed, size: 4 };
    pub const WIDE: Scalar = Scalar { kind: ScalarKind::Signed, size: 8 };
    pub const BYTE: Scalar = Scalar { kind: ScalarKind::Unsigned, size: 1 };
    pub const BOOL: Scalar = Scalar { kind: ScalarKind::Bool, size: 1 };

    pub fn of(chunk: &Chunk, ty: TypeId) -> Option<Scalar> {
        let ty = &chunk[ty];
        let size = ty.size?.try_into().ok()?;
        let kind = match ty.kind {
            TypeKind::Integer(integer) if integer.is_bool() => ScalarKind::Bool,
            TypeKind::Integer(integer) if size > 8 || integer.bits != u16::from(size) * 8 => ScalarKind::Opaque,
            TypeKind::Integer(integer) if integer.is_signed => ScalarKind::Signed,
            TypeKind::Integer(_) => ScalarKind::Unsigned,
            TypeKind::Pointer(_) | TypeKind::Nullptr => ScalarKind::Pointer,
            TypeKind::Float(_) => ScalarKind::Opaque,
            _ => return None,
        };
        Some(Scalar { kind, size })
    }

    #[inline]
    pub fn is_pointer(self) -> bool {
        self.kind == ScalarKind::Pointer
    }

    #[inline]
    pub fn is_opaque(self) -> bool {
        self.kind == ScalarKind::Opaque
    }

    /// Whether it has room for a pointer or a file descriptor.
    #[inline]
    pub fn may_hold_resource(self) -> bool {
        self.size >= 4 && !self.is_opaque()
    }

    /// Whether a value that is held as a negative number is really a very large one.
    #[inline]
    pub fn is_wide_unsigned(self) -> bool {
        self.size == 8 && matches!(self.kind, ScalarKind::Unsigned | ScalarKind::Pointer)
    }

    #[inline]
    pub fn range(self) -> Range {
        let bits = u32::from(self.size) * 8;
        match self.kind {
            ScalarKind::Bool => Range::between(0, 1),
            ScalarKind::Signed if bits < 64 => Range::between(-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
            ScalarKind::Unsigned if bits < 64 => Range::between(0, (1 << bits) - 1),
            _ => Range::ALL,
        }
    }

    /// The value that a conversion to this type gives.
    #[inline]
    pub fn wrap(self, value: i64) -> i64 {
        let dropped = 64 - u32::from(self.size.min(8)) * 8;
        match self.kind {
            ScalarKind::Bool => i64::from(value != 0),
            ScalarKind::Signed => value << dropped >> dropped,
            ScalarKind::Unsigned => ((value as u64) << dropped >> dropped) as i64,
            ScalarKind::Pointer | ScalarKind::Opaque => value,
        }
    }
}

//! What an instruction's operands stand for.

use std::num::NonZeroU32;

use ctyck_literal::Float;
use ctyck_scope::Wide;
use ctyck_source::{Name, Spelling};
use ctyck_typed::Constant;

use crate::{Form, IndexRange, Label, Live};

/// An index into [`Code::values`](crate::Code::values). The locals come first, in the order of their symbols.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Operand(NonZeroU32);

impl Operand {
    #[inline]
    pub fn from_index(index: usize) -> Operand {
        Operand(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy)]
pub struct Value<F: Form = Live> {
    pub ty: F::Type,
    pub kind: ValueKind<F>,
}

/// A `routine` is the index of the function whose frame holds the value.
#[derive(Clone, Copy)]
pub enum ValueKind<F: Form = Live> {
    /// A local name that the code cannot mention: a typedef, an enumerator, a prototype's parameter.
    Unused,
    /// The result of an expression. Only the arms of one conditional give it more than one definition.
    Temporary {
        routine: u32,
    },
    /// A parameter or an automatic object. A compound literal has no symbol.
    Automatic {
        symbol: Option<F::Symbol>,
        routine: u32,
    },
    /// An object or a function with linkage.
    Linked(F::Symbol),
    /// A block's static object or a static compound literal. The `id` is unique in the translation unit, so all the
    /// expansions of an inline function share one object.
    Static {
        symbol: Option<F::Symbol>,
        id: u32,
    },
    Nested(F::Symbol),
    /// A type-generic builtin, which can only be called.
    Builtin(Name),
    /// Of any scalar type.
    Integer(i64),
    /// An index into [`Code::numbers`](crate::Code::numbers).
    Number(u32),
    /// In [`Code::bytes`](crate::Code::bytes), with the null. The array itself, or its address if the type is a pointer.
    String {
        bytes: IndexRange,
        unit_size: u8,
    },
    LabelAddress(Label),
}

/// A constant that does not fit an `i64`.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer(Wide),
    /// As [`Constant::Large`].
    Large(Spelling),
    Float(Float),
    ComplexInteger(Wide, Wide),
    ComplexFloat(Float, Float),
}

impl Number {
    pub fn of(constant: &Constant) -> Number {
        match *constant {
            Constant::Integer(value) => Number::Integer(value),
            Constant::Large(digits) => Number::Large(digits),
            Constant::Float(value) => Number::Float(value),
            Constant::Complex(&[Constant::Float(real), Constant::Float(imaginary)]) => {
                Number::ComplexFloat(real, imaginary)
            }
            Constant::Complex(&[Constant::Integer(real), Constant::Integer(imaginary)]) => {
                Number::ComplexInteger(real, imaginary)
            }
            Constant::Complex(_) => unreachable!("the parts of a complex constant have one real type"),
        }
    }
}

impl<F: Form> Value<F> {
    #[inline]
    pub fn symbol(&self) -> Option<F::Symbol> {
        match self.kind {
            ValueKind::Automatic { symbol, .. } | ValueKind::Static { symbol, .. } => symbol,
            ValueKind::Linked(symbol) | ValueKind::Nested(symbol) => Some(symbol),
            _ => None,
        }
    }

    #[inline]
    pub fn integer(&self) -> Option<i64> {
        if let ValueKind::Integer(value) = self.kind { Some(value) } else { None }
    }

    /// The function whose frame holds it.
    #[inline]
    pub fn routine(&self) -> Option<usize> {
        match self.kind {
            ValueKind::Temporary { routine } | ValueKind::Automatic { routine, .. } => Some(routine as usize),
            _ => None,
        }
    }

    #[inline]
    pub fn is_temporary(&self) -> bool {
        matches!(self.kind, ValueKind::Temporary { .. })
    }

    /// Whether the program can change it, or take its address.
    #[inline]
    pub fn is_variable(&self) -> bool {
        matches!(self.kind, ValueKind::Automatic { .. } | ValueKind::Linked(_) | ValueKind::Static { .. })
    }
}

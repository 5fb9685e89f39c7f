//! A fault on one path, as plain data. `report` finds its words.

use std::mem::{Discriminant, discriminant};

use ctyck_ir::Operand;
use ctyck_ir::kept::TypeId;
use ctyck_source::Name;

use crate::domain::Family;
use crate::program::FunctionId;
use crate::shape::View;
use crate::summary::Site;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub site: Site,
    pub subject: Subject,
    /// Where the value became null, or was allocated, released, locked or first used.
    pub origin: Option<Site>,
}

/// The value that a fault is about, as the source names it.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Subject {
    pub operand: Option<Operand>,
    /// The members that lead from the operand to the value. Without an operand, the first is a variable.
    pub path: [Option<Name>; 3],
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum FaultKind {
    Null {
        is_argument: bool,
        source: NullSource,
    },
    PossibleNull {
        is_argument: bool,
    },
    /// With no test before it.
    Nullable(NullableUse),
    /// Of a function that promises otherwise.
    NullResult,
    TestAfterUse,
    UseAfterRelease(Family),
    DoubleRelease(Family),
    ReleaseOfNonHeap(NonHeap),
    WrongRelease {
        allocated: Family,
        released: Family,
    },
    Leak(Family, Loss),
    ArgumentListLeak,
    OutOfBounds {
        is_write: bool,
        overrun: Overrun,
    },
    IndexOutOfBounds {
        index: i64,
        length: u64,
    },
    /// An index is not below the member that `counted_by` names.
    PastCount(Name),
    AllocationSize {
        bytes: i64,
        ty: TypeId,
    },
    Uninitialized {
        is_pointee: bool,
    },
    StaleUse,
    StaleResult(Option<Operand>),
    WriteToLiteral,
    DivisionByZero,
    LockedTwice,
    UnlockedTwice,
    /// A fault only in a thread's routine.
    UnlockedUnheld,
    /// Whether it is a fault depends on the other ways out, and on the callers.
    HeldAtExit,
    WrongType {
        actual: TypeId,
        view: View,
        callback: Option<FunctionId>,
    },
    WrongSignature(FunctionId),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum NullSource {
    Test,
    /// A function whose result is declared `_Nullable`.
    Declared,
    /// A function that returns nothing else.
    Constant,
    /// One that also ignores its parameters, and so stands in for a feature that the build leaves out.
    Stub,
    Other,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum NullableUse {
    Dereference,
    Argument,
    Result,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum NonHeap {
    Variable(Option<Name>),
    Literal,
    Stack,
    Inner(i64),
}

/// How the last pointer is lost.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Loss {
    Return,
    Overwrite,
    EndOfRound,
    Unused,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Overrun {
    /// `size` bytes at an offset, in an object of `extent` bytes.
    Exact {
        offset: i64,
        size: i64,
        extent: i64,
    },
    /// The end of the access lies at least so many bytes past that of the object.
    PastEnd(i64),
    BeforeStart(i64),
}

/// Faults with one key are one mistake, met on several paths or in several rounds of a loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FaultKey {
    At(Discriminant<FaultKind>, u32),
    From(Discriminant<FaultKind>, Site),
    Released(u32),
    Null(Operand, [Option<Name>; 3]),
    Variable(Operand),
}

impl Fault {
    pub fn key(&self) -> FaultKey {
        use FaultKind::*;
        match (self.kind, self.origin, self.subject.operand) {
            (UseAfterRelease(_) | DoubleRelease(_), Some(origin), _) => FaultKey::Released(origin.position),
            (Null { .. } | Nullable(_), _, Some(operand)) => FaultKey::Null(operand, self.subject.path),
            (PossibleNull { .. } | Leak(..) | HeldAtExit | ArgumentListLeak, Some(origin), _) => {
                FaultKey::From(discriminant(&self.kind), origin)
            }
            (Uninitialized { is_pointee: false }, Some(_), Some(variable)) => FaultKey::Variable(variable),
            _ => FaultKey::At(discriminant(&self.kind), self.site.position),
        }
    }

    /// Whether it is something left undone, which does not matter on a path that ends the program.
    pub fn is_omission(&self) -> bool {
        matches!(self.kind, FaultKind::Leak(..) | FaultKind::HeldAtExit | FaultKind::ArgumentListLeak)
    }

    pub fn null_source(&self) -> Option<NullSource> {
        if let FaultKind::Null { source, .. } = self.kind { Some(source) } else { None }
    }

    pub fn is_out_of_bounds(&self) -> bool {
        matches!(
            self.kind,
            FaultKind::OutOfBounds { .. } | FaultKind::IndexOutOfBounds { .. } | FaultKind::PastCount(_)
        )
    }

    /// The instruction whose allocation, release or lock the fault follows from.
    pub fn cause(&self) -> Option<u32> {
        use FaultKind::*;
        let follows = matches!(
            self.kind,
            UseAfterRelease(_) | DoubleRelease(_) | PossibleNull { .. } | AllocationSize { .. } | Nullable(_)
        ) || self.null_source() == Some(NullSource::Declared);
        Some(self.origin.filter(|_| follows || self.is_omission())?.position)
    }
}

//! Three-address code, run-time array sizes, the demotion of variable length arrays, and inline expansion.
//!
//! The typed tree of one external declaration comes in, and its [`Code`] goes out. The code is built and simplified as
//! a doubly linked list, and then flattened to an array for its readers.
//!
//! What always holds:
//! - Every instruction can be reached, and every label is used.
//! - A bound is computed once, into a temporary that nothing else writes.
//! - Every way out of a scope runs its cleanups and gives back the stack of its VLAs.
//! - The code's types and symbols are good until its external declaration is released.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod build;
mod code;
mod demote;
mod inline;
mod instruction;
mod list;
mod lowerer;
mod note;
mod simplify;
mod value;
mod verify;

pub use code::{Asm, AsmOperand, Case, Code, Datum, Piece, PieceValue, Routine, Switch};
pub use demote::demote;
pub use inline::MAX_EXPANDED;
pub use instruction::{Access, AccessFlags, Instruction, Label, Op, UnaryOp};
pub use lowerer::{Lowerer, Purpose};
pub use note::{Argument, Meeting, Note, Subscript};
pub use value::{Number, Operand, Run, Value, ValueKind};
pub use verify::verify;

const _: () = assert!(size_of::<Instruction>() <= 24 && size_of::<Value>() <= 24);

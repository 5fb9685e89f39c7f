//! Three-address code as data, its control-flow graph, and a dataflow solver.
//!
//! There is one instruction set. [`Code`] is generic only over how it names types, symbols, members and locations:
//! [`Live`] code holds handles into its thread's arenas, and [`Kept`] code holds ids into the tables of a [`Chunk`],
//! which is owned and can go to another thread. The graph and the solver work on both.
//!
//! What always holds:
//! - Every instruction can be reached, and no function runs off its end.
//! - The arguments of a call stand right before it.
//! - A bound is computed once, into a temporary that nothing else writes.
//! - Live code is good until its external declaration is released.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod annotation;
mod code;
pub mod dataflow;
mod form;
mod graph;
mod instruction;
pub mod kept;
mod path;
mod value;
mod verify;

pub use annotation::{Annotation, Argument, ConversionContext, Subscript};
pub use code::{Asm, AsmOperand, Case, Code, Datum, IndexRange, Piece, PieceValue, Routine, Switch};
pub use ctyck_typed::BinaryOp;
pub use form::{Form, Live, Tables};
pub use graph::Graph;
pub use instruction::{Access, AccessFlags, Instruction, Label, Op, UnaryOp};
pub use kept::{Chunk, Keeper, Kept, KeptUnit};
pub use path::{PathId, PathStep, Selector};
pub use value::{Number, Operand, Value, ValueKind};
pub use verify::verify;

const _: () = {
    assert!(size_of::<Op>() == 16);
    assert!(size_of::<Instruction<Live>>() == 24 && size_of::<Instruction<Kept>>() == 24);
    assert!(size_of::<Value<Live>>() <= 24 && size_of::<Value<Kept>>() <= 24);
    assert!(size_of::<PathStep<Live>>() <= 24 && size_of::<PathStep<Kept>>() <= 16);
    assert!(size_of::<Annotation<Live>>() <= 32);
};

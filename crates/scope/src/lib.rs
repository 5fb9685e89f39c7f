//! Types, tags and symbols, the scopes that name them, and how long each lives.
//!
//! What always holds:
//! - Equal types are one node, so two types are the same exactly when their canonical words are equal.
//! - A type is temporary if any part of it is. Temporary things are released after each external declaration, unless
//!   something permanent refers to one: then they are all kept.
//! - File-scope symbols and tag bodies never change, and are compared by value. A redeclaration makes a new symbol.
//! - Every safe function is sound for any caller. The head of `arena/mod.rs` says why.
//!
//! This crate sees no syntax and reports nothing. It is internal to ctyck and has no stable API: use `ctyck-driver`.
#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod arena;
mod attributes;
mod block;
mod bodies;
mod compatibility;
mod composite;
mod events;
mod file_scope;
mod history;
mod kind;
mod lasting;
mod layout;
mod layout_uses;
mod linkage;
mod local_names;
mod mark;
mod mentions;
mod print;
mod release;
mod scopes;
mod sharing;
mod size;
mod storage_order;
mod symbol;
mod table;
mod tag;
mod tag_registry;
mod tag_state;
mod tags;
mod trace;
mod ty;
mod types;

pub use arena::{List, Slot, Storable, Type};
pub use attributes::{
    AccessMode, Accesses, AllocSize, AttributeFlags, Attributes, Deallocators, Format, FormatFamily, ParameterAccess,
    ParameterNames,
};
pub use compatibility::Compatibility;
pub use events::{DeferredWarning, Event, ExternalEvent};
pub use kind::{
    AddressSpace, Bound, Convention, ConventionKind, FloatKind, FunctionType, Integer, Kind, Length, Qualifiers,
};
pub use lasting::Era;
pub use layout::{Field, RecordOptions};
pub use layout_uses::{LayoutUse, LayoutUses};
pub use linkage::Storage;
pub use local_names::Found;
pub use mark::{Brand, MarkDifference, Marks};
pub use print::Quoted;
pub use release::Stats;
pub use scopes::{ScopeKind, Scopes, SuspendedScope};
pub use sharing::{Checkpoint, Recording};
pub use symbol::{
    BoundStep, ConstantPart, Linkage, ParameterBound, StoredValue, Symbol, SymbolData, SymbolFlags, SymbolKind, Wide,
};
pub use tag::{BitField, Body, Enumerator, Member, Tag, TagKind};
pub use trace::{Fate, TraceItem, TraceLine};
pub use types::Types;

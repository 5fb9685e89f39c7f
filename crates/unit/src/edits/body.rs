//! The record of one function's body.

use std::sync::Arc;

use ctyck_index::Chunk;
use ctyck_scope::{LayoutUse, SymbolFlags};
use ctyck_source::Name;

use super::tags::StableTag;

pub(super) struct Body {
    /// The offsets of its braces.
    pub open: usize,
    pub close: usize,
    /// What had been included before it.
    pub headers: HeaderCount,
    /// It expands `__LINE__`.
    pub uses_line: bool,
    /// `None` if it changes more than this can say.
    pub effect: Option<Effect>,
    /// `None` if it cannot be skipped.
    pub output: Option<Output>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct HeaderCount {
    pub looked_up: usize,
    pub entered: u32,
}

/// All that later text can tell of an ordinary body.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effect {
    /// Those of the function, which an error in it can change.
    pub flags: SymbolFlags,
    pub never_returns: bool,
    pub counter_values: u32,
}

/// What a body adds to that which is read at the end of the unit.
pub(super) struct Output {
    pub uses: Box<[Use]>,
    pub layout_uses: Box<[LayoutUse<StableTag>]>,
    /// With those of the function's head, but for its macros.
    pub names: Option<Arc<Chunk>>,
}

/// Of a name with linkage.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub name: Name,
    /// From the opening brace.
    pub offset: u32,
    pub is_evaluated: bool,
}

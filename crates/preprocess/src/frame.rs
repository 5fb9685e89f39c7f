//! What the text of the file being read can know and change about that file, and where that text ends.

use ctyck_source::{Loc, Name, Spelling};

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// How many conditionals its includers have open.
    pub outer_conditionals: usize,
    /// Where the unit first included this text, if it is a system header's.
    pub first_inclusion: Option<Loc>,
    pub mode: FileMode,
}

/// A segment is replayed only in the mode in which it was recorded.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct FileMode {
    pub is_main_file: bool,
    pub is_system: bool,
    /// It is read for `-imacros`.
    pub discards_tokens: bool,
    /// `#line` has changed what `__LINE__` and `__FILE__` give.
    pub is_renumbered: bool,
    /// It has said `#pragma once` since the last boundary.
    pub is_once: bool,
    /// Since the last boundary it has turned out to be all one group that this macro rules out.
    pub guard: Option<Name>,
}

impl Frame {
    pub fn of_main_file() -> Frame {
        Frame {
            outer_conditionals: 0,
            first_inclusion: None,
            mode: FileMode { is_main_file: true, ..FileMode::default() },
        }
    }
}

/// Where the preprocessor goes from one file to another, or from one segment to the next.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Boundary {
    StartOfUnit,
    /// The lexer stands at the end of the directive, whose operand is `name`.
    Include {
        kind: IncludeKind,
        name: Spelling,
        is_quoted: bool,
        loc: Loc,
    },
    /// Between two declarations of a header, where a segment is [divided](crate::Preprocessor::divide_segment).
    Division,
    EndOfHeader,
    EndOfUnit,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum IncludeKind {
    Include,
    Next,
    Import,
}

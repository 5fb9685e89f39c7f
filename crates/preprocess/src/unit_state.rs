//! What belongs to one translation unit as a whole: its stack of open files, and what it has included.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ctyck_source::{Name, Spelling};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Config;
use crate::files::Content;
use crate::frame::Frame;
use crate::headers::{FolderId, HeaderId, Headers, Query, UnitSearch};
use crate::id_map::IdMap;
use crate::lexer::Lexer;
use crate::toolchain::Toolchain;

#[derive(Default)]
pub(crate) struct UnitState {
    pub path: PathBuf,
    /// The path as the compiler would spell it.
    pub spelled: Rc<OsString>,
    /// What is still to be read before the main file, last first.
    pub prelude: Vec<Prelude>,
    /// Of the file being read.
    pub origin: Origin,
    /// The files that wait for it, the main file first.
    pub includers: Vec<Includer>,
    pub search: UnitSearch,
    /// The headers that have been entered, each with the macro that guards it, once that is known.
    pub entered: IdMap<Option<Name>>,
    /// How many of each text's ranges of locations are taken.
    pub ranges_taken: IdMap<u32>,
    /// The files with `#pragma once`, by size.
    once: FxHashMap<usize, SmallVec<[Content; 1]>>,
    pub files_entered: u32,
    pub bytes_entered: usize,
    /// A hash of the set of headers that have been read to their ends. Where it is the same, most other state is too.
    pub context: u64,
    pub unclosed_calls: u32,
}

/// What is read before the main file.
pub(crate) enum Prelude {
    Synthetic(HeaderId),
    /// `stdc-predef.h`, if the C library has one.
    LibraryMacros,
    /// `-include`, or `-imacros`. It is reported missing at the synthetic file that stands for the option.
    Forced {
        name: Spelling,
        discards_tokens: bool,
        option: HeaderId,
    },
}

/// How an open file was found.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    /// `None` for the main file.
    pub header: Option<HeaderId>,
    pub folder: FolderId,
    /// Where `#include_next` starts.
    pub next_folder: Option<u32>,
}

pub(crate) struct Includer {
    pub lexer: Lexer,
    pub frame: Frame,
    pub origin: Origin,
}

impl UnitState {
    /// It takes over the memory of the `last` unit's.
    pub fn new(
        last: UnitState,
        config: &Config,
        path: &Path,
        toolchain: &Toolchain,
        headers: &mut Headers,
    ) -> UnitState {
        let directory = &config.search.directory;
        let has_own_directory = !directory.as_os_str().is_empty();
        let spelled = if has_own_directory { path.strip_prefix(directory).unwrap_or(path) } else { path };
        UnitState {
            path: path.to_owned(),
            spelled: Rc::new(spelled.into()),
            origin: Origin { header: None, folder: headers.folder_of(spelled), next_folder: None },
            search: headers.begin_search(&config.search, &config.target, toolchain),
            entered: last.entered.cleared(),
            ranges_taken: last.ranges_taken.cleared(),
            ..UnitState::default()
        }
    }

    /// What an `#include` in the file being read asks for.
    pub fn query(&self, name: Spelling, is_quoted: bool, is_next: bool, from_system_header: bool) -> Query {
        let (beside, first_folder) = match self.origin.next_folder {
            Some(next) if is_next => (None, next),
            _ if is_quoted => (Some(self.origin.folder), 0),
            _ => (None, self.search.first_angled),
        };
        Query { name, beside, first_folder, from_system_header }
    }

    pub fn mark_once(&mut self, content: Content) {
        self.once.entry(content.file.text().len()).or_default().push(content);
    }

    /// Like gcc, this knows a file under another path by its time and its text.
    #[inline]
    pub fn is_once(&self, content: &Content) -> bool {
        !self.once.is_empty() && self.is_among_once(content)
    }

    #[inline(never)]
    fn is_among_once(&self, content: &Content) -> bool {
        let is_same_file = |other: &Content| {
            let is_same_time = other.modified.zip(content.modified).is_none_or(|(a, b)| a == b);
            is_same_time && other.has_text_of(content)
        };
        self.once.get(&content.file.text().len()).is_some_and(|files| files.iter().any(is_same_file))
    }
}

//! What an editor wants to know of the preprocessor's work. Nothing here changes a token or a finding.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_source::{Loc, Name, Token, TokenKind};

use crate::search::{FolderKind, SearchPath};
use crate::{Config, Files, Preprocessor};

pub enum Event {
    Defined {
        name: Name,
        loc: Loc,
    },
    /// `definition` is the macro's name in its `#define`.
    Expanded {
        name: Name,
        loc: Loc,
        definition: Loc,
    },
    /// By `#undef`, or by a test such as `#ifdef`. Neither reads which definition is in force, if any is.
    Mentioned {
        name: Name,
        loc: Loc,
    },
    /// An operand of `##`.
    Pasted {
        name: Name,
        loc: Loc,
    },
    /// From the end of the directive before the false groups to the `#` after them.
    Skipped {
        start: Loc,
        end: Loc,
    },
    /// It happens between segments.
    Included {
        loc: Loc,
        path: Arc<Path>,
    },
}

/// Where an `#include` looks, after the folder of its own file if it has quotes.
pub struct HeaderSearch {
    pub folders: Vec<PathBuf>,
    /// The headers that are in no folder.
    pub embedded: Vec<&'static str>,
}

impl Preprocessor {
    pub fn keep_events(&mut self) {
        self.events = Some(Vec::new());
    }

    /// Those since the last call. Text that is replayed gives none.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.iter_mut().flat_map(|events| events.drain(..))
    }

    #[inline]
    pub(crate) fn log(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    #[inline]
    pub(crate) fn log_mention(&mut self, name: Token) {
        self.log(|| Event::Mentioned { name: name.name(), loc: name.loc });
    }

    #[inline]
    pub(crate) fn log_paste(&mut self, operands: [Token; 2]) {
        if let Some(events) = &mut self.events {
            let names = operands.iter().filter(|token| token.kind == TokenKind::Identifier);
            events.extend(names.map(|token| Event::Pasted { name: token.name(), loc: token.loc }));
        }
    }

    /// Each macro that is defined now, with the place of its name. They come in no particular order.
    pub fn macros(&self) -> impl Iterator<Item = (Name, Loc)> {
        let macros = &self.recorded.macros;
        macros.defined().into_iter().map(|id| (macros[id].name, macros[id].loc))
    }
}

impl HeaderSearch {
    pub fn new(config: &Config, is_quoted: bool, files: &Files) -> HeaderSearch {
        let toolchain = files.toolchain(&config.target, &config.search);
        let search = SearchPath::new(&config.search, &config.target, &toolchain, files);
        let listed = &search.folders[if is_quoted { 0 } else { search.first_angled }..];
        let (embedded, real): (Vec<_>, Vec<_>) = listed.iter().partition(|folder| folder.kind == FolderKind::Embedded);
        HeaderSearch {
            folders: real.iter().map(|folder| search.directory.join(&folder.path)).collect(),
            embedded: embedded.iter().flat_map(|_| search.embedded.freestanding_names()).collect(),
        }
    }
}

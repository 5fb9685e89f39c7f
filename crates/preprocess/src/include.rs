//! Going from one file to another. It happens between segments, so a unit does it anew unless it replays
//! a whole [include tree](crate::include_tree).

use std::hash::BuildHasher;
use std::mem;

use ctyck_diagnostics::error;
use ctyck_host::paths::is_pseudo;
use ctyck_source::{HeaderRange, Loc, Spelling};
use rustc_hash::FxBuildHasher;

use crate::files::Content;
use crate::frame::{Boundary, FileMode, Frame, IncludeKind};
use crate::headers::{Answer, HeaderId, Query};
use crate::lexer::Lexer;
use crate::predefined::COMMAND_LINE;
use crate::unit_state::{Includer, Origin, Prelude};
use crate::{Event, Files, Preprocessor, text_warnings};

pub(crate) const MAX_NESTED: usize = 200;
/// A header that includes itself twice stays within the limit on nesting for ever.
pub(crate) const MAX_ENTERED: u32 = 1 << 20;
pub(crate) const MAX_BYTES_ENTERED: usize = 2 * Files::MAX_BYTES;

impl Preprocessor {
    pub(crate) fn reach_end_of_file(&mut self) {
        self.close_conditionals_of_file();
        // It is the same in every unit. A recorded read would keep the header's last segment from being shared.
        let file = self.sources.unrecorded(|| self.sources.included_file(self.lexer.base));
        let is_written = self.frame.mode.is_main_file || file.is_some_and(|file| !is_pseudo(&file.path));
        if is_written && !self.frame.mode.is_system {
            text_warnings::check(self.lexer.file.text(), self.lexer.base, &self.diagnostics);
        }
        if self.frame.mode.is_main_file {
            self.boundary = Some(Boundary::EndOfUnit);
            self.recorded.macros.report_unused(&self.diagnostics);
        } else {
            self.boundary = Some(Boundary::EndOfHeader);
        }
    }

    /// Goes past the `#include`, or the end of a header, at which the preprocessor has stopped.
    pub fn cross(&mut self) {
        self.abandon_segment();
        self.note_once_and_guard();
        match self.boundary.take() {
            None | Some(Boundary::StartOfUnit | Boundary::Division) => {}
            Some(Boundary::Include { kind, name, is_quoted, loc }) => {
                let query = self.query_for(name, is_quoted, kind == IncludeKind::Next);
                self.include(kind, query, loc);
            }
            Some(Boundary::EndOfHeader) => self.leave_header(),
            end @ Some(Boundary::EndOfUnit) => self.boundary = end,
        }
        while self.frame.mode.is_main_file
            && let Some(next) = self.unit.prelude.pop()
        {
            self.enter_prelude(next);
        }

        let file_name = self.unit.origin.header.map_or(&self.unit.spelled, |id| &self.headers[id].spelled);
        self.recorded.file_name.set(file_name.clone());
        self.recorded.counter.begin_segment(self.lexer.loc());
        self.sources.begin_segment(self.is_in_shared_header().then_some(self.lexer.base));
        self.diagnostics.begin_segment(self.lexer.loc()..self.lexer.end_loc());
    }

    /// Tells the unit what the last segment has shown of its file.
    fn note_once_and_guard(&mut self) {
        let header = self.unit.origin.header;
        if mem::take(&mut self.frame.mode.is_once) {
            let content = match header {
                Some(id) => self.headers[id].content.clone(),
                None => Content { file: self.lexer.file.clone(), modified: None },
            };
            self.mark_once(content);
        }
        if let (Some(id), Some(guard)) = (header, self.frame.mode.guard.take()) {
            self.log_header(id);
            self.unit.entered.insert(id, Some(guard));
        }
    }

    fn leave_header(&mut self) {
        let is_option = |id| *self.headers[id].path == *COMMAND_LINE;
        if self.surveyor.is_some() && self.unit.origin.header.is_some_and(is_option) {
            self.forget_macros_read();
        }
        // The options differ from unit to unit, and seldom matter to a header.
        if self.unit.origin.header.is_some_and(|id| !is_pseudo(&self.headers[id].path)) {
            self.unit.context = self.unit.context.wrapping_add(FxBuildHasher.hash_one(self.lexer.base));
        }
        let Includer { lexer, frame, origin } = self.unit.includers.pop().expect("a header has an includer");
        self.lexer = lexer;
        self.frame = frame;
        self.unit.origin = origin;
    }

    fn include(&mut self, kind: IncludeKind, query: Query, loc: Loc) {
        let Some((id, next_folder)) = self.find_or_report(query, loc) else { return };
        if let Some(events) = &mut self.events {
            events.push(Event::Included { loc, path: self.headers[id].path.clone() });
        }
        self.log_header(id);
        let entered = self.unit.entered.get(id);
        let is_guarded = entered.flatten().is_some_and(|guard| self.recorded.macros.test(guard));
        if is_guarded || self.unit.is_once(&self.headers[id].content) {
            return;
        }
        if kind == IncludeKind::Import {
            self.mark_once(self.headers[id].content.clone());
            if entered.is_some() {
                return;
            }
        }
        self.enter(id, next_folder, self.sources.used_at(loc));
    }

    fn find_or_report(&mut self, query: Query, loc: Loc) -> Option<(HeaderId, Option<u32>)> {
        match self.headers.find(&mut self.unit.search, query) {
            Answer::Found(id, next_folder) => return Some((id, next_folder)),
            Answer::Absent => self.report_missing(query, loc),
            Answer::Unreadable(failure) => {
                let (path, error) = &*failure;
                error!(self.diagnostics, MISSING_HEADER, loc, "cannot read '{}': {error}", path.display());
            }
        }
        self.diagnostics.note_missing_header();
        None
    }

    fn enter_prelude(&mut self, prelude: Prelude) {
        match prelude {
            Prelude::Synthetic(id) => self.enter(id, None, Loc::NONE),
            Prelude::LibraryMacros => {
                let query = self.query(Spelling::new(b"<stdc-predef.h>"), false);
                if let Answer::Found(id, next_folder) = self.headers.find(&mut self.unit.search, query) {
                    self.enter(id, next_folder, Loc::NONE);
                }
            }
            Prelude::Forced { name, discards_tokens, option } => {
                let Some(range) = self.take_range(option, Loc::NONE) else { return };
                let query = Query { beside: Some(self.headers.folder_of("".as_ref())), ..self.query(name, false) };
                if let Some((id, next_folder)) = self.find_or_report(query, range.base)
                    && !self.unit.is_once(&self.headers[id].content)
                {
                    self.enter(id, next_folder, range.base);
                    self.frame.mode.discards_tokens = discards_tokens;
                }
            }
        }
    }

    /// Gives an inclusion its locations, unless they have run out.
    fn take_range(&mut self, id: HeaderId, included_at: Loc) -> Option<HeaderRange> {
        let text = self.headers[id].text;
        let earlier = self.unit.ranges_taken.get(text).unwrap_or(0);
        let range = self.headers.range(id, earlier as usize, &self.sources)?;
        self.unit.ranges_taken.insert(text, earlier + 1);
        self.log_range(text, earlier);
        self.sources.enter_header(range, &self.headers[id].path, included_at);
        Some(range)
    }

    fn enter(&mut self, id: HeaderId, next_folder: Option<u32>, included_at: Loc) {
        if self.unit.includers.len() >= MAX_NESTED {
            let message = format_args!("#include is nested deeper than the limit of {MAX_NESTED}");
            return self.exceed_limit(included_at, message);
        }
        self.unit.files_entered += 1;
        if self.unit.files_entered > MAX_ENTERED {
            let message = format_args!("more files are included than the limit of {MAX_ENTERED}");
            return self.exceed_limit(included_at, message);
        }
        self.unit.bytes_entered += self.headers[id].content.file.text().len();
        let is_within_limit = self.unit.bytes_entered <= MAX_BYTES_ENTERED;
        let range = if is_within_limit { self.take_range(id, included_at) } else { None };
        let Some(range) = range else {
            let limit = MAX_BYTES_ENTERED >> 20;
            return self.exceed_limit(included_at, format_args!("more text is included than the limit of {limit} MiB"));
        };
        let guard = self.unit.entered.get(id).flatten();
        self.unit.entered.insert(id, guard);

        let header = &self.headers[id];
        if let Some(surveyor) = self.surveyor.as_mut().filter(|_| !header.is_system && !is_pseudo(&header.path)) {
            surveyor.survey.files.push((header.path.clone(), header.content.file.clone()));
        }
        let discards_tokens = self.frame.mode.discards_tokens;
        let mode = FileMode { is_system: header.is_system, discards_tokens, ..FileMode::default() };
        let origin = Origin { header: Some(id), folder: header.folder, next_folder };
        let first_inclusion = header.is_system.then(|| self.headers.first_range(id).base);
        let frame = Frame { outer_conditionals: self.conditionals.len(), first_inclusion, mode };
        let includer = Includer {
            lexer: mem::replace(&mut self.lexer, Lexer::new(header.content.file.clone(), range.base)),
            frame: mem::replace(&mut self.frame, frame),
            origin: mem::replace(&mut self.unit.origin, origin),
        };
        self.unit.includers.push(includer);
        if let Some(offset) = header.first_binary_byte {
            self.refuse_binary_file(offset);
        }
    }
}

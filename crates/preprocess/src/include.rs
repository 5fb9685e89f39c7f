//! `#include` and its kin (C17 6.10.2): the stack of open files, and the boundaries between them.

use std::path::PathBuf;

use ctyck_diagnostics::{error, warning};
use ctyck_source::{Loc, Spelling, Token, TokenKind};

use crate::Preprocessor;
use crate::headers::{Answer, FolderId, HeaderId, Query};
use crate::lexer::Lexer;
use crate::search::FolderKind;
use crate::spelling::{Shown, append_spaced};

const MAX_NESTED: usize = 200;
/// A header that includes itself twice stays within the limit on nesting for ever.
const MAX_ENTERED: u32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum IncludeKind {
    Include,
    Next,
    Import,
}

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
    EndOfHeader,
    EndOfUnit,
}

/// What is read before the main file.
pub(crate) enum Prelude {
    MadeUp(HeaderId),
    /// `stdc-predef.h`, if the C library has one.
    LibraryMacros,
    /// `-include`, or `-imacros`. It is reported missing at the made-up file.
    Forced {
        name: Spelling,
        discards_tokens: bool,
        option: HeaderId,
    },
}

/// What is known of an open file, beside its lexer.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// `None` for the main file.
    pub header: Option<HeaderId>,
    pub folder: FolderId,
    /// Where `#include_next` starts.
    next_folder: Option<u32>,
    pub is_system: bool,
    /// How many conditionals its includers have open.
    pub outer_conditionals: usize,
    pub discards_tokens: bool,
    /// `#line` has changed what `__LINE__` and `__FILE__` give.
    pub is_renumbered: bool,
}

impl Frame {
    pub fn of_main_file(folder: FolderId) -> Frame {
        Frame {
            header: None,
            folder,
            next_folder: None,
            is_system: false,
            outer_conditionals: 0,
            discards_tokens: false,
            is_renumbered: false,
        }
    }
}

fn is_quoted(name: Spelling) -> bool {
    name.as_bytes()[0] == b'"'
}

impl Preprocessor {
    pub(crate) fn include_directive(&mut self, mut kind: IncludeKind, directive: Token) {
        let Some(name) = self.header_name(format_args!("#{}", directive.name())) else { return };
        self.expect_end_of_expanded_line(directive);
        if kind == IncludeKind::Next && self.frame.header.is_none() {
            warning!(self.diagnostics, INCLUDE_NEXT_OUTSIDE_HEADER, directive.loc, "#include_next in the main file");
            kind = IncludeKind::Include;
        }
        if !self.unit.is_stopped {
            let is_quoted = is_quoted(name.spelling());
            self.boundary = Some(Boundary::Include { kind, name: name.spelling(), is_quoted, loc: name.loc });
        }
    }

    /// Reads `"name"` or `<name>`, which macros may spell, as a string with those delimiters.
    pub(crate) fn header_name(&mut self, user: std::fmt::Arguments) -> Option<Token> {
        let written = if self.is_reading_file() { self.lexer.header_name(&mut self.lexicon) } else { None };
        let first = written.unwrap_or_else(|| self.next_expanded());
        let name = match first.kind {
            TokenKind::String if matches!(first.spelling().as_bytes()[0], b'"' | b'<') => first,
            TokenKind::Less => {
                let mut text = vec![b'<'];
                loop {
                    match self.next_expanded() {
                        Token { kind: TokenKind::Greater, .. } => break,
                        Token { kind: TokenKind::Eof, loc, .. } => {
                            error!(self.diagnostics, DIRECTIVE, loc, "expected '>' to end the header's name");
                            return None;
                        }
                        token => append_spaced(&mut text, token),
                    }
                }
                text.push(b'>');
                Token { kind: TokenKind::String, ..first.with_spelling(Spelling::new(&text)) }
            }
            _ => {
                let found = Shown(first);
                error!(self.diagnostics, DIRECTIVE, first.loc, "{user} expects \"FILE\" or <FILE>, not {found}");
                self.diagnostics.note_missing_header();
                return None;
            }
        };
        if name.spelling().as_bytes().len() == 2 {
            error!(self.diagnostics, DIRECTIVE, name.loc, "empty file name in {user}");
            return None;
        }
        Some(name)
    }

    pub(crate) fn query(&self, name: Spelling, is_next: bool) -> Query {
        self.query_for(name, is_quoted(name), is_next)
    }

    fn query_for(&self, name: Spelling, is_quoted: bool, is_next: bool) -> Query {
        let (beside, first_folder) = match self.frame.next_folder {
            Some(next) if is_next => (None, next),
            _ if is_quoted => (Some(self.frame.folder), 0),
            _ => (None, self.headers.search().first_angled as u32),
        };
        Query { name, beside, first_folder, from_system_header: self.frame.is_system }
    }

    pub(crate) fn reach_end_of_file(&mut self) {
        self.close_conditionals_of_file();
        if self.frame.header.is_some() {
            self.boundary = Some(Boundary::EndOfHeader);
        } else {
            self.boundary = Some(Boundary::EndOfUnit);
            self.macros.report_unused(&self.diagnostics);
        }
    }

    /// Goes past the `#include`, or the end of a header, at which the preprocessor has stopped.
    pub fn cross(&mut self) {
        self.abandon_segment();
        match self.boundary.take() {
            None | Some(Boundary::StartOfUnit) => {}
            Some(Boundary::Include { kind, name, is_quoted, loc }) => {
                self.include(kind, self.query_for(name, is_quoted, kind == IncludeKind::Next), loc)
            }
            Some(Boundary::EndOfHeader) => {
                (self.lexer, self.frame) = self.includers.pop().expect("a header has an includer")
            }
            end @ Some(Boundary::EndOfUnit) => self.boundary = end,
        }
        while self.includers.is_empty()
            && let Some(next) = self.unit.prelude.pop()
        {
            self.enter_prelude(next);
        }
        self.sources.begin_run(self.keeps_definitions());
        self.counter.begin_run(self.lexer.loc());
    }

    fn include(&mut self, kind: IncludeKind, query: Query, loc: Loc) {
        let Some((id, next_folder)) = self.find_or_report(query, loc) else { return };
        let header = &self.headers[id];
        if header.guard.is_some_and(|guard| self.macros.test(guard)) || self.headers.is_once(&header.content) {
            return;
        }
        if kind == IncludeKind::Import {
            self.headers.mark_once(self.headers[id].content.clone());
            if self.headers.times_entered(id) > 0 {
                return;
            }
        }
        self.enter(id, next_folder, self.sources.used_at(loc));
    }

    fn find_or_report(&mut self, query: Query, loc: Loc) -> Option<(HeaderId, Option<u32>)> {
        match self.headers.find(query) {
            Answer::Found(id, next_folder) => return Some((id, next_folder)),
            Answer::Absent => self.report_missing(query, loc),
            Answer::Unreadable(fault) => {
                error!(self.diagnostics, MISSING_HEADER, loc, "cannot read '{}': {}", fault.0.display(), fault.1);
            }
        }
        self.diagnostics.note_missing_header();
        None
    }

    #[cold]
    pub(crate) fn report_missing(&self, query: Query, loc: Loc) {
        let name = query.path();
        let folders = self.headers.candidates(query, "".as_ref()).filter(|folder| folder.kind != FolderKind::Embedded);
        let mut shown = Vec::new();
        for folder in folders.filter(|_| name.is_relative()) {
            let path: PathBuf = self.headers.search().directory.join(folder.spelled).components().collect();
            let path = if path.as_os_str().is_empty() { ".".to_owned() } else { path.display().to_string() };
            if !shown.contains(&path) {
                shown.push(path);
            }
        }
        let places = match shown.is_empty() {
            true if name.is_absolute() => String::new(),
            true => ": there is no folder to look in".to_owned(),
            false => format!("; looked in {}", shown.join(", ")),
        };
        error!(self.diagnostics, MISSING_HEADER, loc, "'{}' file not found{places}", name.display());
    }

    fn enter_prelude(&mut self, prelude: Prelude) {
        match prelude {
            Prelude::MadeUp(id) => self.enter(id, None, Loc::NONE),
            Prelude::LibraryMacros => {
                if let Answer::Found(id, next) = self.headers.find(self.query(Spelling::new(b"<stdc-predef.h>"), false))
                {
                    self.enter(id, next, Loc::NONE);
                }
            }
            Prelude::Forced { name, discards_tokens, option } => {
                let Some(range) = self.headers.next_range(option, &self.sources) else { return };
                self.sources.enter_header(range, Loc::NONE);
                let query = Query { beside: Some(self.headers.folder_of("".as_ref())), ..self.query(name, false) };
                if let Some((id, next_folder)) = self.find_or_report(query, range.base)
                    && !self.headers.is_once(&self.headers[id].content)
                {
                    self.enter(id, next_folder, range.base);
                    self.frame.discards_tokens = discards_tokens;
                }
            }
        }
    }

    fn enter(&mut self, id: HeaderId, next_folder: Option<u32>, included_at: Loc) {
        if self.includers.len() >= MAX_NESTED {
            return self
                .exceed_limit(included_at, format_args!("#include is nested deeper than the limit of {MAX_NESTED}"));
        }
        self.unit.files_entered += 1;
        if self.unit.files_entered > MAX_ENTERED {
            return self
                .exceed_limit(included_at, format_args!("more files are included than the limit of {MAX_ENTERED}"));
        }
        self.unit.bytes_entered += self.headers[id].content.file.text().len();
        let most = 2 * crate::Files::MAX_BYTES;
        let range = (self.unit.bytes_entered <= most).then(|| self.headers.next_range(id, &self.sources));
        let Some(range) = range.flatten() else {
            let most = most >> 20;
            return self.exceed_limit(included_at, format_args!("more text is included than the limit of {most} MiB"));
        };
        self.sources.enter_header(range, included_at);
        let header = &self.headers[id];
        let frame = Frame {
            header: Some(id),
            folder: header.folder,
            next_folder,
            is_system: header.is_system,
            outer_conditionals: self.conditionals.len(),
            discards_tokens: self.frame.discards_tokens,
            is_renumbered: false,
        };
        let lexer = Lexer::new(header.content.file.clone(), range.base);
        self.includers.push((std::mem::replace(&mut self.lexer, lexer), std::mem::replace(&mut self.frame, frame)));
        if let Some(offset) = header.first_binary_byte {
            self.refuse_binary_file(offset);
        }
    }
}

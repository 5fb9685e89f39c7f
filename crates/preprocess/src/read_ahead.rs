//! Brings the headers that a unit is likely to include into the cache of files, for a preprocessor on another thread.
//!
//! It follows each `#include` that spells a relative name, and knows nothing of comments, conditions or macros. A wrong
//! guess costs only the time of a thread that had nothing else to do.

use std::path::Path;
use std::sync::Arc;

use ctyck_source::{SourceFile, Spelling};
use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::headers::{Answer, Headers, TextId};
use crate::unit_state::{Origin, UnitState};
use crate::{Config, Files};

/// Past this the guesses have most likely gone astray.
const MAX_BYTES: usize = 8 << 20;
/// Of the text that one step searches.
const STEP_BYTES: usize = 256 << 10;
const DIRECTIVE: &[u8] = b"include";

pub struct ReadAhead {
    headers: Headers,
    unit: UnitState,
    finder: Finder<'static>,
    /// The files that are being searched, each included by the one before.
    open: Vec<OpenFile>,
    seen: FxHashSet<TextId>,
    bytes: usize,
}

struct OpenFile {
    file: Arc<SourceFile>,
    at: usize,
    origin: Origin,
    is_system: bool,
}

impl ReadAhead {
    pub fn new(files: Arc<Files>, config: &Config, path: &Path, file: Arc<SourceFile>) -> ReadAhead {
        let toolchain = files.toolchain(&config.target, &config.search);
        let mut headers = Headers::new(files, None);
        let unit = UnitState::new(UnitState::default(), config, path, &toolchain, &mut headers);
        let main_file = OpenFile { file, at: 0, origin: unit.origin, is_system: false };
        let open = if config.is_preprocessed { Vec::new() } else { vec![main_file] };
        ReadAhead { headers, unit, finder: Finder::new(DIRECTIVE), open, seen: FxHashSet::default(), bytes: 0 }
    }

    /// Reads one header at most. Returns `false` once there is no more to do.
    pub fn step(&mut self) -> bool {
        let Some(current) = self.open.last_mut().filter(|_| self.bytes < MAX_BYTES) else { return false };
        let text = current.file.text();
        let end = text.len().min(current.at + STEP_BYTES);
        let Some(found) = self.finder.find(&text[current.at..end]).map(|found| current.at + found) else {
            current.at = end;
            if end == text.len() {
                self.open.pop();
            }
            return true;
        };
        current.at = found + DIRECTIVE.len();
        let Some(name) = header_name(&text[..found], &text[current.at..]) else { return true };
        self.unit.origin = current.origin;
        let query = self.unit.query(Spelling::new(name), name[0] == b'"', false, current.is_system);
        if query.path().is_relative()
            && let Answer::Found(id, next_folder) = self.headers.find(&mut self.unit.search, query)
            && self.seen.insert(self.headers[id].text)
        {
            let header = &self.headers[id];
            let file = header.content.file.clone();
            self.bytes += file.text().len();
            let origin = Origin { header: Some(id), folder: header.folder, next_folder };
            self.open.push(OpenFile { file, at: 0, origin, is_system: header.is_system });
        }
        true
    }
}

/// With its quotes or brackets, given the text around the word `include`.
fn header_name<'t>(before: &[u8], after: &'t [u8]) -> Option<&'t [u8]> {
    const MAX_LEN: usize = 256;
    let after = after[..after.len().min(MAX_LEN)].trim_ascii_start();
    let closer = match after.first()? {
        b'"' => b'"',
        b'<' => b'>',
        _ => return None,
    };
    let len = 2 + memchr::memchr2(closer, b'\n', &after[1..])?;
    let is_directive = before[before.len().saturating_sub(MAX_LEN)..].trim_ascii_end().ends_with(b"#");
    (is_directive && len > 2 && after[len - 1] == closer).then(|| &after[..len])
}

#[test]
fn only_a_whole_name_after_a_hash_is_followed() {
    assert_eq!(header_name(b"\n#  ", b" <a/b.h> // \"c\"\n"), Some(&b"<a/b.h>"[..]));
    assert_eq!(header_name(b"#", b"\"a>.h\"\n"), Some(&b"\"a>.h\""[..]));
    for (before, after) in [("// ", " <a.h>"), ("#", " <a.h\n>"), ("#", " NAME"), ("#", " <>"), ("#", "")] {
        assert_eq!(header_name(before.as_bytes(), after.as_bytes()), None);
    }
}

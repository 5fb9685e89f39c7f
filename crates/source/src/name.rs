//! Interned identifiers and literal spellings. Ids depend on timing, so no output may depend on their order.

use std::fmt;
use std::num::NonZeroU32;

use rustc_hash::FxHashSet;

use crate::interner::{Interner, Reader};
use crate::{placeholder, well_known};

static NAMES: Interner = Interner::new(well_known::TEXTS);
static SPELLINGS: Interner = Interner::new(&[""]);

/// An identifier or keyword. Its id indexes the tables of macros, bindings and tags.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) NonZeroU32);

impl Name {
    pub fn new(text: &str) -> Name {
        Name::of_interned(text.as_bytes())
    }

    pub(crate) fn of_interned(bytes: &[u8]) -> Name {
        Name(NAMES.intern(bytes))
    }

    /// The inverse of [`Name::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Name {
        Name(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        let text = NAMES.text(self.0);
        if placeholder::is_placeholder(text) { NAMES.text(placeholder::resolve(text).0) } else { text }
    }

    /// The text, less the number at the end of a [placeholder]. Tests of how a name starts use this, so that they do not
    /// keep a header from being shared.
    #[inline]
    pub fn prefix(self) -> &'static [u8] {
        let text = NAMES.text(self.0);
        if placeholder::is_placeholder(text) { placeholder::prefix(text) } else { text }
    }

    #[inline]
    pub fn is_placeholder(self) -> bool {
        placeholder::is_of_this_thread(self)
    }

    /// The name itself, or the one that a [placeholder] stands for in the current unit.
    #[inline]
    pub fn resolved(self) -> Name {
        if self.is_placeholder() { placeholder::resolve(NAMES.text(self.0)) } else { self }
    }

    /// The lexer makes names of valid UTF-8 only.
    pub fn as_str(self) -> &'static str {
        str::from_utf8(self.as_bytes()).unwrap_or("\u{fffd}")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The bytes of a literal as written, with its prefix, quotes and suffix, but without line splices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spelling(pub(crate) NonZeroU32);

impl Spelling {
    pub fn new(text: &[u8]) -> Spelling {
        Spelling(SPELLINGS.intern(text))
    }

    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        SPELLINGS.text(self.0)
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.as_bytes()))
    }
}

impl fmt::Debug for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One thread's view of the interners, which spares the lexer their locks.
pub struct NameCache {
    names: Reader,
    spellings: Reader,
    /// The names that start with `__` and end in a digit, and those of them that nobody has taken yet.
    numbered: FxHashSet<Name>,
    new_numbered: Vec<Name>,
}

impl Default for NameCache {
    fn default() -> NameCache {
        NameCache {
            names: Reader::new(&NAMES),
            spellings: Reader::new(&SPELLINGS),
            numbered: FxHashSet::default(),
            new_numbered: Vec::new(),
        }
    }
}

impl NameCache {
    /// The name that the first `len` bytes of `text` spell. It is quickest if `text` has at least 16.
    #[inline(always)]
    pub fn name(&mut self, text: &[u8], len: usize) -> Name {
        let name = Name(self.names.intern(&NAMES, text, len));
        if text.starts_with(b"__") & text[len - 1].is_ascii_digit() {
            self.note_numbered(name);
        }
        name
    }

    #[inline(never)]
    fn note_numbered(&mut self, name: Name) {
        if self.numbered.insert(name) {
            self.new_numbered.push(name);
        }
    }

    /// The names that look like those of [placeholders](placeholder), each once, as this cache has come to know them
    /// since the last call.
    pub fn drain_numbered(&mut self) -> impl Iterator<Item = Name> {
        self.new_numbered.drain(..)
    }

    /// As [`NameCache::name`].
    #[inline]
    pub fn spelling(&mut self, text: &[u8], len: usize) -> Spelling {
        Spelling(self.spellings.intern(&SPELLINGS, text, len))
    }
}

//! The words of text that is not checked. It may define or use any name that it spells, so nothing is said of those.

use ctyck_source::Name;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Mentions(FxHashSet<Box<[u8]>>);

impl Mentions {
    /// The text may be in any language, so its comments and strings count too.
    pub fn add_text(&mut self, text: &[u8]) {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..);
        for word in text.split(|byte| !is_in_word(byte)).filter(|word| !word.is_empty()) {
            self.add(word);
            // To an assembler for Mach-O or 32-bit Windows, a name of C has an underscore before it.
            if let Some(bare) = word.strip_prefix(b"_") {
                self.add(bare);
            }
        }
    }

    pub(super) fn add(&mut self, word: &[u8]) {
        if !self.0.contains(word) {
            self.0.insert(word.into());
        }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|word| &**word)
    }

    pub fn has(&self, name: Name) -> bool {
        self.0.contains(name.as_bytes())
    }
}

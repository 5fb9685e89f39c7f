//! The prefix of a character constant or a string literal, and the code units that it asks for.

use ctyck_target::{IntKind, Target};

/// What a literal's prefix asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

impl Encoding {
    /// The type of a string's elements. `u8` strings have `char8_t`, an `unsigned char`, from C23 on.
    pub fn element(self, target: &Target, is_c23: bool) -> IntKind {
        match self {
            Encoding::Utf8 if is_c23 => IntKind::UnsignedChar,
            Encoding::Plain | Encoding::Utf8 => IntKind::Char,
            Encoding::Utf16 => target.char16_type,
            Encoding::Utf32 => target.char32_type,
            Encoding::Wide => target.wchar_type,
        }
    }

    /// The bytes in a code unit.
    pub fn unit_size(self, target: &Target) -> usize {
        target.int_layout(self.element(target, false)).size.into()
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Encoding::Plain => "",
            Encoding::Utf8 => "u8",
            Encoding::Utf16 => "u",
            Encoding::Utf32 => "U",
            Encoding::Wide => "L",
        }
    }
}

/// A character constant or string literal, taken apart.
pub(crate) struct Quoted<'s> {
    pub encoding: Encoding,
    pub body: &'s [u8],
    /// GNU's `R"delimiter(body)delimiter"`, in which a backslash is itself.
    pub is_raw: bool,
}

impl Quoted<'_> {
    #[inline]
    pub fn new(text: &[u8]) -> Quoted<'_> {
        let (encoding, rest) = match text {
            [b'u', b'8', rest @ ..] => (Encoding::Utf8, rest),
            [b'u', rest @ ..] => (Encoding::Utf16, rest),
            [b'U', rest @ ..] => (Encoding::Utf32, rest),
            [b'L', rest @ ..] => (Encoding::Wide, rest),
            _ => (Encoding::Plain, text),
        };
        let (body, is_raw) = match rest {
            [b'R', _, inner @ .., _] => {
                let margin = memchr::memchr(b'(', inner).map_or(0, |at| at + 1);
                (inner.get(margin..inner.len() - margin).unwrap_or_default(), true)
            }
            [_, body @ .., _] => (body, false),
            _ => (&[][..], false),
        };
        Quoted { encoding, body, is_raw }
    }
}

/// Collects code units as little-endian bytes.
pub(crate) struct Units<'o, Out> {
    pub size: usize,
    /// Of a plain literal, unless it is UTF-8.
    pub charset: Option<&'static encoding_rs::Encoding>,
    pub bytes: &'o mut Out,
}

impl<Out: Extend<u8>> Units<'_, Out> {
    pub fn push(&mut self, unit: u32) {
        self.bytes.extend(unit.to_le_bytes().into_iter().take(self.size));
    }

    pub fn push_char(&mut self, character: char) {
        match self.size {
            1 => self.push_text(character.encode_utf8(&mut [0; 4]).as_bytes()),
            2 => {
                for &mut unit in character.encode_utf16(&mut [0; 2]) {
                    self.push(unit.into());
                }
            }
            _ => self.push(character.into()),
        }
    }

    /// Narrow literals keep the file's bytes. In wide ones, a byte that is not UTF-8 stands for one unit.
    pub fn push_text(&mut self, text: &[u8]) {
        if let Some(charset) = self.charset {
            return self.bytes.extend(charset.encode(&String::from_utf8_lossy(text)).0.iter().copied());
        }
        if self.size == 1 {
            return self.bytes.extend(text.iter().copied());
        }
        for chunk in text.utf8_chunks() {
            for character in chunk.valid().chars() {
                self.push_char(character);
            }
            for &byte in chunk.invalid() {
                self.push(byte.into());
            }
        }
    }
}

//! The values and types of character constants (C23 6.4.4.5).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::{Loc, Spelling};
use ctyck_target::IntKind;

use crate::encoding::{Quoted, Units};
use crate::{Encoding, Literals};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Character {
    /// Within the range of `kind`.
    pub value: i64,
    pub kind: IntKind,
    pub encoding: Encoding,
}

impl Literals<'_> {
    /// The value of a `Character` token, or `None` after an error.
    #[inline]
    pub fn character(&self, spelling: Spelling, loc: Loc) -> Option<Character> {
        match *spelling.as_bytes() {
            [b'\'', byte @ ..0x80, _] => {
                Some(Character { value: byte.into(), kind: IntKind::Int, encoding: Encoding::Plain })
            }
            ref text => self.general_character(&Quoted::new(text), loc),
        }
    }

    fn general_character(&self, quoted: &Quoted, loc: Loc) -> Option<Character> {
        let encoding = quoted.encoding;
        let size = encoding.unit_size(self.target);
        let mut bytes = Vec::new();
        let charset = self.dialect.execution_charset.filter(|_| encoding == Encoding::Plain);
        self.decode(quoted, loc, &mut Units { size, charset, bytes: &mut bytes });
        let count = bytes.len() / size;
        if count == 0 {
            return self.reject(loc, format_args!("character constant is empty; the null character is '\\0'"));
        }
        if count > 1 && encoding == Encoding::Utf8 {
            return self.reject(loc, format_args!("a 'u8' character constant must be one code unit"));
        }

        let element = encoding.element(self.target, true);
        let kind = if encoding == Encoding::Plain { IntKind::Int } else { element };
        let is_multi_character = count > 1 && encoding == Encoding::Plain;
        let fits_int = is_multi_character && count <= self.target.int.size.into();
        // clang says nothing of Apple's four-character codes.
        let is_four_character_code = count == 4 && self.target.int.size == 4 && self.target.is_clang();
        if fits_int && !is_four_character_code {
            let message = format_args!("multi-character constant, whose value depends on the compiler");
            self.warn(Class::Warning, catalog::MULTICHAR, loc, message);
        } else if !fits_int && count > 1 {
            let message = format_args!("character constant is too long, and loses its first characters");
            self.warn(Class::Warning, catalog::CHARACTER_RANGE, loc, message);
        }

        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let value = if is_multi_character {
            self.wrap(bytes.iter().fold(0, append), IntKind::Int)
        } else {
            self.wrap(bytes.iter().rev().take(size).fold(0, append), element)
        };
        Some(Character { value, kind, encoding })
    }

    fn wrap(&self, bits: u64, kind: IntKind) -> i64 {
        let spare = 64 - u32::from(self.target.int_layout(kind).size) * 8;
        if self.target.is_signed(kind) { (bits << spare) as i64 >> spare } else { (bits << spare >> spare) as i64 }
    }
}

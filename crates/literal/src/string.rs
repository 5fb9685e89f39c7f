//! The contents of a run of adjacent string literals (C23 6.4.5).

use bumpalo::Bump;
use ctyck_diagnostics::catalog;
use ctyck_source::{Loc, Spelling};

use crate::encoding::{Quoted, Units};
use crate::{Encoding, Literals};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct StringLiteral<'b> {
    /// The code units, each little-endian, without the terminating null.
    pub bytes: &'b [u8],
    pub encoding: Encoding,
    /// The bytes in a code unit.
    pub unit_size: u8,
}

impl StringLiteral<'_> {
    /// The number of code units, without the terminating null.
    pub fn unit_count(&self) -> usize {
        self.bytes.len() / usize::from(self.unit_size)
    }

    /// The code unit at `index`, not sign-extended. The terminating null counts.
    pub fn unit(&self, index: usize) -> Option<u32> {
        let unit = self.bytes.chunks_exact(self.unit_size.into()).nth(index);
        match unit {
            Some(bytes) => Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))),
            None if index == self.unit_count() => Some(0),
            None => None,
        }
    }
}

impl Literals<'_> {
    /// Joins `String` tokens. There is a value even after an error.
    pub fn string<'b, Pieces>(&self, pieces: Pieces, arena: &'b Bump) -> StringLiteral<'b>
    where
        Pieces: IntoIterator<Item = (Spelling, Loc), IntoIter: Clone>,
    {
        let pieces = pieces.into_iter().map(|(spelling, loc)| (Quoted::new(spelling.as_bytes()), loc));
        let mut encoding = Encoding::Plain;
        let mut text_len = 0;
        let mut count = 0;
        let mut first: Option<(&'static [u8], Loc)> = None;
        for (quoted, loc) in pieces.clone() {
            if encoding == Encoding::Plain {
                encoding = quoted.encoding;
            } else if quoted.encoding != Encoding::Plain && quoted.encoding != encoding {
                let earlier = encoding.prefix();
                let later = quoted.encoding.prefix();
                self.reject::<()>(loc, format_args!("cannot concatenate '{earlier}' and '{later}' string literals"));
            }
            first.get_or_insert((quoted.body, loc));
            text_len += quoted.body.len();
            count += 1;
        }

        let (first_body, first_loc) = first.unwrap_or_default();
        let size = encoding.unit_size(self.target);
        let charset = self.dialect.execution_charset.filter(|_| encoding == Encoding::Plain);
        let bytes = if count == 1 && size == 1 && charset.is_none() && memchr::memchr(b'\\', first_body).is_none() {
            first_body
        } else {
            let mut bytes = bumpalo::collections::Vec::with_capacity_in(text_len * size, arena);
            for (quoted, loc) in pieces {
                self.decode(&quoted, loc, &mut Units { size, charset, bytes: &mut bytes });
            }
            bytes.into_bump_slice()
        };
        self.check_length(bytes.len() / size, first_loc);
        StringLiteral { bytes, encoding, unit_size: size as u8 }
    }

    // C17 5.2.4.1
    #[inline]
    fn check_length(&self, len: usize, loc: Loc) {
        let max_len = if self.dialect.c99() { 4095 } else { 509 };
        if len > max_len {
            let edition = if self.dialect.c99() { "C99" } else { "C89" };
            let message = format_args!("string of length {len} is longer than the {max_len} that {edition} guarantees");
            self.extension(catalog::OVERLENGTH_STRINGS, loc, message);
        }
    }
}

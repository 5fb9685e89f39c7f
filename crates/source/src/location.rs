//! Places in the source, in 32 bits.

/// A byte of an included file, or a byte of a macro's definition within one expansion of it.
///
/// The numeric order of two locations means something only within one inclusion: see
/// [`SourceMap::compare`](crate::SourceMap::compare).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Loc(u32);

impl Loc {
    /// Where built-in declarations stand.
    pub const NONE: Loc = Loc(0);
    pub(crate) const MACRO_BIT: u32 = 1 << 31;

    #[inline]
    pub const fn from_raw(raw: u32) -> Loc {
        Loc(raw)
    }

    #[inline]
    pub const fn raw(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether a macro's body wrote the token. The tokens of its arguments keep their own locations.
    #[inline]
    pub const fn is_in_macro_body(self) -> bool {
        self.0 & Self::MACRO_BIT != 0
    }

    #[inline]
    pub const fn offset(self, bytes: u32) -> Loc {
        Loc(self.0 + bytes)
    }
}

/// A run of bytes that starts at a location.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Span {
    pub start: Loc,
    pub len: u32,
}

impl Span {
    pub const fn empty(at: Loc) -> Span {
        Span { start: at, len: 0 }
    }
}

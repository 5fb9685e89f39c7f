//! Which spellings are keywords in a dialect, and which of them mean the same.

use ctyck_source::{Keyword, Name, Token, TokenKind};
use ctyck_target::{Dialect, Target, is_keyword};

pub(crate) struct Keywords {
    /// By a name's index.
    meanings: [Option<Keyword>; Keyword::ALL.len()],
}

impl Keywords {
    pub fn new(dialect: &Dialect, target: &Target) -> Keywords {
        Keywords { meanings: std::array::from_fn(|index| meaning(Keyword::ALL[index], dialect, target)) }
    }

    /// One keyword stands for all spellings of a meaning: `Const` for `__const__` too.
    #[inline(always)]
    pub fn of(&self, token: Token) -> Option<Keyword> {
        if token.kind == TokenKind::Identifier { *self.meanings.get(token.payload as usize)? } else { None }
    }

    pub fn of_name(&self, name: Name) -> Option<Keyword> {
        *self.meanings.get(name.index())?
    }

    /// The token's name, if it is an identifier and no keyword.
    #[inline(always)]
    pub fn identifier(&self, token: Token) -> Option<Name> {
        (token.kind == TokenKind::Identifier && self.of(token).is_none()).then(|| token.name())
    }

    /// Every spelling that is a keyword in this dialect.
    pub fn spellings(&self) -> impl Iterator<Item = Name> {
        let spellings = Keyword::ALL.iter().filter(|&&keyword| self.meanings[keyword as usize].is_some());
        spellings.filter(|keyword| !matches!(keyword, Keyword::Skipped | Keyword::UnknownType)).map(|it| it.name())
    }
}

fn meaning(spelling: Keyword, dialect: &Dialect, target: &Target) -> Option<Keyword> {
    use Keyword::*;
    is_keyword(spelling, dialect, target).then_some(match spelling {
        ReservedAlignas => Alignas,
        ReservedAlignof => Alignof,
        ReservedBool => Bool,
        ReservedStaticAssert => StaticAssert,
        ReservedThreadLocal => ThreadLocal,
        GnuAlignofShort => GnuAlignof,
        GnuAsm | GnuAsmShort => Asm,
        AttributeShort => Attribute,
        GnuComplex | GnuComplexShort => Complex,
        GnuConst | GnuConstShort => Const,
        ImagShort => Imag,
        GnuInline | GnuInlineShort => Inline,
        RealShort => Real,
        GnuRestrict | GnuRestrictShort => Restrict,
        GnuSigned | GnuSignedShort => Signed,
        GnuTypeof | GnuTypeofShort => Typeof,
        GnuTypeofUnqual | GnuTypeofUnqualShort => TypeofUnqual,
        GnuVolatile | GnuVolatileShort => Volatile,
        Int128Long => Int128,
        ExtInt => BitInt,
        Int8 => Char,
        Int16 => Short,
        Int32 => Int,
        ForceInline => Inline,
        // They stand where attributes may, and are read as attributes.
        Nonnull | Nullable | NullableResult | NullUnspecified | PrivateExtern | Declspec => Attribute,
        Cdecl | Stdcall | Fastcall | Thiscall | Vectorcall | Regcall | Ptr32 | Ptr64 | Unaligned | W64 => Attribute,
        same => same,
    })
}

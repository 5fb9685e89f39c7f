//! Tokens, as the preprocessor hands them to the parser.

use std::num::NonZeroU32;

use crate::{Loc, Name, Span, Spelling};

macro_rules! token_kinds {
    (others { $($(#[$doc:meta])* $other:ident,)* } punctuators { $($punctuator:ident $text:literal)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        #[repr(u8)]
        pub enum TokenKind { $($(#[$doc])* $other,)* $($punctuator,)* }

        impl TokenKind {
            /// The spelling of a punctuator.
            pub const fn punctuator(self) -> Option<&'static str> {
                match self {
                    $(TokenKind::$punctuator => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    others {
        /// The end of the translation unit.
        Eof,
        /// An identifier or a keyword.
        Identifier,
        /// A preprocessing number, not yet checked for its form.
        Number,
        Character,
        String,
        /// A quote that its line does not close, with the rest of that line. The parser reports it.
        UnclosedQuote,
        /// A character that starts no token, such as `@`. The parser reports it.
        Stray,
        /// `#pragma pack` or `scalar_storage_order`, at its place in the stream: see [`Token::layout_pragmas`].
        PragmaPack,
        /// `#pragma GCC unroll`, `ivdep` or `novector`. Its spelling is its expanded text after `GCC`.
        PragmaLoop,
        /// `#pragma omp` or `acc`, if a flag turns them on. Its spelling is its expanded text.
        PragmaOpenMp,
        /// Any pragma, with its text as its spelling. Only `-E` asks for these.
        Pragma,
    }
    punctuators {
        LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
        Dot "." Arrow "->" Ellipsis "..." Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?"
        PlusPlus "++" MinusMinus "--" Tilde "~" Bang "!"
        Star "*" Slash "/" Percent "%" Plus "+" Minus "-" ShiftLeft "<<" ShiftRight ">>"
        Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
        Amp "&" Caret "^" Pipe "|" AmpAmp "&&" PipePipe "||"
        Equal "=" StarEqual "*=" SlashEqual "/=" PercentEqual "%=" PlusEqual "+=" MinusEqual "-="
        ShiftLeftEqual "<<=" ShiftRightEqual ">>=" AmpEqual "&=" CaretEqual "^=" PipeEqual "|="
        Hash "#" HashHash "##"
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct TokenFlags: u8 {
        const STARTS_LINE = 1;
        const FOLLOWS_SPACE = 1 << 1;
        /// Met while its own macro was being expanded, so never expanded again (C17 6.10.3.4p2).
        const NO_EXPANSION = 1 << 2;
        const DIGRAPH = 1 << 3;
        /// A number that is a value of `__COUNTER__`.
        const FROM_COUNTER = 1 << 4;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    /// Its length in the source, saturated.
    pub len: u16,
    pub loc: Loc,
    /// The index of a name or spelling, or a pragma's value.
    pub payload: u32,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    #[inline]
    pub const fn new(kind: TokenKind, loc: Loc) -> Token {
        Token { kind, flags: TokenFlags::empty(), len: 0, loc, payload: 0 }
    }

    #[inline]
    pub const fn with_name(self, name: Name) -> Token {
        Token { payload: name.index() as u32, ..self }
    }

    #[inline]
    pub const fn with_spelling(self, spelling: Spelling) -> Token {
        Token { payload: spelling.0.get() - 1, ..self }
    }

    /// Of an identifier.
    #[inline]
    pub const fn name(self) -> Name {
        Name::from_index(self.payload as usize)
    }

    /// Of a literal, an unclosed quote or a stray character.
    #[inline]
    pub const fn spelling(self) -> Spelling {
        Spelling(NonZeroU32::MIN.saturating_add(self.payload))
    }

    /// Of [`TokenKind::PragmaPack`].
    pub const fn layout_pragmas(self) -> LayoutPragmas {
        let [pack, is_set, is_big_endian, _] = self.payload.to_le_bytes();
        LayoutPragmas { pack, is_big_endian: if is_set != 0 { Some(is_big_endian != 0) } else { None } }
    }

    pub fn of_layout_pragmas(pragmas: LayoutPragmas, loc: Loc) -> Token {
        let LayoutPragmas { pack, is_big_endian } = pragmas;
        let bytes = [pack, is_big_endian.is_some().into(), (is_big_endian == Some(true)).into(), 0];
        Token { payload: u32::from_le_bytes(bytes), ..Token::new(TokenKind::PragmaPack, loc) }
    }

    pub const fn span(self) -> Span {
        Span { start: self.loc, len: self.len as u32 }
    }
}

/// What the pragmas so far say of the structs and unions that follow.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct LayoutPragmas {
    /// The cap on members' alignment, once pushes and pops are done, or zero.
    pub pack: u8,
    /// The byte order of scalar members, unless it is the default.
    pub is_big_endian: Option<bool>,
}

/// Where a parser's tokens come from.
pub trait TokenSource {
    /// Appends at least one token. At the end of the unit that is `Eof`, again at each call.
    ///
    /// A batch never runs across the start or the end of an included file, so that a parser that has used up its
    /// tokens between two declarations stands where the preprocessor stands.
    fn fill(&mut self, tokens: &mut Vec<Token>);
}

//! Names with fixed ids: the keywords first, so that they are a range, then the others that the stages look for.

use crate::Name;

macro_rules! well_known {
    (keywords { $($keyword:ident $keyword_text:literal)* } names { $($name:ident $name_text:literal)* }) => {
        /// A spelling that is a keyword in some dialect. The parser decides what it means in the current one.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Keyword { $($keyword,)* }

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Other { $($name,)* }

        pub(crate) const TEXTS: &[&str] = &[$($keyword_text,)* $($name_text,)*];

        impl Keyword {
            /// In the order of their names' indices.
            pub const ALL: &[Keyword] = &[$(Keyword::$keyword,)*];
        }

        /// Names that are no keywords.
        pub mod names {
            use super::{Keyword, Name, Other};
            $(pub const $name: Name = Name::from_index(Keyword::ALL.len() + Other::$name as usize);)*
        }
    };
}

impl Keyword {
    #[inline]
    pub const fn name(self) -> Name {
        Name::from_index(self as usize)
    }
}

impl Name {
    #[inline]
    pub fn keyword(self) -> Option<Keyword> {
        Keyword::ALL.get(self.index()).copied()
    }
}

well_known! {
    keywords {
        Auto "auto" Break "break" Case "case" Char "char" Const "const" Continue "continue" Default "default"
        Do "do" Double "double" Else "else" Enum "enum" Extern "extern" Float "float" For "for" Goto "goto" If "if"
        Int "int" Long "long" Register "register" Return "return" Short "short" Signed "signed" Sizeof "sizeof"
        Static "static" Struct "struct" Switch "switch" Typedef "typedef" Union "union" Unsigned "unsigned"
        Void "void" Volatile "volatile" While "while"
    }
    names {
        DEFINE "define" DEFINED "defined" ELIF "elif" ELIFDEF "elifdef" ELIFNDEF "elifndef" EMBED "embed"
        ENDIF "endif" ERROR "error" IFDEF "ifdef" IFNDEF "ifndef" INCLUDE "include" INCLUDE_NEXT "include_next"
        LINE "line" PRAGMA "pragma" UNDEF "undef" WARNING "warning" VA_ARGS "__VA_ARGS__" VA_OPT "__VA_OPT__"

        MAIN "main" FUNC "__func__" FUNCTION "__FUNCTION__" PRETTY_FUNCTION "__PRETTY_FUNCTION__"
    }
}

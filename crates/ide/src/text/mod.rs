//! What can be read off a file's bytes, with no macro expanded and no branch left out.

mod brackets;
mod comments;
mod fuzzy;
mod lexer;

pub(crate) use brackets::{OpenBracket, arguments, open_brackets, partners, written_parameters};
pub(crate) use comments::documentation;
pub(crate) use fuzzy::{Match, match_of};
pub(crate) use lexer::{Lexeme, LexemeKind, code, directive_end, is_word_byte, lexemes, word_at};

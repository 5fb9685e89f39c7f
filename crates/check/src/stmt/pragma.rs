//! The pragmas that name things: OpenMP's, OpenACC's and `#pragma GCC unroll`. Their text is not parsed.

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{Symbol, SymbolKind};
use ctyck_source::Name;

use crate::Check;

const MAX_UNROLL_COUNT: i128 = 65534;

impl Check<'_, '_> {
    pub(crate) fn pragma(&mut self, pragma: &ast::Pragma) {
        let text = pragma.text.to_string();
        let operands = match text.strip_prefix("unroll ") {
            Some(count) => {
                self.check_unroll_count(count.trim_matches([' ', '(', ')']), pragma);
                count
            }
            None => text.split_once('(').map_or("", |(_, clauses)| clauses),
        };
        for word in operands.split(|letter: char| !is_in_name(letter)) {
            if let Some(symbol) = self.symbol_named(word) {
                self.mark_used(symbol, pragma.loc);
            }
        }
    }

    fn symbol_named(&self, word: &str) -> Option<Symbol> {
        if word.is_empty() { None } else { self.scopes.find(Name::new(word)).map(|found| found.item) }
    }

    /// Only a count of one token is judged.
    fn check_unroll_count(&self, count: &str, pragma: &ast::Pragma) {
        let is_valid = |value: i128| (0..=MAX_UNROLL_COUNT).contains(&value);
        let may_be_valid = match self.symbol_named(count) {
            Some(symbol) if symbol.kind() == SymbolKind::Enumerator => symbol.enumerator_value().is_some_and(is_valid),
            Some(symbol) => symbol.get().constant.is_some(),
            None => !count.is_empty() && count.parse().map_or(true, is_valid),
        };
        if !may_be_valid {
            error!(
                self.diagnostics,
                NOT_CONSTANT, pragma.loc, "'#pragma GCC unroll' needs an integer constant from 0 to {MAX_UNROLL_COUNT}"
            );
        }
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

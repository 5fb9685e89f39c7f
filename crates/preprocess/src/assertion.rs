//! gcc's assertions: `#assert predicate(answer)`, `#unassert`, and `#predicate(answer)` in a condition.

use std::rc::Rc;

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_source::{Name, Token, TokenKind};
use ctyck_target::{Arch, Os, Target};

use crate::Preprocessor;
use crate::spelling::{Shown, join};

/// Without an answer, it stands for every answer to its predicate.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Assertion {
    predicate: Name,
    answer: Option<Vec<u8>>,
}

impl Assertion {
    fn covers(&self, other: &Assertion) -> bool {
        self.predicate == other.predicate && (self.answer.is_none() || self.answer == other.answer)
    }

    fn is_predefined(&self, target: &Target) -> bool {
        let answers: &[&str] = match (self.predicate.as_str(), target.arch()) {
            ("system", _) if target.os() == Os::Linux => &["linux", "unix", "posix"],
            ("cpu" | "machine", Arch::X86_64) => &["x86_64"],
            ("cpu" | "machine", Arch::I386) => &["i386"],
            ("cpu" | "machine", Arch::Arm) => &["arm"],
            _ => &[],
        };
        answers.iter().any(|known| self.answer.as_deref().is_none_or(|answer| answer == known.as_bytes()))
    }
}

impl Preprocessor {
    fn read_assertion(&mut self) -> Option<Assertion> {
        let predicate = self.next_raw();
        if predicate.kind != TokenKind::Identifier {
            error!(self.diagnostics, DIRECTIVE, predicate.loc, "expected a predicate name, not {}", Shown(predicate));
            return None;
        }
        if !self.is_at_left_paren() {
            return Some(Assertion { predicate: predicate.name(), answer: None });
        }
        self.next_raw();
        let mut answer = Vec::new();
        loop {
            let token = self.next_raw();
            match token.kind {
                TokenKind::RightParen if !answer.is_empty() => break,
                TokenKind::RightParen | TokenKind::Eof => {
                    error!(
                        self.diagnostics,
                        DIRECTIVE,
                        token.loc,
                        "expected an answer and ')' before {}",
                        Shown(token)
                    );
                    return None;
                }
                _ => answer.push(token),
            }
        }
        Some(Assertion { predicate: predicate.name(), answer: Some(join(&answer)) })
    }

    pub(crate) fn assert_directive(&mut self, directive: Token) {
        let Some(assertion) = self.read_assertion() else { return };
        let assertions = &mut Rc::make_mut(self.recorded.pragmas.get_mut()).assertions;
        if directive.name().as_str() == "unassert" {
            assertions.retain(|known| !assertion.covers(known));
        } else if assertion.answer.is_some() {
            assertions.push(assertion);
        } else {
            error!(self.diagnostics, DIRECTIVE, self.lexer.loc(), "expected '(' after the predicate");
            return;
        }
        self.expect_end_of_line(directive, catalog::EXTRA_TOKENS);
    }

    pub(crate) fn test_assertion(&mut self, hash: Token) -> Option<bool> {
        let test = self.read_assertion()?;
        if !pedwarn!(self.diagnostics, PEDANTIC, hash.loc, "assertions are a GNU extension").is_shown() {
            warning!(self.diagnostics, DEPRECATED, hash.loc, "assertions are a deprecated GNU extension");
        }
        let is_asserted = self.recorded.pragmas.get().assertions.iter().any(|known| test.covers(known));
        Some(is_asserted || test.is_predefined(&self.settings.target))
    }
}

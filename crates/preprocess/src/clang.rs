//! The operators and pragmas that only clang has.

use ctyck_diagnostics::{is_clang_warning, warning};
use ctyck_source::{Name, Token, TokenKind};
use ctyck_target::builtins::AttributeKind;
use ctyck_target::features::{self, TriplePart};

use crate::pragma::word;
use crate::spelling::unquote;
use crate::{Preprocessor, Settings};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum ClangOperator {
    HasWarning,
    HasDeclspec,
    IsIdentifier,
    IsTarget(TriplePart),
    /// ctyck builds no module, and evaluates no builtin as C++ does.
    AlwaysFalse,
}

pub(crate) const OPERATORS: &[(&str, ClangOperator)] = &[
    ("__has_warning", ClangOperator::HasWarning),
    ("__has_declspec_attribute", ClangOperator::HasDeclspec),
    ("__is_identifier", ClangOperator::IsIdentifier),
    ("__is_target_arch", ClangOperator::IsTarget(TriplePart::Arch)),
    ("__is_target_vendor", ClangOperator::IsTarget(TriplePart::Vendor)),
    ("__is_target_os", ClangOperator::IsTarget(TriplePart::Os)),
    ("__is_target_environment", ClangOperator::IsTarget(TriplePart::Environment)),
    ("__is_target_variant_os", ClangOperator::IsTarget(TriplePart::Variant)),
    ("__is_target_variant_environment", ClangOperator::IsTarget(TriplePart::Variant)),
    ("__building_module", ClangOperator::AlwaysFalse),
    ("__has_constexpr_builtin", ClangOperator::AlwaysFalse),
];

impl Preprocessor {
    /// After the `(`. The operand is not expanded.
    pub(crate) fn clang_operator(&mut self, kind: ClangOperator, operator: Token) -> Option<u64> {
        if kind == ClangOperator::HasWarning {
            return self.has_warning(operator);
        }
        let operand = self.next_raw();
        if kind != ClangOperator::IsIdentifier || operand.kind == TokenKind::Eof {
            self.check_in_operator(operand, TokenKind::Identifier, operator)?;
        }
        self.expect_in_operator(TokenKind::RightParen, operator)?;
        let Settings { dialect, target, .. } = &self.settings;
        let is_name = operand.kind == TokenKind::Identifier;
        let holds = match kind {
            ClangOperator::IsIdentifier => is_name && !is_keyword(operand.name(), &self.settings),
            ClangOperator::IsTarget(part) => features::is_target(part, operand.name().as_str(), target),
            ClangOperator::HasDeclspec => dialect.declspec && AttributeKind::find(operand.name(), target).is_some(),
            ClangOperator::HasWarning | ClangOperator::AlwaysFalse => false,
        };
        Some(holds.into())
    }

    fn has_warning(&mut self, operator: Token) -> Option<u64> {
        let mut token = self.expect_in_operator(TokenKind::String, operator)?;
        let mut option = Vec::new();
        while token.kind == TokenKind::String {
            option.extend(unquote(token.spelling().as_bytes()));
            token = self.next_expanded();
        }
        self.check_in_operator(token, TokenKind::RightParen, operator)?;
        Some(String::from_utf8_lossy(&option).strip_prefix("-W").is_some_and(is_clang_warning).into())
    }

    /// Whether clang knows the pragma, which then changes nothing that ctyck checks.
    pub(crate) fn is_pragma_of_clang(&self, tokens: &[Token]) -> bool {
        let of_microsoft = ["component", "deprecated", "function", "intrinsic", "optimize", "section", "warning"];
        match word(tokens.first()) {
            "clang" | "comment" | "float_control" | "mark" | "ms_struct" | "nounroll" | "unroll" | "unused" => true,
            name => self.settings.dialect.ms_extensions && of_microsoft.contains(&name),
        }
    }

    /// Apple's `#pragma options align=…`, as the `#pragma pack` that it amounts to.
    pub(crate) fn alignment_option(&mut self, operands: &[Token], pragma: Token) -> Option<Token> {
        let text: &[u8] = match word(operands.last()) {
            "reset" => b"(pop)",
            "packed" => b"(push,1)",
            "mac68k" => b"(push,2)",
            "native" | "natural" | "power" => b"(push,0)",
            _ => {
                warning!(self.diagnostics, PRAGMAS, pragma.loc, "malformed #pragma options is ignored");
                return None;
            }
        };
        let tokens = self.lexicon.tokens_of(text, pragma.loc);
        self.pack(&tokens, pragma.loc)
    }
}

fn is_keyword(name: Name, settings: &Settings) -> bool {
    let is_keyword = |keyword| ctyck_target::is_keyword(keyword, &settings.dialect, &settings.target);
    name.keyword().is_some_and(is_keyword) || matches!(name.as_str(), "__fp16" | "__bf16" | "__float128")
}

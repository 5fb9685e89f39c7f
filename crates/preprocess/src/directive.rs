//! Reads a directive's name and hands it on (C17 6.10).

use ctyck_diagnostics::{Certainty, Class, Rule, catalog, error, pedwarn, warning};
use ctyck_source::{Keyword, Name, Token, TokenKind, names};
use ctyck_target::Standard;

use crate::Preprocessor;
use crate::frame::IncludeKind;
use crate::spelling::{Shown, join};

pub(crate) const IF: Name = Keyword::If.name();
pub(crate) const ELSE: Name = Keyword::Else.name();

const SUGGESTED: &[&str] = &[
    "define", "include", "endif", "ifdef", "if", "else", "ifndef", "undef", "line", "elif", "error", "pragma",
    "warning",
];

impl Preprocessor {
    /// Obeys the directive that `hash` starts. A pragma or `#embed` adds tokens to `out`.
    #[inline(never)]
    pub(crate) fn directive(&mut self, hash: Token, out: &mut Vec<Token>) {
        self.lexer.in_directive = true;
        self.expander.begin_outermost();
        let directive = self.lexer.next(&mut self.lexicon);
        let is_conditional = directive.kind == TokenKind::Identifier
            && matches!(directive.name(), IF | names::IFDEF | names::IFNDEF | ELSE | names::ELIF | names::ENDIF);
        self.tally.effects = self.tally.effects.wrapping_add(u32::from(!is_conditional));
        match directive.kind {
            TokenKind::Identifier => self.named_directive(hash, directive, out),
            TokenKind::Number => self.line_marker(directive),
            TokenKind::Eof => {}
            _ => {
                let found = Shown(directive);
                error!(self.diagnostics, DIRECTIVE, directive.loc, "expected a directive after '#', not {found}");
            }
        }
        self.drop_expansions();
        self.lexer.skip_line(&mut self.lexicon);
        self.lexer.in_directive = false;
    }

    fn named_directive(&mut self, hash: Token, directive: Token, out: &mut Vec<Token>) {
        match directive.name() {
            names::DEFINE | names::UNDEF if self.settings.is_preprocessed => {}
            names::DEFINE => self.define_directive(directive),
            names::UNDEF => self.undef_directive(directive),
            names::INCLUDE => self.include_directive(IncludeKind::Include, directive),
            IF | names::IFDEF | names::IFNDEF => self.if_directive(hash, directive),
            ELSE | names::ELIF => self.else_directive(directive),
            names::ELIFDEF | names::ELIFNDEF if self.has_elifdef() => self.else_directive(directive),
            names::ENDIF => self.endif_directive(directive),
            names::PRAGMA => self.pragma_directive(hash, out),
            names::LINE => self.line_directive(directive),
            names::ERROR => self.message_directive(directive, Class::Error, catalog::ERROR_DIRECTIVE),
            names::WARNING => {
                self.note_c23_directive(directive);
                self.message_directive(directive, Class::Warning, catalog::CPP);
            }
            names::EMBED => {
                self.note_c23_directive(directive);
                self.embed_directive(out);
            }
            names::INCLUDE_NEXT => {
                self.note_gnu_directive(directive);
                self.include_directive(IncludeKind::Next, directive);
            }
            name => match name.as_str() {
                "import" => {
                    self.note_deprecated_directive(directive);
                    self.include_directive(IncludeKind::Import, directive);
                }
                "assert" | "unassert" => {
                    self.note_deprecated_directive(directive);
                    self.assert_directive(directive);
                }
                "ident" | "sccs" => {
                    self.note_gnu_directive(directive);
                    self.ident_directive(directive);
                }
                _ => self.unknown_directive(directive),
            },
        }
    }

    #[cold]
    fn unknown_directive(&mut self, directive: Token) {
        let name = directive.name().as_str();
        let distance = |known: &&str| strsim::osa_distance(name, known);
        let nearest = SUGGESTED.iter().copied().filter(|known| name.len() < 16 && distance(known) <= known.len() / 3);
        match nearest.min_by_key(distance) {
            Some(known) => {
                error!(self.diagnostics, DIRECTIVE, directive.loc, "invalid directive #{name}; did you mean #{known}?")
                    .fix_it(directive.span(), known, Certainty::Guess);
                // Going on as if it were fixed spares the errors that its absence would cause.
                if !matches!(known, "error" | "warning" | "line") {
                    self.named_directive(directive, directive.with_name(Name::new(known)), &mut Vec::new());
                }
            }
            None => {
                error!(self.diagnostics, DIRECTIVE, directive.loc, "invalid directive #{name}");
            }
        }
    }

    fn message_directive(&mut self, directive: Token, class: Class, rule: &'static Rule) {
        let text = self.lexer.rest_of_line(&mut self.lexicon);
        let message = format!("#{} {}", directive.name(), String::from_utf8_lossy(&text));
        self.diagnostics.report(class, rule, directive.loc, format_args!("{}", message.trim_end()));
    }

    fn ident_directive(&mut self, directive: Token) {
        let text = self.next_expanded();
        if text.kind == TokenKind::String {
            self.expect_end_of_expanded_line(directive);
        } else {
            error!(
                self.diagnostics,
                DIRECTIVE,
                text.loc,
                "#{} expects a string, not {}",
                directive.name(),
                Shown(text)
            );
        }
    }

    pub(crate) fn has_elifdef(&self) -> bool {
        self.settings.dialect.gnu || self.settings.dialect.c23()
    }

    pub(crate) fn note_c23_directive(&self, directive: Token) {
        if let Some((class, rule)) = self.diagnostics.rule_for_feature(Standard::C23, self.settings.dialect.standard) {
            let message = format_args!("#{} before C23 is a GNU extension", directive.name());
            self.diagnostics.report(class, rule, directive.loc, message);
        }
    }

    fn note_gnu_directive(&self, directive: Token) -> bool {
        pedwarn!(self.diagnostics, PEDANTIC, directive.loc, "#{} is a GNU extension", directive.name()).is_shown()
    }

    fn note_deprecated_directive(&self, directive: Token) {
        if !self.note_gnu_directive(directive) {
            warning!(
                self.diagnostics,
                DEPRECATED,
                directive.loc,
                "#{} is a deprecated GNU extension",
                directive.name()
            );
        }
    }

    pub(crate) fn expect_end_of_line(&mut self, directive: Token, rule: &'static Rule) {
        let next = self.lexer.next(&mut self.lexicon);
        self.refuse_extra_token(next, directive, rule);
    }

    pub(crate) fn expect_end_of_expanded_line(&mut self, directive: Token) {
        let next = self.next_expanded();
        self.refuse_extra_token(next, directive, catalog::EXTRA_TOKENS);
    }

    #[inline]
    fn refuse_extra_token(&self, next: Token, directive: Token, rule: &'static Rule) {
        if next.kind != TokenKind::Eof {
            let directive = join(&[directive]);
            let message = format_args!("extra tokens at the end of #{}", String::from_utf8_lossy(&directive));
            self.diagnostics.report(Class::Pedwarn, rule, next.loc, message);
        }
    }

    /// The rest of the directive, with no macro expanded.
    pub(crate) fn raw_line(&mut self) -> Vec<Token> {
        std::iter::repeat_with(|| self.next_raw()).take_while(|token| token.kind != TokenKind::Eof).collect()
    }
}

//! `#if` to `#endif` (C17 6.10.1), and the include guards that they form.

use ctyck_diagnostics::{catalog, error, warning};
use ctyck_source::{Loc, Token, TokenKind, names};

use crate::directive::{ELSE, IF};
use crate::lexer::{Lexer, Lexicon};
use crate::pragma::word;
use crate::{Event, Preprocessor};

/// An `#if` whose `#endif` is still to come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditional {
    /// The name of the directive that opened it.
    opener: Token,
    /// The `#` before that.
    pub start: Loc,
    else_at: Option<Loc>,
    has_branches: bool,
    /// One of its groups has been read, or it stands in a false group itself.
    is_settled: bool,
}

impl Preprocessor {
    pub(crate) fn if_directive(&mut self, hash: Token, directive: Token) {
        let is_true = self.test(directive);
        self.open(hash, directive, is_true);
        if is_true {
            self.note_taken_group(directive);
        } else {
            self.skip_groups();
        }
    }

    fn open(&mut self, hash: Token, opener: Token, is_settled: bool) {
        self.conditionals.push(Conditional { opener, start: hash.loc, else_at: None, has_branches: false, is_settled });
    }

    fn test(&mut self, directive: Token) -> bool {
        let wants_defined = match directive.name() {
            names::IFDEF | names::ELIFDEF => true,
            names::IFNDEF | names::ELIFNDEF => false,
            _ => return self.condition(directive),
        };
        let Some(name) = self.macro_name(directive) else { return false };
        self.expect_end_of_line(directive, catalog::EXTRA_TOKENS);
        self.log_mention(name);
        self.recorded.macros.test(name.name()) == wants_defined
    }

    /// `#else` or some `#elif`, after a group that was read.
    pub(crate) fn else_directive(&mut self, directive: Token) {
        if self.has_open_conditional(directive) {
            self.begin_branch(directive, true);
            self.skip_groups();
        }
    }

    /// Whether the branch is taken.
    fn begin_branch(&mut self, directive: Token, is_outermost: bool) -> bool {
        let index = self.conditionals.len() - 1;
        let conditional = self.conditionals[index];
        if let Some(else_at) = conditional.else_at {
            error!(self.diagnostics, DIRECTIVE, directive.loc, "#{} after #else", directive.name())
                .note(else_at, format_args!("the #else is here"));
        }
        self.conditionals[index].has_branches = true;
        if is_outermost && matches!(directive.name(), names::ELIFDEF | names::ELIFNDEF) {
            self.note_c23_directive(directive);
        }
        if directive.name() == ELSE {
            self.conditionals[index].else_at = Some(directive.loc);
            if is_outermost {
                self.expect_end_of_line(directive, catalog::ENDIF_LABELS);
            }
        }
        let is_taken = !conditional.is_settled && (directive.name() == ELSE || self.test(directive));
        self.conditionals[index].is_settled |= is_taken;
        if is_taken {
            self.note_taken_group(directive);
        }
        is_taken
    }

    pub(crate) fn endif_directive(&mut self, directive: Token) {
        if !self.has_open_conditional(directive) {
            return;
        }
        self.expect_end_of_line(directive, catalog::ENDIF_LABELS);
        let conditional = self.conditionals.pop().expect("one is open");
        let is_outermost = self.conditionals.len() == self.frame.outer_conditionals;
        if !is_outermost || conditional.has_branches {
            return;
        }
        let mut lexer = self.lexer.clone();
        let Some(guard) = self.lexicon.quietly(|lexicon| guard(&mut lexer, lexicon, conditional)) else { return };
        if !self.frame.mode.is_main_file {
            self.frame.mode.guard = Some(guard.name());
        }
        if self.diagnostics.may_warn(catalog::HEADER_GUARD) && !self.frame.mode.is_system {
            self.check_guard_definition(guard, lexer);
        }
    }

    /// `lexer` stands at the end of the line that tests `guard`.
    fn check_guard_definition(&mut self, guard: Token, mut lexer: Lexer) {
        lexer.in_directive = false;
        let [hash, directive, defined] = self.lexicon.quietly(|lexicon| [(); 3].map(|()| lexer.next(lexicon)));
        let is_definition = hash.kind == TokenKind::Hash && word(Some(&directive)) == "define";
        let tested = word(Some(&guard));
        let name = word(Some(&defined));
        if !is_definition || name == tested || self.recorded.macros.test(guard.name()) {
            return;
        }
        if strsim::osa_distance(tested, name) <= tested.len().max(name.len()) / 3 {
            warning!(
                self.diagnostics,
                HEADER_GUARD,
                guard.loc,
                "broken header guard: it tests '{tested}', but defines '{name}'"
            )
            .note(defined.loc, format_args!("did you mean to define '{tested}' here?"));
        }
    }

    fn has_open_conditional(&self, directive: Token) -> bool {
        let is_open = self.conditionals.len() > self.frame.outer_conditionals;
        if !is_open {
            error!(self.diagnostics, DIRECTIVE, directive.loc, "#{} without #if", directive.name());
        }
        is_open
    }

    /// Passes over false groups, and stops in the directive that ends them.
    fn skip_groups(&mut self) {
        let start = self.lexer.loc();
        let end = self.skip_to_last_directive().unwrap_or(self.lexer.loc());
        self.log(|| Event::Skipped { start, end });
    }

    /// Gives the `#` of that directive, unless the file ends first.
    fn skip_to_last_directive(&mut self) -> Option<Loc> {
        let depth = self.conditionals.len();
        loop {
            self.drop_expansions();
            self.lexer.skip_line(&mut self.lexicon);
            let hash = self.lexer.next_directive(&mut self.lexicon)?;
            // Only the names of conditionals matter, and they all start so.
            if !matches!(self.lexer.skip_blank(&self.lexicon), b'i' | b'e') {
                continue;
            }
            let directive = self.lexicon.quietly(|lexicon| self.lexer.next(lexicon));
            let is_outermost = self.conditionals.len() == depth;
            match directive.name() {
                IF | names::IFDEF | names::IFNDEF => self.open(hash, directive, true),
                names::ELIFDEF | names::ELIFNDEF if !self.has_elifdef() => {}
                ELSE | names::ELIF | names::ELIFDEF | names::ELIFNDEF if self.begin_branch(directive, is_outermost) => {
                    return Some(hash.loc);
                }
                names::ENDIF if is_outermost => {
                    self.endif_directive(directive);
                    return Some(hash.loc);
                }
                names::ENDIF => {
                    self.conditionals.pop();
                }
                _ => {}
            }
        }
    }

    pub(crate) fn close_conditionals_of_file(&mut self) {
        for Conditional { opener, .. } in self.conditionals.drain(self.frame.outer_conditionals..) {
            error!(self.diagnostics, DIRECTIVE, opener.loc, "unterminated #{}: it has no #endif", opener.name());
        }
    }
}

/// The macro that a conditional just closed tests, if it is `#ifndef X` or `#if !defined X` around the whole file.
fn guard(lexer: &mut Lexer, lexicon: &mut Lexicon, conditional: Conditional) -> Option<Token> {
    use TokenKind::{Bang, Eof, Identifier, LeftParen, RightParen};
    lexer.in_directive = false;
    lexer.skip_blank(lexicon);
    if !lexer.is_at_end() {
        return None;
    }
    lexer.at = 0;
    if lexer.next(lexicon).loc != conditional.start {
        return None;
    }
    lexer.in_directive = true;
    let line: [Token; 7] = std::array::from_fn(|_| lexer.next(lexicon));
    let is_defined_test = line[0].name() == IF && line[2].name() == names::DEFINED;
    match line.map(|token| token.kind) {
        [_, Identifier, Eof, ..] if line[0].name() == names::IFNDEF => Some(line[1]),
        [_, Bang, Identifier, Identifier, Eof, ..] if is_defined_test => Some(line[3]),
        [_, Bang, Identifier, LeftParen, Identifier, RightParen, Eof] if is_defined_test => Some(line[4]),
        _ => None,
    }
}

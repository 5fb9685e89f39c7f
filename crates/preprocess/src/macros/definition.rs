//! `#define` and `#undef`.

use std::rc::Rc;

use ctyck_diagnostics::{Class, catalog, error, pedwarn, warning};
use ctyck_source::{Token, TokenKind, names};
use ctyck_target::{Dialect, Standard};
use rustc_hash::FxHashSet;

use super::builtin::Builtin;
use super::table::{Body, MacroId};
use super::template::{MAX_LINEAR_SEARCH, Parameters, Template};
use crate::lexer::{Lexer, Lexicon};
use crate::spelling::{SPACING, Shown, join};
use crate::{Event, Preprocessor};

impl Preprocessor {
    /// The name after `#define`, `#ifdef` or their kin.
    pub(crate) fn macro_name(&mut self, directive: Token) -> Option<Token> {
        let token = self.lexer.next(&mut self.lexicon);
        if token.kind != TokenKind::Identifier {
            let directive = directive.name();
            error!(
                self.diagnostics,
                MACRO_DEFINITION,
                token.loc,
                "#{directive} expects a macro name, not {}",
                Shown(token)
            );
            return None;
        }
        if token.name() == names::DEFINED && matches!(directive.name(), names::DEFINE | names::UNDEF) {
            error!(self.diagnostics, MACRO_DEFINITION, token.loc, "'defined' cannot be a macro name");
            return None;
        }
        if matches!(token.name(), names::VA_ARGS | names::VA_OPT) {
            self.refuse_outside_variadic_macro(token);
        }
        (!self.check_poison(token)).then_some(token)
    }

    /// Reports a poisoned name.
    #[inline]
    pub(crate) fn check_poison(&self, token: Token) -> bool {
        let is_poisoned = self.recorded.pragmas.get().has_poison
            && self.recorded.macros.builtin(token.name()) == Some(Builtin::Poisoned);
        if is_poisoned {
            error!(self.diagnostics, MACRO_USE, token.loc, "use of the poisoned name {}", Shown(token));
        }
        is_poisoned
    }

    #[cold]
    pub(super) fn refuse_outside_variadic_macro(&self, token: Token) {
        let name = token.name();
        pedwarn!(self.diagnostics, MACRO_SYNTAX, token.loc, "{name} can only appear in the body of a variadic macro");
    }

    pub(crate) fn define_directive(&mut self, directive: Token) {
        let Some(name) = self.macro_name(directive) else { return };
        self.warn_if_keyword(name);
        let Some(mut body) = self.read_body() else { return };
        let defined = self.at_first_inclusion(name, &mut body);
        let id = if self.is_in_shared_header() {
            self.recorded.macros.add_lasting(defined, body, self.frame.mode.is_system)
        } else {
            self.recorded.macros.add(defined, body)
        };
        if let Some(old) = self.recorded.macros.replaced(name.name()) {
            self.check_redefinition(name, old, id);
        }
        self.recorded.macros.set(name.name(), Some(id));
        self.log(|| Event::Defined { name: name.name(), loc: name.loc });
    }

    /// Moves a definition in a system header to the same text in that header's first inclusion. The C library includes
    /// some headers again and again, and each time they undefine and define such macros as `NULL`. What uses those must
    /// not depend on how many times that was.
    #[inline]
    fn at_first_inclusion(&self, name: Token, body: &mut Body) -> Token {
        match (self.frame.first_inclusion, body) {
            (Some(first), Body::Unread { base, .. }) if !self.frame.mode.is_renumbered => {
                let loc = first.offset(name.loc.raw() - base.raw());
                *base = first;
                Token { loc, ..name }
            }
            _ => name,
        }
    }

    #[inline]
    fn warn_if_keyword(&self, name: Token) {
        if self.diagnostics.may_warn(catalog::KEYWORD_MACRO)
            && is_keyword(name.name().as_bytes(), &self.settings.dialect)
        {
            warning!(self.diagnostics, KEYWORD_MACRO, name.loc, "the keyword {} is used as a macro name", Shown(name));
        }
    }

    fn read_body(&mut self) -> Option<Body> {
        let after_name = self.lexer.at;
        let parameters = read_parameters(&mut self.lexer, &mut self.lexicon)?;
        let is_spaced = parameters.is_some() || self.lexer.file.padded_text()[after_name] <= b' ';
        if is_spaced && !self.recorded.pragmas.get().has_poison && self.lexer.skip_plain_body(&mut self.lexicon) {
            return Some(Body::Unread {
                file: self.lexer.file.clone(),
                base: self.lexer.base,
                after_name: after_name as u32,
            });
        }
        let mut tokens = std::mem::take(&mut self.line);
        let first = read_tokens(&mut self.lexer, &mut self.lexicon, &mut tokens);
        if let Some(first) = first.filter(|first| parameters.is_none() && !first.flags.intersects(SPACING)) {
            let class = if self.settings.dialect.c99() { Class::Pedwarn } else { Class::Warning };
            let message = format_args!("missing white space after the macro name");
            self.diagnostics.report(class, catalog::MACRO_SYNTAX, first.loc, message);
        }
        for &token in &tokens {
            self.check_body_token(token, parameters.as_ref());
        }
        let template = Template::compile(parameters, &tokens, &self.diagnostics);
        self.line = tokens;
        Some(Body::Template(Rc::new(template?)))
    }

    #[inline]
    fn check_body_token(&self, token: Token, parameters: Option<&Parameters>) {
        let variadic = || parameters.filter(|it| it.is_variadic).and_then(|it| it.names.last().copied());
        match (token.kind, token.name()) {
            (TokenKind::UnclosedQuote, _) => {
                let quote = token.spelling().as_bytes().iter().find(|byte| matches!(byte, b'"' | b'\''));
                let quote = quote.map_or('"', |&quote| char::from(quote));
                pedwarn!(self.diagnostics, INVALID_PP_TOKEN, token.loc, "missing terminating {quote} character");
            }
            (TokenKind::Identifier, names::VA_ARGS) if variadic() != Some(names::VA_ARGS) => {
                self.refuse_outside_variadic_macro(token)
            }
            (TokenKind::Identifier, names::VA_OPT) if variadic().is_none() => self.refuse_outside_variadic_macro(token),
            (TokenKind::Identifier, names::VA_OPT) if !self.settings.dialect.c23() && !self.settings.dialect.gnu => {
                pedwarn!(self.diagnostics, PEDANTIC, token.loc, "__VA_OPT__ is not available before C23");
            }
            (TokenKind::Identifier, _) => {
                self.check_poison(token);
            }
            _ => {}
        }
    }

    #[cold]
    fn check_redefinition(&mut self, name: Token, old: MacroId, new: MacroId) {
        if let Body::Builtin(builtin) = self.recorded.macros[old].body {
            if builtin != Builtin::One {
                pedwarn!(
                    self.diagnostics,
                    BUILTIN_MACRO_REDEFINED,
                    name.loc,
                    "built-in macro {} redefined",
                    Shown(name)
                );
            }
            return;
        }
        let is_same = old == new || self.template(old).is_same(&self.template(new));
        // The C library defines some standard macros again, before the main file.
        let is_written = || self.sources.is_in_main_file(name.loc) || self.sources.included_at(name.loc).is_some();
        if !is_same || is_standard_macro(name) && is_written() {
            pedwarn!(self.diagnostics, MACRO_REDEFINED, name.loc, "macro {} redefined", Shown(name))
                .note(self.recorded.macros[old].loc, format_args!("the previous definition is here"));
        }
    }

    pub(crate) fn undef_directive(&mut self, directive: Token) {
        let Some(name) = self.macro_name(directive) else { return };
        self.warn_if_keyword(name);
        // Asking only about reserved names keeps most headers free of what they undefine.
        if matches!(name.name().as_bytes(), [b'_', b'_' | b'P', ..]) {
            let is_builtin = self.recorded.macros.builtin(name.name()).is_some_and(|builtin| builtin != Builtin::One);
            if is_builtin || is_standard_macro(name) && self.recorded.macros.test(name.name()) {
                warning!(
                    self.diagnostics,
                    BUILTIN_MACRO_REDEFINED,
                    name.loc,
                    "undefining the built-in macro {}",
                    Shown(name)
                );
            }
        }
        self.recorded.macros.set(name.name(), None);
        self.log_mention(name);
        self.expect_end_of_line(directive, catalog::EXTRA_TOKENS);
    }

    /// Of a macro that is not built in.
    #[inline]
    pub(super) fn template(&mut self, id: MacroId) -> Rc<Template> {
        match &self.recorded.macros[id].body {
            Body::Template(template) => template.clone(),
            _ => self.compile_unread(id),
        }
    }

    #[inline(never)]
    fn compile_unread(&mut self, id: MacroId) -> Rc<Template> {
        let Body::Unread { file, base, after_name } = &self.recorded.macros[id].body else {
            unreachable!("a built-in has no template")
        };
        let mut lexer = Lexer::of_line(file.clone(), *base, *after_name as usize);
        let mut tokens = std::mem::take(&mut self.expander.spare);
        let parameters = self.lexicon.quietly(|lexicon| {
            let parameters = read_parameters(&mut lexer, lexicon).flatten();
            read_tokens(&mut lexer, lexicon, &mut tokens);
            parameters
        });
        let template =
            Rc::new(Template::compile(parameters, &tokens, &self.diagnostics).expect("a plain body has no error"));
        self.expander.spare = tokens;
        self.recorded.macros[id].body = Body::Template(template.clone());
        template
    }

    /// The text of `-dM`, in the order of the names.
    pub(crate) fn definitions(&mut self) -> Vec<u8> {
        let mut ids = self.recorded.macros.defined();
        ids.retain(|&id| !matches!(self.recorded.macros[id].body, Body::Builtin(_)));
        ids.sort_by_key(|&id| self.recorded.macros[id].name.as_bytes());
        let mut text = Vec::new();
        for id in ids {
            let template = self.template(id);
            text.extend(format!("#define {}", self.recorded.macros[id].name).bytes());
            if let Some(parameters) = &template.parameters {
                let names =
                    parameters.names.iter().map(|&name| if name == names::VA_ARGS { "" } else { name.as_str() });
                let dots = if parameters.is_variadic { "..." } else { "" };
                text.extend(format!("({}{dots})", names.collect::<Vec<_>>().join(",")).bytes());
            }
            text.push(b' ');
            text.extend(join(&template.tokens));
            text.push(b'\n');
        }
        text
    }
}

fn is_keyword(word: &[u8], dialect: &Dialect) -> bool {
    const OF_C89: &[u8] =
        b"auto break case char const continue default do double else enum extern float for goto if int \
        long register return short signed sizeof static struct switch typedef union unsigned void volatile while";
    const OF_C23: &[u8] =
        b"alignas alignof bool constexpr false nullptr static_assert thread_local true typeof typeof_unqual";
    let is_in = |list: &[u8]| list.split(|&byte| byte == b' ').any(|keyword| keyword == word);
    is_in(OF_C89) || dialect.c99() && is_in(b"inline restrict") || dialect.c23() && is_in(OF_C23)
}

/// C17 6.10.8p2
fn is_standard_macro(name: Token) -> bool {
    matches!(
        name.name().as_bytes(),
        b"__STDC__" | b"__STDC_VERSION__" | b"__STDC_HOSTED__" | b"__STDC_UTF_16__" | b"__STDC_UTF_32__"
    )
}

/// Gives the first token as it was written: in `tokens` no space comes before it.
fn read_tokens(lexer: &mut Lexer, lexicon: &mut Lexicon, tokens: &mut Vec<Token>) -> Option<Token> {
    tokens.clear();
    tokens.extend(lexer.tokens(lexicon));
    let first = *tokens.first()?;
    tokens[0].flags -= SPACING;
    Some(first)
}

/// `None` after an error, and `Some(None)` for an object-like macro.
fn read_parameters(lexer: &mut Lexer, lexicon: &mut Lexicon) -> Option<Option<Parameters>> {
    if !lexer.touches_left_paren(lexicon) {
        return Some(None);
    }
    lexer.next(lexicon);
    let mut parameters = Parameters::default();
    let mut later_names = FxHashSet::default();
    loop {
        let token = lexer.next(lexicon);
        let name = match token.kind {
            TokenKind::RightParen if parameters.names.is_empty() => return Some(Some(parameters)),
            TokenKind::Identifier => token.name(),
            TokenKind::Ellipsis => names::VA_ARGS,
            _ => {
                error!(
                    lexicon.diagnostics,
                    MACRO_DEFINITION,
                    token.loc,
                    "expected a parameter name, not {}",
                    Shown(token)
                );
                return None;
            }
        };
        let is_among_first = parameters.names.iter().take(MAX_LINEAR_SEARCH).any(|&earlier| earlier == name);
        let is_among_later = parameters.names.len() >= MAX_LINEAR_SEARCH && !later_names.insert(name);
        if is_among_first || is_among_later {
            error!(lexicon.diagnostics, MACRO_DEFINITION, token.loc, "duplicate macro parameter '{name}'");
            return None;
        }
        parameters.names.push(name);
        let mut next = if token.kind == TokenKind::Ellipsis { token } else { lexer.next(lexicon) };
        if !lexicon.is_quiet {
            check_parameter(token, next, lexicon);
        }
        if next.kind == TokenKind::Ellipsis {
            parameters.is_variadic = true;
            next = lexer.next(lexicon);
        }
        match next.kind {
            TokenKind::RightParen => return Some(Some(parameters)),
            TokenKind::Comma if !parameters.is_variadic => {}
            _ => {
                let wanted = if parameters.is_variadic { "')' after '...'" } else { "',' or ')' after a parameter" };
                error!(lexicon.diagnostics, MACRO_DEFINITION, next.loc, "expected {wanted}, not {}", Shown(next));
                return None;
            }
        }
    }
}

fn check_parameter(token: Token, next: Token, lexicon: &Lexicon) {
    let diagnostics = &lexicon.diagnostics;
    match (token.kind, next.kind) {
        (TokenKind::Identifier, _) if matches!(token.name(), names::VA_ARGS | names::VA_OPT) => {
            pedwarn!(diagnostics, MACRO_SYNTAX, token.loc, "{} cannot be a parameter name", token.name());
        }
        (TokenKind::Identifier, TokenKind::Ellipsis) => {
            pedwarn!(diagnostics, VARIADIC_MACROS, next.loc, "named variadic macro parameters are a GNU extension");
        }
        (TokenKind::Ellipsis, _) if !lexicon.dialect.c99() => {
            pedwarn!(diagnostics, VARIADIC_MACROS, token.loc, "variadic macros are not available before C99");
        }
        (TokenKind::Ellipsis, _)
            if let Some((class, rule)) = diagnostics.rule_for_feature(Standard::C99, lexicon.dialect.standard) =>
        {
            diagnostics.report(class, rule, token.loc, format_args!("variadic macros are not available before C99"));
        }
        _ => {}
    }
}

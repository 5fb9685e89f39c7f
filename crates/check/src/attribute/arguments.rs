//! The forms of attributes' arguments: words, strings, constants and positions of parameters.

use ctyck_parser::ast;
use ctyck_scope::{FunctionType, Symbol, SymbolKind, Type};
use ctyck_source::{Name, Spelling};
use ctyck_target::builtins::AttributeKind;

use super::Attribute;
use crate::Check;
use crate::decl::MAX_ALIGNMENT;

/// What the parameter at a position must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ParameterKind {
    Pointer,
    Integer,
    String,
}

pub(super) fn word(argument: &ast::Expr) -> Option<Name> {
    match argument.kind {
        ast::ExprKind::Identifier(name) => Some(name),
        _ => None,
    }
}

/// A word without the double underscores that may surround it.
pub(super) fn bare_word(argument: &ast::Expr) -> Option<&'static str> {
    let text = word(argument)?.as_str();
    Some(text.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(text))
}

pub(super) fn is_string(ty: Type) -> bool {
    ty.pointee().is_some_and(Type::is_character)
}

impl<'a> Check<'_, 'a> {
    /// The arguments of an attribute that is ignored are still read as expressions, but for a first word if it takes one.
    pub(super) fn check_ignored_arguments(&mut self, arguments: &'a [ast::Expr<'a>], takes_word: bool) {
        let expressions = match arguments {
            [first, rest @ ..] if takes_word && word(first).is_some() => rest,
            _ => arguments,
        };
        for argument in expressions {
            self.unevaluated(|check| check.expr(argument));
        }
    }

    /// `None`, with no diagnostic, if the argument is not a string.
    pub(super) fn string_if_any(&mut self, argument: &'a ast::Expr<'a>) -> Option<&'a [u8]> {
        match argument.without_parens().kind {
            ast::ExprKind::String(pieces) => Some(self.string(pieces).bytes),
            _ => None,
        }
    }

    pub(super) fn string_argument(&mut self, attribute: Attribute<'a>) -> Option<Spelling> {
        let argument = attribute.arguments.first()?;
        let text = self.string_if_any(argument).map(Spelling::new);
        if text.is_none() && !matches!(argument.kind, ast::ExprKind::Error) {
            self.reject_attribute(Attribute { loc: argument.loc, ..attribute }, format_args!("needs a string"));
        }
        text
    }

    pub(super) fn choice_argument(
        &mut self,
        attribute: Attribute<'a>,
        choices: &[&'static str],
    ) -> Option<&'static str> {
        let text = self.string_argument(attribute)?;
        let choice = choices.iter().copied().find(|choice| choice.as_bytes() == text.as_bytes());
        if choice.is_none() {
            self.reject_attribute(attribute, format_args!("needs one of \"{}\"", choices.join("\", \"")));
        }
        choice
    }

    /// `Err` if the argument drew an error, and `Ok(None)` if it is valid but not an integer constant.
    pub(super) fn integer_if_any(&mut self, argument: &'a ast::Expr<'a>) -> Result<Option<i128>, ()> {
        let value = self.expr(argument);
        if value.ty.holds_error() {
            return Err(());
        }
        Ok(if value.ty.is_integer() { value.integer() } else { None })
    }

    pub(super) fn integer_argument(&mut self, attribute: Attribute<'a>) -> Option<i128> {
        let value = self.integer_if_any(attribute.arguments.first()?).ok()?;
        if value.is_none() {
            self.reject_attribute(attribute, format_args!("needs an integer constant"));
        }
        value
    }

    pub(super) fn alignment_argument(&mut self, attribute: Attribute<'a>) -> Option<u32> {
        if attribute.arguments.is_empty() {
            return Some(self.target.biggest_align);
        }
        match self.integer_argument(attribute)? {
            0 => self.ignore_attribute(attribute, format_args!("asks for an alignment of zero")),
            value if value < 0 || value.count_ones() != 1 => {
                self.reject_attribute(attribute, format_args!("needs a positive power of 2, not {value}"));
            }
            value if value > MAX_ALIGNMENT.into() => {
                self.reject_attribute(attribute, format_args!("asks for {value}, but the maximum is {MAX_ALIGNMENT}"));
            }
            value => return Some(value as u32),
        }
        None
    }

    pub(super) fn function_argument(&mut self, attribute: Attribute<'a>) -> Option<Symbol> {
        let value = self.expr(attribute.arguments.first()?);
        let function = value.symbol().filter(|symbol| symbol.kind() == SymbolKind::Function);
        if function.is_none() && !value.ty.holds_error() {
            self.reject_attribute(attribute, format_args!("needs the name of a function"));
        }
        function
    }

    /// The position, from 1, of the parameter that the argument at `index` refers to.
    pub(super) fn position_argument(
        &mut self,
        attribute: Attribute<'a>,
        index: usize,
        function: FunctionType,
        wanted: ParameterKind,
    ) -> Option<u16> {
        let Some(value) = self.integer_if_any(attribute.arguments.get(index)?).ok()? else {
            self.ignore_attribute(attribute, format_args!("needs an integer constant as argument {}", index + 1));
            return None;
        };
        let position = u16::try_from(value).ok().filter(|&position| position > 0);
        let parameter = position.and_then(|position| function.parameters.get(usize::from(position) - 1));
        let Some(parameter) = parameter else {
            if function.has_prototype || position.is_none() {
                self.ignore_attribute(attribute, format_args!("refers to parameter {value}, which does not exist"));
                return None;
            }
            return position;
        };
        let (fits, what) = match wanted {
            ParameterKind::Pointer => (parameter.is_pointer() || parameter.is_union(), "a pointer"),
            ParameterKind::Integer => (parameter.is_integer() && !parameter.is_bool(), "an integer"),
            ParameterKind::String => (is_string(parameter), "a string"),
        };
        if fits || parameter.holds_error() {
            return position;
        }
        let reason = format_args!("refers to parameter {value}, which is {}, not {what}", parameter.quoted());
        if wanted == ParameterKind::String || attribute.kind == AttributeKind::Access {
            self.reject_attribute(attribute, reason);
        } else {
            self.ignore_attribute(attribute, reason);
        }
        None
    }
}

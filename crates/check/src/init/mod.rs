//! Initializers (C23 6.7.11).

mod compound_literal;
mod cursor;
mod designator;
mod list;
mod parts;
mod value;

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{Length, Type};
use ctyck_source::Loc;
use ctyck_typed::Initializer;

use self::parts::Parts;
use crate::Check;

/// What an object's storage demands of its initializer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StorageDuration {
    Automatic,
    Static,
    Constexpr,
}

impl<'a> Check<'_, 'a> {
    /// Returns the object's type too, since an array may take its length from here.
    pub(crate) fn initializer(
        &mut self,
        syntax: ast::Initializer<'a>,
        ty: Type,
        duration: StorageDuration,
        is_nonstring: bool,
    ) -> (Initializer<'a>, Type) {
        let mode = self.mode.in_initializer(duration != StorageDuration::Automatic);
        let (initializer, length) = self.in_mode(mode, |check| {
            let copies_record = ty.is_record() && matches!(syntax, ast::Initializer::Expr(_));
            if ty.has_variable_size() && !copies_record {
                return (check.variable_size_initializer(syntax), None);
            }
            match syntax {
                ast::Initializer::Expr(expr) => {
                    let value = check.expr(expr);
                    let length = if ty.is_array() { value::string_length(value) } else { None };
                    (Initializer::Value(check.initial_value(value, ty, duration)), length)
                }
                ast::Initializer::List(list) => {
                    let mut parts = Parts::new(duration, list);
                    let length = check.braced(list, cursor::Subobject::whole(ty, is_nonstring), &mut parts);
                    (parts.finish(ty, check.arena), Some(length))
                }
            }
        });
        let ty = match (ty.length(), ty.element(), length) {
            (Some(Length::Incomplete), Some(element), Some(length)) => {
                self.completed_array(element, length, syntax.start())
            }
            (Some(Length::Incomplete), ..) => self.error_type(),
            _ => ty,
        };
        (initializer, ty)
    }

    fn completed_array(&mut self, element: Type, length: u64, loc: Loc) -> Type {
        let ty = self.scopes.types.array(element, Length::Fixed(length));
        if ty.size().is_some_and(|size| self.is_too_large(size)) {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER, loc, "array size is too large: the initializer gives too many elements"
            );
            return self.error_type();
        }
        if length == 0 {
            pedantic!(self, loc, "ISO C does not allow an empty initializer for an array of unknown size");
        }
        ty
    }

    // C23 6.7.11p4
    fn variable_size_initializer(&mut self, syntax: ast::Initializer<'a>) -> Initializer<'a> {
        match syntax {
            ast::Initializer::List(list) if list.items.is_empty() => self.check_empty_braces(list),
            _ => {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    syntax.start(),
                    "a variable-sized object cannot have an initializer other than '{{}}'"
                );
            }
        }
        Initializer::Parts(&[])
    }

    fn check_empty_braces(&self, list: &ast::InitializerList) {
        if !list.is_recovered {
            since!(self, C23, list.open, "ISO C before C23 forbids empty initializer braces");
        }
    }
}

//! Initializers (C23 6.7.11) and compound literals (C23 6.5.3.6).

mod cursor;
mod designator;
mod list;
mod parts;
mod value;

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, SpecifierKind, StorageClass};
use ctyck_scope::{Length, Qualifiers, Type};
use ctyck_source::Loc;
use ctyck_typed::{CompoundLiteral, Expr, ExprFlags, ExprKind, Initializer, Part};

use self::parts::Parts;
use crate::Check;
use crate::expr::inherited;

/// What an object's storage demands of its initializer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Duration {
    Automatic,
    Static,
    Constexpr,
}

impl<'a> Check<'_, 'a> {
    /// Gives the object's type too, since an array may take its length from here.
    pub(crate) fn initializer(
        &mut self,
        syntax: ast::Initializer<'a>,
        ty: Type,
        duration: Duration,
    ) -> (Initializer<'a>, Type) {
        let mode = self.mode.in_initializer(duration != Duration::Automatic);
        let (initializer, length) = self.in_mode(mode, |check| {
            if ty.has_variable_size() && !matches!(syntax, ast::Initializer::Expr(_) if ty.is_record()) {
                return (check.variable_size_initializer(syntax), None);
            }
            match syntax {
                ast::Initializer::Expr(expr) => {
                    let value = check.expr(expr);
                    let length = value::string_length(value).filter(|_| ty.is_array());
                    (Initializer::Value(check.initial_value(value, ty, duration)), length)
                }
                ast::Initializer::List(list) => {
                    let mut parts = Parts::new(duration, list);
                    let length = check.braced(list, cursor::Object::whole(ty), &mut parts);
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
            error!(self.diagnostics, INVALID_INITIALIZER, loc, "the initializer makes the array too large");
            return self.error_type();
        } else if length == 0 {
            pedantic!(self, loc, "ISO C forbids an array of unknown size to have an empty initializer");
        }
        ty
    }

    // C23 6.7.11p4
    fn variable_size_initializer(&mut self, syntax: ast::Initializer<'a>) -> Initializer<'a> {
        match syntax {
            ast::Initializer::List(list) if list.items.is_empty() => self.check_empty_braces(list),
            _ => drop(error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                syntax.start(),
                "an object of variable size can have only an empty initializer"
            )),
        }
        Initializer::Parts(&[])
    }

    fn check_empty_braces(&self, list: &ast::InitializerList) {
        if !self.dialect.c23() && !list.is_recovered {
            pedantic!(self, list.open, "ISO C before C23 forbids empty initializer braces");
        }
    }

    pub(crate) fn compound_literal(&mut self, syntax: &'a ast::CompoundLiteral<'a>, loc: Loc) -> &'a Expr<'a> {
        if !self.dialect.c99() {
            pedantic!(self, loc, "ISO C90 does not have compound literals");
        }
        let mut storage = crate::decl::StorageClasses::default();
        for specifier in syntax.storage {
            if let SpecifierKind::Storage(class) = specifier.kind {
                self.add_storage_class(&mut storage, class, specifier.loc);
            }
        }
        let is_static = !self.scopes.is_in_body() && self.scopes.depth() == 0 || storage.is(StorageClass::Static);
        if storage.any().is_some() && !self.dialect.c23() {
            pedantic!(self, loc, "ISO C before C23 does not let a compound literal have a storage class");
        }
        let is_register = storage.is(StorageClass::Register);
        if matches!(storage.class, Some(StorageClass::Typedef | StorageClass::Extern | StorageClass::Auto))
            || is_register && is_static
            || storage.is_thread_local && !is_static
        {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS, storage.loc, "a compound literal cannot have this storage class here"
            );
        }

        let first_bound = self.bounds.len();
        let mut ty = self.compound_literal_type(syntax.ty);
        let bounds = self.take_bounds(first_bound);
        if ty.has_variable_size() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                loc,
                "a compound literal cannot have the type {}, whose size is variable",
                ty.quoted()
            );
            ty = self.error_type();
        } else if !ty.is_complete() && !ty.is_array() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "a compound literal needs a complete object type, and not {}",
                ty.quoted()
            );
            ty = self.error_type();
        } else if storage.is_constexpr && self.is_valid_constexpr(ty, loc) {
            ty = ty.qualified(Qualifiers::CONST);
        }
        let duration = match is_static {
            _ if storage.is_constexpr => Duration::Constexpr,
            true => Duration::Static,
            false => Duration::Automatic,
        };
        // Within a static initializer in a block, the literal is automatic, but its values may still be copied out.
        let folds_objects = self.mode.folds_objects;
        let (initializer, ty) = self.initializer(ast::Initializer::List(syntax.list), ty, duration);
        if ty.holds_error() {
            return self.error_expr(loc);
        }
        let effects = match initializer {
            Initializer::Value(value) => inherited(value),
            Initializer::Parts(parts) => parts
                .iter()
                .filter_map(|part| part.value)
                .fold(ExprFlags::empty(), |flags, value| flags | inherited(value)),
        };
        let register = if is_register { ExprFlags::IN_REGISTER } else { ExprFlags::empty() };
        let literal = self.arena.alloc(CompoundLiteral { initializer, is_static, is_constexpr: storage.is_constexpr });
        let mut place = self.node(ExprKind::CompoundLiteral(literal), ty, loc, ExprFlags::LVALUE | effects | register);
        if storage.is_constexpr || folds_objects {
            place = self.with_stored_constant(place, storage.is_constexpr);
        }
        self.with_bounds(bounds, place)
    }

    /// The initializer of a compound literal, in the form that a static one must have.
    pub(crate) fn static_initializer(&mut self, initializer: Initializer<'a>) -> Option<Initializer<'a>> {
        Some(match initializer {
            Initializer::Value(value) => Initializer::Value(self.static_value(value)?),
            Initializer::Parts(parts) => {
                let convert = |part: &Part<'a>| match part.value {
                    Some(value) => Some(Part { value: Some(self.static_value(value)?), ..*part }),
                    None => Some(*part),
                };
                let parts: Vec<_> = parts.iter().map(convert).collect::<Option<_>>()?;
                Initializer::Parts(self.arena.alloc_slice_copy(&parts))
            }
        })
    }
}

//! Compound literals (C23 6.5.3.6).

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, SpecifierKind, StorageClass};
use ctyck_scope::Qualifiers;
use ctyck_source::Loc;
use ctyck_typed::{CompoundLiteral, Expr, ExprFlags, ExprKind, Initializer, Part};

use super::StorageDuration;
use crate::Check;
use crate::decl::StorageClasses;
use crate::expr::{inherited, inherited_from_all};

impl<'a> Check<'_, 'a> {
    pub(crate) fn compound_literal(&mut self, syntax: &'a ast::CompoundLiteral<'a>, loc: Loc) -> &'a Expr<'a> {
        since!(self, C99, loc, "ISO C90 does not have compound literals");
        let storage = self.compound_literal_storage(syntax.storage, loc);
        let is_static = self.has_static_duration(storage);
        let first_bound = self.bounds.len();
        let mut ty = self.compound_literal_type(syntax.ty);
        let bounds = self.take_bounds(first_bound);
        self.note_whole_use(ty);
        if ty.holds_error() {
            ty = self.error_type();
        } else if ty.has_variable_size() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                loc,
                "a compound literal cannot have the variable-sized type {}",
                ty.quoted()
            );
            ty = self.error_type();
        } else if !ty.is_complete() && !ty.is_array() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "a compound literal needs a complete object type, not {}",
                ty.quoted()
            );
            ty = self.error_type();
        } else if storage.is_constexpr && self.is_valid_constexpr(ty, loc) {
            ty = ty.qualified(Qualifiers::CONST);
        }
        let duration = if storage.is_constexpr {
            StorageDuration::Constexpr
        } else if is_static {
            StorageDuration::Static
        } else {
            StorageDuration::Automatic
        };
        // Within a static initializer in a block, the literal is automatic, but its values may still be copied out.
        let folds_objects = self.mode.folds_objects;
        let (initializer, ty) = self.initializer(ast::Initializer::List(syntax.list), ty, duration, false);
        if ty.holds_error() {
            return self.error_expr(loc);
        }
        let effects = match initializer {
            Initializer::Value(value) => inherited(value),
            Initializer::Parts(parts) => inherited_from_all(parts.iter().filter_map(|part| part.value)),
        };
        let register = if storage.is(StorageClass::Register) { ExprFlags::IN_REGISTER } else { ExprFlags::empty() };
        let literal = self.arena.alloc(CompoundLiteral { initializer, is_static, is_constexpr: storage.is_constexpr });
        let mut lvalue = self.node(ExprKind::CompoundLiteral(literal), ty, loc, ExprFlags::LVALUE | effects | register);
        if storage.is_constexpr || folds_objects {
            lvalue = self.with_stored_constant(lvalue, storage.is_constexpr);
        }
        self.with_bounds(bounds, lvalue)
    }

    fn compound_literal_storage(&self, specifiers: ast::Specifiers, loc: Loc) -> StorageClasses {
        let mut storage = StorageClasses::default();
        for specifier in specifiers {
            if let SpecifierKind::Storage(class) = specifier.kind {
                self.add_storage_class(&mut storage, class, specifier.loc);
            }
        }
        if storage.any().is_some() {
            since!(self, C23, loc, "ISO C before C23 does not allow a storage class in a compound literal");
        }
        let is_static = self.has_static_duration(storage);
        let has_valid_class = match storage.class {
            Some(StorageClass::Typedef | StorageClass::Extern | StorageClass::Auto) => false,
            Some(StorageClass::Register) => !is_static,
            _ => true,
        };
        if !has_valid_class || (storage.is_thread_local && !is_static) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS, storage.loc, "invalid storage class for this compound literal"
            );
        }
        storage
    }

    fn has_static_duration(&self, storage: StorageClasses) -> bool {
        self.is_file_scope() || storage.is(StorageClass::Static)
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

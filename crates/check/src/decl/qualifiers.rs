//! Type qualifiers, `_Atomic` and address spaces (C17 6.7.3).

use ctyck_diagnostics::{catalog, error, warning};
use ctyck_parser::ast::{self, Qualifier};
use ctyck_scope::{AddressSpace, Qualifiers, Type};
use ctyck_source::Loc;

use crate::Check;

#[derive(Clone, Copy, Default)]
pub(super) struct WrittenQualifiers {
    pub(super) bits: Qualifiers,
    pub(super) is_atomic: bool,
    space: Option<AddressSpace>,
    /// The location of the last qualifier.
    pub(super) loc: Loc,
}

impl WrittenQualifiers {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bits.is_empty() && !self.is_atomic && self.space.is_none()
    }
}

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn add_qualifier(&self, written: &mut WrittenQualifiers, qualifier: Qualifier, loc: Loc) {
        written.loc = loc;
        let (bit, word) = match qualifier {
            Qualifier::Const => (Qualifiers::CONST, "const"),
            Qualifier::Volatile => (Qualifiers::VOLATILE, "volatile"),
            Qualifier::Restrict => (Qualifiers::RESTRICT, "restrict"),
            Qualifier::Atomic => {
                since!(self, C11, loc, "ISO C before C11 does not have '_Atomic'");
                written.is_atomic = true;
                return;
            }
            Qualifier::AddressSpace(space) => {
                let earlier = written.space.replace(space);
                if let Some(other) = earlier
                    && other != space
                {
                    self.report_address_space_conflict(other, space, loc);
                }
                return;
            }
        };
        if written.bits.contains(bit) {
            if !self.dialect.c99() && self.diagnostics.may_warn(catalog::PEDANTIC) {
                pedantic!(self, loc, "ISO C90 forbids repeating '{word}'");
            } else if !loc.is_in_macro_body() {
                warning!(self.diagnostics, DUPLICATE_DECL_SPECIFIER, loc, "repeated '{word}' qualifier");
            }
        }
        written.bits |= bit;
    }

    #[inline(always)]
    pub(super) fn qualify(&mut self, ty: Type, written: WrittenQualifiers) -> Type {
        let is_plain = !written.bits.contains(Qualifiers::RESTRICT) && !written.is_atomic && written.space.is_none();
        let needs_no_check = written.is_empty() || (is_plain && !ty.is_function());
        if needs_no_check { ty.qualified(written.bits) } else { self.qualify_checked(ty, written) }
    }

    #[inline(never)]
    fn qualify_checked(&mut self, mut ty: Type, written: WrittenQualifiers) -> Type {
        let WrittenQualifiers { mut bits, loc, .. } = written;
        if ty.holds_error() {
            return ty;
        }
        if bits.contains(Qualifiers::RESTRICT) && ty.innermost_element().pointee().is_none_or(Type::is_function) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'restrict' applies only to pointers to objects, not to {}",
                ty.quoted()
            );
            bits -= Qualifiers::RESTRICT;
        }
        if written.is_atomic && (ty.is_array() || ty.is_function()) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'_Atomic' cannot be applied to the array or function type {}",
                ty.quoted()
            );
        } else if written.is_atomic {
            ty = self.scopes.types.atomic(ty);
        }
        if ty.is_function() {
            pedantic!(self, loc, "ISO C forbids qualified function types");
            return ty;
        }
        match (written.space, ty.innermost_element().address_space()) {
            (Some(space), Some(other)) if space != other => self.report_address_space_conflict(other, space, loc),
            (Some(space), _) => ty = self.scopes.types.in_address_space(ty, space),
            (None, _) => {}
        }
        ty.qualified(bits)
    }

    fn report_address_space_conflict(&self, first: AddressSpace, second: AddressSpace, loc: Loc) {
        error!(self.diagnostics, INVALID_SPECIFIERS, loc, "conflicting address spaces '{first}' and '{second}'");
    }

    // C17 6.7.2.4p3
    #[inline(never)]
    pub(super) fn atomic_specifier(&mut self, type_name: &'a ast::TypeName<'a>, loc: Loc) -> Type {
        let ty = self.type_name(type_name);
        let is_qualified = ty.unqualified().canonical() != ty.canonical();
        if is_qualified && !ty.is_array() && !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'_Atomic' cannot be applied to the qualified type {}",
                ty.quoted()
            );
            return ty;
        }
        let mut qualifiers = WrittenQualifiers::default();
        self.add_qualifier(&mut qualifiers, Qualifier::Atomic, loc);
        self.qualify(ty, qualifiers)
    }
}

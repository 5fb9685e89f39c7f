//! The casts that sparse allows only with `force`. Any cast changes a distinct type.

use ctyck_diagnostics::catalog;
use ctyck_parser::ast;
use ctyck_scope::Type;
use ctyck_source::{Loc, Name};
use ctyck_target::IntKind;
use ctyck_typed::Expr;

use super::declaration::is_forced;
use super::{fits, is_bitwise, is_plain_null};
use crate::Check;

impl Check<'_, '_> {
    #[cold]
    pub(crate) fn check_cast_marks(&mut self, value: &Expr, to: Type, written: &ast::TypeName, loc: Loc) {
        let is_valid_c = [value.ty, to].iter().all(|ty| ty.is_scalar() && !ty.holds_error());
        if !is_valid_c || is_forced(written.specifiers, &written.declarator) {
            return;
        }
        self.check_cast_brand(value, to, loc);
        self.check_cast_space(value, to, loc);
    }

    fn check_cast_brand(&mut self, value: &Expr, to: Type, loc: Loc) {
        let from = value.ty.unqualified();
        let types = format_args!("{} to {}", from.quoted(), to.quoted());
        if !fits(value, to.brand()) && !to.is_bool() {
            if is_bitwise(to.brand()) {
                self.warn_of_marks(catalog::BITWISE, loc, format_args!("cast to a restricted type: {types}"));
            } else if is_bitwise(from.brand()) {
                self.warn_of_marks(catalog::BITWISE, loc, format_args!("cast from a restricted type: {types}"));
            }
        }
        if let (Some(a), Some(b)) = (from.pointee(), to.pointee())
            && a.brand() != b.brand()
            && (is_bitwise(a.brand()) || is_bitwise(b.brand()))
            && !is_plain_null(value)
        {
            let message = format_args!("cast changes whether the pointer is to a restricted type: {types}");
            self.warn_of_marks(catalog::BITWISE_POINTER, loc, message);
        }
    }

    fn check_cast_space(&mut self, value: &Expr, to: Type, loc: Loc) {
        let from = value.ty.unqualified();
        let types = format_args!("{} to {}", from.quoted(), to.quoted());
        match (pointed_space(from), pointed_space(to)) {
            (Some(old), Some(new)) if old != new => {
                self.warn_of_marks(catalog::ADDRESS_SPACE, loc, format_args!("cast between address spaces: {types}"));
            }
            (Some(old), None) => {
                let rule = if self.is_bare_address(to) { catalog::CAST_FROM_AS } else { catalog::ADDRESS_SPACE };
                self.warn_of_marks(rule, loc, format_args!("cast removes the address space '{old}': {types}"));
            }
            (None, Some(new)) if !self.is_bare_address(from) && !is_plain_null(value) => {
                let message = format_args!("cast adds the address space '{new}': {types}");
                self.warn_of_marks(catalog::CAST_TO_AS, loc, message);
            }
            _ => {}
        }
    }

    /// `unsigned long` and `uintptr_t` hold an address of any space.
    fn is_bare_address(&self, ty: Type) -> bool {
        ty.int_kind().is_some_and(|kind| kind == IntKind::UnsignedLong || kind == self.target.size_type)
    }
}

fn pointed_space(ty: Type) -> Option<Name> {
    ty.pointee()?.innermost_element().marks().space
}

//! The types and widths of bit-fields (C17 6.7.2.1p4, p5).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::{Integer, Tag, Type};
use ctyck_target::IntKind;

use crate::Check;
use crate::constant::{as_u64, is_negative};

impl<'a> Check<'_, 'a> {
    pub(super) fn bit_field_width(
        &mut self,
        width: &'a ast::Expr<'a>,
        declarator: &ast::Declarator,
        ty: Type,
    ) -> Option<u16> {
        let loc = declarator.loc;
        let field = || match declarator.name {
            Some(name) => format!("bit-field '{name}'"),
            None => "an unnamed bit-field".to_owned(),
        };
        let value = self.integer_constant(width, "the width of a bit-field")?;
        let integer = if ty.is_atomic() { None } else { ty.integer() };
        let Some(integer) = integer else {
            if !ty.holds_error() {
                error!(
                    self.diagnostics,
                    INVALID_MEMBER,
                    loc,
                    "invalid type for {}: {} is not a complete, non-atomic integer type",
                    field(),
                    ty.quoted()
                );
            }
            return None;
        };
        let is_standard = matches!(ty.int_kind(), Some(IntKind::Int | IntKind::UnsignedInt | IntKind::Bool))
            || integer.kind.is_none();
        if !is_standard {
            since!(self, C99, loc, "ISO C90 allows only 'int' and 'unsigned int' as the type of {}", field());
        }
        if is_negative(value) {
            error!(self.diagnostics, INVALID_MEMBER, loc, "negative width for {}", field());
            return None;
        }
        let bits = integer.bits;
        let Some(width) = as_u64(value).filter(|&width| width <= bits.into()) else {
            error!(self.diagnostics, INVALID_MEMBER, loc, "{} is wider than its type, whose width is {bits}", field());
            return None;
        };
        let width = width as u16;
        if width == 0 && declarator.name.is_some() {
            error!(
                self.diagnostics,
                INVALID_MEMBER,
                loc,
                "{} has zero width, which only an unnamed bit-field may have",
                field()
            );
            return None;
        }
        if width > 0 && !holds_enumerators(ty, Integer { bits: width, ..integer }) {
            warning!(self.diagnostics, BITFIELD_WIDTH, loc, "{} is too narrow for the values of its enum", field());
        }
        Some(width)
    }
}

/// Whether `field` can hold each enumerator of `ty`. True if `ty` is not an enum.
fn holds_enumerators(ty: Type, field: Integer) -> bool {
    let Some(body) = ty.tag().and_then(Tag::body) else { return true };
    body.enumerators.iter().all(|enumerator| field.holds(enumerator.value.get(), field.is_signed))
}

//! Numbers, characters and strings.

use ctyck_diagnostics::{catalog, warning};
use ctyck_literal::{Float, FloatSuffix, IntegerType, Number, StringLiteral};
use ctyck_parser::ast;
use ctyck_scope::{FloatKind, Length, Qualifiers, Type, Wide};
use ctyck_source::{Loc, Spelling};
use ctyck_target::IntKind;
use ctyck_typed::{Constant, Expr, ExprFlags, ExprKind};

use super::node::INTEGER;
use crate::Check;

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn number(&mut self, spelling: Spelling, loc: Loc) -> &'a Expr<'a> {
        match self.literals().number(spelling, loc) {
            None => self.error_expr(loc),
            Some(Number::Integer(integer)) => {
                let ty = match integer.ty {
                    IntegerType::Standard(kind) => self.scopes.types.integer(kind),
                    IntegerType::BitInt { width, is_signed } => self.scopes.types.bit_int(width as u16, is_signed),
                };
                if let Some(digits) = integer.large {
                    return self.folded(ExprKind::Literal, ty, loc, INTEGER, Some(Constant::Large(digits)));
                }
                let value = integer.value as i128;
                if integer.is_imaginary {
                    return self.imaginary([0, value].map(|part| Constant::Integer(Wide::new(part))), ty, loc);
                }
                self.integer_literal(value, ty, loc)
            }
            Some(Number::Floating(floating)) => {
                if self.diagnostics.may_warn(catalog::UNSUFFIXED_FLOAT_CONSTANTS)
                    && spelling.as_bytes().last().is_some_and(|last| !last.is_ascii_alphabetic())
                    && floating.suffix == FloatSuffix::Double
                {
                    warning!(
                        self.diagnostics,
                        UNSUFFIXED_FLOAT_CONSTANTS,
                        loc,
                        "floating constant without a suffix, which makes it a 'double'"
                    );
                }
                let ty = self.scopes.types.float(float_kind(floating.suffix));
                let value = match ty.float() {
                    Some((_, format)) => floating.value.convert(format).value,
                    None => floating.value,
                };
                if floating.is_imaginary {
                    return self.imaginary([Float::zero(value.format()), value].map(Constant::Float), ty, loc);
                }
                self.literal(Constant::Float(value), ty, loc)
            }
        }
    }

    fn imaginary(&mut self, parts: [Constant<'a>; 2], part: Type, loc: Loc) -> &'a Expr<'a> {
        let ty = self.scopes.types.complex(part);
        self.literal(Constant::Complex(self.arena.alloc(parts)), ty, loc)
    }

    pub(super) fn character(&mut self, spelling: Spelling, loc: Loc) -> &'a Expr<'a> {
        let Some(character) = self.literals().character(spelling, loc) else { return self.error_expr(loc) };
        let literal = self.integer_literal(character.value.into(), self.scopes.types.integer(character.kind), loc);
        literal.flags.update(|flags| flags | ExprFlags::CHARACTER);
        literal
    }

    pub(super) fn boolean(&mut self, value: bool, loc: Loc) -> &'a Expr<'a> {
        self.integer_literal(value.into(), self.scopes.types.integer(IntKind::Bool), loc)
    }

    pub(super) fn nullptr(&mut self, loc: Loc) -> &'a Expr<'a> {
        let null = Some(Constant::Integer(Wide::new(0)));
        self.folded(ExprKind::Literal, self.scopes.types.nullptr, loc, ExprFlags::NULL_POINTER_CONSTANT, null)
    }

    pub(crate) fn string(&self, pieces: ast::StringLiteral<'a>) -> StringLiteral<'a> {
        self.literals().string(pieces.iter().map(|piece| (piece.spelling, piece.loc)), self.arena)
    }

    pub(crate) fn string_expr(&mut self, string: StringLiteral<'a>, loc: Loc) -> &'a Expr<'a> {
        // As in gcc, `-Wwrite-strings` makes the elements `const`, and the rules for qualifiers give the warnings.
        let is_const = self.diagnostics.may_warn(catalog::WRITE_STRINGS);
        self.qualified_string(string, if is_const { Qualifiers::CONST } else { Qualifiers::empty() }, loc)
    }

    pub(super) fn qualified_string(
        &mut self,
        string: StringLiteral<'a>,
        qualifiers: Qualifiers,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let element = self.scopes.types.integer(string.encoding.element(self.target, self.dialect.c23()));
        let length = Length::Fixed(string.unit_count() as u64 + 1);
        let ty = self.scopes.types.array(element.qualified(qualifiers), length);
        self.node(ExprKind::String(self.arena.alloc(string)), ty, loc, ExprFlags::LVALUE)
    }
}

fn float_kind(suffix: FloatSuffix) -> FloatKind {
    match suffix {
        FloatSuffix::Float => FloatKind::Float,
        FloatSuffix::Double => FloatKind::Double,
        FloatSuffix::LongDouble => FloatKind::LongDouble,
        FloatSuffix::Float16 => FloatKind::Float16,
        FloatSuffix::Float32 => FloatKind::Float32,
        FloatSuffix::Float64 => FloatKind::Float64,
        FloatSuffix::Float128 => FloatKind::Float128,
        FloatSuffix::Float32x => FloatKind::Float32x,
        FloatSuffix::Float64x => FloatKind::Float64x,
        FloatSuffix::BFloat16 => FloatKind::BFloat16,
        FloatSuffix::Decimal32 => FloatKind::Decimal32,
        FloatSuffix::Decimal64 => FloatKind::Decimal64,
        FloatSuffix::Decimal128 => FloatKind::Decimal128,
    }
}

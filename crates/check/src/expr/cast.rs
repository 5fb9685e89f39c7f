//! Casts (C17 6.5.4).

use ctyck_diagnostics::{catalog, warning};
use ctyck_parser::ast;
use ctyck_scope::{Kind, Member, SymbolFlags, Type};
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::inherited;
use crate::Check;

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn cast(
        &mut self,
        type_name: &'a ast::TypeName<'a>,
        operand: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let start = self.bounds.len();
        let ty = self.type_name(type_name).unqualified();
        let bounds = self.take_bounds(start);
        let value = if ty.is_void() { self.value_or_void(operand) } else { self.value(operand) };
        self.warn_of_cast(value, ty, loc);
        if value.ty.holds_mark() || ty.holds_mark() {
            self.check_cast_marks(value, ty, type_name, loc);
        }
        let cast = self.cast_value(value, ty, loc);
        self.with_bounds(bounds, cast)
    }

    #[inline]
    fn warn_of_cast(&self, value: &Expr, ty: Type, loc: Loc) {
        let from = value.ty;
        if self.diagnostics.may_warn(catalog::USELESS_CAST)
            && ty.is_same_unqualified(from)
            && !ty.is_void()
            && !ty.holds_error()
            && value.bit_field().is_none()
        {
            warning!(self.diagnostics, USELESS_CAST, loc, "useless cast: the value has type {} already", ty.quoted());
        }
        let class = |ty: Type| (std::mem::discriminant(&ty.kind()), ty.is_bool());
        if self.diagnostics.may_warn(catalog::BAD_FUNCTION_CAST)
            && matches!(value.kind, ExprKind::Call(_))
            && value.constant.is_none()
            && ty.is_scalar()
            && from.is_scalar()
            && class(ty) != class(from)
            && !value.is(ExprFlags::UNTYPED)
        {
            warning!(
                self.diagnostics,
                BAD_FUNCTION_CAST,
                loc,
                "cast of a call's result from {} to {}, which is another kind of type",
                from.quoted(),
                ty.quoted()
            );
        }
    }

    fn cast_value(&mut self, value: &'a Expr<'a>, ty: Type, loc: Loc) -> &'a Expr<'a> {
        let from = value.ty;
        let mut flags = ExprFlags::empty();
        match (ty.kind(), from.kind()) {
            _ if ty.holds_error() || from.holds_error() || value.is(ExprFlags::UNTYPED) => {}
            (Kind::Void, _) => return self.node(ExprKind::Convert(value), ty, loc, inherited(value)),
            (Kind::Record(_) | Kind::Enum(_), _) if !ty.is_complete() => {
                return fail!(self, INCOMPLETE_TYPE, loc, "cast to the incomplete type {}", ty.quoted());
            }
            _ if ty.is_arithmetic() && from.is_arithmetic() => {
                // C17 6.6p6: a floating constant may be the immediate operand of a cast.
                let is_constexpr = value.symbol().is_some_and(|symbol| symbol.is(SymbolFlags::CONSTEXPR));
                let is_floating_constant = matches!(value.kind, ExprKind::Literal) || is_constexpr;
                if ty.is_integer() && from.is_real_floating() && is_floating_constant {
                    flags = ExprFlags::INTEGER_CONSTANT | ExprFlags::INTEGER_OPERANDS;
                }
            }
            (Kind::Pointer(to), Kind::Pointer(pointee)) => {
                if to.is_function() != pointee.is_function() && !value.is(ExprFlags::NULL_POINTER_CONSTANT) {
                    pedantic!(self, loc, "ISO C forbids a cast between a function pointer and an object pointer");
                }
            }
            (Kind::Pointer(to), _) if from.is_integer() => {
                let is_void_pointer = to.canonical() == self.scopes.types.void;
                if is_void_pointer && value.is(ExprFlags::NULL_POINTER_CONSTANT) {
                    flags = ExprFlags::NULL_POINTER_CONSTANT;
                } else if value.constant.is_none() && differs_in_size(from, ty) {
                    warning!(
                        self.diagnostics,
                        INT_TO_POINTER_CAST,
                        loc,
                        "integer cast to a pointer of a different size: {} to {}",
                        from.quoted(),
                        ty.quoted()
                    );
                }
            }
            (_, Kind::Pointer(_)) if ty.is_integer() => {
                if differs_in_size(ty, from) {
                    warning!(
                        self.diagnostics,
                        POINTER_TO_INT_CAST,
                        loc,
                        "pointer cast to an integer of a different size: {} to {}",
                        from.quoted(),
                        ty.quoted()
                    );
                }
            }
            (Kind::Pointer(_) | Kind::Nullptr, Kind::Nullptr) => {}
            (Kind::Integer(_), Kind::Nullptr) if ty.is_bool() => {}
            (Kind::Nullptr, _) if value.is(ExprFlags::NULL_POINTER_CONSTANT) => {}
            (Kind::Vector(..), Kind::Vector(..) | Kind::Integer(_) | Kind::Enum(_))
            | (Kind::Integer(_) | Kind::Enum(_), Kind::Vector(..))
                if ty.size() == from.size() =>
            {
                return self.node(ExprKind::Reinterpret(value), ty, loc, inherited(value));
            }
            (Kind::Vector(..), _) if self.target.is_clang() && from.is_real() => return self.splat(value, ty),
            (Kind::Float(..), Kind::Vector(..)) if self.target.is_clang() && ty.size() == from.size() => {
                return self.node(ExprKind::Reinterpret(value), ty, loc, inherited(value));
            }
            (Kind::Record(_), Kind::Record(_)) if self.compatibility.holds_unqualified(ty, from) => {
                pedantic!(self, loc, "ISO C forbids a cast to a struct or union, even of the same type");
            }
            _ if ty.is_union() => return self.cast_to_union(value, ty, loc),
            _ => return fail!(self, INVALID_CAST, loc, "cannot cast {} to {}", from.quoted(), ty.quoted()),
        }
        self.conversion(value, ty, loc, flags)
    }

    fn cast_to_union(&mut self, value: &'a Expr<'a>, ty: Type, loc: Loc) -> &'a Expr<'a> {
        let members = ty.record().and_then(|tag| tag.body()).unwrap_or_default().members;
        let fits =
            |member: Member| member.bit_field.is_none() && self.compatibility.holds_unqualified(member.ty, value.ty);
        let Some(index) = members.iter().position(fits) else {
            return fail!(
                self,
                INVALID_CAST,
                loc,
                "cannot cast to {}, which has no member of type {}",
                ty.quoted(),
                value.ty.quoted()
            );
        };
        pedantic!(self, loc, "ISO C forbids a cast to a union");
        self.node(ExprKind::ToUnion(value, members.slot(index)), ty, loc, inherited(value))
    }
}

/// Whether a cast between the two deserves a warning. gcc exempts `bool` and enums.
fn differs_in_size(integer: Type, pointer: Type) -> bool {
    integer.size() != pointer.size() && !integer.is_bool() && !integer.is_enum()
}

//! Implicit conversions: decay, the promotions and the usual arithmetic conversions (C17 6.3).

use ctyck_scope::{FloatKind, Integer, Kind, SymbolFlags, Type, Wide};
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_typed::{Constant, Expr, ExprFlags, ExprKind};

use super::binary::truth_value;
use super::node::{inherited, inherited_with_integer};
use crate::Check;
use crate::constant::{Folded, fold_conversion};

impl<'a> Check<'_, 'a> {
    /// The value of an expression: it decays, and must have a complete type.
    #[inline(always)]
    pub(crate) fn read(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        match expr.ty.kind() {
            Kind::Integer(_) | Kind::Pointer(_) | Kind::Float(..) if !expr.ty.holds_mark() => expr,
            _ => self.read_other(expr),
        }
    }

    #[inline(never)]
    fn read_other(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        if expr.ty.holds_mark() {
            self.check_access(expr);
        }
        match expr.ty.kind() {
            Kind::Array(..) | Kind::Function(_) => self.decay(expr),
            Kind::Void => {
                fail!(self, INVALID_OPERANDS, expr.start(), "'void' expression used as a value")
            }
            _ if expr.ty.is_complete() => expr,
            _ => fail!(self, INCOMPLETE_TYPE, expr.loc, "use of a value of the incomplete type {}", expr.ty.quoted()),
        }
    }

    // C17 6.3.2.1p3, p4
    pub(crate) fn decay(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        let pointee = match expr.ty.kind() {
            Kind::Array(..) if expr.is(ExprFlags::IN_REGISTER) => {
                return fail!(
                    self,
                    INVALID_OPERANDS,
                    expr.loc,
                    "'register' array cannot decay to a pointer, because it has no address"
                );
            }
            Kind::Array(element, _) => element.qualified(expr.ty.qualifiers()),
            Kind::Function(_) => expr.ty,
            _ => return expr,
        };
        self.pointer_to(ExprKind::Decay(expr), expr, pointee, expr.loc, ExprFlags::IMPLICIT)
    }

    /// The node that takes the address of `lvalue`.
    pub(super) fn pointer_to(
        &mut self,
        kind: ExprKind<'a>,
        lvalue: &'a Expr<'a>,
        pointee: Type,
        loc: Loc,
        flags: ExprFlags,
    ) -> &'a Expr<'a> {
        let ty = self.scopes.types.pointer(pointee);
        let mut root = lvalue;
        while let ExprKind::Member(whole, _) | ExprKind::Unary(_, whole) = root.kind {
            root = whole;
        }
        match root.kind {
            ExprKind::Symbol(symbol) => {
                if symbol.is(SymbolFlags::LOCAL) {
                    symbol.update(|data| data.flags |= SymbolFlags::ADDRESS_TAKEN);
                }
                self.node(kind, ty, loc, flags)
            }
            // The classic `offsetof` takes the address of a member at a constant address.
            ExprKind::Dereference(pointer) | ExprKind::Index(pointer, _) if pointer.constant.is_some() => {
                let offset = self.locate(lvalue).and_then(|address| self.pointer_constant(address.offset.into(), ty));
                self.folded(kind, ty, loc, flags | inherited(lvalue), offset)
            }
            _ => self.node(kind, ty, loc, flags | inherited(lvalue)),
        }
    }

    pub(super) fn pointer_constant(&self, address: i128, ty: Type) -> Option<Constant<'a>> {
        fold_conversion(Constant::Integer(Wide::new(address)), ty, ty, self.arena).map(Folded::value)
    }

    /// An implicit conversion that the caller has found to be allowed.
    #[inline]
    pub(crate) fn convert(&mut self, value: &'a Expr<'a>, ty: Type) -> &'a Expr<'a> {
        if value.ty.is_same_unqualified(ty) {
            value
        } else {
            self.conversion(value, ty.unqualified(), value.loc, ExprFlags::IMPLICIT)
        }
    }

    pub(super) fn conversion(&mut self, value: &'a Expr<'a>, ty: Type, loc: Loc, flags: ExprFlags) -> &'a Expr<'a> {
        if value.ty.holds_error() || ty.holds_error() {
            return self.error_expr(loc);
        }
        if value.is(ExprFlags::UNTYPED) {
            return self.node(value.kind, ty, value.loc, inherited(value));
        }
        let from_operand = if ty.is_integer() { inherited_with_integer(value) } else { inherited(value) };
        let mut flags = flags | from_operand;
        let constant = match value.constant {
            Some(&constant) => {
                let folded = fold_conversion(constant, value.ty, ty, self.arena);
                if matches!(folded, Some(Folded::Overflowed(_))) {
                    flags |= ExprFlags::OVERFLOWED;
                }
                folded.map(Folded::value)
            }
            None if ty.is_bool() => self.known_truth(value).map(truth_value),
            None => None,
        };
        self.folded(ExprKind::Convert(value), ty, loc, flags, constant)
    }

    /// The type that the integer promotions give a value (C17 6.3.1.1p2).
    #[inline]
    pub(crate) fn promoted_type(&self, value: &Expr) -> Type {
        let types = &self.scopes.types;
        let Some(integer) = value.ty.integer() else { return value.ty.unqualified() };
        let int_bits = u16::from(self.target.int.size) * 8;
        // A bit-field that is wider than `int` keeps its declared type.
        let narrow_width = bit_field_width(value).filter(|&width| width <= int_bits);
        match integer.kind {
            None => value.ty.unqualified(),
            Some(kind) if (kind as u8) < IntKind::Int as u8 || narrow_width.is_some() => {
                let fits_int = narrow_width.unwrap_or(integer.bits) < int_bits || integer.is_signed;
                types.integer(if fits_int { IntKind::Int } else { IntKind::UnsignedInt })
            }
            Some(kind) if value.ty.is_enum() => types.integer(kind),
            Some(_) => value.ty.unqualified(),
        }
    }

    /// The width and the declared type, if the value comes from a bit-field that is narrower than that type. To clang it
    /// has the declared type.
    pub(super) fn narrowed_bit_field(&self, value: &Expr) -> Option<(u16, Integer)> {
        let width = bit_field_width(value).filter(|_| !self.target.is_clang())?;
        let declared = value.ty.integer()?;
        (width < declared.bits).then_some((width, declared))
    }

    /// The type of a value as `typeof` and `sizeof` see it. That of a bit-field is the narrowest that holds it.
    pub(crate) fn observed_type(&mut self, value: &Expr) -> Type {
        let Some((width, declared)) = self.narrowed_bit_field(value) else { return value.ty };
        if declared.kind.is_none() {
            return self.scopes.types.bit_int(width, declared.is_signed);
        }
        let size = u64::from(width.div_ceil(8).next_power_of_two());
        self.scopes.types.integer_of_size(size, declared.is_signed).unwrap_or(value.ty)
    }

    #[inline]
    pub(crate) fn promote(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        self.convert(value, self.promoted_type(value))
    }

    // C17 6.5.2.2p6
    pub(crate) fn promote_argument(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        match value.ty.float() {
            Some((FloatKind::Float | FloatKind::Fp16, _)) => {
                self.convert(value, self.scopes.types.float(FloatKind::Double))
            }
            _ => self.promote(value),
        }
    }

    /// Brings two arithmetic operands to their common real type, and returns the result's type (C17 6.3.1.8).
    #[inline]
    pub(crate) fn usual_conversions(
        &mut self,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        loc: Loc,
    ) -> (&'a Expr<'a>, &'a Expr<'a>, Type) {
        let a = self.promoted_type(left);
        let b = self.promoted_type(right);
        if a.is_integer() && b.is_integer() {
            let common = if a == b { a } else { self.common_integer(a, b) };
            return (self.convert(left, common), self.convert(right, common), common);
        }
        let Some(real) = self.common_real(a.real_part(), b.real_part()) else {
            let error = fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot mix decimal and binary floating types: {} and {}",
                a.quoted(),
                b.quoted()
            );
            return (error, error, error.ty);
        };
        let common = if a.is_complex() || b.is_complex() { self.scopes.types.complex(real) } else { real };
        let [left, right] =
            [left, right].map(|side| self.convert(side, if side.ty.is_complex() { common } else { real }));
        (left, right, common)
    }

    fn common_integer(&self, a: Type, b: Type) -> Type {
        let (Some(x), Some(y)) = (a.integer(), b.integer()) else { return a };
        let (higher_type, lower_type) = if x.rank() >= y.rank() { (a, b) } else { (b, a) };
        let (higher, lower) = if x.rank() >= y.rank() { (x, y) } else { (y, x) };
        let holds_both = !higher.is_signed || lower.is_signed || higher.bits > lower.bits;
        if holds_both {
            return higher_type;
        }
        match higher.kind {
            Some(kind) if higher.rank() > lower.rank() => self.scopes.types.integer(kind.unsigned()),
            _ => lower_type,
        }
    }

    fn common_real(&self, a: Type, b: Type) -> Option<Type> {
        let common = match (a.float(), b.float()) {
            (None, None) => self.common_integer(a, b),
            (Some(_), None) => a,
            (None, Some(_)) => b,
            (Some((x, _)), Some((y, _))) if x.is_decimal() != y.is_decimal() => return None,
            (Some((a_kind, a_format)), Some((b_kind, b_format))) if (a_format, a_kind) >= (b_format, b_kind) => a,
            (Some(_), Some(_)) => b,
        };
        // `__fp16` is a format for storage only.
        match common.float() {
            Some((FloatKind::Fp16, _)) => Some(self.scopes.types.float(FloatKind::Float)),
            _ => Some(common),
        }
    }
}

/// The value of an assignment to a bit-field, and of a comma or a block that ends in one, has the field's width too.
#[inline]
fn bit_field_width(mut value: &Expr) -> Option<u16> {
    loop {
        value = match value.kind {
            ExprKind::Member(_, member) => return member.get().bit_field.map(|field| field.width),
            ExprKind::Assign(inner, _) | ExprKind::Step(_, inner) | ExprKind::Comma(_, inner) => inner,
            ExprKind::CompoundAssign(assign) => assign.target,
            ExprKind::Statements(_, Some(last)) => last,
            _ => return None,
        }
    }
}

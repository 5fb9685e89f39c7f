//! Making the nodes of typed expressions.

use std::cell::Cell;

use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{BoundValue, Constant, Expr, ExprFlags, ExprKind, WithBounds};

use crate::Check;

const INTEGER: ExprFlags = ExprFlags::INTEGER_CONSTANT.union(ExprFlags::INTEGER_OPERANDS);

/// What any expression takes over from an operand.
#[inline]
pub(crate) fn inherited(operand: &Expr) -> ExprFlags {
    operand.flags.get() & (ExprFlags::SIDE_EFFECTS | ExprFlags::OVERFLOWED | ExprFlags::FOLDED_AS_EXTENSION)
}

/// What an operation that an integer constant expression may hold takes over from its operand.
#[inline]
pub(super) fn inherited_with_integer(operand: &Expr) -> ExprFlags {
    inherited(operand) | operand.flags.get() & INTEGER
}

#[inline]
pub(super) fn combined(left: &Expr, right: &Expr) -> ExprFlags {
    inherited(left) | inherited(right) | left.flags.get() & right.flags.get() & INTEGER
}

#[inline]
pub(super) fn parenthesized<'a>(expr: &'a Expr<'a>) -> &'a Expr<'a> {
    expr.flags.update(|flags| flags | ExprFlags::PARENTHESIZED);
    expr
}

/// Reading a volatile object is a side effect.
#[inline]
pub(super) fn lvalue_of(ty: Type) -> ExprFlags {
    if ty.is_volatile() { ExprFlags::LVALUE | ExprFlags::SIDE_EFFECTS } else { ExprFlags::LVALUE }
}

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(crate) fn node(&self, kind: ExprKind<'a>, ty: Type, loc: Loc, flags: ExprFlags) -> &'a Expr<'a> {
        let flags = Cell::new(flags - ExprFlags::INTEGER_CONSTANT);
        self.arena.alloc(Expr { kind, ty, constant: None, loc, flags })
    }

    #[inline]
    pub(crate) fn folded(
        &self,
        kind: ExprKind<'a>,
        ty: Type,
        loc: Loc,
        mut flags: ExprFlags,
        constant: Option<Constant<'a>>,
    ) -> &'a Expr<'a> {
        let Some(constant) = constant else { return self.node(kind, ty, loc, flags) };
        if flags & (ExprFlags::INTEGER_CONSTANT | ExprFlags::OVERFLOWED) == ExprFlags::INTEGER_CONSTANT
            && constant.is_zero()
        {
            flags |= ExprFlags::NULL_POINTER_CONSTANT;
        }
        let (constant, flags) = (Some(&*self.arena.alloc(constant)), Cell::new(flags - ExprFlags::SIDE_EFFECTS));
        self.arena.alloc(Expr { kind, ty, constant, loc, flags })
    }

    pub(crate) fn literal(&self, value: Constant<'a>, ty: Type, loc: Loc) -> &'a Expr<'a> {
        self.folded(ExprKind::Literal, ty, loc, ExprFlags::empty(), Some(value))
    }

    #[inline]
    pub(crate) fn integer_literal(&self, value: i128, ty: Type, loc: Loc) -> &'a Expr<'a> {
        self.integer_node(ExprKind::Literal, value, ty, loc)
    }

    /// An operand that an integer constant expression may have.
    #[inline]
    pub(super) fn integer_node(&self, kind: ExprKind<'a>, value: i128, ty: Type, loc: Loc) -> &'a Expr<'a> {
        self.folded(kind, ty, loc, INTEGER, Some(Constant::Integer(Wide::new(value))))
    }

    #[cold]
    pub(crate) fn error_expr(&mut self, loc: Loc) -> &'a Expr<'a> {
        let ty = self.error_type();
        self.node(ExprKind::Error, ty, loc, ExprFlags::LVALUE | ExprFlags::SIDE_EFFECTS)
    }

    #[inline]
    pub(crate) fn with_bounds(&self, bounds: &'a [BoundValue<'a>], value: &'a Expr<'a>) -> &'a Expr<'a> {
        if bounds.is_empty() {
            return value;
        }
        let own = inherited(value) | value.flags.get() & ExprFlags::LVALUE;
        let flags = bounds.iter().fold(own, |flags, bound| flags | inherited(bound.value));
        self.node(ExprKind::WithBounds(self.arena.alloc(WithBounds { bounds, value })), value.ty, value.loc, flags)
    }

    /// An lvalue with the value that it is known to hold. `is_named_constant`: it is, or is part of, a `constexpr`.
    pub(crate) fn with_stored_constant(&self, place: &'a Expr<'a>, is_named_constant: bool) -> &'a Expr<'a> {
        let Some(constant) = self.stored_constant(place) else { return place };
        let status = match is_named_constant {
            true if place.ty.is_integer() => INTEGER,
            true => ExprFlags::empty(),
            false => ExprFlags::FOLDED_AS_EXTENSION,
        };
        self.folded(place.kind, place.ty, place.loc, place.flags.get() | status, Some(constant))
    }
}

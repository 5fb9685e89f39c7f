//! Making the nodes of typed expressions.

use std::cell::Cell;

use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{BoundValue, Constant, Expr, ExprFlags, ExprKind, WithBounds};

use crate::Check;

pub(super) const INTEGER: ExprFlags = ExprFlags::INTEGER_CONSTANT.union(ExprFlags::INTEGER_OPERANDS);

/// The flags that any expression inherits from an operand.
#[inline]
pub(crate) fn inherited(operand: &Expr) -> ExprFlags {
    operand.flags.get() & (ExprFlags::SIDE_EFFECTS | ExprFlags::OVERFLOWED | ExprFlags::FOLDED_AS_EXTENSION)
}

#[inline]
pub(crate) fn inherited_from_all<'a>(operands: impl Iterator<Item = &'a Expr<'a>>) -> ExprFlags {
    operands.map(inherited).collect()
}

/// The flags that an operator inherits if it may appear in an integer constant expression.
#[inline]
pub(super) fn inherited_with_integer(operand: &Expr) -> ExprFlags {
    inherited(operand) | (operand.flags.get() & INTEGER)
}

#[inline]
pub(super) fn combined(left: &Expr, right: &Expr) -> ExprFlags {
    let shared = left.flags.get() & right.flags.get() & INTEGER;
    inherited(left) | inherited(right) | shared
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
    #[inline(always)]
    pub(crate) fn node(&self, kind: ExprKind<'a>, ty: Type, loc: Loc, flags: ExprFlags) -> &'a Expr<'a> {
        let flags = Cell::new(flags - ExprFlags::INTEGER_CONSTANT);
        self.arena.alloc(Expr { kind, ty, constant: None, loc, flags })
    }

    #[inline(always)]
    pub(crate) fn folded(
        &self,
        kind: ExprKind<'a>,
        ty: Type,
        loc: Loc,
        mut flags: ExprFlags,
        constant: Option<Constant<'a>>,
    ) -> &'a Expr<'a> {
        let Some(constant) = constant else { return self.node(kind, ty, loc, flags) };
        let is_valid_integer_constant =
            flags.contains(ExprFlags::INTEGER_CONSTANT) && !flags.contains(ExprFlags::OVERFLOWED);
        if is_valid_integer_constant && constant.is_zero() {
            flags |= ExprFlags::NULL_POINTER_CONSTANT;
        }
        let constant = Some(&*self.arena.alloc(constant));
        let flags = Cell::new(flags - ExprFlags::SIDE_EFFECTS);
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
    #[inline(always)]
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
        let category = value.flags.get() & ExprFlags::LVALUE;
        let flags = category | inherited(value) | inherited_from_all(bounds.iter().map(|bound| bound.value));
        self.node(ExprKind::WithBounds(self.arena.alloc(WithBounds { bounds, value })), value.ty, value.loc, flags)
    }

    /// An lvalue with the value that it is known to hold. `is_named_constant`: it is, or is part of, a `constexpr`.
    #[inline(never)]
    pub(crate) fn with_stored_constant(&self, lvalue: &'a Expr<'a>, is_named_constant: bool) -> &'a Expr<'a> {
        let Some(constant) = self.stored_constant(lvalue) else { return lvalue };
        let status = match lvalue.kind {
            _ if is_named_constant && lvalue.ty.is_integer() => INTEGER,
            ExprKind::CompoundLiteral(_) if !is_named_constant => ExprFlags::FOLDED_AS_EXTENSION,
            _ => ExprFlags::empty(),
        };
        self.folded(lvalue.kind, lvalue.ty, lvalue.loc, lvalue.flags.get() | status, Some(constant))
    }
}

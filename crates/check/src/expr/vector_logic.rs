//! clang's `!`, `&&`, `||` and `?:` on vectors. They work lane by lane, and evaluate every operand.

use ctyck_parser::ast::{self, BinaryOp as Syntax};
use ctyck_source::Loc;
use ctyck_typed::Expr;

use crate::Check;

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn has_vector_logic(&self, operand: &Expr) -> bool {
        self.target.is_clang() && operand.ty.is_vector()
    }

    pub(super) fn compare_with_zero(&mut self, op: Syntax, value: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let zero = self.integer_literal(0, self.scopes.types.int(), loc);
        self.binary(op, value, zero, loc)
    }

    #[cold]
    pub(super) fn vector_logical(
        &mut self,
        is_or: bool,
        left: &'a Expr<'a>,
        right: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let right = self.value(right);
        let right = if right.ty.is_real() { self.splat(right, left.ty.unqualified()) } else { right };
        let [left, right] = [left, right].map(|side| self.compare_with_zero(Syntax::NotEqual, side, loc));
        self.binary(if is_or { Syntax::BitOr } else { Syntax::BitAnd }, left, right, loc)
    }

    /// The sign bit of each lane of `condition` chooses. The condition stands twice in the result.
    #[cold]
    pub(super) fn vector_conditional(
        &mut self,
        condition: &'a Expr<'a>,
        arms: [&'a ast::Expr<'a>; 2],
        loc: Loc,
    ) -> &'a Expr<'a> {
        let arms = arms.map(|arm| self.value(arm));
        let ty = arms.iter().find(|arm| arm.ty.is_vector()).unwrap_or(&condition).ty.unqualified();
        let [then, otherwise] = [(Syntax::Less, arms[0]), (Syntax::GreaterEqual, arms[1])].map(|(test, arm)| {
            let mask = self.compare_with_zero(test, condition, loc);
            let arm = if arm.ty.is_real() { self.splat(arm, ty) } else { arm };
            self.binary(Syntax::BitAnd, mask, arm, loc)
        });
        let bits = self.binary(Syntax::BitOr, then, otherwise, loc);
        if bits.ty.holds_error() { bits } else { self.bit_cast(bits, ty, loc) }
    }
}

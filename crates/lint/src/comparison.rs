//! Comparisons whose result is known beforehand, or is not the one that arithmetic would give.

use ctyck_diagnostics::catalog::{
    BOOL_COMPARE, ENUM_COMPARE, FLOAT_EQUAL, SIGN_COMPARE, TAUTOLOGICAL_COMPARE, TYPE_LIMITS,
};
use ctyck_diagnostics::warning;
use ctyck_scope::{Integer, Kind};
use ctyck_typed::BinaryOp::{self, *};
use ctyck_typed::{Expr, ExprFlags, ExprKind, UnaryOp, ValueRange, is_same};

use crate::Lint;
use crate::form::{enum_of, is_truth_value};

impl Lint<'_> {
    pub(crate) fn check_comparison(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        if left.constant.is_none() && right.constant.is_none() && self.wants(TAUTOLOGICAL_COMPARE) {
            self.check_self_comparison(expr, op, left.as_written(), right.as_written());
        }
        if left.ty.is_pointer() {
            return self.check_pointer_comparison(expr, op, left, right);
        }
        let Some(common) = left.ty.integer() else {
            self.check_double_promotion(expr, [left, right]);
            if matches!(op, Equal | NotEqual) && left.ty.is_arithmetic() && self.wants(FLOAT_EQUAL) {
                warning!(
                    self.diagnostics,
                    FLOAT_EQUAL,
                    expr.loc,
                    "floating-point comparison with '{}' is sensitive to rounding errors",
                    op.spelling()
                );
            }
            return;
        };
        if self.wants(ENUM_COMPARE)
            && let Some(one) = enum_of(left)
            && let Some(other) = enum_of(right).filter(|&other| other != one)
        {
            warning!(self.diagnostics, ENUM_COMPARE, expr.loc, "comparison of different enums: '{one}' and '{other}'");
        }
        if !self.is_live() {
            return;
        }
        if self.wants(SIGN_COMPARE) {
            self.check_signs(expr, op, left, right, common);
        }
        match (left.integer(), right.integer()) {
            (None, Some(constant)) => self.check_against_constant(expr, op, left, constant, common),
            (Some(constant), None) => self.check_against_constant(expr, op.mirrored(), right, constant, common),
            _ => {}
        }
    }

    fn check_self_comparison(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        if !is_same(left, right) {
            return;
        }
        let scalar = if let Kind::Vector(element, _) = left.ty.kind() { element } else { left.ty };
        let may_be_nan = scalar.real_part().is_real_floating();
        let may_change = left.is(ExprFlags::SIDE_EFFECTS) || left.ty.is_volatile();
        let is_cast = matches!(left.kind, ExprKind::Convert(_));
        let locs = [expr.loc, left.start(), right.start(), left.loc, right.loc];
        // Two indices that are equal here may be macros that differ elsewhere.
        let may_differ_elsewhere = has_constant_index(left) || locs.iter().any(|&loc| self.is_from_macro(loc));
        if !may_be_nan && !may_change && !is_cast && !may_differ_elsewhere {
            let result = matches!(op, Equal | LessEqual | GreaterEqual);
            warning!(
                self.diagnostics,
                TAUTOLOGICAL_COMPARE,
                expr.loc,
                "comparison of an expression with itself is always {result}"
            );
        }
    }

    fn check_signs(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr, common: Integer) {
        for (one, other) in [(left, right), (right, left)] {
            let written = one.as_written();
            if let ExprKind::Unary(UnaryOp::Complement, operand) = written.kind
                && matches!(op, Equal | NotEqual)
                && written.constant.is_none()
                && is_promoted_unsigned(operand)
                && (is_promoted_unsigned(other) || other.integer().is_some_and(|value| (0..0x1_0000).contains(&value)))
            {
                warning!(
                    self.diagnostics,
                    SIGN_COMPARE,
                    expr.loc,
                    "comparison never finds equality: '~' sets the high bits of the promoted unsigned operand"
                );
                return;
            }
            if common.is_signed || !written.ty.integer().is_some_and(|integer| integer.is_signed) {
                continue;
            }
            // No negative value becomes a constant from the lower half of the range.
            let is_small =
                other.integer().is_some_and(|value| Integer { is_signed: true, ..common }.holds(value, false));
            let is_harmless = is_small && matches!(op, Equal | NotEqual);
            if !is_harmless && ValueRange::NONNEGATIVE.is_exceeded_by(written) {
                let left = left.as_written().ty.unqualified().quoted();
                let right = right.as_written().ty.unqualified().quoted();
                warning!(
                    self.diagnostics,
                    SIGN_COMPARE,
                    expr.loc,
                    "comparison of signed and unsigned integers: {left} and {right}"
                );
                return;
            }
        }
    }

    /// The comparison is `operand op constant`, in the type `common`.
    fn check_against_constant(&self, expr: &Expr, op: BinaryOp, operand: &Expr, constant: i128, common: Integer) {
        let written = operand.as_written();
        if common.bits >= 128 && constant < 0 && !common.is_signed {
            return;
        }
        if is_truth_value(written) {
            if self.wants(BOOL_COMPARE)
                && let Some(result) = ValueRange::TRUTH.decides(op, constant)
            {
                warning!(
                    self.diagnostics,
                    BOOL_COMPARE,
                    expr.loc,
                    "comparison of a boolean with {constant} is always {result}"
                );
            }
        } else if let ExprKind::Binary(mask_op @ (BitAnd | BitOr), a, b) = written.kind
            && matches!(op, Equal | NotEqual)
            && let Some(mask) = a.integer().or(b.integer()).map(|mask| common.wrap(mask))
        {
            let is_impossible =
                if mask_op == BitAnd { mask & constant != constant } else { mask | constant != constant };
            if is_impossible
                && self.wants(TAUTOLOGICAL_COMPARE)
                && !self.involves_macro(expr)
                && !self.involves_macro(written)
            {
                let result = op == NotEqual;
                warning!(
                    self.diagnostics,
                    TAUTOLOGICAL_COMPARE,
                    expr.loc,
                    "comparison is always {result}, given the bits of the mask"
                );
            }
        } else if self.wants(TYPE_LIMITS) {
            self.check_type_limits(expr, op, operand, constant, common);
        }
    }

    fn check_type_limits(&self, expr: &Expr, op: BinaryOp, operand: &Expr, constant: i128, common: Integer) {
        let narrowest = before_widening(operand);
        let Some(narrow) = narrowest.ty.integer() else { return };
        let result = if narrow.bits >= common.bits {
            let is_sign_test = constant == 0 && matches!(op, Less | GreaterEqual);
            // Whether an enum is signed depends on the compiler.
            (!common.is_signed && is_sign_test && !narrowest.ty.is_enum()).then_some(op == GreaterEqual)
        } else if narrow.is_signed && !common.is_signed {
            let constant = Integer { is_signed: true, ..common }.wrap(constant);
            if matches!(op, Equal | NotEqual) { ValueRange::of_type(narrow).decides(op, constant) } else { None }
        } else {
            ValueRange::of_type(narrow).decides(op, constant)
        };
        if let Some(result) = result
            && !self.is_from_macro(expr.loc)
            && !narrowest.loc.is_in_macro_body()
        {
            let ty = narrowest.ty.unqualified().quoted();
            warning!(self.diagnostics, TYPE_LIMITS, expr.loc, "comparison is always {result}, given the range of {ty}");
        }
    }

    fn involves_macro(&self, expr: &Expr) -> bool {
        let ExprKind::Binary(_, left, right) = expr.kind else { return false };
        [expr.loc, left.loc, right.loc].iter().any(|&loc| self.is_from_macro(loc))
    }
}

/// Takes off the conversion to the common type, and the casts and promotions below it that keep every value.
fn before_widening<'e, 'a>(operand: &'e Expr<'a>) -> &'e Expr<'a> {
    let mut expr = operand.as_written();
    while let ExprKind::Convert(inner) = expr.kind
        && let Some(to) = expr.ty.integer()
        && let Some(from) = inner.ty.integer()
        && ValueRange::of_type(from).is_within(ValueRange::of_type(to))
        && !from.is_bool()
    {
        expr = inner;
    }
    expr
}

fn is_promoted_unsigned(operand: &Expr) -> bool {
    let narrow = operand.as_written().ty.integer().filter(|narrow| !narrow.is_signed && !narrow.is_bool());
    narrow.zip(operand.ty.integer()).is_some_and(|(narrow, wide)| narrow.bits < wide.bits && narrow.bits <= 16)
}

fn has_constant_index(mut lvalue: &Expr) -> bool {
    loop {
        lvalue = match lvalue.kind {
            ExprKind::Index(base, index) if index.constant.is_some() && base.as_written().ty.is_array() => return true,
            ExprKind::Index(inner, _) | ExprKind::Member(inner, _) => inner,
            ExprKind::Dereference(inner) | ExprKind::Decay(inner) | ExprKind::AddressOf(inner) => inner,
            ExprKind::Binary(_, left, _) | ExprKind::Convert(left) => left,
            _ => return false,
        }
    }
}

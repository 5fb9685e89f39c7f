//! Implicit conversions that change a value, or may.

use std::cell::Cell;

use ctyck_diagnostics::catalog::{
    ARITH_CONVERSION, CONVERSION, DOUBLE_PROMOTION, ENUM_CONVERSION, FLOAT_CONVERSION, OVERFLOW, PEDANTIC,
    SIGN_CONVERSION,
};
use ctyck_diagnostics::{Class, Rule, warning};
use ctyck_literal::Float;
use ctyck_scope::{BitField, FloatKind, Integer, Kind, Type};
use ctyck_source::Loc;
use ctyck_target::FloatFormat;
use ctyck_typed::{
    BinaryOp, CompoundAssign, Constant, Expr, ExprFlags, ExprKind, UnaryOp, ValueRange, integer_of, known_truth,
};

use crate::Lint;
use crate::form::{MAX_DEPTH, enum_of};

/// What a value is converted to.
#[derive(Clone, Copy)]
struct Destination {
    ty: Type,
    bit_field: Option<BitField>,
    loc: Loc,
    /// What is converted is the result of arithmetic on operands that would fit.
    is_from_fitting_operands: bool,
}

impl Destination {
    fn new(ty: Type, bit_field: Option<BitField>, loc: Loc) -> Destination {
        Destination { ty, bit_field, loc, is_from_fitting_operands: false }
    }

    fn integer(self) -> Option<Integer> {
        let integer = self.ty.integer()?;
        Some(self.bit_field.map_or(integer, |field| Integer { bits: field.width.max(1), ..integer }))
    }
}

impl Lint<'_> {
    /// `value` has been converted as by assignment.
    #[inline]
    pub(crate) fn check_stored(&self, value: &Expr, bit_field: Option<BitField>) {
        let written = value.as_written();
        if value.ty.is_pointer() {
            let pointer = match value.kind {
                ExprKind::Convert(inner) if value.is(ExprFlags::IMPLICIT) => inner,
                _ => value,
            };
            match pointer.kind {
                ExprKind::AddressOf(_) | ExprKind::Decay(_) => self.check_packed_address(pointer, value.ty),
                ExprKind::Call(_) => {
                    if let Some(object) = value.ty.pointee() {
                        self.check_allocation_size(pointer, object);
                    }
                }
                _ => {}
            }
        } else if !std::ptr::eq(written, value) || bit_field.is_some() {
            self.check_stored_number(written, value, bit_field);
        }
    }

    fn check_stored_number(&self, written: &Expr, value: &Expr, bit_field: Option<BitField>) {
        match (value.ty.kind(), value.kind) {
            (Kind::Integer(integer), ExprKind::Convert(inner)) if integer.is_bool() => {
                return self.check_truth_conversion(inner);
            }
            (Kind::Enum(to), _) if self.wants(ENUM_CONVERSION) => {
                if let Some(from) = enum_of(written).filter(|&from| from != to) {
                    warning!(
                        self.diagnostics,
                        ENUM_CONVERSION,
                        written.start(),
                        "implicit conversion between different enums, from '{from}' to '{to}'"
                    );
                }
            }
            _ => {}
        }
        if written.constant.is_some() || self.wants_conversions() {
            self.check_conversion(written, Destination::new(value.ty, bit_field, written.start()));
        }
    }

    /// A case's constant is converted to the type of the switch.
    pub(crate) fn check_case_conversion(&self, written: &Expr, ty: Type) {
        self.check_conversion(written, Destination::new(ty, None, written.start()));
    }

    #[inline]
    fn wants_conversions(&self) -> bool {
        self.wants(CONVERSION) || self.wants(SIGN_CONVERSION) || self.wants(FLOAT_CONVERSION)
    }

    #[inline]
    pub(crate) fn check_operand_conversions(&self, expr: &Expr, operands: [&Expr; 2]) {
        self.check_double_promotion(expr, operands);
        if self.wants_conversions() {
            self.check_converted_operands(expr, operands);
        }
    }

    fn check_converted_operands(&self, expr: &Expr, operands: [&Expr; 2]) {
        // As in gcc, bits are combined with a constant in the other operand's narrower type, if it fits there.
        let fits_narrow = |constant: &Expr, other: &Expr| {
            let narrow = other.as_written().ty.integer().filter(|_| other.as_written().ty.size() < expr.ty.size());
            constant.integer().zip(narrow).is_some_and(|(value, narrow)| narrow.holds(value, true))
        };
        let [left, right] = operands;
        let is_bitwise =
            matches!(expr.kind, ExprKind::Binary(BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor, ..));
        if !(is_bitwise && (fits_narrow(left, right) || fits_narrow(right, left))) {
            for operand in operands.into_iter().filter(|operand| operand.is(ExprFlags::IMPLICIT)) {
                self.check_conversion(operand.as_written(), Destination::new(operand.ty, None, expr.loc));
            }
        }
    }

    /// The operation's own conversions, and that of its result back to the target's type.
    pub(crate) fn check_compound_conversion(&self, assign: &CompoundAssign, loc: Loc) {
        let CompoundAssign { op, target, value, computation } = *assign;
        if !self.wants_conversions() || !computation.is_arithmetic() {
            return;
        }
        let node = |kind, flags| Expr { kind, ty: computation, constant: None, loc, flags: Cell::new(flags) };
        let left = node(ExprKind::Convert(target), ExprFlags::IMPLICIT);
        let operation = node(ExprKind::Binary(op, &left, value), ExprFlags::empty());
        if !matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            self.check_converted_operands(&operation, [&left, value]);
        }
        self.check_conversion(&operation, Destination::new(target.ty, target.bit_field(), loc));
    }

    #[inline]
    pub(crate) fn check_double_promotion(&self, expr: &Expr, operands: [&Expr; 2]) {
        if self.wants(DOUBLE_PROMOTION) && self.is_live() && operands.into_iter().any(is_promoted_float) {
            warning!(
                self.diagnostics,
                DOUBLE_PROMOTION,
                expr.loc,
                "implicit promotion of 'float' to 'double', to match the other operand"
            );
        }
    }

    pub(crate) fn check_promoted_argument(&self, argument: &Expr) {
        if is_promoted_float(argument) && self.is_live() {
            warning!(
                self.diagnostics,
                DOUBLE_PROMOTION,
                argument.start(),
                "implicit promotion of a 'float' argument to 'double'"
            );
        }
    }

    fn check_conversion(&self, value: &Expr, to: Destination) {
        let is_numeric = value.ty.is_arithmetic() && to.ty.is_arithmetic() && !to.ty.is_bool();
        if !is_numeric || !self.is_live() || value.is(ExprFlags::OVERFLOWED) {
            return;
        }
        if let Some(constant) = value.constant
            && self.check_overflow(value, constant, to)
        {
            return;
        }
        if self.wants_conversions() {
            self.check_range(value, to, MAX_DEPTH);
        }
    }

    /// Returns whether it overflows. A constant that only changes its sign, as in `unsigned all = -1`, does not.
    fn check_overflow(&self, value: &Expr, constant: &Constant, to: Destination) -> bool {
        let Some(integer) = to.integer() else { return false };
        match (constant, value.ty.integer()) {
            (Constant::Integer(number), Some(from)) => {
                let number = number.get();
                let fits_other_sign =
                    Integer { is_signed: !integer.is_signed, ..integer }.holds(number, from.is_signed);
                let is_pedantic_fault = integer.is_signed && integer.bits != from.bits && self.wants(PEDANTIC);
                let overflows = !integer.holds(number, from.is_signed) && (!fits_other_sign || is_pedantic_fault);
                if overflows {
                    self.report_changed_integer(OVERFLOW, value, number, to, integer);
                }
                overflows
            }
            (Constant::Float(number), _) => {
                let bits = integer.bits.into();
                let overflows =
                    if integer.is_signed { number.to_i128(bits).overflows } else { number.to_u128(bits).overflows };
                if overflows {
                    self.report(OVERFLOW, value, to, format_args!("overflows for {number}"));
                }
                overflows
            }
            _ => false,
        }
    }

    /// Returns whether it reported anything.
    fn check_range(&self, value: &Expr, to: Destination, depth: u32) -> bool {
        if !self.is_live() || to.ty.is_bool() {
            return false;
        }
        let parts = |operands: &[&Expr]| {
            depth > 0 && operands.iter().any(|operand| self.check_range(operand.as_written(), to, depth - 1))
        };
        match value.kind {
            _ if value.constant.is_some() => self.check_value(value, to),
            ExprKind::Conditional(choice) => {
                let then = choice.then.unwrap_or(choice.condition);
                match known_truth(choice.condition) {
                    Some(truth) => parts(&[if truth { then } else { choice.otherwise }]),
                    None => parts(&[then, choice.otherwise]),
                }
            }
            _ if !value.ty.is_integer() || !to.ty.is_integer() => self.check_value(value, to),
            _ if to.integer().is_some_and(|integer| !ValueRange::of_type(integer).is_exceeded_by(value)) => false,
            ExprKind::Binary(BinaryOp::BitAnd, left, right) if left.constant.is_some() != right.constant.is_some() => {
                parts(&[if left.constant.is_some() { right } else { left }])
            }
            ExprKind::Binary(BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor, left, right) => {
                parts(&[left, right])
            }
            // Arithmetic on operands that fit is taken to fit, or promotion would make each `byte + 1` a fault.
            _ if to.integer().is_some_and(|integer| has_fitting_operands(value, integer, depth)) => {
                self.wants(ARITH_CONVERSION)
                    && self.check_value(value, Destination { is_from_fitting_operands: true, ..to })
            }
            _ => self.check_value(value, to),
        }
    }

    fn check_value(&self, value: &Expr, to: Destination) -> bool {
        if value.ty.is_complex() && !to.ty.is_complex() {
            if value.constant.is_some() {
                return false;
            }
            return self.report(CONVERSION, value, to, format_args!("discards the imaginary part"));
        }
        let binary_format =
            |ty: Type| ty.real_part().float().filter(|(kind, _)| !kind.is_decimal()).map(|(_, format)| format);
        match (integer_of(value), binary_format(value.ty), to.integer(), binary_format(to.ty)) {
            (Some(from), _, Some(integer), _) => self.check_between_integers(value, from, to, integer),
            (Some(from), _, _, Some(format)) if is_exact_in(value, from, format) => false,
            (Some(_), _, _, Some(_))
                if let ExprKind::Binary(BinaryOp::ShiftLeft, base, _) = value.kind
                    && base.integer() == Some(1) =>
            {
                false
            }
            (Some(_), _, _, Some(_)) => self.report(CONVERSION, value, to, format_args!("may change the value")),
            (_, Some(from), integer, format) => {
                let is_exact = match (value.constant, integer, format) {
                    (Some(Constant::Float(number)), Some(_), _) => number.to_i128(128).is_exact,
                    (Some(Constant::Float(number)), _, Some(format)) => number.convert(format).is_exact,
                    (_, None, format) => format.is_none_or(|format| format >= from),
                    _ => false,
                };
                if is_exact {
                    return false;
                }
                let effect = if value.constant.is_some() { "changes the value" } else { "may change the value" };
                self.report(FLOAT_CONVERSION, value, to, format_args!("{effect}"))
            }
            _ => false,
        }
    }

    fn check_between_integers(&self, value: &Expr, from: Integer, to: Destination, integer: Integer) -> bool {
        let Some(range) = ValueRange::of(value) else { return false };
        // An enum's values are those of its list, whatever type the compiler picks for it.
        if range.is_within(ValueRange::of_type(integer)) || value.ty.is_enum() || to.ty.is_enum() {
            return false;
        }
        let fits_other_sign =
            range.is_within(ValueRange::of_type(Integer { is_signed: !integer.is_signed, ..integer }));
        let only_sign_changes = from.bits <= integer.bits || fits_other_sign && range.min < 0;
        let rule = if only_sign_changes { SIGN_CONVERSION } else { CONVERSION };
        match value.integer() {
            Some(number) => self.report_changed_integer(rule, value, number, to, integer),
            None if only_sign_changes => self.report(rule, value, to, format_args!("may change the sign")),
            None => self.report(rule, value, to, format_args!("may change the value")),
        }
    }

    fn report_changed_integer(
        &self,
        rule: &'static Rule,
        value: &Expr,
        number: i128,
        to: Destination,
        integer: Integer,
    ) -> bool {
        let spell = |number: i128, is_signed| if is_signed { number.to_string() } else { (number as u128).to_string() };
        let before = spell(number, value.ty.integer().is_none_or(|from| from.is_signed));
        let after = spell(integer.wrap(number), integer.is_signed);
        self.report(rule, value, to, format_args!("changes the value from {before} to {after}"))
    }

    #[cold]
    fn report(&self, rule: &'static Rule, value: &Expr, to: Destination, effect: std::fmt::Arguments) -> bool {
        let rule = if to.is_from_fitting_operands && self.wants(rule) { ARITH_CONVERSION } else { rule };
        let from = value.ty.unqualified().quoted();
        let ty = to.ty.unqualified().quoted();
        let field = to.bit_field.map(|field| format!("a {}-bit field of ", field.width)).unwrap_or_default();
        let message = format_args!("implicit conversion from {from} to {field}{ty} {effect}");
        self.diagnostics.report(Class::Warning, rule, to.loc, message).is_shown()
    }
}

/// As in gcc, the operands of the last operation must fit after their own conversions. But gcc folds an operation with
/// a constant into the operand below it.
fn has_fitting_operands(value: &Expr, to: Integer, depth: u32) -> bool {
    let range = ValueRange::of_type(to);
    let is_folded = match value.kind {
        ExprKind::Binary(_, left, right) => left.constant.is_some() || right.constant.is_some(),
        _ => true,
    };
    let fits = |operand: &Expr| {
        let operand = if is_folded { operand.as_written() } else { operand };
        let may_look_below = is_folded && operand.constant.is_none() && operand.ty.is_integer();
        depth == 0 || !range.is_exceeded_by(operand) || may_look_below && has_fitting_operands(operand, to, depth - 1)
    };
    match value.kind {
        ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, operand, _)
        | ExprKind::Unary(UnaryOp::Complement | UnaryOp::Negate | UnaryOp::Plus, operand) => fits(operand),
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, left, right) if let Some(step) = right.integer() => {
            fits(left) && (step.saturating_abs() <= range.max || fits(right))
        }
        ExprKind::Binary(op, left, right) => op != BinaryOp::PointerDifference && fits(left) && fits(right),
        _ => false,
    }
}

fn is_exact_in(value: &Expr, from: Integer, format: FloatFormat) -> bool {
    match value.integer() {
        Some(number) if from.is_signed => Float::from_i128(format, number).is_exact,
        Some(number) => Float::from_u128(format, number as u128).is_exact,
        None => {
            let max = 1 << Float::precision(format);
            !ValueRange { min: -max, max }.is_exceeded_by(value)
        }
    }
}

fn is_promoted_float(operand: &Expr) -> bool {
    let is = |ty: Type, wanted| ty.real_part().float().is_some_and(|(kind, _)| kind == wanted);
    is(operand.ty, FloatKind::Double) && is(operand.as_written().ty, FloatKind::Float)
}

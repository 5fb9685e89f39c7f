//! Adds the annotations. Each test here is only a filter: `flow` decides what is wrong.

use ctyck_ir::{Annotation, Argument, ConversionContext, IndexRange, Op, Operand, Subscript, ValueKind};
use ctyck_scope::{Length, Symbol, TagKind, Type};
use ctyck_source::Loc;
use ctyck_typed::{Call, Conditional, Expr, ExprFlags, ExprKind};

use super::Builder;

/// Before the conversions that the source does not spell, but after a decay.
#[inline]
fn unconverted<'a>(mut expr: &'a Expr<'a>) -> &'a Expr<'a> {
    while let ExprKind::Convert(inner) = expr.kind
        && expr.is(ExprFlags::IMPLICIT)
    {
        expr = inner;
    }
    expr
}

/// Whether nothing follows the array in an object of unknown extent, or its length is the old way to say so.
fn may_be_flexible(array: &Expr) -> bool {
    // Even amid a struct, such an array is there to reach what follows it.
    if array.ty.length() == Some(Length::Fixed(0)) {
        return true;
    }
    let mut expr = array;
    while let ExprKind::Member(record, member) = expr.kind {
        let tag = record.ty.record();
        let last = tag.and_then(|tag| tag.body()?.members.iter().next_back());
        if tag.is_some_and(|tag| tag.kind() == TagKind::Union) {
            return true;
        }
        if last != Some(member.get()) {
            return false;
        }
        expr = record;
    }
    let is_member = !std::ptr::eq(expr, array);
    is_member && (array.ty.length() == Some(Length::Fixed(1)) || !matches!(expr.kind, ExprKind::Symbol(_)))
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    pub(super) fn annotate(&mut self, annotation: Annotation, loc: Loc) {
        self.emit(Op::Annotation(self.code.annotations.len() as u32), loc);
        self.code.annotations.push(annotation);
    }

    #[inline]
    pub(super) fn annotate_subscript(&mut self, array: &Expr, index: Operand, is_address: bool, loc: Loc) {
        let is_of_interest = match (array.ty.length(), self.code[index].kind) {
            (Some(Length::Variable(_)), _) => true,
            (Some(Length::Fixed(length)), ValueKind::Integer(index)) => index as u64 >= length,
            (Some(Length::Fixed(_)), kind) => matches!(kind, ValueKind::Automatic { .. }),
            (_, kind) => matches!(kind, ValueKind::Integer(..0)),
        };
        // A macro that scans a literal guards each index by a test of the characters before it.
        let is_scanned = || loc.is_in_macro_body() && matches!(array.kind, ExprKind::String(_));
        if is_of_interest && !is_scanned() {
            let symbol = array.symbol();
            let may_be_flexible = may_be_flexible(array);
            self.annotate(
                Annotation::Subscript(Subscript { array: array.ty, index, symbol, is_address, may_be_flexible }),
                loc,
            );
        }
    }

    #[inline]
    pub(super) fn annotate_conversion(
        &mut self,
        context: ConversionContext,
        expected: Type,
        value: &'a Expr<'a>,
        loc: Loc,
    ) {
        if !self.scratch.bounds.is_empty() {
            let found = unconverted(value).ty;
            if expected.is_variably_modified() || found.is_variably_modified() {
                self.annotate(Annotation::Conversion { context, expected, found }, loc);
            }
        }
    }

    pub(super) fn annotate_arms(&mut self, conditional: &'a Conditional<'a>, loc: Loc) {
        let first = unconverted(conditional.then.unwrap_or(conditional.condition));
        self.annotate_conversion(ConversionContext::Conditional, first.ty, conditional.otherwise, loc);
    }

    /// The values of the arguments are on the scratch stack, from `start` on.
    #[inline]
    pub(super) fn annotate_call(&mut self, call: &'a Call<'a>, start: usize, loc: Loc) {
        let callee = call.function().or_else(|| call.callee.symbol());
        let has_bounds = |callee: &Symbol| callee.get().parameter_bounds.iter().any(|bound| !bound.steps.is_empty());
        if let Some(callee) = callee.filter(has_bounds) {
            let arguments = call.arguments.iter().zip(&self.scratch.arguments[start..]).map(|(argument, &value)| {
                let written = argument.as_written();
                Argument { value, written: written.ty, may_be_flexible: may_be_flexible(written), loc: written.loc }
            });
            let arguments = IndexRange::append(&mut self.code.arguments, arguments);
            self.annotate(Annotation::Call { callee, arguments }, loc);
        } else if !self.scratch.bounds.is_empty() {
            for argument in call.arguments {
                self.annotate_conversion(ConversionContext::Argument, argument.ty, argument, argument.loc);
            }
        }
    }
}

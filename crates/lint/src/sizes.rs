//! `sizeof` that measures something other than was meant.

use ctyck_diagnostics::warning;
use ctyck_scope::SymbolFlags;
use ctyck_typed::{Expr, ExprFlags};

use crate::Lint;
use crate::form::as_sizeof;

fn is_array_parameter(operand: &Expr) -> bool {
    operand.symbol().is_some_and(|symbol| symbol.is(SymbolFlags::WAS_ARRAY))
}

impl Lint<'_> {
    pub(crate) fn check_measured(&self, expr: &Expr, operand: &Expr) {
        if is_array_parameter(operand)
            && let Some(symbol) = operand.symbol()
        {
            let name = symbol.name();
            let ty = operand.ty.quoted();
            warning!(
                self.diagnostics,
                SIZEOF_ARRAY_ARGUMENT,
                expr.loc,
                "'sizeof' on the array parameter '{name}' gives the size of {ty}"
            )
            .note(symbol.loc(), format_args!("'{name}' is declared here"));
        }
    }

    pub(crate) fn check_size_division(&self, expr: &Expr, left: &Expr, right: &Expr) {
        let Some(whole) = as_sizeof(left) else { return };
        let Some(part) = as_sizeof(right) else { return };
        let ty = whole.ty.quoted();
        if let Some(pointee) = whole.ty.pointee() {
            if self.compatibility().holds_unqualified(pointee, part.ty)
                && !whole.operand.is_some_and(is_array_parameter)
            {
                warning!(
                    self.diagnostics,
                    SIZEOF_POINTER_DIV,
                    expr.loc,
                    "'sizeof' division on the pointer {ty} does not give a number of elements"
                );
            }
        } else if whole.ty.is_array()
            && let Some(element) = whole.ty.element()
            && !element.is_array()
            && !element.is_character()
            && element.size() != part.ty.size()
            && whole.operand.is_some()
            && !right.as_written().is(ExprFlags::PARENTHESIZED)
        {
            warning!(
                self.diagnostics,
                SIZEOF_ARRAY_DIV,
                expr.loc,
                "'sizeof' division does not count the elements of {ty}, since it divides by the size of {}",
                part.ty.quoted()
            )
            .note(right.loc, format_args!("put parentheses around this 'sizeof' if that is intended"));
        }
    }
}

//! The builtins that rearrange and convert the elements of vectors.

use ctyck_diagnostics::error;
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::BuiltinSite;
use crate::Check;
use crate::expr::lanes;

impl<'a> Check<'_, 'a> {
    pub(super) fn shuffle(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 2..=3)?;
        let ty = operands[0].ty.unqualified();
        let last = operands.len() - 1;
        self.require(site, 0, ty.is_vector(), "a vector")?;
        self.require(site, 1, last == 1 || operands[1].ty.is_same_unqualified(ty), "of the same type as the first")?;
        let (element, count) = lanes(ty)?;
        let is_mask =
            |(index, indices): (Type, u32)| index.is_integer() && index.size() == element.size() && indices == count;
        self.require(
            site,
            last,
            lanes(operands[last].ty).is_some_and(is_mask),
            "an integer vector with the length and element size of the first",
        )?;
        Some(self.computed(site, &operands, ty, None))
    }

    pub(super) fn shufflevector(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 3..=usize::MAX)?;
        self.require(site, 0, operands[0].ty.is_vector(), "a vector")?;
        let (element, first_count) = lanes(operands[0].ty)?;
        let second = lanes(operands[1].ty).filter(|(other, _)| other.is_same_unqualified(element));
        self.require(site, 1, second.is_some(), "a vector with the same element type as the first")?;
        let (_, second_count) = second?;
        let total = i128::from(first_count) + i128::from(second_count);
        for (index, operand) in operands.iter().enumerate().skip(2) {
            if !operand.ty.is_integer() || operand.integer().is_none_or(|lane| !(-1..total).contains(&lane)) {
                return self.bad_argument(site, index, format_args!("must be a constant from -1 to {}", total - 1));
            }
        }
        let count = operands.len() as u32 - 2;
        if !count.is_power_of_two() && !self.target.is_clang() {
            error!(
                self.diagnostics,
                BUILTIN_CALL, site.loc, "invalid vector length {count}: the number of indices must be a power of 2"
            );
            return None;
        }
        let ty = self.scopes.types.vector(element, count);
        Some(self.computed(site, &operands, ty, None))
    }

    pub(crate) fn convert_vector(&mut self, operand: &'a Expr<'a>, ty: Type, loc: Loc) -> &'a Expr<'a> {
        if let (Some((_, from_count)), Some((_, to_count))) = (lanes(operand.ty), lanes(ty))
            && from_count == to_count
        {
            let flags = operand.flags.get() & ExprFlags::SIDE_EFFECTS;
            return self.node(ExprKind::Convert(operand), ty.unqualified(), loc, flags);
        }
        if !operand.ty.holds_error() && !ty.holds_error() {
            let from = operand.ty.quoted();
            let to = ty.quoted();
            error!(
                self.diagnostics,
                BUILTIN_CALL,
                loc,
                "'__builtin_convertvector' needs two vector types of the same length, not {from} and {to}"
            );
        }
        self.error_expr(loc)
    }
}

//! The builtins that only steer the optimizer or the calling sequence.

use ctyck_scope::Type;
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::BuiltinSite;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn pass_through(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        match site.special {
            SpecialBuiltin::CallWithStaticChain => {
                self.check_count(site, 2..=2)?;
                let call = self.expr(&site.call.arguments[0]);
                let chain = self.operand(site, 1)?;
                self.require(site, 0, matches!(call.kind, ExprKind::Call(_) | ExprKind::Error), "a call")?;
                self.require(site, 1, chain.ty.is_pointer(), "a pointer")?;
                let flags = ExprFlags::SIDE_EFFECTS | ExprFlags::IMPLICIT;
                let chain = self.convert(chain, self.scopes.types.void);
                Some(self.node(ExprKind::Comma(chain, call), call.ty, site.loc, flags))
            }
            SpecialBuiltin::ClearPadding => {
                let operands = self.operands(site, 1..=1)?;
                let is_object = |ty: Type| ty.is_complete() && !ty.is_const() && !ty.is_atomic();
                self.require(
                    site,
                    0,
                    operands[0].ty.pointee().is_some_and(is_object),
                    "a pointer to a modifiable object",
                )?;
                Some(self.effect(site, &operands, self.scopes.types.void))
            }
            SpecialBuiltin::SpeculationSafeValue => {
                let operands = self.operands(site, 1..=2)?;
                let ty = operands[0].ty.unqualified();
                self.require(site, 0, ty.is_integer() || ty.is_pointer(), "an integer or a pointer")?;
                Some(self.effect(site, &operands, ty))
            }
            _ => {
                let operands = self.operands(site, 1..=1)?;
                Some(self.computed(site, &operands, operands[0].ty.unqualified(), operands[0].constant.copied()))
            }
        }
    }
}

//! The builtins that have a prototype, and need some of their arguments to be constants.

use ctyck_diagnostics::warning;
use ctyck_scope::SymbolFlags;
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::BuiltinSite;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn constrained_call(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        match site.special {
            SpecialBuiltin::Expect => {
                if let Some(value) = arguments[0].integer()
                    && !arguments[1].is(ExprFlags::SIDE_EFFECTS)
                {
                    return Some(self.with_integer(call, value));
                }
            }
            SpecialBuiltin::Prefetch => {
                self.check_range(site, arguments, 1, 2)?;
                self.check_range(site, arguments, 2, 3)?;
            }
            SpecialBuiltin::FrameAddress if self.constant_argument(site, arguments, 0)? != 0 => {
                warning!(
                    self.diagnostics,
                    FRAME_ADDRESS,
                    site.loc,
                    "'{}' is unsafe with a nonzero argument",
                    site.name()
                );
            }
            SpecialBuiltin::Longjmp if self.constant_argument(site, arguments, 1)? != 1 => {
                self.bad_argument(site, 1, format_args!("must be 1"))?
            }
            SpecialBuiltin::AllocaWithAlign => {
                let bits = self.constant_argument(site, arguments, 1)?;
                if !(8..1 << 31).contains(&bits) || bits.count_ones() != 1 {
                    self.bad_argument(site, 1, format_args!("must be a power of 2 of at least 8 bits"))?
                }
            }
            SpecialBuiltin::AssumeAligned => {
                self.check_count(site, 2..=3)?;
                self.require(site, 2, arguments.get(2).is_none_or(|offset| offset.ty.is_integer()), "an integer")?;
            }
            SpecialBuiltin::CpuTest => {
                let is_literal = matches!(arguments[0].as_written().kind, ExprKind::String(_));
                self.require(site, 0, is_literal, "a string literal")?;
            }
            _ => {}
        }
        Some(call)
    }

    /// The value of an argument that must be an integer constant. 0 if it is left out, or may yet become constant.
    fn constant_argument(&self, site: BuiltinSite, arguments: &[&Expr], index: usize) -> Option<i128> {
        let Some(argument) = arguments.get(index) else { return Some(0) };
        match argument.integer() {
            Some(value) if argument.ty.is_integer() => Some(value),
            _ if argument.constant.is_none() && self.may_become_constant(site) => Some(0),
            _ => self.bad_argument(site, index, format_args!("must be an integer constant")),
        }
    }

    fn check_range(&self, site: BuiltinSite, arguments: &[&Expr], index: usize, max: i128) -> Option<()> {
        let value = self.constant_argument(site, arguments, index)?;
        if !(0..=max).contains(&value) {
            let loc = arguments[index].start();
            let position = index + 1;
            warning!(
                self.diagnostics,
                ARGUMENT_OUTSIDE_RANGE,
                loc,
                "argument {position} of '{}' is out of range: expected 0 to {max}",
                site.name()
            );
        }
        Some(())
    }

    /// gcc asks for these constants only after inlining, and its own `_mm_prefetch` relies on that.
    pub(super) fn may_become_constant(&self, site: BuiltinSite) -> bool {
        let is_inline = self.current_function().is_some_and(|function| function.is(SymbolFlags::INLINE));
        matches!(site.special, SpecialBuiltin::Prefetch | SpecialBuiltin::FrameAddress | SpecialBuiltin::ObjectSize)
            && (is_inline || self.dialect.optimizing)
    }
}

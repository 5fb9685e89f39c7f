//! `__builtin_object_size`, which is a constant where the pointer plainly points into a declared object.

use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind};

use super::BuiltinSite;
use crate::Check;

/// How many operators may lie between the pointer and its object.
const MAX_STEPS: u32 = 64;

/// The bytes from an address to the end of the whole object, and to the end of the nearest enclosing member.
#[derive(Clone, Copy)]
struct RemainingBytes {
    whole: i128,
    member: i128,
}

impl RemainingBytes {
    fn advanced(self, count: &Expr, size: u64) -> Option<RemainingBytes> {
        let bytes = count.integer().filter(|&count| count >= 0)?.checked_mul(size.into())?;
        Some(RemainingBytes { whole: (self.whole - bytes).max(0), member: (self.member - bytes).max(0) })
    }
}

impl<'a> Check<'_, 'a> {
    pub(super) fn object_size(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        if arguments[1].constant.is_none() && self.may_become_constant(site) {
            return Some(call);
        }
        let Some(mode @ 0..=3) = arguments[1].integer() else {
            return self.bad_argument(site, 1, format_args!("must be a constant from 0 to 3"));
        };

        let unknown = if mode < 2 { -1 } else { 0 };
        let size = match remaining_at(arguments[0], MAX_STEPS) {
            Some(remaining) if mode % 2 == 0 => remaining.whole,
            Some(remaining) => remaining.member,
            // The pointer is not evaluated, so one with side effects has no known object.
            None if self.function.is_none() || arguments[0].is(ExprFlags::SIDE_EFFECTS) => unknown,
            None => return Some(call),
        };
        Some(self.with_integer(call, size))
    }
}

fn remaining_at(pointer: &Expr, steps: u32) -> Option<RemainingBytes> {
    let steps = steps.checked_sub(1)?;
    match pointer.kind {
        ExprKind::Convert(inner) if inner.ty.is_pointer() => remaining_at(inner, steps),
        ExprKind::AddressOf(object) | ExprKind::Decay(object) => remaining_in(object, steps),
        ExprKind::Binary(BinaryOp::PointerAdd, base, count) => {
            remaining_at(base, steps)?.advanced(count, base.ty.pointee()?.size().unwrap_or(1))
        }
        _ => None,
    }
}

fn remaining_in(object: &Expr, steps: u32) -> Option<RemainingBytes> {
    let size = object.ty.size()?;
    match object.kind {
        ExprKind::Symbol(_) | ExprKind::String(_) => {
            let is_open = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_flexible_array);
            if is_open {
                return None;
            }
            Some(RemainingBytes { whole: size.into(), member: size.into() })
        }
        ExprKind::Member(record, member) => {
            let whole = remaining_in(record, steps.checked_sub(1)?)?.whole - i128::from(member.get().offset);
            Some(RemainingBytes { whole: whole.max(0), member: whole.clamp(0, size.into()) })
        }
        ExprKind::Index(base, index) => remaining_at(base, steps)?.advanced(index, size),
        ExprKind::Dereference(pointer) => remaining_at(pointer, steps),
        _ => None,
    }
}

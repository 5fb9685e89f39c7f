//! `__builtin_object_size`, which is a constant where the pointer plainly points into a declared object.

use ctyck_typed::{BinaryOp, Expr, ExprKind};

use super::Site;
use crate::Check;

/// The bytes from an address to the end of the whole object, and to the end of the nearest enclosing member.
#[derive(Clone, Copy)]
struct Room {
    whole: i128,
    member: i128,
}

impl Room {
    fn advanced(self, count: &Expr, size: u64) -> Option<Room> {
        let bytes = count.integer().filter(|&count| count >= 0)?.checked_mul(size.into())?;
        Some(Room { whole: (self.whole - bytes).max(0), member: (self.member - bytes).max(0) })
    }
}

impl<'a> Check<'_, 'a> {
    pub(super) fn object_size(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        if arguments[1].constant.is_none() && self.may_become_constant(site) {
            return Some(call);
        }
        let Some(mode @ 0..=3) = arguments[1].integer() else {
            return self.bad_argument(site, 1, format_args!("must be a constant from 0 to 3"));
        };
        const MAX_STEPS: u32 = 64;
        let unknown = if mode < 2 { -1 } else { 0 };
        let size = match room_at(arguments[0], MAX_STEPS) {
            Some(room) if mode % 2 == 0 => room.whole,
            Some(room) => room.member,
            // The pointer is not evaluated, so one with side effects has no known object.
            None if self.function.is_none() || arguments[0].is(ctyck_typed::ExprFlags::SIDE_EFFECTS) => unknown,
            None => return Some(call),
        };
        Some(self.with_integer(call, size))
    }
}

fn room_at(pointer: &Expr, steps: u32) -> Option<Room> {
    let steps = steps.checked_sub(1)?;
    match pointer.kind {
        ExprKind::Convert(inner) if inner.ty.is_pointer() => room_at(inner, steps),
        ExprKind::AddressOf(object) | ExprKind::Decay(object) => room_in(object, steps),
        ExprKind::Binary(BinaryOp::PointerAdd, base, count) => {
            room_at(base, steps)?.advanced(count, base.ty.pointee()?.size().unwrap_or(1))
        }
        _ => None,
    }
}

fn room_in(object: &Expr, steps: u32) -> Option<Room> {
    let size = object.ty.size()?;
    match object.kind {
        ExprKind::Symbol(_) | ExprKind::String(_) => {
            let is_open = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_flexible_array);
            (!is_open).then_some(Room { whole: size.into(), member: size.into() })
        }
        ExprKind::Member(record, member) => {
            let whole = room_in(record, steps.checked_sub(1)?)?.whole - i128::from(member.get().offset);
            Some(Room { whole: whole.max(0), member: whole.clamp(0, size.into()) })
        }
        ExprKind::Index(base, index) => room_at(base, steps)?.advanced(index, size),
        ExprKind::Dereference(pointer) => room_at(pointer, steps),
        _ => None,
    }
}

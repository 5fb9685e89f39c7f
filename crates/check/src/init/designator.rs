//! Designators (C17 6.7.9p6, p7), and GNU's ranges.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, Designator};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::Repeat;
use smallvec::SmallVec;

use super::cursor::{Children, Level};
use super::list::Levels;
use super::parts::Parts;
use crate::constant::as_u64;
use crate::{Check, Referent, Role};

/// The ranges of one item: for each, its level and what that level repeated before.
pub(super) type Ranges<'a> = SmallVec<[(usize, Option<&'a Repeat<'a>>); 1]>;

/// The next item goes on from the end of each range, and is stored once.
pub(super) fn leave_ranges<'a>(levels: &mut Levels<'a>, ranges: &mut Ranges<'a>) {
    while let Some((at, outer)) = ranges.pop() {
        let Some(&Repeat { count, stride, .. }) = levels.get(at).and_then(|level| level.object.repeat) else {
            continue;
        };
        levels[at].index += count - 1;
        for level in &mut levels[at..] {
            level.object.repeat = outer;
        }
        let skipped_bytes = (count - 1).wrapping_mul(stride);
        for level in &mut levels[at + 1..] {
            level.object.offset = level.object.offset.wrapping_add(skipped_bytes);
        }
    }
}

fn loc_of(designator: &Designator) -> Loc {
    match designator {
        Designator::Member(member) => member.loc,
        Designator::Index(first) | Designator::Range { first, .. } => first.start(),
    }
}

impl<'a> Check<'_, 'a> {
    /// Opens the levels down to the designated subobject. `false` after an error.
    pub(super) fn designate(
        &mut self,
        designators: &'a [Designator<'a>],
        levels: &mut Levels<'a>,
        ranges: &mut Ranges<'a>,
        parts: &mut Parts<'a>,
    ) -> bool {
        since!(self, C99, loc_of(&designators[0]), "ISO C90 does not have designators");
        levels.truncate(1);
        for (position, designator) in designators.iter().enumerate() {
            if position > 0 && !self.descend(levels, loc_of(designator), parts) {
                return false;
            }
            let is_valid = match *designator {
                Designator::Member(member) => self.designate_member(member, levels, parts),
                Designator::Index(index) => self.designate_elements(index, None, levels, ranges),
                Designator::Range { first, ellipsis, last } => {
                    pedantic!(self, ellipsis, "ISO C does not have ranges in designators");
                    self.designate_elements(first, Some(last), levels, ranges)
                }
            };
            if !is_valid {
                return false;
            }
        }
        true
    }

    /// Opens a level for the current subobject. `false` if it is not an aggregate.
    fn descend(&mut self, levels: &mut Levels<'a>, loc: Loc, parts: &mut Parts<'a>) -> bool {
        let Some(level) = levels.last() else { return false };
        let Some(object) = level.current() else { return false };
        parts.activate(level);
        let inner = Level::enter(object);
        if inner.is_none() && !object.ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                loc,
                "designator applied to {}, which is not an array, a struct or a union",
                object.ty.quoted()
            );
        }
        levels.extend(inner);
        inner.is_some()
    }

    fn designate_member(
        &mut self,
        mut member: ast::Identifier,
        levels: &mut Levels<'a>,
        parts: &mut Parts<'a>,
    ) -> bool {
        while let Some(level) = levels.last_mut() {
            let ty = level.object.ty;
            let Some(body) = ty.record().and_then(|tag| tag.body()) else {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    member.loc,
                    "member designator '.{}' for {}, which is not a struct or union",
                    member.name,
                    ty.quoted()
                );
                return false;
            };
            let Some(index) = body.find(member.name) else {
                let Some(meant) = self.missing_member(&body, ty, member) else { return false };
                member.name = meant;
                continue;
            };
            level.index = index as u64;
            level.is_designated = true;
            if let Some(field) = level.member().filter(|field| field.name.is_some()) {
                self.refer(member.loc, Referent::member(member.name, field, field.offset), Role::Use);
                return true;
            }
            if !self.descend(levels, member.loc, parts) {
                break;
            }
        }
        false
    }

    fn designate_elements(
        &mut self,
        first: &'a ast::Expr<'a>,
        last: Option<&'a ast::Expr<'a>>,
        levels: &mut Levels<'a>,
        ranges: &mut Ranges<'a>,
    ) -> bool {
        let at = levels.len() - 1;
        let loc = first.start();
        let level = &mut levels[at];
        let ty = level.object.ty;
        let (stride, count) = match level.children {
            Children::Elements { stride, count, .. } if ty.is_array() => (stride, count),
            _ => {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    loc,
                    "array designator for {}, which is not an array",
                    ty.quoted()
                );
                return false;
            }
        };
        let Some(first) = self.designated_index(first, ty, count) else { return false };
        let last = match last {
            Some(last) => self.designated_index(last, ty, count),
            None => Some(first),
        };
        let Some(last) = last else { return false };
        if last < first {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER, loc, "empty range in designator: {first} is greater than {last}"
            );
            return false;
        }
        level.index = first;
        level.is_designated = true;
        if last > first {
            let outer = level.object.repeat;
            level.object.repeat = Some(self.arena.alloc(Repeat { count: last - first + 1, stride, outer }));
            ranges.push((at, outer));
        }
        true
    }

    /// `count` is the length of the array type `ty`, if that is known.
    fn designated_index(&mut self, syntax: &'a ast::Expr<'a>, ty: Type, count: Option<u64>) -> Option<u64> {
        let value = self.narrow_integer_constant(syntax, "the index in a designator")?;
        let index = as_u64(value).filter(|&index| index < count.unwrap_or(u64::MAX >> 1));
        if index.is_none() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                syntax.start(),
                "array designator {} is out of bounds for {}",
                value.integer().unwrap_or(0),
                ty.quoted()
            );
        }
        index
    }
}

//! Designators (C17 6.7.9p6, p7), and GNU's ranges.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, Designator};
use ctyck_source::Loc;
use ctyck_typed::Repeat;
use smallvec::SmallVec;

use super::cursor::{Children, Level};
use super::list::Levels;
use super::parts::Parts;
use crate::Check;
use crate::constant::as_u64;

/// The ranges of one item: for each, its level and what that level repeated before.
pub(super) type Ranges<'a> = SmallVec<[(usize, Option<&'a Repeat<'a>>); 1]>;

/// The next item goes on from the end of each range, and is stored once.
pub(super) fn leave_ranges<'a>(levels: &mut Levels<'a>, ranges: &mut Ranges<'a>) {
    while let Some((at, outer)) = ranges.pop() {
        let Some(&Repeat { count, stride, .. }) = levels.get(at).and_then(|level| level.object.repeat) else {
            continue;
        };
        levels[at].index += count - 1;
        levels[at..].iter_mut().for_each(|level| level.object.repeat = outer);
        levels[at + 1..]
            .iter_mut()
            .for_each(|level| level.object.offset = level.object.offset.wrapping_add((count - 1).wrapping_mul(stride)));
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
        if !self.dialect.c99() {
            pedantic!(self, loc_of(&designators[0]), "ISO C90 does not have designators");
        }
        levels.truncate(1);
        designators.iter().enumerate().all(|(position, designator)| {
            (position == 0 || self.descend(levels, loc_of(designator), parts))
                && match *designator {
                    Designator::Member(member) => self.designate_member(member, levels, parts),
                    Designator::Index(index) => self.designate_elements(index, None, levels, ranges),
                    Designator::Range { first, ellipsis, last } => {
                        pedantic!(self, ellipsis, "ISO C does not have ranges in designators");
                        self.designate_elements(first, Some(last), levels, ranges)
                    }
                }
        })
    }

    fn descend(&mut self, levels: &mut Levels<'a>, loc: Loc, parts: &mut Parts<'a>) -> bool {
        let Some((level, object)) = levels.last().and_then(|level| Some((level, level.current()?))) else {
            return false;
        };
        parts.activate(level);
        let inner = Level::enter(object);
        if inner.is_none() && !object.ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                loc,
                "a designator reaches into {}, which is not an array, a struct or a union",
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
                    "the member '{}' is designated in {}, which is not a struct or union",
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
            (level.index, level.is_designated) = (index as u64, true);
            if let Some(field) = level.member().filter(|field| field.name.is_some()) {
                self.note_reference(member.name, member.loc, field.ty, field.loc, Some(field.offset));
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
        let (at, loc) = (levels.len() - 1, first.start());
        let level = &mut levels[at];
        let ty = level.object.ty;
        let (Children::Elements { stride, count, .. }, true) = (level.children, ty.is_array()) else {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                loc,
                "an index is designated in {}, which is not an array",
                ty.quoted()
            );
            return false;
        };
        let mut index = |syntax: &'a ast::Expr<'a>| {
            let value = self.integer_constant(syntax, "the index in a designator")?;
            let index = as_u64(value).filter(|&index| index < count.unwrap_or(u64::MAX >> 1));
            if index.is_none() {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    syntax.start(),
                    "the index {} is outside the bounds of {}",
                    value.integer().unwrap_or(0),
                    ty.quoted()
                );
            }
            index
        };
        let Some(first) = index(first) else { return false };
        let Some(last) = last.map_or(Some(first), index) else { return false };
        if last < first {
            error!(self.diagnostics, INVALID_INITIALIZER, loc, "the range from {first} to {last} is empty");
            return false;
        }
        (level.index, level.is_designated) = (first, true);
        if last > first {
            let outer = level.object.repeat;
            level.object.repeat = Some(self.arena.alloc(Repeat { count: last - first + 1, stride, outer }));
            ranges.push((at, outer));
        }
        true
    }
}

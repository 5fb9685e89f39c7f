//! Lists in braces, and the braces that they may leave out (C17 6.7.9p17 to p21).

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_parser::ast;
use ctyck_scope::AttributeFlags;
use ctyck_source::Loc;
use ctyck_typed::Expr;
use smallvec::SmallVec;

use super::Duration;
use super::cursor::{Children, Level, Object};
use super::designator::{Ranges, leave_ranges};
use super::parts::Parts;
use super::value::{string_length, takes_string};
use crate::Check;

/// The aggregates that are open within one pair of braces, from the outermost in.
pub(super) type Levels<'a> = SmallVec<[Level<'a>; 4]>;

fn is_zero(value: &Expr) -> bool {
    value.constant.is_some_and(|constant| constant.is_zero())
}

impl<'a> Check<'_, 'a> {
    /// Gives the number of elements, if `object` is an array.
    pub(super) fn braced(
        &mut self,
        list: &'a ast::InitializerList<'a>,
        object: Object<'a>,
        parts: &mut Parts<'a>,
    ) -> u64 {
        if list.items.is_empty() {
            self.check_empty_braces(list);
        }
        let has_unknown_members = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_errors);
        if object.ty.holds_error() || list.is_recovered || has_unknown_members {
            self.is_faulty = true;
            list.items.iter().for_each(|item| self.discard(item.value));
            return list.items.len() as u64;
        }
        let Some(root) = Level::enter(object) else {
            self.braced_scalar(list, object, parts);
            return 0;
        };
        let mut levels = Levels::from_elem(root, 1);
        let (mut length, mut has_excess, mut ranges) = (0, false, Ranges::new());
        for (position, item) in list.items.iter().enumerate() {
            let value = if let ast::Initializer::Expr(value) = item.value { Some(self.expr(value)) } else { None };
            let is_lone = list.items.len() == 1 && item.designators.is_empty();
            parts.is_zeroing = is_lone && value.is_none_or(is_zero);
            if let Some(string) =
                value.filter(|value| position == 0 && item.designators.is_empty() && takes_string(object.ty, value))
            {
                self.store(string, object, parts);
                self.reject_excess(&list.items[1..], true);
                return string_length(string).unwrap_or(0);
            }
            let is_placed = match item.designators {
                [] => self.next_place(&mut levels, item.value.start(), parts),
                designators => self.designate(designators, &mut levels, &mut ranges, parts),
            };
            if is_placed {
                length = length.max(levels[0].index.saturating_add(1));
                self.place_item(item, value, &mut levels, parts);
                parts.is_zeroing &= is_lone;
            } else {
                if item.designators.is_empty() && !std::mem::replace(&mut has_excess, true) {
                    self.report_excess(item.value.start(), object);
                }
                value.is_none().then(|| self.discard(item.value));
            }
            if !item.designators.is_empty() {
                leave_ranges(&mut levels, &mut ranges);
                length = length.max(levels[0].index.saturating_add(u64::from(levels.len() > 1)) * u64::from(is_placed));
            }
        }
        if !list.items.is_empty() {
            levels
                .iter()
                .rev()
                .enumerate()
                .for_each(|(inner, level)| self.warn_of_missing_member(level, inner > 0, list.close, parts));
        }
        if let Some(loc) = parts.elided_braces.filter(|_| object.depth == 0) {
            warning!(
                self.diagnostics,
                MISSING_BRACES,
                loc,
                "the braces around the initializer of a subobject are missing"
            );
        }
        length
    }

    /// Closes the aggregates that are full. `false` if the outermost one is.
    #[inline]
    fn next_place(&mut self, levels: &mut Levels<'a>, loc: Loc, parts: &mut Parts<'a>) -> bool {
        while levels.len() > 1 && levels[levels.len() - 1].current().is_none() {
            levels.pop();
            levels.last_mut().into_iter().for_each(Level::advance);
        }
        let level = &levels[levels.len() - 1];
        if level
            .object
            .ty
            .record()
            .and_then(|tag| tag.body())
            .is_some_and(|body| body.has(AttributeFlags::DESIGNATED_INIT))
            && !parts.is_zeroing
        {
            warning!(
                self.diagnostics,
                DESIGNATED_INIT,
                loc,
                "{} is marked 'designated_init', but is initialized by position",
                level.object.ty.quoted()
            );
        }
        level.current().is_some()
    }

    /// Initializes the current subobject or, where braces are left out, the first one within it that `value` can.
    #[inline]
    fn place_item(
        &mut self,
        item: &'a ast::InitializerItem<'a>,
        value: Option<&'a Expr<'a>>,
        levels: &mut Levels<'a>,
        parts: &mut Parts<'a>,
    ) {
        let loc = item.value.start();
        while let Some((level, object)) = levels.last().and_then(|level| Some((level, level.current()?))) {
            parts.activate(level);
            if object.is_flexible_array() {
                self.check_flexible_array(item.value, object, parts);
            }
            let takes_whole = |value: &Expr| {
                value.ty.holds_error()
                    || takes_string(object.ty, value)
                    || !object.ty.is_array() && self.compatibility.holds_unqualified(object.ty, value.ty)
                    || object.ty.is_vector() && value.ty.is_vector()
            };
            let inner =
                value.filter(|value| !object.ty.is_scalar() && !takes_whole(value)).and_then(|_| Level::enter(object));
            if let Some(inner) = inner {
                parts.elided_braces = parts.elided_braces.or((!parts.is_zeroing).then_some(loc));
                levels.push(inner);
                if inner.current().is_none() {
                    self.report_excess(loc, object);
                }
                continue;
            }
            if self.diagnostics.may_warn(catalog::OVERRIDE_INIT) && parts.overrides(&object) {
                warning!(self.diagnostics, OVERRIDE_INIT, loc, "this initializer overrides an earlier one");
            }
            match (value, item.value) {
                (Some(value), _) => self.store(value, object, parts),
                (None, ast::Initializer::List(list)) => {
                    parts.restart(object);
                    let outer = parts.is_under_designator;
                    parts.is_under_designator |= levels.iter().any(|level| level.is_designated);
                    self.braced(list, object, parts);
                    parts.is_under_designator = outer;
                }
                (None, ast::Initializer::Expr(_)) => {}
            }
            return levels.last_mut().into_iter().for_each(Level::advance);
        }
    }

    #[inline]
    fn store(&mut self, value: &'a Expr<'a>, object: Object<'a>, parts: &mut Parts<'a>) {
        let initial = self.initial_value(value, object.ty, parts.duration);
        let mut ty = object.ty;
        if let (Some(length), Some(element)) = (string_length(initial), ty.element()) {
            if !ty.is_complete() {
                ty = self.scopes.types.array(element, ctyck_scope::Length::Fixed(length));
            } else if !object.is_nonstring && object.depth > 0 {
                self.warn_if_unterminated(initial, ty);
            }
        }
        if !self.dialect.c99()
            && parts.duration == Duration::Automatic
            && object.depth > 0
            && self.diagnostics.may_warn(catalog::PEDANTIC)
            && self.static_value(initial).is_none()
        {
            pedantic!(self, value.start(), "ISO C90 needs constants in the initializer of an aggregate");
        }
        if object.bit_field.is_some() && matches!(initial.kind, ctyck_typed::ExprKind::Address(..)) {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                value.start(),
                "an address cannot initialize a bit-field of a static object"
            );
        }
        parts.store(Object { ty, ..object }, Some(initial));
    }

    // C17 6.7.9p11
    fn braced_scalar(&mut self, list: &'a ast::InitializerList<'a>, object: Object<'a>, parts: &mut Parts<'a>) {
        if object.depth > 0 {
            warning!(self.diagnostics, BRACED_SCALAR_INIT, list.open, "braces around the initializer of a scalar");
        }
        let Some((first, rest)) = list.items.split_first() else { return };
        match first.value {
            _ if !first.designators.is_empty() => {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    first.value.start(),
                    "a designator in the initializer of the scalar type {}",
                    object.ty.quoted()
                );
            }
            ast::Initializer::List(inner) => {
                pedantic!(self, inner.open, "ISO C allows only one pair of braces around the initializer of a scalar");
                self.braced(inner, Object { depth: object.depth + 1, ..object }, parts);
            }
            ast::Initializer::Expr(value) => {
                let value = self.expr(value);
                parts.is_zeroing &= is_zero(value);
                self.store(value, object, parts);
            }
        }
        self.reject_excess(rest, false);
    }

    fn reject_excess(&mut self, items: &'a [ast::InitializerItem<'a>], follows_string: bool) {
        if let Some(loc) = items.first().map(|item| item.value.start()) {
            match follows_string {
                true => error!(
                    self.diagnostics,
                    INVALID_INITIALIZER, loc, "excess elements after the string that initializes this array"
                ),
                false => pedwarn!(
                    self.diagnostics,
                    EXCESS_INITIALIZERS,
                    loc,
                    "excess elements in the initializer of a scalar"
                ),
            };
        }
        items.iter().for_each(|item| self.discard(item.value));
    }

    fn report_excess(&self, loc: Loc, object: Object) {
        pedwarn!(
            self.diagnostics,
            EXCESS_INITIALIZERS,
            loc,
            "excess elements in the initializer of {}",
            object.ty.quoted()
        );
    }

    /// Checks an initializer that has no place to go.
    fn discard(&mut self, initializer: ast::Initializer<'a>) {
        match initializer {
            ast::Initializer::Expr(value) => drop(self.expr(value)),
            ast::Initializer::List(list) => list.items.iter().for_each(|item| self.discard(item.value)),
        }
    }

    /// GNU C lets a static object's own flexible array member be initialized.
    pub(super) fn check_flexible_array(&self, initializer: ast::Initializer, object: Object, parts: &Parts) {
        let loc = initializer.start();
        if matches!(initializer, ast::Initializer::List(list) if list.items.is_empty()) {
            pedantic!(self, loc, "ISO C forbids initializing a flexible array member");
        } else if parts.duration == Duration::Automatic {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER, loc, "a flexible array member can be initialized only in a static object"
            );
        } else if object.depth > 1 {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER, loc, "a flexible array member cannot be initialized in a nested object"
            );
        } else {
            pedantic!(self, loc, "ISO C forbids initializing a flexible array member");
        }
    }

    /// `is_within`: the level's current member has been begun, by an inner level.
    fn warn_of_missing_member(&self, level: &Level<'a>, is_within: bool, loc: Loc, parts: &Parts) {
        if !self.diagnostics.may_warn(catalog::MISSING_FIELD_INITIALIZERS)
            || parts.is_zeroing
            || parts.is_under_designator
            || level.is_designated
        {
            return;
        }
        let Children::Members { members, is_union: false } = level.children else { return };
        let mut rest = members.iter().skip(level.index as usize + usize::from(is_within));
        if let Some(member) = rest.find(|member| !member.is_padding() && member.ty.size().is_some_and(|size| size > 0))
        {
            let name = member.name.map_or("an anonymous member".to_owned(), |name| format!("the member '{name}'"));
            warning!(
                self.diagnostics,
                MISSING_FIELD_INITIALIZERS,
                loc,
                "{name} of {} has no initializer",
                level.object.ty.quoted()
            )
            .note(member.loc, format_args!("the member is declared here"));
        }
    }
}

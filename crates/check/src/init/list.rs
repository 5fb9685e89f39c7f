//! Lists in braces, and the braces that they may leave out (C17 6.7.9p17 to p21).

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, Length, Tag, Type};
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind};
use smallvec::SmallVec;

use super::StorageDuration;
use super::cursor::{Children, Level, Subobject};
use super::designator::{Ranges, leave_ranges};
use super::parts::Parts;
use super::value::{string_length, takes_string};
use crate::Check;

/// The aggregates that are open within one pair of braces, from the outermost in.
pub(super) type Levels<'a> = SmallVec<[Level<'a>; 4]>;

fn is_zero(value: &Expr) -> bool {
    value.constant.is_some_and(|constant| constant.is_zero())
}

/// How many elements of the outermost level are complete, or are being filled by an inner level.
fn elements_begun(levels: &Levels) -> u64 {
    let index = levels[0].index;
    if levels.len() > 1 { index.saturating_add(1) } else { index }
}

/// Moves the innermost level on to its next subobject.
#[inline]
fn advance(levels: &mut Levels) {
    if let Some(level) = levels.last_mut() {
        level.advance();
    }
}

impl<'a> Check<'_, 'a> {
    /// Returns the number of elements, if `object` is an array.
    pub(super) fn braced(
        &mut self,
        list: &'a ast::InitializerList<'a>,
        object: Subobject<'a>,
        parts: &mut Parts<'a>,
    ) -> u64 {
        if list.items.is_empty() {
            self.check_empty_braces(list);
        }
        let has_unknown_members = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_errors);
        if object.ty.holds_error() || list.is_recovered || has_unknown_members {
            self.has_errors = true;
            self.discard_all(list.items);
            return list.items.len() as u64;
        }
        let Some(root) = Level::enter(object) else {
            self.braced_scalar(list, object, parts);
            return 0;
        };
        self.braced_aggregate(list, root, parts)
    }

    /// Returns the number of elements, if `root` is an array.
    fn braced_aggregate(&mut self, list: &'a ast::InitializerList<'a>, root: Level<'a>, parts: &mut Parts<'a>) -> u64 {
        let object = root.object;
        let mut levels = Levels::from_elem(root, 1);
        let mut ranges = Ranges::new();
        let mut length = 0;
        let mut has_excess = false;
        for (position, item) in list.items.iter().enumerate() {
            let value = match item.value {
                ast::Initializer::Expr(value) => Some(self.expr(value)),
                ast::Initializer::List(_) => None,
            };
            let is_designated = !item.designators.is_empty();
            let is_lone = list.items.len() == 1 && !is_designated;
            parts.is_zeroing = is_lone && value.is_none_or(is_zero);

            if position == 0
                && !is_designated
                && let Some(string) = value
                && takes_string(object.ty, string)
            {
                return self.braced_string(string, &list.items[1..], object, parts);
            }

            let is_placed = if is_designated {
                self.designate(item.designators, &mut levels, &mut ranges, parts)
            } else {
                self.next_position(&mut levels, item.value.start(), parts)
            };
            if is_placed {
                length = length.max(levels[0].index.saturating_add(1));
                self.place_item(item, value, &mut levels, parts);
                parts.is_zeroing &= is_lone;
            } else {
                if !is_designated && value.is_none() && !object.ty.is_array() && !object.ty.is_vector() {
                    self.report_excess_list(item.value.start(), object);
                } else if !is_designated && !has_excess {
                    has_excess = true;
                    self.report_excess(item.value.start(), object);
                }
                if value.is_none() {
                    self.discard(item.value);
                }
            }

            if is_designated {
                leave_ranges(&mut levels, &mut ranges);
                if is_placed {
                    length = length.max(elements_begun(&levels));
                }
            }
        }
        if !list.items.is_empty() {
            for (distance, level) in levels.iter().rev().enumerate() {
                self.warn_of_missing_member(level, distance > 0, list.close, parts);
            }
        }
        if object.depth == 0
            && let Some(loc) = parts.elided_braces
        {
            warning!(
                self.diagnostics,
                MISSING_BRACES,
                loc,
                "missing braces around the initializer of a nested array, struct or union"
            );
        }
        length
    }

    /// An array's string in braces, as in `{"text"}`. Returns its length (C17 6.7.9p14).
    fn braced_string(
        &mut self,
        string: &'a Expr<'a>,
        rest: &'a [ast::InitializerItem<'a>],
        object: Subobject<'a>,
        parts: &mut Parts<'a>,
    ) -> u64 {
        self.store(string, object, parts);
        if let Some(excess) = rest.first() {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER,
                excess.value.start(),
                "excess elements after the string that initializes this array"
            );
        }
        self.discard_all(rest);
        string_length(string).unwrap_or(0)
    }

    /// Closes the aggregates that are full. `false` if the outermost one is.
    #[inline]
    fn next_position(&mut self, levels: &mut Levels<'a>, loc: Loc, parts: &mut Parts<'a>) -> bool {
        while levels.len() > 1 && levels[levels.len() - 1].current().is_none() {
            levels.pop();
            advance(levels);
        }
        let level = &levels[levels.len() - 1];
        let body = level.object.ty.record().and_then(Tag::body);
        let needs_designators = body.is_some_and(|body| body.has(AttributeFlags::DESIGNATED_INIT));
        if needs_designators && !parts.is_zeroing {
            warning!(
                self.diagnostics,
                DESIGNATED_INIT,
                loc,
                "initializer without a designator for {}, which is marked 'designated_init'",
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
        while let Some(level) = levels.last()
            && let Some(object) = level.current()
        {
            parts.activate(level);
            if object.is_flexible_array() {
                self.check_flexible_array(item.value, object, parts);
            }
            if let Some(value) = value
                && !self.initializes_whole(value, object.ty)
                && let Some(inner) = Level::enter(object)
            {
                if !parts.is_zeroing {
                    parts.elided_braces.get_or_insert(loc);
                }
                levels.push(inner);
                if inner.current().is_none() {
                    self.report_excess(loc, object);
                }
                continue;
            }
            match parts.overridden_by(&object) {
                Some(earlier) if earlier.is(ExprFlags::SIDE_EFFECTS) => {
                    warning!(
                        self.diagnostics,
                        OVERRIDE_INIT_SIDE_EFFECTS,
                        loc,
                        "this initializer overrides one with side effects, which may then not happen"
                    );
                }
                Some(_) => {
                    warning!(self.diagnostics, OVERRIDE_INIT, loc, "this initializer overrides an earlier one");
                }
                None => {}
            }
            match (value, item.value) {
                (Some(value), _) => self.store(value, object, parts),
                (None, ast::Initializer::List(list)) => {
                    parts.restart(object);
                    let outer = parts.is_under_designator;
                    parts.is_under_designator |= levels.iter().any(|level| level.is_designated);
                    self.braced(list, object, parts);
                    parts.is_under_designator = outer;
                    parts.is_zeroing &= object.ty.is_scalar();
                }
                (None, ast::Initializer::Expr(_)) => {}
            }
            advance(levels);
            return;
        }
    }

    /// Whether `value` is meant for all of an object of type `ty`, and not for its first element or member.
    #[inline]
    fn initializes_whole(&self, value: &Expr, ty: Type) -> bool {
        if ty.is_scalar() || value.ty.holds_error() {
            return true;
        }
        if ty.is_array() {
            return takes_string(ty, value);
        }
        let are_vectors = ty.is_vector() && value.ty.is_vector();
        are_vectors || self.compatibility.holds_unqualified(ty, value.ty)
    }

    #[inline]
    fn store(&mut self, value: &'a Expr<'a>, object: Subobject<'a>, parts: &mut Parts<'a>) {
        let initial = self.initial_value(value, object.ty, parts.duration);
        let mut ty = object.ty;
        if let (Some(length), Some(element)) = (string_length(initial), ty.element()) {
            if !ty.is_complete() {
                ty = self.scopes.types.array(element, Length::Fixed(length));
            } else if !object.is_nonstring && object.depth > 0 {
                self.warn_if_unterminated(initial, ty);
            }
        }
        let is_in_automatic_aggregate = parts.duration == StorageDuration::Automatic && object.depth > 0;
        if !self.dialect.c99()
            && is_in_automatic_aggregate
            && self.diagnostics.may_warn(catalog::PEDANTIC)
            && self.static_value(initial).is_none()
        {
            pedantic!(
                self,
                value.start(),
                "ISO C90 requires constants in the initializer of an array, struct or union"
            );
        }
        if object.bit_field.is_some() && matches!(initial.kind, ExprKind::Address(..)) {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                value.start(),
                "a bit-field of a static object cannot be initialized with an address"
            );
        }
        parts.store(Subobject { ty, ..object }, Some(initial));
    }

    // C17 6.7.9p11
    fn braced_scalar(&mut self, list: &'a ast::InitializerList<'a>, object: Subobject<'a>, parts: &mut Parts<'a>) {
        if object.depth > 0 {
            warning!(self.diagnostics, BRACED_SCALAR_INIT, list.open, "braces around the initializer of a scalar");
        }
        let Some((first, rest)) = list.items.split_first() else { return };
        let designated = list.items.iter().find(|item| !item.designators.is_empty());
        match first.value {
            _ if let Some(item) = designated => {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    item.value.start(),
                    "designator in the initializer of the scalar type {}",
                    object.ty.quoted()
                );
            }
            ast::Initializer::List(inner) => {
                pedantic!(self, inner.open, "ISO C allows only one pair of braces around the initializer of a scalar");
                self.braced(inner, Subobject { depth: object.depth + 1, ..object }, parts);
            }
            ast::Initializer::Expr(value) => {
                let value = self.expr(value);
                parts.is_zeroing &= is_zero(value);
                self.store(value, object, parts);
            }
        }
        if let Some(excess) = rest.first().filter(|_| designated.is_none()) {
            pedwarn!(
                self.diagnostics,
                EXCESS_INITIALIZERS,
                excess.value.start(),
                "excess elements in the initializer of a scalar"
            );
        }
        self.discard_all(rest);
    }

    fn report_excess_list(&self, loc: Loc, object: Subobject) {
        if self.target.is_clang() {
            return self.report_excess(loc, object);
        }
        error!(self.diagnostics, INVALID_INITIALIZER, loc, "no member of {} is left for this list", object.ty.quoted());
    }

    fn report_excess(&self, loc: Loc, object: Subobject) {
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
            ast::Initializer::Expr(value) => {
                self.expr(value);
            }
            ast::Initializer::List(list) => self.discard_all(list.items),
        }
    }

    fn discard_all(&mut self, items: &'a [ast::InitializerItem<'a>]) {
        for item in items {
            self.discard(item.value);
        }
    }

    /// GNU C lets a static object's own flexible array member be initialized.
    pub(super) fn check_flexible_array(&self, initializer: ast::Initializer, object: Subobject, parts: &Parts) {
        let loc = initializer.start();
        let has_values = !matches!(initializer, ast::Initializer::List(list) if list.items.is_empty());
        if has_values && parts.duration == StorageDuration::Automatic {
            error!(
                self.diagnostics,
                INVALID_INITIALIZER, loc, "a flexible array member can be initialized only in a static object"
            );
        } else if has_values && object.depth > 1 {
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
        let is_deliberate = parts.is_zeroing || parts.is_under_designator || level.is_designated;
        if is_deliberate || !self.diagnostics.may_warn(catalog::MISSING_FIELD_INITIALIZERS) {
            return;
        }
        let Children::Members { members, is_union: false } = level.children else { return };
        let first_missing = if is_within { level.index + 1 } else { level.index };
        let mut rest = members.iter().skip(first_missing as usize);
        if let Some(member) = rest.find(|member| !member.is_padding() && member.ty.size().is_some_and(|size| size > 0))
        {
            let name = member.name.map_or("an anonymous member".to_owned(), |name| format!("the member '{name}'"));
            warning!(
                self.diagnostics,
                MISSING_FIELD_INITIALIZERS,
                loc,
                "missing initializer for {name} of {}",
                level.object.ty.quoted()
            )
            .note(member.loc, format_args!("the member is declared here"));
        }
    }
}

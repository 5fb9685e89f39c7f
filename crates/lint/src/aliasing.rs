//! Objects that are accessed through an lvalue of an unrelated type (C17 6.5p7).

use ctyck_diagnostics::catalog::STRICT_ALIASING;
use ctyck_diagnostics::warning;
use ctyck_scope::{AttributeFlags, Tag, Type};
use ctyck_typed::{Expr, ExprKind};

use crate::Lint;
use crate::form::{MAX_DEPTH, describe};

impl Lint<'_> {
    /// `pointer` is dereferenced, and is a conversion of `address`.
    pub(crate) fn check_aliasing(&self, pointer: &Expr, address: &Expr) {
        let ExprKind::AddressOf(object) = address.kind else { return };
        let Some(accessed) = pointer.ty.pointee() else { return };
        let is_named = matches!(object.kind, ExprKind::Symbol(_) | ExprKind::Member(..));
        if is_named
            && self.wants(STRICT_ALIASING)
            && self.dialect.has_strict_aliasing()
            && self.is_live()
            && !self.may_alias(accessed, object.ty)
        {
            warning!(
                self.diagnostics,
                STRICT_ALIASING,
                pointer.loc,
                "type punning breaks the strict aliasing rule: {} has type {}, but is accessed as {}; use 'memcpy' or a union",
                describe(object),
                object.ty.quoted(),
                accessed.quoted()
            );
        }
    }

    fn may_alias(&self, a: Type, b: Type) -> bool {
        let mut budget = 1000;
        self.may_hold(a, b, MAX_DEPTH, &mut budget) || self.may_hold(b, a, MAX_DEPTH, &mut budget)
    }

    /// Whether an object of type `whole` may have a part that an lvalue of type `part` can access.
    fn may_hold(&self, whole: Type, part: Type, depth: u32, budget: &mut u32) -> bool {
        let whole = whole.innermost_element();
        let part = part.innermost_element();
        let body = whole.record().and_then(Tag::body);
        let holds_anything =
            whole.is_character() || whole.may_alias() || body.is_some_and(|body| body.has(AttributeFlags::MAY_ALIAS));
        let is_plain = whole.is_complete() && (whole.is_record() || whole.is_scalar() && !whole.is_complex());
        if depth == 0 || *budget == 0 || holds_anything || !is_plain {
            return true;
        }
        *budget -= 1;
        match (whole.integer(), part.integer(), whole.pointee(), part.pointee()) {
            (Some(a), Some(b), ..) => a.kind.map(|kind| kind.unsigned()) == b.kind.map(|kind| kind.unsigned()),
            // gcc lets pointers stand in for one another more often than the standard does.
            (.., Some(_), Some(_)) => true,
            _ if self.compatibility().holds_unqualified(whole, part) => true,
            _ => body.is_some_and(|body| {
                body.members.iter().any(|member| self.may_hold(member.ty, part, depth - 1, budget))
            }),
        }
    }
}

//! Member access (C17 6.5.2.3) and `offsetof`.

use ctyck_diagnostics::{Certainty, error, warning};
use ctyck_parser::ast::{self, Designator, Identifier};
use ctyck_scope::{Body, Member, Qualifiers, Slot, SymbolFlags, Tag, Type};
use ctyck_source::{Loc, Name, Span};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::hint::Hint;
use super::node::{inherited, lvalue_of};
use crate::{Check, CursorPosition, Referent, Role};

impl<'a> Check<'_, 'a> {
    pub(super) fn member_access(
        &mut self,
        written: &'a ast::Expr<'a>,
        member: Identifier,
        is_arrow: bool,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let base = self.expr(written);
        if self.meets_cursor(member.name, CursorPosition::Member(base.ty)) {
            return self.error_expr(loc);
        }
        let Some(through_pointer) = self.corrected_operator(written, base.ty, member.name, is_arrow, loc) else {
            return self.error_expr(loc);
        };
        if !through_pointer {
            return self.member(base, member, loc);
        }
        let pointer = self.read(base);
        match pointer.ty.pointee() {
            Some(ty) => {
                let flags = lvalue_of(ty) | inherited(pointer) | ExprFlags::IMPLICIT;
                self.member(self.node(ExprKind::Dereference(pointer), ty, pointer.loc, flags), member, loc)
            }
            None if pointer.ty.holds_error() => self.error_expr(loc),
            None => {
                fail!(
                    self,
                    INVALID_OPERANDS,
                    loc,
                    "member access '->' on {}, which is not a pointer",
                    pointer.ty.quoted()
                )
            }
        }
    }

    /// Reports `.` for `->` and the reverse. Returns whether to continue as with `->`, or `None` to give up.
    #[inline]
    fn corrected_operator(
        &self,
        written: &ast::Expr,
        ty: Type,
        member: Name,
        is_arrow: bool,
        loc: Loc,
    ) -> Option<bool> {
        let has_member = |record: Type| record.record().and_then(|tag| tag.body()?.find(member)).is_some();
        if is_arrow && ty.is_record() {
            let report = error!(
                self.diagnostics,
                INVALID_OPERANDS,
                loc,
                "member access '->' on {}, which is not a pointer; did you mean '.'?",
                ty.quoted()
            );
            if !has_member(ty) {
                return None;
            }
            // It may be the declaration that lacks its `*`.
            report.fix_it(Span { start: loc, len: 2 }, ".", Certainty::Guess);
            return Some(false);
        }
        if !is_arrow
            && let Some(record) = ty.pointee().or(ty.element())
            && record.is_record()
        {
            let report = error!(
                self.diagnostics,
                INVALID_OPERANDS,
                loc,
                "member access '.' on {}, which is not a struct or union; did you mean '->'?",
                ty.quoted()
            );
            if !has_member(record) {
                return None;
            }
            report.fix_it(
                Span { start: loc, len: 1 },
                "->",
                Certainty::certain_if(ty.is_pointer() && is_named(written)),
            );
            return Some(true);
        }
        Some(is_arrow)
    }

    /// Reports a member access on a type that is not a complete struct or union.
    #[cold]
    fn report_memberless(&self, ty: Type, name: Name, loc: Loc) {
        match ty.record() {
            None if !ty.holds_error() => {
                error!(
                    self.diagnostics,
                    NO_MEMBER,
                    loc,
                    "member access '.{name}' on {}, which is not a struct or union",
                    ty.quoted()
                );
            }
            Some(tag) if !self.diagnostics.lacks_header() => {
                error!(
                    self.diagnostics,
                    INCOMPLETE_TYPE,
                    loc,
                    "member access '.{name}' on the incomplete type {}",
                    ty.quoted()
                )
                .note(tag.loc(), format_args!("'{tag}' is declared here, without its members"));
            }
            _ => {}
        }
    }

    fn member(&mut self, parent: &'a Expr<'a>, member: Identifier, loc: Loc) -> &'a Expr<'a> {
        let Some(mut body) = parent.ty.record().and_then(Tag::body) else {
            if let Some(lanes) = self.swizzle(parent, member, loc) {
                return lanes;
            }
            self.report_memberless(parent.ty, member.name, loc);
            return self.error_expr(loc);
        };
        if parent.ty.is_atomic() && !self.mode.is_dead {
            warning!(
                self.diagnostics,
                ATOMIC_ACCESS,
                loc,
                "member access '.{}' on an atomic struct or union is undefined behavior",
                member.name
            );
        }
        self.note_member_use(parent.ty, member.name);
        let mut name = member.name;
        let mut object = parent;
        let mut offset = 0;
        // Each round enters one anonymous member, or corrects a typo.
        loop {
            let Some(index) = body.find(name) else {
                if let Some(embedded) = self.member_by_typedef(object, name, loc) {
                    return embedded;
                }
                match self.missing_member(&body, parent.ty, member) {
                    Some(meant) => name = meant,
                    None => return self.error_expr(loc),
                }
                continue;
            };
            let slot = body.members.slot(index);
            let field = slot.get();
            if field.ty.holds_error() {
                return self.error_expr(loc);
            }
            object = self.member_node(object, slot, loc);
            offset += field.offset;
            if field.name.is_none()
                && let Some(inner) = field.ty.record().and_then(Tag::body)
            {
                body = inner;
                continue;
            }
            self.warn_if_deprecated(field.attributes, name, loc, field.loc);
            self.refer(member.loc, Referent::member(name, field, offset), Role::Use);
            break;
        }
        let is_constexpr = self.dialect.c23() && is_part_of_constexpr(object);
        if is_constexpr || self.mode.folds_objects { self.with_stored_constant(object, is_constexpr) } else { object }
    }

    /// A member has the qualifiers and the address space of the object around it.
    #[inline]
    pub(super) fn member_node(&mut self, parent: &'a Expr<'a>, member: Slot<Member>, loc: Loc) -> &'a Expr<'a> {
        let mut ty = member.get().ty.qualified(parent.ty.qualifiers() - Qualifiers::RESTRICT);
        if let Some(space) = parent.ty.address_space() {
            ty = self.scopes.types.in_address_space(ty, space);
        }
        if parent.ty.holds_mark() {
            ty = self.scopes.types.placed(ty, parent.ty.marks());
        }
        let category = if parent.is(ExprFlags::LVALUE) { lvalue_of(ty) } else { ExprFlags::empty() };
        let register = parent.flags.get() & ExprFlags::IN_REGISTER;
        self.node(ExprKind::Member(parent, member), ty, loc, category | register | inherited(parent))
    }

    /// Reports a member that `body` does not have, and returns the one that is most likely meant.
    #[cold]
    pub(crate) fn missing_member(&mut self, body: &Body, ty: Type, member: Identifier) -> Option<Name> {
        self.has_errors = true;
        if self.meets_cursor(member.name, CursorPosition::Member(ty)) || body.has_errors {
            return None;
        }
        let names = || body.named_members().into_iter().filter_map(|member| member.name);
        let hint = if self.diagnostics.take_search() { Hint::nearest(member.name, names()) } else { Hint::None };
        let report = error!(
            self.diagnostics,
            NO_MEMBER,
            member.loc,
            "{} has no member '{}'{hint}",
            ty.unqualified().quoted(),
            member.name
        );
        report.note(body.loc, format_args!("'{}' is defined here", ty.unqualified()));
        hint.apply(report, member.name, member.loc)
    }

    /// The address of the member, in an object at address zero.
    pub(super) fn offsetof(&mut self, offsetof: &'a ast::Offsetof<'a>, loc: Loc) -> &'a Expr<'a> {
        let ty = self.unevaluated_type_name(offsetof.ty);
        let pointer = self.scopes.types.pointer(ty);
        let size_t = self.scopes.types.size_t();
        let null = self.convert(self.integer_literal(0, size_t, loc), pointer);
        let mut object = self.node(ExprKind::Dereference(null), ty, loc, ExprFlags::LVALUE | ExprFlags::IMPLICIT);
        for designator in offsetof.path {
            object = match *designator {
                Designator::Member(member) => self.member(object, member, member.loc),
                Designator::Index(index) | Designator::Range { first: index, .. } => {
                    if !object.ty.is_array() && !object.ty.holds_error() {
                        return fail!(
                            self,
                            INVALID_OPERANDS,
                            index.loc,
                            "'offsetof' can subscript only an array, not {}",
                            object.ty.quoted()
                        );
                    }
                    let index = self.expr(index);
                    self.element(object, index, index.loc)
                }
            };
        }
        if object.ty.holds_error() {
            return self.error_expr(loc);
        }
        if object.bit_field().is_some() {
            return fail!(self, INVALID_OPERANDS, object.loc, "'offsetof' cannot be applied to a bit-field");
        }
        let address = self.pointer_to(ExprKind::AddressOf(object), object, object.ty, loc, ExprFlags::IMPLICIT);
        match address.integer() {
            Some(offset) => self.integer_literal(offset, size_t, loc),
            None => self.conversion(address, size_t, loc, ExprFlags::empty()),
        }
    }
}

/// Before a `.`, anything else may have lost a `*` or a subscript, as `(p).m` and `rows[i].m` may.
fn is_named(operand: &ast::Expr) -> bool {
    matches!(operand.kind, ast::ExprKind::Identifier(_) | ast::ExprKind::Member { .. } | ast::ExprKind::Call(_))
}

// C23 6.6p7
fn is_part_of_constexpr(mut object: &Expr) -> bool {
    while let ExprKind::Member(parent, _) = object.kind {
        object = parent;
    }
    match object.kind {
        ExprKind::Symbol(symbol) => symbol.is(SymbolFlags::CONSTEXPR),
        ExprKind::CompoundLiteral(literal) => literal.is_constexpr,
        _ => false,
    }
}

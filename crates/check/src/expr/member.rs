//! Members, subscripts and `offsetof` (C17 6.5.2.1, 6.5.2.3).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast::{self, Designator, Identifier};
use ctyck_scope::{Body, Qualifiers, SymbolFlags, Type};
use ctyck_source::{Loc, Name, Span};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::identifier::Hint;
use super::node::{inherited, lvalue_of};
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn member_access(
        &mut self,
        base: &'a ast::Expr<'a>,
        member: Identifier,
        is_arrow: bool,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let base = self.expr(base);
        let has_member = |ty: Type| ty.record().and_then(|tag| tag.body()?.find(member.name)).is_some();
        let through_pointer = match is_arrow {
            true if base.ty.is_record() => {
                let report = error!(
                    self.diagnostics,
                    INVALID_OPERANDS,
                    loc,
                    "'->' is used on {}, which is not a pointer; did you mean '.'?",
                    base.ty.quoted()
                );
                if !has_member(base.ty) {
                    return self.error_expr(loc);
                }
                report.fix_it(Span { start: loc, len: 2 }, ".");
                false
            }
            false
                if base.ty.pointee().is_some_and(Type::is_record) || base.ty.element().is_some_and(Type::is_record) =>
            {
                let report = error!(
                    self.diagnostics,
                    INVALID_OPERANDS,
                    loc,
                    "'.' is used on {}, which is not a struct or union; did you mean '->'?",
                    base.ty.quoted()
                );
                if !base.ty.pointee().or(base.ty.element()).is_some_and(has_member) {
                    return self.error_expr(loc);
                }
                report.fix_it(Span { start: loc, len: 1 }, "->");
                true
            }
            _ => is_arrow,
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
                fail!(self, INVALID_OPERANDS, loc, "'->' is used on {}, which is not a pointer", pointer.ty.quoted())
            }
        }
    }

    fn member(&mut self, whole: &'a Expr<'a>, member: Identifier, loc: Loc) -> &'a Expr<'a> {
        let Some(tag) = whole.ty.record() else {
            if whole.ty.holds_error() {
                return self.error_expr(loc);
            }
            return fail!(
                self,
                NO_MEMBER,
                loc,
                "the member '{}' is sought in {}, which is not a struct or union",
                member.name,
                whole.ty.quoted()
            );
        };
        let Some(mut body) = tag.body() else {
            if !self.diagnostics.lacks_header() {
                error!(
                    self.diagnostics,
                    INCOMPLETE_TYPE,
                    loc,
                    "the member '{}' is sought in the incomplete type {}",
                    member.name,
                    whole.ty.quoted()
                )
                .note(tag.loc(), format_args!("'{tag}' is declared here, without its members"));
            }
            return self.error_expr(loc);
        };
        if whole.ty.is_atomic() && !self.mode.is_dead {
            warning!(
                self.diagnostics,
                ATOMIC_ACCESS,
                loc,
                "accessing the member '{}' of an atomic struct or union",
                member.name
            );
        }
        let (mut name, mut place, mut offset) = (member.name, whole, 0);
        loop {
            let Some(index) = body.find(name) else {
                match self.missing_member(&body, whole.ty, member) {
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
            let mut ty = field.ty.qualified(place.ty.qualifiers() - Qualifiers::RESTRICT);
            if let Some(space) = place.ty.address_space() {
                ty = self.scopes.types.in_address_space(ty, space);
            }
            let category = if place.is(ExprFlags::LVALUE) { lvalue_of(ty) } else { ExprFlags::empty() };
            let flags = category | inherited(place) | place.flags.get() & ExprFlags::IN_REGISTER;
            place = self.node(ExprKind::Member(place, slot), ty, loc, flags);
            offset += field.offset;
            match field.ty.record().filter(|_| field.name.is_none()).and_then(|tag| tag.body()) {
                Some(inner) => body = inner,
                None => {
                    self.warn_if_deprecated(field.attributes, name, loc, field.loc);
                    self.note_reference(name, member.loc, field.ty, field.loc, Some(offset));
                    let is_constexpr = self.dialect.c23() && is_part_of_constexpr(place);
                    return if is_constexpr || self.mode.folds_objects {
                        self.with_stored_constant(place, is_constexpr)
                    } else {
                        place
                    };
                }
            }
        }
    }

    /// Reports a member that `body` does not have, and gives the one that is surely meant.
    #[cold]
    pub(crate) fn missing_member(&mut self, body: &Body, ty: Type, member: Identifier) -> Option<Name> {
        self.is_faulty = true;
        if body.has_errors {
            return None;
        }
        let names = || body.named_members().into_iter().filter_map(|member| member.name);
        let hint = if self.may_suggest() { Hint::nearest(member.name, names()) } else { Hint::None };
        let report = error!(
            self.diagnostics,
            NO_MEMBER,
            member.loc,
            "{} has no member '{}'{hint}",
            ty.unqualified().quoted(),
            member.name
        );
        hint.apply(report, member.name, member.loc)
    }

    pub(super) fn subscript(&mut self, base: &'a ast::Expr<'a>, index: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let (base, index) = (self.expr(base), self.expr(index));
        let (base, index) = if base.ty.is_integer() && !index.ty.is_vector() { (index, base) } else { (base, index) };
        self.element(base, index, loc)
    }

    fn element(&mut self, base: &'a Expr<'a>, index: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        if base.ty.is_array() && base.is(ExprFlags::IN_REGISTER) {
            pedantic!(self, loc, "ISO C forbids subscripting an array declared 'register'");
            base.flags.update(|flags| flags - ExprFlags::IN_REGISTER);
        }
        let (base, index) = (self.read(base), self.read(index));
        if base.ty.holds_error() || index.ty.holds_error() {
            return self.error_expr(loc);
        }
        let Some(ty) = base.ty.pointee().or(base.ty.element()) else {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot subscript {}, which is not an array, a pointer or a vector",
                base.ty.quoted()
            );
        };
        if !index.ty.is_integer() {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "the subscript has the type {}, and must be an integer",
                index.ty.quoted()
            );
        } else if ty.is_function() {
            return fail!(self, INVALID_OPERANDS, loc, "cannot subscript a pointer to a function");
        } else if !self.can_step(base.ty, loc) {
            return self.error_expr(loc);
        } else if ty.is_void() && !self.mode.is_dead {
            warning!(self.diagnostics, VOID_PTR_DEREFERENCE, loc, "dereferencing a {} pointer", base.ty.quoted());
        }
        let index = self.promote(index);
        let category =
            if base.ty.is_pointer() || base.is(ExprFlags::LVALUE) { lvalue_of(ty) } else { ExprFlags::empty() };
        let place = self.node(ExprKind::Index(base, index), ty, loc, category | inherited(base) | inherited(index));
        if self.mode.folds_objects { self.with_stored_constant(place, false) } else { place }
    }

    /// The address of the member, in an object at address zero.
    pub(super) fn offsetof(&mut self, offsetof: &'a ast::Offsetof<'a>, loc: Loc) -> &'a Expr<'a> {
        let ty = self.unevaluated_type_name(offsetof.ty);
        let (pointer, size_t) = (self.scopes.types.pointer(ty), self.scopes.types.size_t());
        let null = self.convert(self.integer_literal(0, size_t, loc), pointer);
        let mut place = self.node(ExprKind::Dereference(null), ty, loc, ExprFlags::LVALUE | ExprFlags::IMPLICIT);
        for designator in offsetof.path {
            place = match *designator {
                Designator::Member(member) => self.member(place, member, member.loc),
                Designator::Index(index) | Designator::Range { first: index, .. } => {
                    if !place.ty.is_array() && !place.ty.holds_error() {
                        return fail!(
                            self,
                            INVALID_OPERANDS,
                            index.loc,
                            "'offsetof' can subscript only an array, and not {}",
                            place.ty.quoted()
                        );
                    }
                    let index = self.expr(index);
                    self.element(place, index, index.loc)
                }
            };
        }
        if place.ty.holds_error() {
            return self.error_expr(loc);
        } else if place.bit_field().is_some() {
            return fail!(self, INVALID_OPERANDS, place.loc, "a bit-field has no offset in bytes");
        }
        let address = self.pointer_to(ExprKind::AddressOf(place), place, place.ty, loc, ExprFlags::IMPLICIT);
        match address.integer() {
            Some(offset) => self.integer_literal(offset, size_t, loc),
            None => self.conversion(address, size_t, loc, ExprFlags::empty()),
        }
    }
}

// C23 6.6p7
fn is_part_of_constexpr(mut place: &Expr) -> bool {
    while let ExprKind::Member(whole, _) = place.kind {
        place = whole;
    }
    match place.kind {
        ExprKind::Symbol(symbol) => symbol.is(SymbolFlags::CONSTEXPR),
        ExprKind::CompoundLiteral(literal) => literal.is_constexpr,
        _ => false,
    }
}

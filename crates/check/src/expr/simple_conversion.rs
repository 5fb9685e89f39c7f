//! Conversion as if by assignment (C17 6.5.16.1), which initializers, arguments and `return` share.

use std::fmt;

use ctyck_diagnostics::{Class, Report, Rule, catalog};
use ctyck_scope::{AttributeFlags, Kind, Qualifiers, Symbol, Tag, Type};
use ctyck_source::Loc;
use ctyck_target::{Arch, IntKind};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::inherited;
use crate::Check;

/// Why a value is converted.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// With the place of the operator.
    Assignment(Loc),
    Initialization,
    Return,
    /// The position counts from 1.
    Argument {
        function: Option<Symbol>,
        position: usize,
    },
}

/// A conversion in words.
#[derive(Clone, Copy)]
struct Attempt {
    purpose: Purpose,
    from: Type,
    to: Type,
    loc: Loc,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (from, to) = (self.from.quoted(), self.to.quoted());
        let which = if self.lookalike_tags().is_some() { "a different" } else { "type" };
        match self.purpose {
            Purpose::Assignment(_) => write!(f, "assigning {from} to an object of {which} {to}"),
            Purpose::Initialization => write!(f, "initializing an object of {which} {to} with {from}"),
            Purpose::Return => write!(f, "returning {from} from a function with a result of {which} {to}"),
            Purpose::Argument { function, position } => {
                write!(f, "passing {from} to a parameter of {which} {to} (argument {position}")?;
                function.map_or(Ok(()), |function| write!(f, " of '{}'", function.name()))?;
                f.write_str(")")
            }
        }
    }
}

impl Attempt {
    /// Two tags of one name, which make the types look alike.
    fn lookalike_tags(&self) -> Option<[Tag; 2]> {
        let core = |ty| std::iter::successors(Some(ty), |ty: &Type| ty.pointee().or(ty.element())).last()?.tag();
        let (from, to) = (core(self.from)?, core(self.to)?);
        (from != to && from.name().is_some() && (from.kind(), from.name()) == (to.kind(), to.name()))
            .then_some([from, to])
    }

    /// The likely slip, when one level of indirection is all that is wrong.
    fn mend(&self) -> &'static str {
        let points_to =
            |pointer: Type, other: Type| pointer.pointee().is_some_and(|pointee| pointee.is_same_unqualified(other));
        if points_to(self.to, self.from) {
            "; take the address with '&'"
        } else if points_to(self.from, self.to) {
            "; dereference it with '*'"
        } else {
            ""
        }
    }
}

impl<'a> Check<'_, 'a> {
    /// `value` has been read.
    #[inline]
    pub(crate) fn assign_convert(&mut self, value: &'a Expr<'a>, ty: Type, purpose: Purpose) -> &'a Expr<'a> {
        if value.ty.is_same_unqualified(ty) {
            value
        } else if value.ty.is_real() && ty.is_real() && ty.is_complete() {
            self.convert(value, ty)
        } else {
            self.assign_convert_other(value, ty.unqualified(), purpose)
        }
    }

    fn assign_convert_other(&mut self, value: &'a Expr<'a>, to: Type, purpose: Purpose) -> &'a Expr<'a> {
        let from = value.ty.unqualified();
        let attempt = |value: &Expr| {
            let loc = if let Purpose::Assignment(operator) = purpose { operator } else { value.start() };
            Attempt { purpose, from, to, loc }
        };
        let is_null = value.is(ExprFlags::NULL_POINTER_CONSTANT);
        match (to.kind(), from.kind()) {
            _ if from.holds_error() || to.holds_error() || value.is(ExprFlags::UNTYPED) => {}
            (Kind::Pointer(_) | Kind::Nullptr, _) if is_null => {}
            (Kind::Pointer(to), Kind::Pointer(from)) => self.check_pointees(to, from, || attempt(value)),
            (Kind::Pointer(_), Kind::Nullptr) => {}
            (Kind::Integer(_), Kind::Pointer(_) | Kind::Nullptr) if to.is_bool() => {}
            (Kind::Enum(tag), Kind::Pointer(_) | Kind::Nullptr) if tag.underlying().is_some_and(Type::is_bool) => {}
            _ if to.is_arithmetic() && from.is_arithmetic() && to.is_complete() => {}
            (Kind::Pointer(_), Kind::Integer(_) | Kind::Enum(_)) if !from.is_bool() => {
                self.complain(
                    Class::Permerror,
                    catalog::INT_CONVERSION,
                    attempt(value),
                    "makes a pointer from an integer without a cast",
                );
            }
            (Kind::Integer(_), Kind::Pointer(_)) => {
                self.complain(
                    Class::Permerror,
                    catalog::INT_CONVERSION,
                    attempt(value),
                    "makes an integer from a pointer without a cast",
                );
            }
            (Kind::Record(_), Kind::Record(_)) if self.compatible(to, from) => {}
            (Kind::Vector(..), Kind::Vector(..))
                if self.vectors_convert(to, from) || super::vector::is_mask_for(value, to) =>
            {
                return self.node(ExprKind::Reinterpret(value), to, value.loc, inherited(value) | ExprFlags::IMPLICIT);
            }
            _ => {
                if let Some(union) = self.transparent_argument(value, to, purpose) {
                    return union;
                }
                self.complain(Class::Error, catalog::INCOMPATIBLE_TYPES, attempt(value), "");
                return self.error_expr(value.loc);
            }
        }
        self.convert(value, to)
    }

    #[inline]
    fn check_pointees(&self, to: Type, from: Type, attempt: impl Fn() -> Attempt) {
        let (to_element, from_element) = (to.innermost_element(), from.innermost_element());
        if !self.encloses_address_space(to_element, from_element) {
            self.complain(Class::Error, catalog::INCOMPATIBLE_TYPES, attempt(), "changes the address space");
            return;
        }
        let is_void = |ty: Type| ty.is_void() && !ty.is_atomic();
        let is_generic = is_void(to) || is_void(from);
        let is_compatible =
            is_generic || to.is_atomic() == from.is_atomic() && self.compatibility.holds_unqualified(to, from);
        if !is_compatible && !differ_in_sign(to, from) {
            self.complain(
                Class::Permerror,
                catalog::INCOMPATIBLE_POINTER_TYPES,
                attempt(),
                "mixes incompatible pointer types",
            );
            return;
        }
        let lost = from.qualifiers() - to.qualifiers();
        if to.is_function() || from.is_function() {
            if is_generic {
                pedantic!(
                    self,
                    attempt().loc,
                    "ISO C forbids {}: 'void *' cannot hold a function's address",
                    attempt()
                );
            }
        } else if !lost.is_empty() {
            let words =
                [(Qualifiers::CONST, "const"), (Qualifiers::VOLATILE, "volatile"), (Qualifiers::RESTRICT, "restrict")];
            let lost: Vec<_> = words.iter().filter(|(bit, _)| lost.contains(*bit)).map(|(_, word)| *word).collect();
            let fault = format!("discards the '{}' qualifier", lost.join(" "));
            match from.is_array() {
                true => self.complain(Class::Warning, catalog::DISCARDED_ARRAY_QUALIFIERS, attempt(), &fault),
                false => self.complain(Class::Pedwarn, catalog::DISCARDED_QUALIFIERS, attempt(), &fault),
            };
        } else if !is_compatible {
            if self.diagnostics.may_warn(catalog::POINTER_SIGN) {
                self.complain(
                    Class::Pedwarn,
                    catalog::POINTER_SIGN,
                    attempt(),
                    "changes the signedness of what is pointed to",
                );
            }
        } else if to.is_array() && from.is_array() && to.qualifiers() != from.qualifiers() && !self.dialect.c23() {
            pedantic!(self, attempt().loc, "ISO C before C23 forbids {}: the arrays' qualifiers differ", attempt());
        }
    }

    /// On AVR every named space can be reached from every other. On x86 the segments are disjoint.
    pub(super) fn encloses_address_space(&self, to: Type, from: Type) -> bool {
        to.address_space() == from.address_space() || self.target.arch == Arch::Avr
    }

    #[cold]
    fn complain(&self, class: Class, rule: &'static Rule, attempt: Attempt, fault: &str) -> Report<'_> {
        let (before, space) = if fault.is_empty() { ("incompatible types: ", "") } else { ("", " ") };
        let mend = attempt.mend();
        let report =
            self.diagnostics.report(class, rule, attempt.loc, format_args!("{before}{attempt}{space}{fault}{mend}"));
        if let Some([from, to]) = attempt.lookalike_tags() {
            let receiver =
                if let Purpose::Argument { .. } = attempt.purpose { "the parameter's" } else { "the expected" };
            note_tag(report, to, receiver);
            note_tag(report, from, "the value's");
        } else if let Purpose::Argument { function: Some(function), .. } = attempt.purpose {
            report.note(function.loc(), format_args!("'{}' is declared here", function.name()));
        }
        report
    }

    fn transparent_argument(&mut self, value: &'a Expr<'a>, union: Type, purpose: Purpose) -> Option<&'a Expr<'a>> {
        let Purpose::Argument { function, .. } = purpose else { return None };
        let members = union.record()?.body().filter(|body| body.has(AttributeFlags::TRANSPARENT_UNION))?.members;
        let fits = |ty: Type, keeps_qualifiers: bool| match (ty.pointee(), value.ty.pointee()) {
            (Some(_), _) if value.is(ExprFlags::NULL_POINTER_CONSTANT) => true,
            (Some(to), Some(from)) => {
                (to.is_void() || from.is_void() || self.compatibility.holds_unqualified(to, from))
                    && (!keeps_qualifiers || to.qualifiers().contains(from.qualifiers()))
            }
            _ => self.compatibility.holds_unqualified(ty, value.ty),
        };
        let find = |keeps_qualifiers| members.iter().position(|member| fits(member.ty, keeps_qualifiers));
        let member = members.slot(find(true).or_else(|| find(false))?);
        if self.diagnostics.may_warn(catalog::PEDANTIC)
            && !function.is_some_and(|it| self.diagnostics.sources().is_in_system_header(it.loc()))
        {
            pedantic!(self, value.start(), "ISO C does not convert an argument to a union");
        }
        let value = self.assign_convert(value, member.get().ty, purpose);
        Some(self.node(ExprKind::ToUnion(value, member), union, value.loc, inherited(value) | ExprFlags::IMPLICIT))
    }
}

pub(super) fn note_tag(report: Report, tag: Tag, whose: &str) {
    let mend = match tag.is_from_parameter_list() {
        true => ", and is not visible outside this parameter list; define it at file scope, before the function",
        false => "",
    };
    report.note(tag.loc(), format_args!("{whose} '{tag}' is declared here{mend}"));
}

fn differ_in_sign(a: Type, b: Type) -> bool {
    let unsigned = |ty: Type| ty.integer().map(|integer| (integer.kind.map(IntKind::unsigned), integer.bits));
    a.is_atomic() == b.is_atomic()
        && !a.is_enum()
        && !b.is_enum()
        && unsigned(a).is_some_and(|form| unsigned(b) == Some(form))
}

//! Conversion as if by assignment (C17 6.5.16.1), which initializers, arguments and `return` share.

use std::fmt;

use ctyck_diagnostics::{Class, Report, Rule, catalog, warning};
use ctyck_scope::{Kind, Qualifiers, Symbol, SymbolKind, Tag, Type};
use ctyck_source::Loc;
use ctyck_target::{Arch, IntKind};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::inherited;
use super::vector::is_mask_for;
use crate::Check;

/// Why a value is converted.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// With the location of the operator.
    Assignment(Loc),
    Initialization,
    Return,
    /// The position counts from 1.
    Argument {
        function: Option<Symbol>,
        position: usize,
    },
}

/// A conversion, as a message describes it.
#[derive(Clone, Copy)]
pub(crate) struct Conversion {
    purpose: Purpose,
    from: Type,
    to: Type,
    pub(crate) loc: Loc,
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from = self.from.quoted();
        let to = self.to.quoted();
        // Two types that print alike would make the message look wrong.
        let to = if self.lookalike_tags().is_some() { format!("a different {to}") } else { to.to_string() };
        match self.purpose {
            Purpose::Assignment(_) => write!(f, "assigning {from} to {to}"),
            Purpose::Initialization => write!(f, "initializing {to} with {from}"),
            Purpose::Return => write!(f, "returning {from} from a function that returns {to}"),
            Purpose::Argument { function, position } => {
                write!(f, "passing {from} where {to} is expected (argument {position}")?;
                if let Some(function) = function {
                    write!(f, " of '{}'", function.name())?;
                }
                f.write_str(")")
            }
        }
    }
}

impl Conversion {
    pub(crate) fn of(value: &Expr, to: Type, purpose: Purpose) -> Conversion {
        let loc = if let Purpose::Assignment(operator) = purpose { operator } else { value.start() };
        Conversion { purpose, from: value.ty.unqualified(), to, loc }
    }

    /// Two tags of one name, which make the types look alike.
    fn lookalike_tags(&self) -> Option<[Tag; 2]> {
        let from = innermost_tag(self.from)?;
        let to = innermost_tag(self.to)?;
        let are_spelled_alike = from.name().is_some() && from.name() == to.name() && from.kind() == to.kind();
        if are_spelled_alike && from != to { Some([from, to]) } else { None }
    }

    /// The likely fix, when one level of indirection is all that is wrong.
    fn fix(&self) -> &'static str {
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
        if self.warns_of_cxx()
            && let Kind::Enum(tag) = ty.kind()
            && value.ty.is_arithmetic()
            && !is_of_enum(value, tag)
        {
            let conversion = Conversion::of(value, ty.unqualified(), purpose);
            self.report_conversion(Class::Warning, catalog::CXX_COMPAT, conversion, "C++ needs a cast to an enum");
        }
        if value.ty.holds_mark() || ty.holds_mark() {
            self.check_converted_marks(value, ty, purpose);
        }
        if value.ty.is_same_unqualified(ty) {
            value
        } else if value.ty.is_real() && ty.is_real() && ty.is_complete() {
            self.convert(value, ty)
        } else {
            self.assign_convert_other(value, ty.unqualified(), purpose)
        }
    }

    fn assign_convert_other(&mut self, value: &'a Expr<'a>, to: Type, purpose: Purpose) -> &'a Expr<'a> {
        self.note_assigned_type(to);
        let from = value.ty.unqualified();
        let conversion = |value: &Expr| Conversion::of(value, to, purpose);
        let is_null = value.is(ExprFlags::NULL_POINTER_CONSTANT);
        match (to.kind(), from.kind()) {
            _ if from.holds_error() || to.holds_error() || value.is(ExprFlags::UNTYPED) => {}
            (Kind::Pointer(_) | Kind::Nullptr, _) if is_null => self.warn_if_zero_is_null(value),
            (Kind::Pointer(wanted), Kind::Pointer(_)) if let Some(inner) = self.pointer_to_embedded(value, wanted) => {
                return self.assign_convert(inner, to, purpose);
            }
            (Kind::Pointer(to), Kind::Pointer(from)) => self.check_pointees(to, from, || conversion(value)),
            (Kind::Pointer(_), Kind::Nullptr) => {}
            (Kind::Integer(_), Kind::Pointer(_) | Kind::Nullptr) if to.is_bool() => {}
            (Kind::Enum(tag), Kind::Pointer(_) | Kind::Nullptr) if tag.underlying().is_some_and(Type::is_bool) => {}
            _ if to.is_arithmetic() && from.is_arithmetic() && to.is_complete() => {}
            (Kind::Pointer(_), Kind::Integer(_) | Kind::Enum(_)) if !from.is_bool() => {
                self.report_conversion(
                    Class::Permerror,
                    catalog::INT_CONVERSION,
                    conversion(value),
                    "conversion from integer to pointer without a cast",
                );
            }
            (Kind::Integer(_), Kind::Pointer(_)) => {
                self.report_conversion(
                    Class::Permerror,
                    catalog::INT_CONVERSION,
                    conversion(value),
                    "conversion from pointer to integer without a cast",
                );
            }
            (Kind::Record(_), Kind::Record(_)) if self.compatible(to, from) => {}
            (Kind::Vector(..), Kind::Vector(..)) if self.vectors_convert(to, from) || is_mask_for(value, to) => {
                return self.node(ExprKind::Reinterpret(value), to, value.loc, inherited(value) | ExprFlags::IMPLICIT);
            }
            (Kind::Vector(..), _) if self.target.is_clang() && from.is_real() => return self.splat(value, to),
            (Kind::Integer(_), Kind::Vector(..)) if self.target.is_clang() && to.size() == from.size() => {
                return self.node(ExprKind::Reinterpret(value), to, value.loc, inherited(value) | ExprFlags::IMPLICIT);
            }
            _ => {
                if let Some(union) = self.transparent_argument(value, to, purpose) {
                    return union;
                }
                self.report_conversion(
                    Class::Error,
                    catalog::INCOMPATIBLE_TYPES,
                    conversion(value),
                    "incompatible types",
                );
                return self.error_expr(value.loc);
            }
        }
        self.convert(value, to)
    }

    /// `value` is a null pointer constant that becomes a pointer.
    #[inline]
    pub(super) fn warn_if_zero_is_null(&self, value: &Expr) {
        if self.diagnostics.may_warn(catalog::ZERO_AS_NULL_POINTER_CONSTANT) && value.ty.is_integer() {
            warning!(self.diagnostics, ZERO_AS_NULL_POINTER_CONSTANT, value.start(), "zero used as a null pointer");
        }
    }

    #[inline]
    fn check_pointees(&self, to: Type, from: Type, conversion: impl Fn() -> Conversion) {
        let to_element = to.innermost_element();
        let from_element = from.innermost_element();
        if !self.encloses_address_space(to_element, from_element) {
            let has_block = to.is_body_of_block() || from.is_body_of_block();
            let problem = if has_block { "incompatible types" } else { "incompatible address spaces" };
            self.report_conversion(Class::Error, catalog::INCOMPATIBLE_TYPES, conversion(), problem);
            return;
        }
        let is_void = |ty: Type| ty.is_void() && !ty.is_atomic();
        let is_generic = is_void(to) || is_void(from);
        let is_compatible = is_generic || self.compatible_pointees(to, from);
        if !is_compatible && !differ_in_sign(to, from) {
            self.report_conversion(
                Class::Permerror,
                catalog::INCOMPATIBLE_POINTER_TYPES,
                conversion(),
                "incompatible pointer types",
            );
            return;
        }
        if self.warns_of_cxx() && is_void(from) && !is_void(to) {
            self.report_conversion(Class::Warning, catalog::CXX_COMPAT, conversion(), "C++ needs a cast from 'void *'");
        }
        let lost = from.qualifiers() - to.qualifiers();
        if to.is_function() || from.is_function() {
            if is_generic {
                pedantic!(
                    self,
                    conversion().loc,
                    "ISO C forbids converting between 'void *' and a function pointer: {}",
                    conversion()
                );
            }
        } else if !lost.is_empty() {
            let problem = format!("discarded '{}' qualifier", qualifier_keywords(lost));
            if from.is_array() {
                self.report_conversion(Class::Warning, catalog::DISCARDED_ARRAY_QUALIFIERS, conversion(), &problem);
            } else {
                self.report_conversion(Class::Pedwarn, catalog::DISCARDED_QUALIFIERS, conversion(), &problem);
            }
        } else if !is_compatible {
            if self.diagnostics.may_warn(catalog::POINTER_SIGN) {
                self.report_conversion(
                    Class::Pedwarn,
                    catalog::POINTER_SIGN,
                    conversion(),
                    "pointed-to types differ in signedness",
                );
            }
        } else if to.is_array() && from.is_array() && to.qualifiers() != from.qualifiers() && !self.dialect.c23() {
            pedantic!(
                self,
                conversion().loc,
                "ISO C before C23 forbids converting between pointers to arrays with different qualifiers: {}",
                conversion()
            );
        }
    }

    /// On AVR every named space can be reached from every other. On x86 the segments are disjoint.
    pub(super) fn encloses_address_space(&self, to: Type, from: Type) -> bool {
        let is_block_as_void = to.is_body_of_block() && from.is_void() || to.is_void() && from.is_body_of_block();
        to.address_space() == from.address_space() || is_block_as_void || self.target.arch() == Arch::Avr
    }

    #[cold]
    fn report_conversion(
        &self,
        class: Class,
        rule: &'static Rule,
        conversion: Conversion,
        problem: &str,
    ) -> Report<'_> {
        let fix = conversion.fix();
        let report = self.diagnostics.report(class, rule, conversion.loc, format_args!("{problem}: {conversion}{fix}"));
        if let Some([from, to]) = conversion.lookalike_tags() {
            let receiver =
                if let Purpose::Argument { .. } = conversion.purpose { "the parameter's" } else { "the expected" };
            note_tag(report, to, receiver);
            note_tag(report, from, "the value's");
        } else if let Purpose::Argument { function: Some(function), .. } = conversion.purpose {
            report.note(function.loc(), format_args!("'{}' is declared here", function.name()));
        }
        report
    }
}

pub(super) fn note_tag(report: Report, tag: Tag, whose: &str) {
    let fix = if tag.is_from_parameter_list() {
        ", and is not visible outside this parameter list; define it at file scope, before the function"
    } else {
        ""
    };
    report.note(tag.loc(), format_args!("{whose} '{tag}' is declared here{fix}"));
}

/// Whether C++ gives the value the type of this enum.
fn is_of_enum(mut value: &Expr, tag: Tag) -> bool {
    loop {
        let written = value.as_written();
        value = match written.kind {
            ExprKind::Symbol(symbol) if symbol.kind() == SymbolKind::Enumerator => {
                return symbol.get().related_type.and_then(Type::tag) == Some(tag);
            }
            ExprKind::Conditional(choice) if is_of_enum(choice.then.unwrap_or(choice.condition), tag) => {
                choice.otherwise
            }
            ExprKind::Comma(_, last) => last,
            _ => return written.ty.tag() == Some(tag),
        }
    }
}

fn differ_in_sign(a: Type, b: Type) -> bool {
    if a.is_atomic() != b.is_atomic() || a.is_enum() || b.is_enum() {
        return false;
    }
    let (Some(a), Some(b)) = (a.integer(), b.integer()) else { return false };
    a.bits == b.bits && a.kind.map(IntKind::unsigned) == b.kind.map(IntKind::unsigned)
}

/// The tag that `ty` is, or leads to through pointers and arrays.
fn innermost_tag(mut ty: Type) -> Option<Tag> {
    while let Some(inner) = ty.pointee().or(ty.element()) {
        ty = inner;
    }
    ty.tag()
}

fn qualifier_keywords(qualifiers: Qualifiers) -> String {
    let mut keywords = Vec::new();
    if qualifiers.contains(Qualifiers::CONST) {
        keywords.push("const");
    }
    if qualifiers.contains(Qualifiers::VOLATILE) {
        keywords.push("volatile");
    }
    if qualifiers.contains(Qualifiers::RESTRICT) {
        keywords.push("restrict");
    }
    keywords.join(" ")
}

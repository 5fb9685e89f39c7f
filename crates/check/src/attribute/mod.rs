//! Attributes: where each may appear, and what it does to the thing that it is applied to.

mod arguments;
mod clang;
mod convention;
mod counted_by;
mod function;
mod placement;
mod query;
mod symbol;
mod types;

use std::ops::RangeInclusive;

use ctyck_diagnostics::{Class, catalog, error, warning};
use ctyck_parser::ast::{self, AttributeSyntax};
use ctyck_scope::{AttributeFlags, Attributes, FunctionType, Type};
use ctyck_source::{Keyword, Loc, Name};
use ctyck_target::builtins::{AttributeKind, SparseAttribute, Subjects};
use ctyck_target::{Arch, Os};
use smallvec::SmallVec;

use self::convention::is_calling_convention;
use crate::Check;

/// A known attribute with a valid number of arguments.
#[derive(Clone, Copy)]
struct Attribute<'a> {
    kind: AttributeKind,
    loc: Loc,
    arguments: &'a [ast::Expr<'a>],
    /// Written `[[name]]`, without a prefix.
    is_standard: bool,
}

impl Attribute<'_> {
    fn name(&self) -> &'static str {
        self.kind.name()
    }
}

impl<'a> Check<'_, 'a> {
    /// Applies the attributes of a declaration, member, tag, enumerator or label. A type name is a `TYPEDEF`.
    #[inline]
    pub(crate) fn apply_attributes(
        &mut self,
        list: ast::Attributes<'a>,
        subject: Subjects,
        name: Option<Name>,
        ty: &mut Type,
        into: &mut Attributes,
    ) {
        let mut convention: Option<AttributeKind> = None;
        for written in list {
            let Some(attribute) = self.known_attribute(written) else { continue };
            self.apply_attribute(attribute, subject, name, ty, into);
            // Where clang ignores the conventions, they cannot conflict.
            let is_ignored = self.target.is_clang() && self.target.arch() != ctyck_target::Arch::I386;
            if is_calling_convention(attribute.kind) && !is_ignored {
                if let Some(other) = convention
                    && other != attribute.kind
                {
                    self.reject_attribute(attribute, format_args!("conflicts with '{}'", other.name()));
                }
                convention = Some(attribute.kind);
            }
        }
    }

    fn apply_attribute(
        &mut self,
        attribute: Attribute<'a>,
        subject: Subjects,
        name: Option<Name>,
        ty: &mut Type,
        into: &mut Attributes,
    ) {
        let is_tolerated = self.target.is_clang() && clang::is_tolerated(attribute.kind, subject);
        if is_tolerated || self.apply_clang_attribute(attribute, *ty, into) {
            return;
        }
        if attribute.kind.subjects() == Subjects::CALLABLE {
            if Subjects::DECLARATION.contains(subject) && self.apply_convention(attribute, ty) {
                return;
            }
            match callable(*ty) {
                Some(function) if Subjects::DECLARATION.contains(subject) => {
                    self.apply_to_function_type(attribute, function, into)
                }
                _ if leads_to_function(*ty) || ty.holds_error() => {}
                _ => self.report_misplaced(attribute, subject, name),
            }
        } else if !attribute.kind.subjects().contains(subject) {
            self.report_misplaced(attribute, subject, name);
            self.check_ignored_arguments(attribute.arguments, takes_word(attribute.kind));
        } else if !self.apply_to_type(attribute, subject, ty) {
            self.apply_to_symbol(attribute, subject, *ty, into);
        }
    }

    /// Applies attributes that appear within a declarator. Those that belong to the declaration go to `deferred`.
    pub(crate) fn type_attributes(
        &mut self,
        list: ast::Attributes<'a>,
        mut ty: Type,
        deferred: &mut SmallVec<[ast::Attribute<'a>; 2]>,
    ) -> Type {
        if self.dialect.sparse {
            ty = self.placed_by_attributes(list, ty);
        }
        for written in list {
            let Some(attribute) = self.known_attribute(written) else { continue };
            if clang::is_ignored_in_declarator(attribute.kind)
                || self.apply_to_type(attribute, Subjects::TYPEDEF, &mut ty)
                || self.apply_convention(attribute, &mut ty)
            {
                continue;
            }
            let is_gnu_function_attribute = attribute.kind.subjects() == Subjects::CALLABLE && !attribute.is_standard;
            let is_function_type_attribute =
                matches!(attribute.kind, AttributeKind::Reproducible | AttributeKind::Unsequenced);
            if is_gnu_function_attribute || written.syntax == AttributeSyntax::Gnu {
                deferred.push(*written);
            } else if !is_function_type_attribute || !ty.is_function() {
                self.ignore_attribute(attribute, format_args!("does not apply to types"));
            }
        }
        ty
    }

    /// Returns whether the statement is a `fallthrough`.
    pub(crate) fn statement_attributes(&mut self, list: ast::Attributes<'a>, is_empty_statement: bool) -> bool {
        let mut falls_through = false;
        for written in list {
            let Some(attribute) = self.known_attribute(written) else { continue };
            match attribute.kind {
                AttributeKind::Fallthrough | AttributeKind::Assume if !is_empty_statement => {
                    self.ignore_attribute(attribute, format_args!("is not followed by ';'"));
                }
                AttributeKind::Fallthrough => falls_through = true,
                AttributeKind::Assume => {
                    let condition = self.unevaluated(|check| check.value(&attribute.arguments[0]));
                    if !condition.ty.is_scalar() && !condition.ty.holds_error() {
                        self.reject_attribute(attribute, format_args!("needs a scalar condition"));
                    }
                }
                AttributeKind::Musttail | AttributeKind::Unchecked => {}
                kind if self.target.is_clang() && clang::is_tolerated(kind, Subjects::STATEMENT) => {}
                _ => self.report_misplaced(attribute, Subjects::STATEMENT, None),
            }
        }
        falls_through
    }

    fn attribute_kind(&self, written: &ast::Attribute) -> Option<AttributeKind> {
        match written.syntax {
            AttributeSyntax::Gnu => AttributeKind::find(written.name.name, self.target),
            AttributeSyntax::Standard => {
                AttributeKind::find_bracketed(written.namespace, written.name.name, self.target)
            }
        }
    }

    fn known_attribute(&mut self, written: &ast::Attribute<'a>) -> Option<Attribute<'a>> {
        let ast::Identifier { name, loc } = written.name;
        // sparse's attributes are read where a type is built.
        if name == Keyword::Skipped.name() || self.dialect.sparse && SparseAttribute::find(name).is_some() {
            return None;
        }
        let is_standard = written.syntax == AttributeSyntax::Standard && written.namespace.is_none();
        let Some(kind) = self.attribute_kind(written) else {
            let prefix = written.namespace.map(|namespace| format!("{namespace}::")).unwrap_or_default();
            let class = if is_standard { Class::Pedwarn } else { Class::Warning };
            let message = format_args!("unknown attribute '{prefix}{name}' is ignored");
            self.diagnostics.report(class, catalog::ATTRIBUTES, loc, message);
            if written.syntax == AttributeSyntax::Gnu && !self.target.is_clang() {
                self.check_ignored_arguments(written.arguments.unwrap_or_default(), true);
            }
            return None;
        };
        let attribute = Attribute { kind, loc, arguments: written.arguments.unwrap_or_default(), is_standard };
        let is_x86_interrupt = kind == AttributeKind::Interrupt && self.target.arch().is_x86();
        let count = attribute.arguments.len();
        let allowed = match kind {
            _ if is_x86_interrupt => 0..=0,
            AttributeKind::Sentinel if self.target.is_clang() => 0..=2,
            _ => kind.argument_count(),
        };
        if is_standard && written.arguments.is_some() && count == 0 {
            self.reject_attribute(attribute, format_args!("must not have empty parentheses"));
        } else if kind == AttributeKind::Fallthrough && count > 0 && !is_standard {
            warning!(self.diagnostics, ATTRIBUTES, loc, "attribute 'fallthrough' takes no arguments");
        } else if !allowed.contains(&count) {
            self.reject_attribute(attribute, format_args!("takes {}", describe_count(allowed)));
            return None;
        }
        if self.is_ignored_convention(kind) {
            self.ignore_attribute(attribute, format_args!("has no meaning on x86-64"));
            return None;
        }
        Some(attribute)
    }

    /// Code for 64-bit Windows is full of the 32-bit calling conventions, so there gcc ignores them without a warning.
    fn is_ignored_convention(&self, kind: AttributeKind) -> bool {
        use AttributeKind::*;
        matches!(kind, Cdecl | Stdcall | Fastcall | Thiscall | Sseregparm | CalleePopAggregateReturn)
            && self.target.arch() == Arch::X86_64
            && self.target.os() != Os::Mingw
            && !self.target.is_clang()
    }

    /// Sets a flag, unless the declaration has one that contradicts it.
    fn add_attribute_flag(&self, attribute: Attribute, flag: AttributeFlags, into: &mut Attributes) {
        match conflict_of(flag) {
            Some((other, name)) if into.flags.contains(other) => {
                self.ignore_attribute(attribute, format_args!("conflicts with '{name}'"))
            }
            _ => into.flags |= flag,
        }
    }

    #[cold]
    fn ignore_attribute(&self, attribute: Attribute, reason: std::fmt::Arguments) {
        let class = if attribute.is_standard { Class::Pedwarn } else { Class::Warning };
        let message = format_args!("attribute '{}' is ignored: it {reason}", attribute.name());
        self.diagnostics.report(class, catalog::ATTRIBUTES, attribute.loc, message);
    }

    #[cold]
    fn reject_attribute(&self, attribute: Attribute, reason: std::fmt::Arguments) {
        error!(
            self.diagnostics,
            INVALID_ATTRIBUTE,
            attribute.loc,
            "invalid attribute '{}': it {reason}",
            attribute.name()
        );
    }
}

/// The flag and the name of the attribute that contradicts `flag`.
fn conflict_of(flag: AttributeFlags) -> Option<(AttributeFlags, &'static str)> {
    Some(match flag {
        AttributeFlags::ALWAYS_INLINE => (AttributeFlags::NOINLINE, "noinline"),
        AttributeFlags::NOINLINE => (AttributeFlags::ALWAYS_INLINE, "always_inline"),
        AttributeFlags::COLD => (AttributeFlags::HOT, "hot"),
        AttributeFlags::HOT => (AttributeFlags::COLD, "cold"),
        AttributeFlags::CONST => (AttributeFlags::PURE, "pure"),
        AttributeFlags::PURE => (AttributeFlags::CONST, "const"),
        AttributeFlags::MS_STRUCT => (AttributeFlags::GCC_STRUCT, "gcc_struct"),
        AttributeFlags::GCC_STRUCT => (AttributeFlags::MS_STRUCT, "ms_struct"),
        AttributeFlags::NORETURN => (AttributeFlags::RETURNS_TWICE, "returns_twice"),
        AttributeFlags::RETURNS_TWICE => (AttributeFlags::NORETURN, "noreturn"),
        _ => return None,
    })
}

fn describe_count(allowed: RangeInclusive<usize>) -> String {
    match allowed.into_inner() {
        (_, 0) => "no arguments".to_owned(),
        (1, 1) => "one argument".to_owned(),
        (0, 1) => "at most one argument".to_owned(),
        (_, usize::MAX) => "at least one argument".to_owned(),
        (min, max) if min == max => format!("{min} arguments"),
        (min, max) => format!("{min} to {max} arguments"),
    }
}

/// The function type that `ty` is or points to.
fn callable(ty: Type) -> Option<FunctionType> {
    ty.pointee().unwrap_or(ty).function()
}

/// In `void (__stdcall *table[4])(int)` the attribute is well placed, though the declaration has nowhere to keep it.
fn leads_to_function(ty: Type) -> bool {
    std::iter::successors(Some(ty), |ty| ty.pointee().or(ty.element())).any(Type::is_function)
}

fn takes_word(kind: AttributeKind) -> bool {
    use AttributeKind::*;
    matches!(kind, Access | Cleanup | CountedBy | Format | Mode)
}

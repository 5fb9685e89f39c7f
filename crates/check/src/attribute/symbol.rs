//! Attributes that are facts about one declared thing, and leave its type as it is.

use ctyck_diagnostics::warning;
use ctyck_scope::{AttributeFlags, Attributes, Deallocators, Length, Type};
use ctyck_source::Name;
use ctyck_target::builtins::{AttributeKind, Subjects};
use ctyck_typed::{ExprFlags, ExprKind};

use super::Attribute;
use super::arguments::word;
use crate::Check;

/// The flag of an attribute that says nothing else.
pub(super) fn flag_of(kind: AttributeKind) -> Option<AttributeFlags> {
    use AttributeKind::*;
    Some(match kind {
        AlwaysInline => AttributeFlags::ALWAYS_INLINE,
        Cold => AttributeFlags::COLD,
        Common | Selectany => AttributeFlags::MERGEABLE,
        Const => AttributeFlags::CONST,
        Constructor => AttributeFlags::CONSTRUCTOR,
        Deprecated => AttributeFlags::DEPRECATED,
        DesignatedInit => AttributeFlags::DESIGNATED_INIT,
        Destructor => AttributeFlags::DESTRUCTOR,
        Dllexport | ExternallyVisible | Interrupt | Retain | Signal | Symver => AttributeFlags::EXPORTED,
        Dllimport | Warning => AttributeFlags::DEFINED_OUTSIDE,
        Error => AttributeFlags::DEFINED_OUTSIDE | AttributeFlags::NEVER_CALLED,
        FlagEnum => AttributeFlags::FLAG_ENUM,
        GccStruct => AttributeFlags::GCC_STRUCT,
        GnuInline => AttributeFlags::GNU_INLINE,
        Hot => AttributeFlags::HOT,
        Ifunc => AttributeFlags::IFUNC,
        Malloc => AttributeFlags::MALLOC,
        MayAlias => AttributeFlags::MAY_ALIAS,
        MsStruct => AttributeFlags::MS_STRUCT,
        Naked => AttributeFlags::NAKED,
        Nodiscard => AttributeFlags::NODISCARD,
        Noinline => AttributeFlags::NOINLINE,
        Nonstring => AttributeFlags::NONSTRING,
        Noreturn => AttributeFlags::NORETURN,
        Packed => AttributeFlags::PACKED,
        Pure => AttributeFlags::PURE,
        ReturnsNonnull => AttributeFlags::RETURNS_NONNULL,
        ReturnsTwice => AttributeFlags::RETURNS_TWICE,
        TransparentUnion => AttributeFlags::TRANSPARENT_UNION,
        Unavailable => AttributeFlags::UNAVAILABLE,
        Unused | MaybeUnused => AttributeFlags::UNUSED,
        Used => AttributeFlags::USED,
        WarnUnusedResult => AttributeFlags::WARN_UNUSED_RESULT,
        Weak => AttributeFlags::WEAK,
        Weakref => AttributeFlags::WEAKREF,
        _ => return None,
    })
}

impl<'a> Check<'_, 'a> {
    pub(super) fn apply_to_symbol(
        &mut self,
        attribute: Attribute<'a>,
        subject: Subjects,
        ty: Type,
        into: &mut Attributes,
    ) {
        use AttributeKind::*;
        if let Some(reason) = unmet_requirement(attribute.kind, ty)
            && !ty.holds_error()
        {
            let reason = format_args!("{reason}");
            match attribute.kind {
                CountedBy | StrictFlexArray => self.reject_attribute(attribute, reason),
                // ISO C has no such constraint, so `-pedantic-errors` must not make it an error.
                _ => self.ignore_attribute(Attribute { is_standard: false, ..attribute }, reason),
            }
            return;
        }
        if let Some(flag) = flag_of(attribute.kind) {
            self.add_attribute_flag(attribute, flag, into);
        }
        match attribute.kind {
            Aligned => into.align = into.align.max(self.alignment_argument(attribute)),
            WarnIfNotAligned => {
                self.alignment_argument(attribute);
            }
            Deprecated | Unavailable | Nodiscard => into.message = self.string_argument(attribute).or(into.message),
            Section => self.apply_section(attribute, into),
            Alias | Weakref | Ifunc => {
                into.alias = self.string_argument(attribute).or(into.alias);
                if let Some(target) = into.alias.and_then(|alias| str::from_utf8(alias.as_bytes()).ok()) {
                    self.scopes.note_use(Name::new(target), attribute.loc, true);
                }
            }
            Constructor | Destructor => into.priority = self.priority_argument(attribute),
            Cleanup => self.apply_cleanup(attribute, ty, into),
            Malloc => {
                if let Some(function) = self.function_argument(attribute) {
                    into.deallocators = into.deallocators.merged(Deallocators::One(function.name()));
                }
            }
            Copy => self.apply_copy(attribute, subject, into),
            CountedBy => {
                into.counted_by = word(&attribute.arguments[0]);
                if into.counted_by.is_none() {
                    self.reject_attribute(attribute, format_args!("needs the name of a member"));
                }
            }
            StrictFlexArray => {
                let level = self.integer_argument(attribute);
                if level.is_some_and(|level| !(0..=3).contains(&level)) {
                    self.reject_attribute(attribute, format_args!("needs a level from 0 to 3"));
                }
            }
            Visibility => match self.choice_argument(attribute, &["default", "hidden", "protected", "internal"]) {
                _ if !self.diagnostics.control().lists_externals() => {}
                Some("hidden" | "internal") => into.flags |= AttributeFlags::HIDDEN,
                _ => into.flags |= AttributeFlags::EXPORTED,
            },
            TlsModel => {
                self.choice_argument(attribute, &["local-exec", "initial-exec", "local-dynamic", "global-dynamic"]);
            }
            ScalarStorageOrder => {
                if let Some(order) = self.choice_argument(attribute, &["big-endian", "little-endian"]) {
                    into.flags |= AttributeFlags::STORAGE_ORDER;
                    into.flags
                        .set(AttributeFlags::REVERSED, (order == "big-endian") != self.target.triple.is_big_endian);
                }
            }
            Target | TargetClones | Symver | NoSanitize | ZeroCallUsedRegs => {
                self.string_argument(attribute);
            }
            Error | Warning if self.string_if_any(&attribute.arguments[0]).is_none() => {
                self.ignore_attribute(attribute, format_args!("needs a string"));
            }
            _ => {}
        }
    }

    fn apply_section(&mut self, attribute: Attribute<'a>, into: &mut Attributes) {
        let section = self.string_argument(attribute);
        if let (Some(earlier), Some(later)) = (into.section, section)
            && earlier != later
        {
            self.reject_attribute(attribute, format_args!("names \"{later}\", which conflicts with \"{earlier}\""));
        }
        into.section = into.section.or(section);
    }

    fn priority_argument(&mut self, attribute: Attribute<'a>) -> Option<u16> {
        let priority = u16::try_from(self.integer_argument(attribute)?).ok();
        match priority {
            None => self.reject_attribute(attribute, format_args!("needs a priority from 0 to 65535")),
            Some(..=100) => {
                warning!(
                    self.diagnostics,
                    PRIO_CTOR_DTOR,
                    attribute.loc,
                    "constructor and destructor priorities up to 100 are reserved"
                );
            }
            Some(_) => {}
        }
        priority
    }

    /// The function is checked as a call with the variable's address.
    fn apply_cleanup(&mut self, attribute: Attribute<'a>, ty: Type, into: &mut Attributes) {
        if word(&attribute.arguments[0]).is_none() {
            return self.reject_attribute(attribute, format_args!("needs the name of a function"));
        }
        let Some(function) = self.function_argument(attribute) else { return };
        let loc = attribute.arguments[0].loc;
        let callee = self.node(ExprKind::Symbol(function), function.ty(), loc, ExprFlags::empty());
        let callee = self.decay(callee);
        let pointer = self.scopes.types.pointer(ty);
        let address = self.node(ExprKind::Literal, pointer, loc, ExprFlags::IMPLICIT);
        self.call_with(callee, &[address], loc, loc);
        into.cleanup = Some(function);
    }

    fn apply_copy(&mut self, attribute: Attribute<'a>, subject: Subjects, into: &mut Attributes) {
        let source = self.unevaluated(|check| check.expr(&attribute.arguments[0]));
        let source = if let ExprKind::AddressOf(inner) = source.kind { inner } else { source };
        if let Some(symbol) = source.symbol() {
            let attributes = symbol.attributes();
            into.align = into.align.max(attributes.align);
            if subject == Subjects::FUNCTION && symbol.ty().is_function() {
                *into = into.merged(attributes.of_function_type());
            }
        } else if source.ty.is_arithmetic() && source.constant.is_some() {
            self.reject_attribute(attribute, format_args!("needs a function, a variable or a pointer"));
        }
    }
}

/// What an attribute asks of the declared type, if the type lacks it.
fn unmet_requirement(kind: AttributeKind, ty: Type) -> Option<&'static str> {
    use AttributeKind::*;
    let result = || ty.function().map(|function| function.result);
    let (is_met, need) = match kind {
        Malloc => (result().is_none_or(Type::is_pointer), "needs a function that returns a pointer"),
        Pure | Nodiscard => (!result().is_some_and(Type::is_void), "needs a function that returns a value"),
        TransparentUnion => (ty.is_union(), "needs a union"),
        Nonstring => {
            let element = ty.pointee().or(ty.element()).map(Type::innermost_element);
            (element.is_some_and(Type::is_character), "needs an array of characters or a pointer to them")
        }
        CountedBy => {
            (ty.length() == Some(Length::Incomplete) || ty.is_pointer(), "needs a flexible array or a pointer")
        }
        StrictFlexArray => (ty.is_array(), "needs an array"),
        _ => return None,
    };
    if is_met { None } else { Some(need) }
}

//! The attributes that only clang has.

use ctyck_parser::ast::{self, Derivation, ExprKind as Syntax, Parameters, SpecifierKind, Specifiers};
use ctyck_scope::{AttributeFlags, Attributes, Type};
use ctyck_target::builtins::{AttributeKind, Subjects};
use ctyck_target::{Library, Os, parse_version};

use super::Attribute;
use super::arguments::bare_word;
use crate::Check;

/// Whether it says nothing about the part of a declarator in which it stands, or about what is declared.
pub(super) fn is_ignored_in_declarator(kind: AttributeKind) -> bool {
    kind == AttributeKind::Unchecked || is_nullability(kind)
}

fn is_nullability(kind: AttributeKind) -> bool {
    use AttributeKind::*;
    matches!(kind, NonnullType | NullableType | NullableResultType | NullUnspecifiedType)
}

impl<'a> Check<'_, 'a> {
    /// Returns whether it is one of clang's that is now dealt with.
    pub(super) fn apply_clang_attribute(&mut self, attribute: Attribute<'a>, ty: Type, into: &mut Attributes) -> bool {
        use AttributeKind::*;
        match attribute.kind {
            Unchecked | PassObjectSize | PassDynamicObjectSize => {}
            kind if is_nullability(kind) => {
                let result = ty.function().map_or(ty, |function| function.result);
                if !result.is_pointer() && !result.is_array() && !ty.holds_error() {
                    self.reject_attribute(attribute, format_args!("needs a pointer, and not {}", result.quoted()));
                }
            }
            Overloadable => into.flags |= AttributeFlags::OVERLOADED,
            EnableIf => into.flags |= AttributeFlags::CONDITIONAL,
            WeakImport => into.flags |= AttributeFlags::WEAK,
            Blocks => into.flags |= AttributeFlags::SHARED_WITH_BLOCKS,
            Availability => self.apply_availability(attribute, into),
            _ => return false,
        }
        true
    }

    /// `availability(platform, introduced=V, deprecated=V, obsoleted=V, unavailable, message="…")`
    fn apply_availability(&mut self, attribute: Attribute<'a>, into: &mut Attributes) {
        let is_this_platform = match bare_word(&attribute.arguments[0]) {
            Some("macos" | "macosx" | "macOS") => self.target.os() == Os::MacOs,
            Some("ios" | "iOS") => self.target.os() == Os::Ios,
            Some("android") => self.target.triple.library == Library::Android,
            _ => false,
        };
        let oldest = self.target.os_version();
        if !is_this_platform || oldest[0] == 0 {
            return;
        }
        for clause in &attribute.arguments[1..] {
            let Syntax::Assign { target, value, .. } = clause.kind else {
                if bare_word(clause) == Some("unavailable") {
                    into.flags |= AttributeFlags::UNAVAILABLE;
                }
                continue;
            };
            let version = match value.kind {
                Syntax::Number(digits) => str::from_utf8(digits.as_bytes()).ok().and_then(parse_version),
                _ => None,
            };
            let is_reached = version.is_some_and(|version| version <= oldest);
            match bare_word(target) {
                Some("deprecated") if is_reached => into.flags |= AttributeFlags::DEPRECATED,
                Some("obsoleted") if is_reached => into.flags |= AttributeFlags::UNAVAILABLE,
                Some("introduced") if version.is_some() && !is_reached => into.flags |= AttributeFlags::WEAK,
                Some("message") => {
                    let text = self.string_if_any(value).filter(|text| !text.is_empty());
                    into.message = text.map(ctyck_source::Spelling::new).or(into.message);
                }
                _ => {}
            }
        }
    }

    /// `ext_vector_type` and NEON's attributes give the number of lanes, which need not be a power of two.
    pub(super) fn with_lanes(&mut self, attribute: Attribute<'a>, element: Type) -> Option<Type> {
        const MAX_LANES: i128 = 1 << 16;
        let count = self.integer_argument(attribute)?;
        if !element.is_real() || !element.is_complete() {
            self.reject_attribute(attribute, format_args!("cannot make a vector of {}", element.quoted()));
            return None;
        }
        if !(1..=MAX_LANES).contains(&count) {
            self.reject_attribute(attribute, format_args!("needs from 1 to {MAX_LANES} lanes"));
            return None;
        }
        Some(self.scopes.types.vector(element, count as u32).qualified(element.qualifiers()))
    }

    /// Adds what the attributes of a function's parameters and of its result say of the function.
    pub(crate) fn add_signature_attributes(
        &self,
        specifiers: Specifiers,
        declarator: &ast::Declarator,
        into: &mut Option<Attributes>,
    ) {
        use AttributeKind::*;
        let Some(function) = declarator.function() else { return };
        let is_plain = |derivation: &&Derivation| !matches!(derivation, Derivation::Attributes(_));
        let result = declarator.derivations.iter().filter(is_plain).nth(1);
        for written in outermost_attributes(result, specifiers) {
            match self.attribute_kind(written) {
                Some(NonnullType) => into.get_or_insert_default().flags |= AttributeFlags::NONNULL_RESULT,
                // A system's headers say so of all that can fail, which most callers know that it will not.
                Some(NullableType) if !self.diagnostics.sources().is_in_system_header(declarator.loc) => {
                    into.get_or_insert_default().flags |= AttributeFlags::NULLABLE_RESULT;
                }
                _ => {}
            }
        }
        let Parameters::Prototype { list, .. } = function.parameters else { return };
        for (position, parameter) in list.iter().enumerate().take(64) {
            let of_type = outermost_attributes(parameter.declarator.derivations.first(), parameter.specifiers);
            for written in of_type.chain(parameter.declarator.attributes) {
                match self.attribute_kind(written) {
                    Some(NonnullType) => into.get_or_insert_default().nonnull_types |= 1 << position,
                    Some(NullableType) => into.get_or_insert_default().nullable_types |= 1 << position,
                    Some(PassObjectSize | PassDynamicObjectSize) => {
                        into.get_or_insert_default().flags |= AttributeFlags::CONDITIONAL;
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Those on the outermost level of a type: its first derivation if it has one, and else its specifiers.
fn outermost_attributes<'a>(
    derivation: Option<&Derivation<'a>>,
    specifiers: Specifiers<'a>,
) -> impl Iterator<Item = &'a ast::Attribute<'a>> + use<'a> {
    let qualifiers = match derivation {
        Some(Derivation::Pointer { qualifiers, .. }) => qualifiers,
        Some(Derivation::Array(array)) => array.qualifiers,
        Some(_) => &[],
        None => specifiers,
    };
    qualifiers.iter().flat_map(|specifier| match specifier.kind {
        SpecifierKind::Attributes(list) => list,
        _ => &[],
    })
}

/// Where clang takes an attribute that gcc would ignore with a warning.
pub(super) fn is_tolerated(kind: AttributeKind, subject: Subjects) -> bool {
    use AttributeKind::*;
    match kind {
        Visibility | WarnUnusedResult => subject.intersects(Subjects::TAG | Subjects::TYPEDEF),
        CountedBy => subject == Subjects::PARAMETER,
        AlwaysInline | Noinline => subject == Subjects::STATEMENT,
        _ => false,
    }
}

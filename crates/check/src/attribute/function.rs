//! Attributes that describe a function's parameters and result, and so may be applied to a pointer to it too.

use std::num::NonZeroU8;

use ctyck_diagnostics::warning;
use ctyck_scope::{
    AccessMode, AllocSize, AttributeFlags, Attributes, Format, FormatFamily, FunctionType, ParameterAccess, Type,
};
use ctyck_target::builtins::AttributeKind;

use super::Attribute;
use super::arguments::{ParameterKind, bare_word, is_string};
use crate::Check;

/// An attribute is kept only for the first 255 parameters.
fn small_position(position: Option<u16>) -> Option<NonZeroU8> {
    NonZeroU8::new(position?.try_into().ok()?)
}

impl<'a> Check<'_, 'a> {
    pub(super) fn apply_to_function_type(
        &mut self,
        attribute: Attribute<'a>,
        function: FunctionType,
        into: &mut Attributes,
    ) {
        use AttributeKind::*;
        let returns_pointer = function.result.is_pointer() || function.result.holds_error();
        match attribute.kind {
            Nonnull => self.apply_nonnull(attribute, function, into),
            Noreturn | Volatile => self.add_attribute_flag(attribute, AttributeFlags::NORETURN, into),
            Const | WarnUnusedResult if function.result.is_void() => {
                self.ignore_attribute(attribute, format_args!("is on a function that returns 'void'"));
            }
            Const => self.add_attribute_flag(attribute, AttributeFlags::CONST, into),
            WarnUnusedResult => into.flags |= AttributeFlags::WARN_UNUSED_RESULT,
            ReturnsNonnull if returns_pointer => into.flags |= AttributeFlags::RETURNS_NONNULL,
            ReturnsNonnull => self.reject_attribute(attribute, format_args!("needs a function that returns a pointer")),
            AllocSize | AllocAlign | AssumeAligned if !returns_pointer => {
                self.ignore_attribute(attribute, format_args!("needs a function that returns a pointer"));
            }
            AllocSize => into.alloc_size = self.alloc_size_attribute(attribute, function).or(into.alloc_size),
            AllocAlign | FdArg | FdArgRead | FdArgWrite => self.check_integer_positions(attribute, 0, function),
            AssumeAligned => {
                let Ok(alignment) = self.integer_if_any(&attribute.arguments[0]) else { return };
                let is_power_of_two = alignment.is_some_and(|value| value > 0 && value.count_ones() == 1);
                if !is_power_of_two {
                    self.ignore_attribute(attribute, format_args!("needs a positive power of 2"));
                }
            }
            NonnullIfNonzero | NullTerminatedStringArg => {
                self.position_argument(attribute, 0, function, ParameterKind::Pointer);
                self.check_integer_positions(attribute, 1, function);
            }
            Interrupt if self.target.arch().is_x86() => self.check_x86_interrupt(attribute, function),
            Access => self.apply_access(attribute, function, into),
            Format => into.format = self.format_attribute(attribute, function).or(into.format),
            FormatArg => {
                into.format_arg = self.position_argument(attribute, 0, function, ParameterKind::String);
                if into.format_arg.is_some() && !is_string(function.result) {
                    self.reject_attribute(attribute, format_args!("needs a function that returns a string"));
                }
            }
            Sentinel => into.sentinel = self.sentinel_attribute(attribute, function),
            _ => {}
        }
    }

    fn apply_nonnull(&mut self, attribute: Attribute<'a>, function: FunctionType, into: &mut Attributes) {
        if attribute.arguments.is_empty() {
            into.nonnull = u64::MAX;
            if !function.has_prototype {
                self.reject_attribute(attribute, format_args!("needs arguments on a function without a prototype"));
            }
        }
        for index in 0..attribute.arguments.len() {
            if let Some(position) = self.position_argument(attribute, index, function, ParameterKind::Pointer) {
                into.nonnull |= 1u64.unbounded_shl(u32::from(position) - 1);
            }
        }
    }

    fn check_integer_positions(&mut self, attribute: Attribute<'a>, from: usize, function: FunctionType) {
        for index in from..attribute.arguments.len() {
            self.position_argument(attribute, index, function, ParameterKind::Integer);
        }
    }

    fn check_x86_interrupt(&self, attribute: Attribute, function: FunctionType) {
        let is_word = |code: Type| {
            code.size() == Some(self.target.word_size.into()) && code.integer().is_some_and(|code| !code.is_signed)
        };
        let parameters = function.parameters;
        let is_handler = function.result.is_void()
            && parameters.len() <= 2
            && parameters.get(0).is_some_and(Type::is_pointer)
            && parameters.get(1).is_none_or(is_word);
        if !is_handler {
            let reason = format_args!(
                "needs a 'void' function that takes a pointer and, optionally, a word-sized unsigned integer"
            );
            self.reject_attribute(attribute, reason);
        }
    }

    fn alloc_size_attribute(&mut self, attribute: Attribute<'a>, function: FunctionType) -> Option<AllocSize> {
        let first = self.position_argument(attribute, 0, function, ParameterKind::Integer);
        let second = self.position_argument(attribute, 1, function, ParameterKind::Integer);
        let second = if attribute.arguments.len() > 1 { Some(small_position(second)?) } else { None };
        Some(AllocSize { first: small_position(first)?, second })
    }

    fn apply_access(&mut self, attribute: Attribute<'a>, function: FunctionType, into: &mut Attributes) {
        let mode = match bare_word(&attribute.arguments[0]) {
            Some("none") => AccessMode::None,
            Some("read_only") => AccessMode::ReadOnly,
            Some("write_only") => AccessMode::WriteOnly,
            Some("read_write") => AccessMode::ReadWrite,
            _ => {
                let reason = format_args!("needs one of 'read_only', 'read_write', 'write_only' and 'none'");
                return self.reject_attribute(attribute, reason);
            }
        };
        if attribute.arguments.len() < 2 {
            return self.reject_attribute(attribute, format_args!("needs a parameter number as argument 2"));
        }
        let position = self.position_argument(attribute, 1, function, ParameterKind::Pointer);
        let pointee = position.and_then(|position| function.parameters.get(usize::from(position) - 1)?.pointee());
        let writes = matches!(mode, AccessMode::WriteOnly | AccessMode::ReadWrite);
        if writes && pointee.is_some_and(|pointee| pointee.is_const()) {
            self.reject_attribute(attribute, format_args!("gives write access to a pointer to 'const'"));
        }
        let size = self.position_argument(attribute, 2, function, ParameterKind::Integer);
        if let Some(pointer) = small_position(position) {
            into.accesses.add(ParameterAccess { mode, pointer, size: small_position(size) });
        }
    }

    fn format_attribute(&mut self, attribute: Attribute<'a>, function: FunctionType) -> Option<Format> {
        let Some(archetype) = bare_word(&attribute.arguments[0]) else {
            self.reject_attribute(attribute, format_args!("needs a format type such as 'printf' as argument 1"));
            return None;
        };
        let family = match archetype.trim_start_matches("gnu_").trim_start_matches("ms_") {
            "printf" => FormatFamily::Printf,
            "scanf" => FormatFamily::Scanf,
            "strftime" => FormatFamily::Strftime,
            "strfmon" => FormatFamily::Strfmon,
            _ => {
                if !archetype.starts_with("gcc_") && archetype != "asm_fprintf" {
                    warning!(
                        self.diagnostics,
                        FORMAT,
                        attribute.loc,
                        "unknown format type '{archetype}' in attribute 'format'"
                    );
                }
                return None;
            }
        };
        let string = self.position_argument(attribute, 1, function, ParameterKind::String)?;
        let first_argument = self.integer_if_any(&attribute.arguments[2]).ok()?;
        let first_argument = first_argument.and_then(|position| u16::try_from(position).ok());
        let ellipsis = function.parameters.len() + 1;
        match first_argument {
            None => self.ignore_attribute(attribute, format_args!("needs a parameter number as argument 3")),
            Some(0) => return Some(Format { family, string, first_argument: 0 }),
            Some(first) if first <= string => {
                self.reject_attribute(attribute, format_args!("puts the format string after its arguments"));
            }
            Some(_) if family == FormatFamily::Strftime => {
                self.reject_attribute(
                    attribute,
                    format_args!("needs 0 as argument 3, since a 'strftime' format takes no arguments"),
                );
            }
            Some(first) if function.has_prototype && (!function.is_variadic || usize::from(first) != ellipsis) => {
                self.reject_attribute(attribute, format_args!("needs 0 or the position of '...' as argument 3"));
            }
            Some(first_argument) => return Some(Format { family, string, first_argument }),
        }
        None
    }

    fn sentinel_attribute(&mut self, attribute: Attribute<'a>, function: FunctionType) -> Option<u16> {
        if !function.is_variadic {
            self.ignore_attribute(attribute, format_args!("applies only to variadic functions"));
            return None;
        }
        let Some(argument) = attribute.arguments.first() else { return Some(0) };
        let position = self.integer_if_any(argument).ok()?.and_then(|value| u16::try_from(value).ok());
        if position.is_none() {
            self.ignore_attribute(attribute, format_args!("needs a non-negative integer constant"));
        }
        position
    }
}

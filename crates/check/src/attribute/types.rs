//! Attributes that make a different type: `mode`, `vector_size`, `may_alias`, and `aligned` on a typedef.

use ctyck_diagnostics::warning;
use ctyck_scope::{FloatKind, Kind, Type};
use ctyck_target::FloatFormat;
use ctyck_target::builtins::{AttributeKind, Subjects};

use super::Attribute;
use super::arguments::bare_word;
use crate::Check;

/// The kinds of machine mode, with a scalar's size in bytes or its type.
#[derive(Clone, Copy)]
enum MachineMode {
    Integer(u64),
    Float(FloatKind),
    ComplexInteger(u64),
    ComplexFloat(FloatKind),
}

impl<'a> Check<'_, 'a> {
    /// Returns whether the attribute is one that changes a type.
    pub(super) fn apply_to_type(&mut self, attribute: Attribute<'a>, subject: Subjects, ty: &mut Type) -> bool {
        let changed = match attribute.kind {
            AttributeKind::Mode | AttributeKind::VectorSize if ty.holds_error() => None,
            AttributeKind::VectorSize if subject == Subjects::ENUM && !ty.is_complete() => None,
            AttributeKind::Mode => self.with_mode(attribute, *ty),
            AttributeKind::VectorSize => self.with_vector_size(attribute, *ty),
            AttributeKind::ExtVectorType | AttributeKind::NeonVectorType | AttributeKind::NeonPolyvectorType => {
                if ty.holds_error() { None } else { self.with_lanes(attribute, *ty) }
            }
            AttributeKind::MayAlias if subject == Subjects::TYPEDEF => Some(self.scopes.types.may_alias(*ty)),
            AttributeKind::Aligned if subject == Subjects::TYPEDEF => {
                self.alignment_argument(attribute).map(|align| self.scopes.types.aligned(*ty, align))
            }
            _ => return false,
        };
        *ty = changed.unwrap_or(*ty);
        true
    }

    fn with_vector_size(&mut self, attribute: Attribute<'a>, ty: Type) -> Option<Type> {
        let size = self.integer_argument(attribute)?;
        self.with_innermost(ty, &mut |check, element| {
            let Some(element_size) = vector_element_size(element) else {
                check.reject_attribute(attribute, format_args!("cannot make a vector of {}", element.quoted()));
                return None;
            };
            let Some(count) = lane_count(size, element_size) else {
                let reason = format_args!("needs {element_size} times a power of 2, not {size}");
                check.reject_attribute(attribute, reason);
                return None;
            };
            Some(check.scopes.types.vector(element, count))
        })
    }

    /// Rebuilds pointers, arrays and functions around a changed innermost type.
    fn with_innermost(&mut self, ty: Type, change: &mut dyn FnMut(&mut Self, Type) -> Option<Type>) -> Option<Type> {
        let rebuilt = match ty.kind() {
            Kind::Pointer(pointee) => {
                let pointee = self.with_innermost(pointee, change)?;
                self.scopes.types.pointer(pointee)
            }
            Kind::Array(element, length) => {
                let element = self.with_innermost(element, change)?;
                self.scopes.types.array(element, length)
            }
            Kind::Function(function) => {
                let result = self.with_innermost(function.result, change)?;
                let parameters = Vec::from_iter(function.parameters.iter());
                self.scopes.types.function_like(function, result, &parameters)
            }
            _ => change(self, ty)?,
        };
        Some(rebuilt.qualified(ty.qualifiers()))
    }

    fn with_mode(&mut self, attribute: Attribute<'a>, ty: Type) -> Option<Type> {
        let Some(name) = bare_word(&attribute.arguments[0]) else {
            self.ignore_attribute(attribute, format_args!("needs the name of a machine mode"));
            return None;
        };
        let (lanes, scalar_name) = match split_vector_mode(name) {
            Some((lanes, scalar_name)) => (Some(lanes), scalar_name),
            None => (None, name),
        };
        let Some(mode) = self.machine_mode(scalar_name) else {
            self.reject_attribute(
                attribute,
                format_args!("names '{name}', which is not a machine mode of this target"),
            );
            return None;
        };

        let is_signed = ty.real_part().integer().is_none_or(|integer| integer.is_signed);
        let types = &mut self.scopes.types;
        let scalar = match mode {
            MachineMode::Integer(size) if ty.is_pointer() && lanes.is_none() && ty.size() == Some(size) => {
                return Some(ty);
            }
            MachineMode::Integer(size) if ty.is_integer() && !ty.is_bool() => types.integer_of_size(size, is_signed),
            MachineMode::Float(kind) if ty.is_real_floating() => Some(types.float(kind)),
            MachineMode::ComplexInteger(size) if ty.is_complex() => {
                types.integer_of_size(size, is_signed).map(|part| types.complex(part))
            }
            MachineMode::ComplexFloat(kind) if ty.is_complex() => Some(types.complex(types.float(kind))),
            _ => None,
        };
        let Some(scalar) = scalar else {
            self.reject_attribute(attribute, format_args!("cannot give {} the mode '{name}'", ty.quoted()));
            return None;
        };
        let Some(lanes) = lanes else { return Some(scalar.qualified(ty.qualifiers())) };
        warning!(self.diagnostics, ATTRIBUTES, attribute.loc, "vector modes are deprecated; use 'vector_size'");
        Some(self.scopes.types.vector(scalar, lanes).qualified(ty.qualifiers()))
    }

    fn machine_mode(&self, name: &str) -> Option<MachineMode> {
        let target = self.target;
        let integer = |name| match name {
            "QI" | "byte" => Some(1),
            "HI" => Some(2),
            "SI" => Some(4),
            "DI" => Some(8),
            "TI" if target.has_int128 => Some(16),
            "pointer" => Some(target.pointer.size.into()),
            "word" | "unwind_word" | "libgcc_cmp_return" | "libgcc_shift_count" => Some(target.word_size.into()),
            _ => None,
        };
        let float = |letter| match letter {
            "H" if target.has_float16 => Some(FloatKind::Float16),
            "B" => Some(FloatKind::BFloat16),
            "S" => Some(FloatKind::Float),
            "D" if target.double_format == FloatFormat::Double => Some(FloatKind::Double),
            "D" => Some(FloatKind::Float64),
            "X" if target.long_double_format == FloatFormat::X87Extended => Some(FloatKind::LongDouble),
            "T" if target.long_double_format == FloatFormat::Quad => Some(FloatKind::LongDouble),
            "T" if target.has_float128 => Some(FloatKind::Float128),
            _ => None,
        };
        match name {
            "SD" => Some(MachineMode::Float(FloatKind::Decimal32)),
            "DD" => Some(MachineMode::Float(FloatKind::Decimal64)),
            "TD" => Some(MachineMode::Float(FloatKind::Decimal128)),
            _ if name.ends_with('F') => float(name.strip_suffix('F')?).map(MachineMode::Float),
            _ if name.ends_with('C') => float(name.strip_suffix('C')?).map(MachineMode::ComplexFloat),
            _ if name.starts_with('C') => integer(name.strip_prefix('C')?).map(MachineMode::ComplexInteger),
            _ => integer(name).map(MachineMode::Integer),
        }
    }
}

/// `None` if a vector cannot have elements of this type.
fn vector_element_size(element: Type) -> Option<i128> {
    let is_bit_int = element.integer().is_some_and(|integer| integer.kind.is_none());
    if !element.is_real() || element.is_bool() || is_bit_int {
        return None;
    }
    element.size().map(i128::from)
}

/// `None` unless `size` is the element's size times a power of two.
fn lane_count(size: i128, element_size: i128) -> Option<u32> {
    let count = u32::try_from(size / element_size).ok()?;
    let is_valid = size % element_size == 0 && count.is_power_of_two() && count < 1 << 31;
    if is_valid { Some(count) } else { None }
}

/// `V4SI` is four of `SI`.
fn split_vector_mode(name: &str) -> Option<(u32, &str)> {
    let rest = name.strip_prefix('V')?;
    let digit_count = rest.find(|letter: char| !letter.is_ascii_digit())?;
    let (digits, scalar_name) = rest.split_at(digit_count);
    let lanes: u32 = digits.parse().ok()?;
    if lanes.is_power_of_two() && lanes <= 256 { Some((lanes, scalar_name)) } else { None }
}

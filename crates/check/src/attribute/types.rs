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
enum Mode {
    Integer(u64),
    Float(FloatKind),
    ComplexInteger(u64),
    ComplexFloat(FloatKind),
}

impl<'a> Check<'_, 'a> {
    /// Returns whether the attribute is of this sort.
    pub(super) fn apply_to_type(&mut self, attribute: Attribute<'a>, subject: Subjects, ty: &mut Type) -> bool {
        let changed = match attribute.kind {
            AttributeKind::Mode | AttributeKind::VectorSize if ty.holds_error() => None,
            AttributeKind::VectorSize if subject == Subjects::ENUM && !ty.is_complete() => None,
            AttributeKind::Mode => self.with_mode(attribute, *ty),
            AttributeKind::VectorSize => self.with_vector_size(attribute, *ty),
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
            let element_size = element.size().filter(|_| element.is_real() && !element.is_bool());
            let is_bit_int = element.integer().is_some_and(|integer| integer.kind.is_none());
            let Some(element_size) = element_size.filter(|_| !is_bit_int).map(i128::from) else {
                check.reject_attribute(attribute, format_args!("cannot make a vector of {}", element.quoted()));
                return None;
            };
            let count =
                u32::try_from(size / element_size).ok().filter(|count| count.is_power_of_two() && *count < 1 << 31);
            let Some(count) = count.filter(|_| size % element_size == 0) else {
                let reason = format_args!("needs {element_size} times a power of 2, and not {size}");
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
                self.scopes.types.function(result, &parameters, function.is_variadic, function.has_prototype)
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
        // `V4SI` is four of `SI`.
        let (lanes, scalar_name) = name
            .strip_prefix('V')
            .map_or(("", name), |rest| rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0)));
        let lanes = lanes.parse::<u32>().ok().filter(|&lanes| lanes.is_power_of_two() && lanes <= 256);
        let Some(mode) = self.machine_mode(if lanes.is_some() { scalar_name } else { name }) else {
            self.reject_attribute(attribute, format_args!("names '{name}', which is no machine mode of this target"));
            return None;
        };

        let is_signed = ty.real_part().integer().is_none_or(|integer| integer.is_signed);
        let types = &mut self.scopes.types;
        let scalar = match mode {
            Mode::Integer(size) if ty.is_pointer() && lanes.is_none() && ty.size() == Some(size) => return Some(ty),
            Mode::Integer(size) if ty.is_integer() && !ty.is_bool() => types.integer_of_size(size, is_signed),
            Mode::Float(kind) if ty.is_real_floating() => Some(types.float(kind)),
            Mode::ComplexInteger(size) if ty.is_complex() => {
                types.integer_of_size(size, is_signed).map(|part| types.complex(part))
            }
            Mode::ComplexFloat(kind) if ty.is_complex() => Some(types.complex(types.float(kind))),
            _ => None,
        };
        let Some(scalar) = scalar else {
            self.reject_attribute(attribute, format_args!("cannot give {} the mode '{name}'", ty.quoted()));
            return None;
        };
        let changed = lanes.map_or(scalar, |lanes| {
            warning!(self.diagnostics, ATTRIBUTES, attribute.loc, "vector modes are deprecated; use 'vector_size'");
            self.scopes.types.vector(scalar, lanes)
        });
        Some(changed.qualified(ty.qualifiers()))
    }

    fn machine_mode(&self, name: &str) -> Option<Mode> {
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
            "SD" => Some(Mode::Float(FloatKind::Decimal32)),
            "DD" => Some(Mode::Float(FloatKind::Decimal64)),
            "TD" => Some(Mode::Float(FloatKind::Decimal128)),
            _ => (integer(name).map(Mode::Integer))
                .or_else(|| name.strip_prefix('C').and_then(integer).map(Mode::ComplexInteger))
                .or_else(|| name.strip_suffix('F').and_then(float).map(Mode::Float))
                .or_else(|| name.strip_suffix('C').and_then(float).map(Mode::ComplexFloat)),
        }
    }
}

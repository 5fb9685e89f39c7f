//! Operands. The text of each is a primary expression of exactly the operand's type.

use ctyck_ir::{Number, Operand, ValueKind};
use ctyck_literal::Float;
use ctyck_scope::{FloatKind, Symbol, Type};
use ctyck_target::IntKind;

use super::Printer;
use crate::quote;

pub(super) fn static_name(symbol: Option<Symbol>, id: u32) -> String {
    format!("_Static{id}_{}", symbol.map_or("literal", |symbol| symbol.name().as_str()))
}

fn float(value: Float, kind: FloatKind) -> String {
    let suffix = match kind {
        FloatKind::Double => "",
        FloatKind::Float | FloatKind::Fp16 | FloatKind::BFloat16 => "f",
        FloatKind::LongDouble => "l",
        FloatKind::Float16 => "f16",
        FloatKind::Float32 => "f32",
        FloatKind::Float64 => "f64",
        FloatKind::Float128 => "f128",
        FloatKind::Float32x => "f32x",
        FloatKind::Float64x => "f64x",
        FloatKind::Decimal32 => "d32",
        FloatKind::Decimal64 => "d64",
        FloatKind::Decimal128 => "d128",
    };
    let magnitude = if value.is_nan() {
        let payload = value.bits() & ((1 << (Float::precision(value.format()) - 2)) - 1);
        format!("__builtin_nan{}{suffix}(\"{payload:#x}\")", if value.is_signaling() { "s" } else { "" })
    } else if value.is_infinite() {
        format!("__builtin_inf{suffix}()")
    } else if kind.is_decimal() {
        format!("(({}){}dl)", kind.spelling(), value.abs())
    } else {
        format!("{:x}{suffix}", value.abs())
    };
    if value.is_negative() { format!("(-{magnitude})") } else { magnitude }
}

impl Printer<'_> {
    pub(super) fn operand(&mut self, operand: Operand) -> String {
        let value = self.code[operand];
        match value.kind {
            ValueKind::Linked(_) | ValueKind::Static { .. } if value.ty.is_temporary() && value.ty.is_record() => {
                // A temporary struct gets a new name in each function that meets it.
                format!("(*({} *)&{})", self.speller.name(value.ty), self.object(operand))
            }
            ValueKind::Integer(integer) => self.integer(value.ty, integer.into()),
            ValueKind::Number(index) => self.number(value.ty, self.code.numbers[index as usize]),
            ValueKind::String { unit_size, .. } if value.ty.is_pointer() => {
                let is_plain = unit_size == 1 && value.ty.pointee().and_then(Type::int_kind) == Some(IntKind::Char);
                let text = self.object(operand);
                if is_plain { text } else { format!("(({}){text})", self.speller.name(value.ty)) }
            }
            _ => self.object(operand),
        }
    }

    /// The name of something that has an address.
    pub(super) fn object(&mut self, operand: Operand) -> String {
        match self.code[operand].kind {
            ValueKind::Linked(symbol) => {
                self.mentions.push(symbol.name());
                symbol.name().to_string()
            }
            ValueKind::Static { symbol, id } => static_name(symbol, id),
            ValueKind::Builtin(name) => name.to_string(),
            ValueKind::String { bytes, unit_size } => quote::string(&self.code.bytes[bytes.range()], unit_size),
            ValueKind::LabelAddress(label) => format!("(&&{})", self.names.label(label)),
            _ => self.names.value(operand).unwrap_or_default().into(),
        }
    }

    pub(super) fn integer(&mut self, ty: Type, value: i128) -> String {
        let suffix = match ty.int_kind() {
            Some(IntKind::Int) => Some(""),
            Some(IntKind::UnsignedInt) => Some("u"),
            Some(IntKind::Long) => Some("l"),
            Some(IntKind::UnsignedLong) => Some("ul"),
            _ => None,
        };
        // The negation of a type's minimum would have a wider type.
        let is_minimum = ty.integer().is_some_and(|integer| integer.is_signed && value == integer.min());
        let literal = match suffix {
            Some(suffix) if value >= 0 => return format!("{value}{suffix}"),
            Some(suffix) if !is_minimum => return format!("({value}{suffix})"),
            _ if ty.is_vector() => return format!("(({}){{0}})", self.speller.name(ty)),
            _ if value.unsigned_abs() <= i64::MAX as u128 => value.to_string(),
            _ if u64::try_from(value).is_ok() || ty.size() <= Some(8) => format!("{:#x}ull", value as u64),
            _ => format!("((unsigned __int128){:#x}ull << 64 | {:#x}ull)", (value >> 64) as u64, value as u64),
        };
        format!("(({}){literal})", self.speller.name(ty))
    }

    pub(super) fn number(&mut self, ty: Type, number: Number) -> String {
        let kind = ty.real_part().float().map_or(FloatKind::Double, |(kind, _)| kind);
        match number {
            Number::Integer(value) => self.integer(ty, value.get()),
            Number::Large(digits) => format!("(({}){})", self.speller.name(ty), quote::large_integer(digits)),
            Number::Float(value) => float(value, kind),
            Number::ComplexFloat(x, y) => format!("__builtin_complex({}, {})", float(x, kind), float(y, kind)),
            Number::ComplexInteger(x, y) => {
                let [x, y] = [x, y].map(|part| self.integer(ty.real_part(), part.get()));
                format!("(({})({x} + {y} * 1i))", self.speller.name(ty))
            }
        }
    }
}

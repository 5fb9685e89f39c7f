//! The values of `constexpr` objects, and of the `const` ones that gcc folds.

use ctyck_literal::{Encoding, Float, StringLiteral};
use ctyck_scope::{AttributeFlags, ConstantPart, Integer, List, StoredValue, Symbol, SymbolFlags, Type, Wide};
use ctyck_source::{Loc, Spelling};
use ctyck_typed::{CompoundLiteral, Constant, Expr, ExprFlags, ExprKind, Initializer, Part, UnaryOp};

use super::address::Address;
use crate::Check;

/// A `const` object with more parts than this is not folded, so that large tables are not kept in memory.
const MAX_PARTS: usize = 256;

impl<'a> Check<'_, 'a> {
    /// Remembers the value of `symbol`, if later constant expressions may read it.
    pub(crate) fn remember_value(&mut self, symbol: Symbol, initializer: Initializer<'a>) {
        let is_constexpr = symbol.is(SymbolFlags::CONSTEXPR);
        let is_small = !matches!(initializer, Initializer::Parts(parts) if parts.len() > MAX_PARTS);
        let ty = symbol.ty();
        let is_foldable_const = ty.is_const() && !ty.is_volatile() && is_small && !symbol.has(AttributeFlags::WEAK);
        if !is_constexpr && !is_foldable_const {
            return;
        }
        let is_local = symbol.is(SymbolFlags::LOCAL);
        let mut parts = Vec::new();
        let is_constant = flatten(initializer, ty, 0, &mut parts).is_some();
        if is_constant && (is_local || parts.iter().all(is_permanent)) {
            let parts = self.scopes.types.store_all(&parts, is_local);
            symbol.update(|data| data.constant = Some(parts));
        }
    }

    /// The parts of the constant object that `lvalue` lies in, and its offset there.
    fn stored_parts(&self, lvalue: &'a Expr<'a>) -> Option<(Vec<ConstantPart>, u64)> {
        let Address { base, offset } = self.locate(lvalue)?;
        let base = base?;
        let offset = u64::try_from(offset).ok()?;
        let end = offset.checked_add(lvalue.ty.size()?)?;
        if lvalue.ty.is_volatile() || end > base.ty.size()? {
            return None;
        }
        let mut parts = Vec::new();
        match base.kind {
            ExprKind::Symbol(symbol) => parts.extend(symbol.get().constant.map(List::iter)?),
            ExprKind::CompoundLiteral(literal) => flatten(literal.initializer, base.ty, 0, &mut parts)?,
            _ => flatten(Initializer::Value(base), base.ty, 0, &mut parts)?,
        }
        Some((parts, offset))
    }

    fn stored_scalar(&self, lvalue: &'a Expr<'a>) -> Option<StoredValue> {
        let (parts, offset) = self.stored_parts(lvalue)?;
        let size = lvalue.ty.size()?;
        let overlaps = |part: &&ConstantPart| {
            let part_size = match part.bit_field {
                Some(_) if lvalue.bit_field().is_some() => {
                    return part.offset == offset && part.bit_field == lvalue.bit_field();
                }
                Some(field) => u64::from(field.width).div_ceil(8),
                None => part.ty.size().unwrap_or(0),
            };
            part.offset < offset + size && offset < part.offset + part_size
        };
        let Some(part) = parts.iter().rfind(overlaps) else {
            // What has no initializer is zero.
            let zero = Wide::new(0);
            return Some(if lvalue.ty.is_real_floating() {
                StoredValue::Float(zero)
            } else {
                StoredValue::Integer(zero)
            });
        };
        match part.value {
            StoredValue::String(bytes) if part.ty.element()?.size() == Some(size) => {
                let start = usize::try_from(offset.checked_sub(part.offset)?).ok()?;
                let unit = bytes.as_bytes().iter().skip(start).take(size as usize);
                let value = unit.rev().fold(0, |value, &byte| (value << 8) | i128::from(byte));
                Some(StoredValue::Integer(Wide::new(lvalue.ty.integer()?.wrap(value))))
            }
            value if part.offset == offset && part.ty.is_same_unqualified(lvalue.ty) => Some(value),
            _ => None,
        }
    }

    /// The number that a constant lvalue holds.
    pub(crate) fn stored_constant(&self, lvalue: &'a Expr<'a>) -> Option<Constant<'a>> {
        if !lvalue.ty.is_scalar() {
            return None;
        }
        if lvalue.ty.is_complex() {
            let part =
                |op| self.node(ExprKind::Unary(op, lvalue), lvalue.ty.real_part(), lvalue.loc, ExprFlags::LVALUE);
            let real = self.stored_constant(part(UnaryOp::Real))?;
            let imaginary = self.stored_constant(part(UnaryOp::Imaginary))?;
            return Some(Constant::Complex(self.arena.alloc([real, imaginary])));
        }
        number(self.stored_scalar(lvalue)?, lvalue.ty)
    }

    /// The characters of a constant object from `pointer` on, as far as they are known.
    ///
    /// Of the zeros after the last initializer, only the first few are there.
    pub(crate) fn stored_bytes(&self, pointer: &'a Expr<'a>) -> Option<Vec<u8>> {
        const MAX_PADDING: u64 = 256;
        let Address { base, offset } = self.address(pointer)?;
        let base = base?;
        let start = u64::try_from(offset).ok()?;
        let mut parts = Vec::new();
        match base.kind {
            ExprKind::Symbol(symbol) if !symbol.is(SymbolFlags::AUTOMATIC) => {
                parts.extend(symbol.get().constant?.iter())
            }
            ExprKind::String(_) => flatten(Initializer::Value(base), base.ty, 0, &mut parts)?,
            _ => return None,
        }
        let stored_length = |part: &ConstantPart| match part.value {
            StoredValue::String(text) => text.as_bytes().len() as u64,
            _ => 1,
        };
        let total: u64 = parts.iter().map(stored_length).sum();
        let end = base.ty.size()?.min(start.saturating_add(total + MAX_PADDING));
        let mut bytes = vec![0; end.checked_sub(start)? as usize];
        for part in parts {
            let part_end = part.offset + part.ty.size()?;
            let is_text = part.bit_field.is_none() && part.ty.innermost_element().is_character();
            let text = match part.value {
                StoredValue::String(text) if is_text => text.as_bytes(),
                StoredValue::Integer(value) if is_text => &[value.get() as u8],
                _ if part_end <= start => continue,
                _ => {
                    bytes.truncate(part.offset.saturating_sub(start) as usize);
                    continue;
                }
            };
            for at in part.offset.max(start)..part_end.min(start + bytes.len() as u64) {
                bytes[(at - start) as usize] = text.get((at - part.offset) as usize).copied().unwrap_or(0);
            }
        }
        Some(bytes)
    }

    /// The address that a constant pointer holds.
    pub(crate) fn stored_address(&self, lvalue: &'a Expr<'a>) -> Option<Address<'a>> {
        let value = self.restore(self.stored_scalar(lvalue)?, lvalue.ty, lvalue.loc)?;
        self.address(value)
    }

    /// A constant struct or union as a compound literal.
    pub(crate) fn stored_aggregate(&mut self, lvalue: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let (parts, start) = self.stored_parts(lvalue)?;
        let range = start..start + lvalue.ty.size()?;
        let restore = |&ConstantPart { offset, bit_field, ty, value }| {
            let value = Some(self.restore(value, ty, lvalue.loc)?);
            Some(Part { offset: offset - start, bit_field, ty, value, repeat: None })
        };
        let parts: Vec<_> =
            parts.iter().filter(|part| range.contains(&part.offset)).map(restore).collect::<Option<_>>()?;
        Some(self.static_compound_literal(Initializer::Parts(self.arena.alloc_slice_copy(&parts)), lvalue))
    }

    pub(crate) fn static_compound_literal(&self, initializer: Initializer<'a>, like: &Expr) -> &'a Expr<'a> {
        let literal = self.arena.alloc(CompoundLiteral { initializer, is_static: true, is_constexpr: false });
        self.node(ExprKind::CompoundLiteral(literal), like.ty.unqualified(), like.loc, ExprFlags::LVALUE)
    }

    fn restore(&self, value: StoredValue, ty: Type, loc: Loc) -> Option<&'a Expr<'a>> {
        let string = |bytes: Spelling, ty: Type| {
            let unit_size = ty.element()?.size()? as u8;
            let encoding = match unit_size {
                1 => Encoding::Plain,
                2 => Encoding::Utf16,
                _ => Encoding::Utf32,
            };
            let literal = self.arena.alloc(StringLiteral { bytes: bytes.as_bytes(), encoding, unit_size });
            Some(self.node(ExprKind::String(literal), ty, loc, ExprFlags::LVALUE))
        };
        let (base, offset) = match value {
            StoredValue::Integer(_) | StoredValue::Large(_) | StoredValue::Float(_) => {
                return Some(self.literal(number(value, ty)?, ty, loc));
            }
            StoredValue::String(bytes) => return string(bytes, ty),
            StoredValue::StringAddress(bytes, array, offset) => (string(bytes, array)?, offset),
            StoredValue::SymbolAddress(symbol, offset) => {
                (self.node(ExprKind::Symbol(symbol), symbol.ty(), loc, ExprFlags::LVALUE), offset)
            }
        };
        Some(self.node(ExprKind::Address(base, offset), ty.unqualified(), loc, ExprFlags::empty()))
    }
}

fn number<'a>(value: StoredValue, ty: Type) -> Option<Constant<'a>> {
    match value {
        StoredValue::Integer(value) => Some(Constant::Integer(value)),
        StoredValue::Large(digits) => Some(Constant::Large(digits)),
        StoredValue::Float(bits) => {
            let (_, format) = ty.float()?;
            Some(Constant::Float(Float::from_bits(format, bits.get() as u128)))
        }
        _ => None,
    }
}

fn is_permanent(part: &ConstantPart) -> bool {
    !part.ty.is_temporary()
        && !matches!(part.value, StoredValue::SymbolAddress(symbol, _) if symbol.is(SymbolFlags::LOCAL))
}

/// Fails if any part is not a constant that can be stored.
fn flatten(initializer: Initializer, ty: Type, offset: u64, out: &mut Vec<ConstantPart>) -> Option<()> {
    match initializer {
        Initializer::Value(value) => {
            flatten_part(Part { offset, bit_field: None, ty, value: Some(value), repeat: None }, out)
        }
        Initializer::Parts(parts) => {
            for part in parts {
                flatten_part(Part { offset: offset + part.offset, ..*part }, out)?;
            }
            Some(())
        }
    }
}

fn flatten_part(part: Part, out: &mut Vec<ConstantPart>) -> Option<()> {
    let Part { offset, bit_field, ty, .. } = part;
    if part.repeat.is_some() {
        return None;
    }
    let Some(value) = part.value else {
        let cleared = offset..offset + ty.size()?;
        out.retain(|part| !cleared.contains(&part.offset));
        return Some(());
    };
    let scalar = |constant: &Constant| match *constant {
        Constant::Float(value) => Some(StoredValue::Float(Wide::new(value.bits() as i128))),
        Constant::Integer(value) => match (bit_field, ty.integer()) {
            (Some(field), Some(integer)) => {
                let narrowed = Integer { bits: field.width, ..integer };
                Some(StoredValue::Integer(Wide::new(narrowed.wrap(value.get()))))
            }
            _ => Some(StoredValue::Integer(value)),
        },
        Constant::Large(digits) if bit_field.is_none() => Some(StoredValue::Large(digits)),
        Constant::Large(_) | Constant::Complex(_) => None,
    };
    let value = match (value.constant, value.kind) {
        (Some(Constant::Complex([real, imaginary])), _) => {
            let ty = ty.real_part();
            out.push(ConstantPart { offset, bit_field, ty, value: scalar(real)? });
            out.push(ConstantPart { offset: offset + ty.size()?, bit_field, ty, value: scalar(imaginary)? });
            return Some(());
        }
        (Some(constant), _) => scalar(constant)?,
        (_, ExprKind::String(string)) => StoredValue::String(Spelling::new(string.bytes)),
        (_, ExprKind::CompoundLiteral(literal)) => return flatten(literal.initializer, ty, offset, out),
        (_, ExprKind::Address(base, bytes)) => match base.kind {
            ExprKind::Symbol(symbol) => StoredValue::SymbolAddress(symbol, bytes),
            ExprKind::String(string) => StoredValue::StringAddress(Spelling::new(string.bytes), base.ty, bytes),
            _ => return None,
        },
        _ => return None,
    };
    out.push(ConstantPart { offset, bit_field, ty, value });
    Some(())
}

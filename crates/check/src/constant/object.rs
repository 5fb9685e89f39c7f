//! The values of `constexpr` objects, and of the `const` ones that gcc folds.

use ctyck_literal::{Encoding, Float, StringLiteral};
use ctyck_scope::{AttributeFlags, ConstantPart, List, StoredValue, Symbol, SymbolFlags, Type, Wide};
use ctyck_source::{Loc, Spelling};
use ctyck_typed::{CompoundLiteral, Constant, Expr, ExprFlags, ExprKind, Initializer, Part};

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
        if !is_constexpr && (!ty.is_const() || ty.is_volatile() || !is_small || symbol.has(AttributeFlags::WEAK)) {
            return;
        }
        let is_local = symbol.is(SymbolFlags::LOCAL);
        let mut parts = Vec::new();
        if flatten(initializer, ty, 0, &mut parts).is_some() && (is_local || parts.iter().all(is_permanent)) {
            let parts = self.scopes.types.store_all(&parts, is_local);
            symbol.update(|data| data.constant = Some(parts));
        }
    }

    /// The parts of the constant object that `place` lies in, and its offset there.
    fn stored_parts(&self, place: &'a Expr<'a>) -> Option<(Vec<ConstantPart>, u64)> {
        let Address { base, offset } = self.locate(place)?;
        let (base, offset) = (base?, u64::try_from(offset).ok()?);
        if place.ty.is_volatile() || offset.checked_add(place.ty.size()?)? > base.ty.size()? {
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

    fn stored_scalar(&self, place: &'a Expr<'a>) -> Option<StoredValue> {
        let (parts, offset) = self.stored_parts(place)?;
        let size = place.ty.size()?;
        let overlaps = |part: &&ConstantPart| match (part.bit_field, place.bit_field()) {
            (Some(_), Some(_)) => (part.offset, part.bit_field) == (offset, place.bit_field()),
            (Some(field), None) => {
                part.offset < offset + size && offset < part.offset + u64::from(field.width).div_ceil(8)
            }
            _ => part.offset < offset + size && offset < part.offset + part.ty.size().unwrap_or(0),
        };
        let Some(part) = parts.iter().rfind(overlaps) else {
            return Some(if place.ty.is_real_floating() {
                StoredValue::Float(Wide::new(0))
            } else {
                StoredValue::Integer(Wide::new(0))
            });
        };
        match part.value {
            StoredValue::String(bytes) if part.ty.element()?.size() == Some(size) => {
                let unit = bytes
                    .as_bytes()
                    .iter()
                    .skip(usize::try_from(offset.checked_sub(part.offset)?).ok()?)
                    .take(size as usize);
                let value = unit.rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
                Some(StoredValue::Integer(Wide::new(place.ty.integer()?.wrap(value))))
            }
            value => Some(value).filter(|_| part.offset == offset && part.ty.is_same_unqualified(place.ty)),
        }
    }

    /// The number that a constant lvalue holds.
    pub(crate) fn stored_constant(&self, place: &'a Expr<'a>) -> Option<Constant<'a>> {
        if !place.ty.is_scalar() {
            return None;
        }
        if place.ty.is_complex() {
            let part = |op| self.node(ExprKind::Unary(op, place), place.ty.real_part(), place.loc, ExprFlags::LVALUE);
            let parts =
                [ctyck_typed::UnaryOp::Real, ctyck_typed::UnaryOp::Imaginary].map(|op| self.stored_constant(part(op)));
            return Some(Constant::Complex(self.arena.alloc([parts[0]?, parts[1]?])));
        }
        number(self.stored_scalar(place)?, place.ty)
    }

    /// The address that a constant pointer holds.
    pub(crate) fn stored_address(&self, place: &'a Expr<'a>) -> Option<Address<'a>> {
        let value = self.restore(self.stored_scalar(place)?, place.ty, place.loc)?;
        self.address(value)
    }

    /// A constant struct or union as a compound literal.
    pub(crate) fn stored_aggregate(&mut self, place: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let (parts, start) = self.stored_parts(place)?;
        let range = start..start + place.ty.size()?;
        let restore = |&ConstantPart { offset, bit_field, ty, value }| {
            let value = Some(self.restore(value, ty, place.loc)?);
            Some(Part { offset: offset - start, bit_field, ty, value, repeat: None })
        };
        let parts: Vec<_> =
            parts.iter().filter(|part| range.contains(&part.offset)).map(restore).collect::<Option<_>>()?;
        Some(self.static_compound_literal(Initializer::Parts(self.arena.alloc_slice_copy(&parts)), place))
    }

    pub(crate) fn static_compound_literal(&self, initializer: Initializer<'a>, like: &Expr) -> &'a Expr<'a> {
        let literal = self.arena.alloc(CompoundLiteral { initializer, is_static: true, is_constexpr: false });
        self.node(ExprKind::CompoundLiteral(literal), like.ty.unqualified(), like.loc, ExprFlags::LVALUE)
    }

    fn restore(&self, value: StoredValue, ty: Type, loc: Loc) -> Option<&'a Expr<'a>> {
        let string = |bytes: Spelling, ty: Type| {
            let unit_size = ty.element()?.size()? as u8;
            let encoding = [Encoding::Plain, Encoding::Utf16, Encoding::Utf32][unit_size.ilog2().min(2) as usize];
            let literal = self.arena.alloc(StringLiteral { bytes: bytes.as_bytes(), encoding, unit_size });
            Some(self.node(ExprKind::String(literal), ty, loc, ExprFlags::LVALUE))
        };
        let (base, offset) = match value {
            StoredValue::Integer(_) | StoredValue::Float(_) => return Some(self.literal(number(value, ty)?, ty, loc)),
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
        StoredValue::Float(bits) => Some(Constant::Float(Float::from_bits(ty.float()?.1, bits.get() as u128))),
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
            parts.iter().try_for_each(|part| flatten_part(Part { offset: offset + part.offset, ..*part }, out))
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
        Constant::Integer(value) => {
            let narrowed = bit_field
                .zip(ty.integer())
                .map(|(field, integer)| ctyck_scope::Integer { bits: field.width, ..integer });
            Some(StoredValue::Integer(narrowed.map_or(value, |integer| Wide::new(integer.wrap(value.get())))))
        }
        Constant::Complex(_) => None,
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

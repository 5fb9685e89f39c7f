//! Address constants (C17 6.6p9), and what a static initializer may hold.

use ctyck_scope::{AttributeFlags, Linkage, Member, SymbolFlags, SymbolKind};
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, Initializer, Part, UnaryOp};

use super::algebra::difference;
use crate::Check;

/// A constant offset in bytes from a base.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    /// A symbol, a string, a compound literal or a label's address. `None` for address zero.
    pub(crate) base: Option<&'a Expr<'a>>,
    pub(crate) offset: i64,
}

impl<'a> Address<'a> {
    fn plus(self, bytes: i128) -> Address<'a> {
        Address { offset: self.offset.wrapping_add(bytes as i64), ..self }
    }

    /// Whether the linker can work it out.
    fn is_static(&self) -> bool {
        self.base.is_none_or(|base| match base.kind {
            ExprKind::Symbol(symbol) => {
                !symbol.is(SymbolFlags::AUTOMATIC | SymbolFlags::THREAD_LOCAL | SymbolFlags::NESTED)
            }
            ExprKind::CompoundLiteral(literal) => literal.is_static,
            _ => true,
        })
    }

    pub(crate) fn has_same_base(&self, other: &Address<'a>) -> bool {
        match (self.base.map(|base| base.kind), other.base.map(|base| base.kind)) {
            (None, None) => true,
            (Some(ExprKind::Symbol(a)), Some(ExprKind::Symbol(b))) if a.linkage() == Linkage::None => a == b,
            (Some(ExprKind::Symbol(a)), Some(ExprKind::Symbol(b))) => {
                a.name() == b.name() && b.linkage() != Linkage::None
            }
            _ => false,
        }
    }

    /// A weak symbol may be missing, and then its address is null.
    pub(crate) fn is_never_null(&self) -> bool {
        let Some(base) = self.base else { return false };
        let is_weak = base.symbol().is_some_and(|symbol| symbol.has(AttributeFlags::WEAK | AttributeFlags::WEAKREF));
        !is_weak
    }

    fn is_null(&self) -> bool {
        self.base.is_none() && self.offset == 0
    }
}

/// The bytes that adding 1 moves a pointer by.
fn stride(pointer: &Expr) -> Option<i128> {
    let pointee = pointer.ty.pointee()?;
    if pointee.is_void() || pointee.is_function() { Some(1) } else { pointee.size().map(i128::from) }
}

/// The operand that may be an address, and the constant number of bytes that the operation adds to it.
fn split_sum<'a>(op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<(&'a Expr<'a>, i128)> {
    Some(match op {
        BinaryOp::PointerAdd => (left, right.integer()?.wrapping_mul(stride(left)?)),
        BinaryOp::PointerSubtract => (left, right.integer()?.wrapping_mul(-stride(left)?)),
        BinaryOp::Add if left.constant.is_some() => (right, left.integer()?),
        BinaryOp::Add => (left, right.integer()?),
        BinaryOp::Subtract => (left, right.integer()?.wrapping_neg()),
        BinaryOp::PointerDifference if stride(left)? == 1 => (left, right.integer()?.wrapping_neg()),
        _ => return None,
    })
}

/// As [`split_sum`], through every constant term. There may be any number of them, hence the loop.
fn strip_addends<'a>(mut sum: &'a Expr<'a>) -> (&'a Expr<'a>, i128) {
    let mut total: i128 = 0;
    while let ExprKind::Binary(op, left, right) = sum.kind
        && sum.integer().is_none()
        && let Some((rest, bytes)) = split_sum(op, left, right)
    {
        sum = rest;
        total = total.wrapping_add(bytes);
    }
    (sum, total)
}

impl<'a> Check<'_, 'a> {
    /// Where an lvalue or a function lies.
    pub(crate) fn locate(&self, lvalue: &'a Expr<'a>) -> Option<Address<'a>> {
        match lvalue.kind {
            ExprKind::Symbol(symbol) if symbol.kind() == SymbolKind::Enumerator => None,
            ExprKind::Symbol(_) | ExprKind::String(_) | ExprKind::CompoundLiteral(_) => {
                Some(Address { base: Some(lvalue), offset: 0 })
            }
            ExprKind::Member(base, _) if base.ty.has_variable_size() => None,
            ExprKind::Member(base, member) => Some(self.locate(base)?.plus(member.get().offset.into())),
            ExprKind::Dereference(pointer) => self.address(pointer),
            ExprKind::Index(base, index) => {
                let index = index.integer()?;
                let start = if base.ty.is_vector() { self.locate(base)? } else { self.address(base)? };
                Some(start.plus(index.wrapping_mul(lvalue.ty.size()?.into())))
            }
            ExprKind::Unary(UnaryOp::Real, complex) => self.locate(complex),
            ExprKind::Unary(UnaryOp::Imaginary, complex) => Some(self.locate(complex)?.plus(lvalue.ty.size()?.into())),
            _ => None,
        }
    }

    /// What a pointer, or an integer that holds one, points at.
    pub(crate) fn address(&self, value: &'a Expr<'a>) -> Option<Address<'a>> {
        if let Some(offset) = value.integer() {
            return Some(Address { base: None, offset: offset as i64 });
        }
        let is_wide_enough =
            || value.ty.size() == Some(self.target.pointer.size.into()) && !value.ty.is_real_floating();
        match value.kind {
            ExprKind::AddressOf(lvalue) | ExprKind::Decay(lvalue) => self.locate(lvalue),
            ExprKind::LabelAddress(_) => Some(Address { base: Some(value), offset: 0 }),
            ExprKind::Address(base, offset) => Some(Address { base: Some(base), offset }),
            ExprKind::Convert(inner) | ExprKind::Unary(UnaryOp::Plus, inner) if is_wide_enough() => self.address(inner),
            ExprKind::Binary(op, left, right) if split_sum(op, left, right).is_some() => {
                let (start, bytes) = strip_addends(value);
                Some(self.address(start)?.plus(bytes))
            }
            ExprKind::Conditional(_) => self.address(self.chosen_operand(value)?),
            ExprKind::WithBounds(bounded) if self.mode.folds_objects => self.address(bounded.value),
            _ if self.mode.folds_objects && value.is(ExprFlags::LVALUE) => self.stored_address(value),
            _ => None,
        }
    }

    /// Whether a scalar is not zero, if that is known without running anything.
    #[inline]
    pub(crate) fn known_truth(&self, value: &'a Expr<'a>) -> Option<bool> {
        match value.constant {
            Some(constant) => Some(!constant.is_zero()),
            None if self.mode.folds_addresses && self.address(value)?.is_never_null() => Some(true),
            None => None,
        }
    }

    /// The operand that gives a conditional its value, if the condition is known.
    fn chosen_operand(&self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let ExprKind::Conditional(conditional) = value.kind else { return None };
        let holds = self.known_truth(conditional.condition)?;
        Some(if holds { conditional.then.unwrap_or(conditional.condition) } else { conditional.otherwise })
    }

    /// `value` in a form that a static initializer may hold, if it has one.
    pub(crate) fn static_value(&mut self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let is_string = value.ty.is_array() && matches!(value.kind, ExprKind::String(_));
        if value.constant.is_some() || value.ty.holds_error() || is_string {
            return Some(value);
        }
        if !value.ty.is_scalar() {
            return self.static_aggregate(value);
        }
        if let Some(Address { base: Some(base), offset }) = self.address(value).filter(Address::is_static) {
            return Some(self.node(
                ExprKind::Address(base, offset),
                value.ty.unqualified(),
                value.loc,
                ExprFlags::empty(),
            ));
        }
        self.label_difference(value)
    }

    fn static_aggregate(&mut self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        if let Some(vector) = self.folded_vector(value) {
            return Some(vector);
        }
        match value.kind {
            ExprKind::CompoundLiteral(literal) => {
                let initializer = self.static_initializer(literal.initializer)?;
                Some(self.static_compound_literal(initializer, value))
            }
            ExprKind::ToUnion(inner, member) => {
                let Member { ty, bit_field, .. } = member.get();
                let inner = self.static_value(inner)?;
                let part = Part { offset: 0, bit_field, ty, value: Some(inner), repeat: None };
                Some(self.static_compound_literal(Initializer::Parts(self.arena.alloc([part])), value))
            }
            ExprKind::Convert(inner) | ExprKind::Reinterpret(inner)
                if !inner.ty.is_scalar() && inner.ty.size() == value.ty.size() =>
            {
                self.static_value(inner)
            }
            ExprKind::Conditional(_) => self.static_value(self.chosen_operand(value)?),
            _ => self.stored_aggregate(value),
        }
    }

    /// GNU's distance between two labels, perhaps plus a constant, as the difference of two address constants.
    fn label_difference(&self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let mut difference = value;
        let mut addend: i128 = 0;
        let (left, right) = loop {
            let (rest, bytes) = strip_addends(difference);
            addend = addend.wrapping_add(bytes);
            difference = match rest.kind {
                ExprKind::Convert(inner) if rest.ty.is_integer() && !rest.ty.is_bool() => inner,
                ExprKind::Binary(BinaryOp::PointerDifference, left, right) if stride(left)? == 1 => {
                    break (left, right);
                }
                ExprKind::Binary(BinaryOp::Subtract, left, right) => break (left, right),
                _ => return None,
            };
        };
        let right = self.address(right)?;
        let left = self.address(left)?.plus(addend).plus(-i128::from(right.offset));
        let label = |address: Address<'a>, offset| {
            let base = address.base.filter(|base| matches!(base.kind, ExprKind::LabelAddress(_)))?;
            Some(self.node(ExprKind::Address(base, offset), base.ty, value.loc, ExprFlags::empty()))
        };
        let kind = ExprKind::Binary(BinaryOp::PointerDifference, label(left, left.offset)?, label(right, 0)?);
        Some(self.node(kind, value.ty.unqualified(), value.loc, ExprFlags::empty()))
    }

    /// The bytes between two pointers into one object.
    pub(crate) fn distance(&self, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<i128> {
        match (self.address(left), self.address(right)) {
            (Some(left), Some(right)) => {
                left.has_same_base(&right).then(|| left.offset.wrapping_sub(right.offset).into())
            }
            _ if self.mode.folds_addresses => difference(left, right),
            _ => None,
        }
    }

    /// Whether two pointers are known to be equal, or known not to be.
    pub(crate) fn known_equality(&self, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<bool> {
        if let Some(distance) = self.distance(left, right) {
            return Some(distance == 0);
        }
        let left = self.address(left)?;
        let right = self.address(right)?;
        let is_null_and_object = (left.is_null() && right.is_never_null()) || (right.is_null() && left.is_never_null());
        // Only the starts of two objects surely differ: the end of one may be the start of the other.
        let is_object_start = |address: Address| address.offset == 0 && address.is_never_null();
        let are_object_starts = is_object_start(left) && is_object_start(right);
        if is_null_and_object || are_object_starts { Some(false) } else { None }
    }
}

//! The builtins that ask about an expression or about the location of the call, and evaluate nothing.

use ctyck_literal::{Encoding, StringLiteral};
use ctyck_scope::{Kind, Type, Wide};
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprFlags, ExprKind};

use super::{BuiltinSite, valid};
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// What only an optimizer could find constant counts as not constant, as it does wherever gcc needs the answer early.
    pub(super) fn constant_p(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operand = self.unevaluated_operand(site)?;
        let is_constant = operand.constant.is_some() || is_start_of_string(operand);
        Some(self.integer_literal(is_constant.into(), self.scopes.types.int(), site.loc))
    }

    pub(super) fn classify_operand(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operand = self.unevaluated_operand(site)?;
        let ty = self.decay(operand).ty;
        self.require(site, 0, !ty.is_void(), "a value")?;
        // The operand is promoted, as any argument without a parameter.
        let ty = if ty.integer().is_some_and(|integer| integer.kind.is_some()) { self.scopes.types.int() } else { ty };
        Some(self.integer_literal(self.classify_type(ty), self.scopes.types.int(), site.loc))
    }

    /// The numbers of gcc's `enum type_class`.
    pub(crate) fn classify_type(&self, ty: Type) -> i128 {
        match ty.kind() {
            Kind::Void => 0,
            Kind::Integer(integer) if integer.is_bool() => 4,
            Kind::Integer(integer) if integer.kind.is_none() => 18,
            Kind::Integer(_) => 1,
            Kind::Enum(_) => 3,
            Kind::Pointer(_) => 5,
            Kind::Float(..) => 8,
            Kind::Complex(_) => 9,
            Kind::Function(_) => 10,
            Kind::Record(_) if ty.is_union() => 13,
            Kind::Record(_) => 12,
            Kind::Array(..) => 14,
            Kind::Vector(..) => 19,
            Kind::Nullptr | Kind::Error => -1,
        }
    }

    pub(super) fn source_position(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, 0..=0)?;
        let position = self.diagnostics.sources().position(site.loc);
        let bytes: &[u8] = match site.special {
            SpecialBuiltin::Line => {
                let line = position.map_or(0, |position| position.line);
                return Some(self.integer_literal(line.into(), self.scopes.types.int(), site.loc));
            }
            SpecialBuiltin::Column => {
                let column = position.map_or(0, |position| position.column);
                return Some(self.integer_literal(column.into(), self.scopes.types.int(), site.loc));
            }
            SpecialBuiltin::File => position
                .map_or(&[], |position| self.arena.alloc_slice_copy(position.path.as_os_str().as_encoded_bytes())),
            _ => self.function.as_ref().map_or(&[], |function| function.symbol.name().as_bytes()),
        };
        let string = self.string_expr(StringLiteral { bytes, encoding: Encoding::Plain, unit_size: 1 }, site.loc);
        let pointer = self.decay(string);
        Some(self.convert(pointer, site.callee.ty().function()?.result))
    }

    /// The address of the member that a `counted_by` attribute names, or a null `void *` if there is none.
    pub(super) fn counted_by_ref(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, 1..=1)?;
        let array = valid(self.expr(&site.call.arguments[0]))?;
        self.require(site, 0, array.ty.is_array() || array.ty.is_pointer(), "an array or a pointer")?;
        let ty = match counter_type(array) {
            Some(counter) => self.scopes.types.pointer(counter),
            None => {
                let pointer = site.callee.ty().function()?.result;
                let null = Some(Constant::Integer(Wide::new(0)));
                return Some(self.folded(ExprKind::Literal, pointer, site.loc, ExprFlags::empty(), null));
            }
        };
        let operand = self.decay(array);
        Some(self.computed(site, &[operand], ty, None))
    }

    fn unevaluated_operand(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, 1..=1)?;
        valid(self.unevaluated(|check| check.expr(&site.call.arguments[0])))
    }
}

fn is_start_of_string(mut pointer: &Expr) -> bool {
    loop {
        pointer = match pointer.kind {
            ExprKind::Convert(inner) | ExprKind::Decay(inner) | ExprKind::AddressOf(inner) => inner,
            ExprKind::Binary(BinaryOp::PointerAdd, base, offset) if offset.integer() == Some(0) => base,
            kind => return matches!(kind, ExprKind::String(_)),
        }
    }
}

fn counter_type(array: &Expr) -> Option<Type> {
    let ExprKind::Member(mut record, member) = array.kind else { return None };
    let name = member.get().attributes?.get().counted_by?;
    while let ExprKind::Member(outer, member) = record.kind
        && member.get().is_anonymous()
    {
        record = outer;
    }
    Some(record.ty.record()?.body()?.member_named(name)?.ty)
}

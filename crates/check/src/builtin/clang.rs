//! clang's type-generic builtins.

use ctyck_scope::Type;
use ctyck_target::IntKind;
use ctyck_typed::{Expr, ExprFlags};

use super::BuiltinSite;
use crate::Check;
use crate::expr::lanes;

impl<'a> Check<'_, 'a> {
    pub(super) fn like_first_operand(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 1..=3)?;
        if site.stem.starts_with("elementwise") {
            for (index, operand) in operands.iter().enumerate() {
                self.require(site, index, operand.ty.is_real() || operand.ty.is_vector(), "a number or a vector")?;
            }
        }
        let result = self.computed(site, &operands, operands[0].ty.unqualified(), None);
        result.flags.update(|flags| flags | (operands[0].flags.get() & ExprFlags::UNTYPED));
        Some(result)
    }

    pub(super) fn reduce(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 1..=1)?;
        self.require(site, 0, operands[0].ty.is_vector(), "a vector")?;
        Some(self.computed(site, &operands, operands[0].ty.element()?.unqualified(), None))
    }

    pub(super) fn vector_elements(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.unevaluated(|check| check.operands(site, 1..=1))?;
        self.require(site, 0, operands[0].ty.is_vector(), "a vector")?;
        Some(self.integer_literal(lanes(operands[0].ty)?.1.into(), self.scopes.types.size_t(), site.loc))
    }

    pub(super) fn nontemporal_load(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 1..=1)?;
        let object = operands[0].ty.pointee().filter(|object| object.is_scalar() || object.is_vector());
        self.require(site, 0, object.is_some(), "a pointer to a scalar or a vector")?;
        Some(self.effect(site, &operands, object?.unqualified()))
    }

    /// The string's own address stands for that of the object that clang makes of it.
    pub(super) fn cf_string(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        Some(self.convert(arguments[0], call.ty))
    }

    pub(super) fn c11_atomic(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let operation = site.stem.trim_start_matches("__c11_atomic_");
        let compares = operation.starts_with("compare");
        let count = match operation {
            "init" | "load" => 2,
            _ if compares => 5,
            _ => 3,
        };
        let mut operands = self.operands(site, count..=count)?;
        let object = operands[0].ty.pointee().filter(|object| object.is_atomic());
        self.require(site, 0, object.is_some(), "a pointer to an atomic type")?;
        let value = object?.unqualified();
        let int = self.scopes.types.int();
        let parameters: &[Type] = match operation {
            "init" => &[value],
            "load" => &[int],
            _ if compares => &[self.scopes.types.pointer(value), value, int, int],
            _ if operation.starts_with("fetch") && value.is_pointer() => &[self.scopes.types.ptrdiff_t(), int],
            _ => &[value, int],
        };
        for (index, &parameter) in (1..).zip(parameters) {
            operands[index] = self.pass_as(site, index, operands[index], parameter)?;
        }
        let result = match operation {
            "init" | "store" => self.scopes.types.void,
            _ if compares => self.scopes.types.integer(IntKind::Bool),
            _ => value,
        };
        Some(self.effect(site, &operands, result))
    }
}

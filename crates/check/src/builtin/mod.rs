//! gcc's builtins.
#![allow(dead_code)]

use ctyck_parser::ast;
use ctyck_scope::{Attributes, Symbol, SymbolData, Type};
use ctyck_source::{Loc, Name};
use ctyck_typed::Expr;

use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(crate) fn builtin_symbol(&mut self, _: Name) -> Option<SymbolData> {
        None
    }

    pub(crate) fn builtin_attributes(&mut self, _: Name, _: Type, _: Loc) -> Option<Attributes> {
        None
    }

    pub(crate) fn builtin_call(&mut self, callee: Symbol, call: &'a ast::Call<'a>, loc: Loc) -> Option<&'a Expr<'a>> {
        let _ = (Self::call_with, self.function.as_ref().map(|function| function.parameters));
        Some(self.plain_call(callee, call, loc))
    }

    pub(crate) fn convert_vector(&mut self, operand: &'a Expr<'a>, ty: Type, _: Loc) -> &'a Expr<'a> {
        self.convert(operand, ty)
    }

    pub(crate) fn classify_type(&self, _: Type) -> i128 {
        0
    }
}

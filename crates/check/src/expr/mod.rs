//! Expressions (C17 6.5).

mod assignment;
mod binary;
mod call;
mod cast;
mod comparison;
mod conditional;
mod conversion;
mod generic;
mod hint;
mod identifier;
mod literal;
mod measure;
mod member;
mod missing_separator;
mod node;
mod overloaded_call;
mod plan9;
mod pointer_arithmetic;
mod simple_conversion;
mod subscript;
mod swizzle;
mod transparent_union;
mod unary;
mod undeclared;
mod va_arg;
mod vector;
mod vector_logic;

use ctyck_parser::ast::{self, ExprKind as Syntax};
use ctyck_typed::{Expr, ExprFlags};

use crate::Check;

pub(crate) use hint::Hint;
pub(crate) use node::{inherited, inherited_from_all};
pub(crate) use simple_conversion::{Conversion, Purpose};
pub(crate) use vector::lanes;

impl<'a> Check<'_, 'a> {
    /// An expression as it is written: an array or a function does not decay.
    #[inline(always)]
    pub(crate) fn expr(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        match expr.kind {
            Syntax::Identifier(name) => self.identifier(name, expr.loc),
            _ => self.common_expr(expr),
        }
    }

    /// The code for the common kinds stands apart from the rest, so that it fits in the processor's cache.
    #[inline(never)]
    fn common_expr(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let loc = expr.loc;
        match expr.kind {
            Syntax::Number(spelling) => self.number(spelling, loc),
            Syntax::Paren { inner, .. } => node::parenthesized(self.expr(inner)),
            Syntax::Unary { op, operand } => self.unary(op, operand, loc),
            Syntax::Binary { .. } | Syntax::Comma { .. } => self.operator_chain(expr),
            Syntax::Assign { op, target, value } => self.assignment(op, target, value, loc),
            Syntax::Conditional(conditional) => self.conditional(conditional, loc),
            Syntax::Cast { ty, operand } => self.cast(ty, operand, loc),
            Syntax::Call(call) => self.call(call, loc),
            Syntax::Index { base, index, .. } => self.subscript(base, index, loc),
            Syntax::Member { base, member, is_arrow } => self.member_access(base, member, is_arrow, loc),
            Syntax::String(pieces) => {
                let string = self.string(pieces);
                self.string_expr(string, loc)
            }
            _ => self.rare_expr(expr),
        }
    }

    #[inline(never)]
    fn rare_expr(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let loc = expr.loc;
        match expr.kind {
            Syntax::Error => self.error_expr(loc),
            Syntax::Character(spelling) => self.character(spelling, loc),
            Syntax::Bool(value) => self.boolean(value, loc),
            Syntax::Nullptr => self.nullptr(loc),
            Syntax::Extension(operand) => self.extension_if(true, |check| check.expr(operand)),
            Syntax::CompoundLiteral(literal) => self.compound_literal(literal, loc),
            Syntax::Measure { op, operand } => self.measure(op, operand, loc),
            Syntax::Limit { ty, is_maximum } => self.limit(ty, is_maximum, loc),
            Syntax::StaticAssert(assertion) => {
                self.c2y_feature(loc, format_args!("static assertions in expressions"));
                self.static_assertion(assertion);
                self.convert(self.integer_literal(0, self.scopes.types.int(), loc), self.scopes.types.void)
            }
            Syntax::Generic(generic) => self.generic_selection(generic, loc),
            Syntax::Statement(block) => self.statement_expression(block, loc),
            Syntax::LabelAddress(label) => self.label_address(label, loc),
            Syntax::VaArg { list, ty } => self.va_arg(list, ty, loc),
            Syntax::Offsetof(offsetof) => self.offsetof(offsetof, loc),
            Syntax::TypesCompatible(a, b) => self.types_compatible(a, b, loc),
            Syntax::ChooseExpr(choice) => self.choose_expr(choice, loc),
            Syntax::ConvertVector { operand, ty } => {
                let operand = self.value(operand);
                let ty = self.unevaluated_type_name(ty);
                self.convert_vector(operand, ty, loc)
            }
            Syntax::Block(definition) => self.block_literal(definition, loc),
            Syntax::BitCast { ty, operand } => {
                let ty = self.unevaluated_type_name(ty);
                let operand = self.value(operand);
                self.bit_cast(operand, ty, loc)
            }
            Syntax::HasAttribute(query) => {
                let has = self.has_attribute(query);
                self.integer_literal(has.into(), self.scopes.types.int(), loc)
            }
            Syntax::ClassifyType(ty) => {
                let ty = self.unevaluated_type_name(ty);
                let class = self.classify_type(ty);
                self.integer_literal(class, self.scopes.types.int(), loc)
            }
            Syntax::Identifier(_)
            | Syntax::Number(_)
            | Syntax::String(_)
            | Syntax::Paren { .. }
            | Syntax::Unary { .. }
            | Syntax::Binary { .. }
            | Syntax::Comma { .. }
            | Syntax::Assign { .. }
            | Syntax::Conditional(_)
            | Syntax::Cast { .. }
            | Syntax::Call(_)
            | Syntax::Index { .. }
            | Syntax::Member { .. } => self.expr(expr),
        }
    }

    /// An expression whose value is used.
    #[inline]
    pub(crate) fn value(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let expr = self.expr(expr);
        self.read(expr)
    }

    /// An expression whose value is dropped or passed on, so that it may be `void`.
    #[inline]
    pub(crate) fn value_or_void(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let expr = self.expr(expr);
        if expr.ty.is_void() { expr } else { self.read(expr) }
    }

    /// An expression that is compared with zero.
    #[inline]
    pub(crate) fn condition(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let value = self.value(expr);
        self.require_scalar(value)
    }

    #[inline]
    fn require_scalar(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        if value.ty.is_scalar() || value.ty.holds_error() {
            return value;
        }
        if value.is(ExprFlags::UNTYPED) {
            return self.convert(value, self.scopes.types.int());
        }
        fail!(self, INVALID_OPERANDS, value.start(), "a condition must have a scalar type, not {}", value.ty.quoted())
    }
}

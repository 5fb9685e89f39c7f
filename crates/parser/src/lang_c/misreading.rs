//! Correcting the types and builtins that lang-c reads as names and calls.

use ::lang_c::span::Node;
use ctyck_source::{Keyword, Name, TokenKind, names};

use super::expression::{TheirExpr, bare_span};
use super::{Adapter, theirs};
use crate::ast::*;
use crate::grammar::starts_postfix;
use crate::names::Meaning;

impl<'a> Adapter<'_, 'a> {
    /// The keyword that lang-c took for the name of the function in this call.
    pub(super) fn called_keyword(&self, call: &theirs::CallExpression) -> Option<Keyword> {
        let theirs::Expression::Identifier(callee) = &call.callee.node else { return None };
        self.keywords.of_name(Name::new(&callee.node.name))
    }

    /// The builtins with a grammar of their own, which lang-c reads as calls.
    pub(super) fn builtin(&mut self, call: &theirs::CallExpression) -> Option<ExprKind<'a>> {
        let is_classify_type = self.text.from(call.callee.span.start).name() == names::CLASSIFY_TYPE
            && matches!(call.callee.node, theirs::Expression::Identifier(_));
        Some(match (self.called_keyword(call), &call.arguments[..]) {
            (Some(Keyword::ChooseExpr), [condition, then, otherwise]) => {
                let condition = self.expression(condition);
                let then = self.expression(then);
                let otherwise = self.expression(otherwise);
                ExprKind::ChooseExpr(self.node(ChooseExpr { condition, then, otherwise }))
            }
            (Some(Keyword::TypesCompatible), [left, right]) if self.is_type(left) && self.is_type(right) => {
                ExprKind::TypesCompatible(self.as_type(left)?, self.as_type(right)?)
            }
            (Some(Keyword::ConvertVector), [operand, ty]) if self.is_type(ty) => {
                ExprKind::ConvertVector { operand: self.expression(operand), ty: self.as_type(ty)? }
            }
            (Some(Keyword::Countof), [operand]) => {
                ExprKind::Measure { op: MeasureOp::Countof, operand: self.type_or_expression(operand) }
            }
            (Some(Keyword::Alignof), [operand]) => {
                ExprKind::Measure { op: MeasureOp::Alignof, operand: self.type_or_expression(operand) }
            }
            (None, [ty]) if is_classify_type => ExprKind::ClassifyType(self.as_type(ty)?),
            _ => return None,
        })
    }

    /// After `__extension__`, lang-c reads `(T)(x)` as a call.
    pub(super) fn cast(&mut self, call: &Node<theirs::CallExpression>) -> Option<ExprKind<'a>> {
        let callee = &call.node.callee;
        let [argument] = &call.node.arguments[..] else { return None };
        if starts_postfix(self.text.after(call).kind) || self.text.from(callee.span.start).kind != TokenKind::LeftParen
        {
            return None;
        }
        let ty = self.as_type(callee)?;
        let kind = ExprKind::Paren { inner: self.expression(argument), close: self.text.last(call) };
        Some(ExprKind::Cast { ty, operand: self.node(Expr { loc: self.text.after(callee).loc, kind }) })
    }

    /// Whether an expression is really a typedef name or a `typeof`.
    fn is_type(&self, expr: &TheirExpr) -> bool {
        match &expr.node {
            theirs::Expression::Identifier(it) => self.names.meaning(Name::new(&it.node.name)) == Meaning::Typedef,
            theirs::Expression::Call(call) => {
                let is_typeof =
                    matches!(self.called_keyword(&call.node), Some(Keyword::Typeof | Keyword::TypeofUnqual));
                is_typeof && call.node.arguments.len() == 1
            }
            _ => false,
        }
    }

    fn as_type(&mut self, expr: &TheirExpr) -> Option<&'a TypeName<'a>> {
        if !self.is_type(expr) {
            return None;
        }
        let kind = match &expr.node {
            theirs::Expression::Identifier(identifier) => SpecifierKind::TypedefName(self.identifier(identifier).name),
            theirs::Expression::Call(call) => SpecifierKind::Typeof {
                operand: self.type_or_expression(call.node.arguments.first()?),
                is_unqualified: self.called_keyword(&call.node) == Some(Keyword::TypeofUnqual),
            },
            _ => return None,
        };
        let span = bare_span(expr);
        let loc = self.text.from(span.start).loc;
        let declarator = Declarator::empty(self.text.from(span.end).loc);
        Some(self.node(TypeName { loc, specifiers: self.slice(&[Specifier { loc, kind }]), declarator }))
    }

    pub(super) fn type_or_expression(&mut self, expr: &TheirExpr) -> TypeOrExpr<'a> {
        match self.as_type(expr) {
            Some(ty) => TypeOrExpr::Type(ty),
            None => TypeOrExpr::Expr(self.expression(expr)),
        }
    }
}

//! Primary expressions that start with a keyword: `_Generic`, C23's constants, and the builtins that take types.

use ctyck_source::{Keyword, Spelling, TokenKind};

use super::{Expected, Grammar, Parsed};
use crate::ast::{Association, ChooseExpr, Designator, Expr, ExprKind, Generic, HasAttribute, Offsetof};

impl<'a> Grammar<'_, 'a> {
    pub(super) fn builtin(&mut self, keyword: Keyword) -> Parsed<ExprKind<'a>> {
        let constant = |grammar: &mut Self, kind| {
            grammar.position += 1;
            Ok(kind)
        };
        let operands: fn(&mut Self) -> Parsed<ExprKind<'a>> = match keyword {
            Keyword::True | Keyword::False => return constant(self, ExprKind::Bool(keyword == Keyword::True)),
            Keyword::Nullptr => return constant(self, ExprKind::Nullptr),
            Keyword::Skipped => return constant(self, ExprKind::Error),
            Keyword::StaticAssert => return self.assertion(self.is_extension).map(ExprKind::StaticAssert),
            Keyword::Maxof => |it| Ok(ExprKind::Limit { ty: it.type_name()?, is_maximum: true }),
            Keyword::Minof => |it| Ok(ExprKind::Limit { ty: it.type_name()?, is_maximum: false }),
            Keyword::Available => return self.availability_test(),
            Keyword::BitCast => {
                |it| Ok(ExprKind::BitCast { ty: it.leading(Self::type_name)?, operand: it.assignment()? })
            }
            Keyword::Generic => Self::generic,
            Keyword::Offsetof => Self::offsetof,
            Keyword::VaArg => |it| Ok(ExprKind::VaArg { list: it.leading(Self::assignment)?, ty: it.type_name()? }),
            Keyword::TypesCompatible => {
                |it| Ok(ExprKind::TypesCompatible(it.leading(Self::type_name)?, it.type_name()?))
            }
            Keyword::ConvertVector => {
                |it| Ok(ExprKind::ConvertVector { operand: it.leading(Self::assignment)?, ty: it.type_name()? })
            }
            Keyword::ChooseExpr => |it| {
                let condition = it.leading(Self::assignment)?;
                let then = it.leading(Self::assignment)?;
                let otherwise = it.assignment()?;
                Ok(ExprKind::ChooseExpr(it.node(ChooseExpr { condition, then, otherwise })))
            },
            Keyword::HasAttribute => |it| {
                let operand = it.leading(|it| it.type_or(Self::assignment))?;
                let attribute = it.gnu_attribute()?;
                Ok(ExprKind::HasAttribute(it.node(HasAttribute { operand, attribute })))
            },
            _ => return Err(self.fail(Expected::Expression)),
        };
        self.position += 1;
        self.parenthesized(operands)
    }

    /// An operand and the comma after it.
    fn leading<T>(&mut self, operand: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let operand = operand(self)?;
        self.expect(TokenKind::Comma)?;
        Ok(operand)
    }

    /// `(expression | type), (type | default) : value, …`
    fn generic(&mut self) -> Parsed<ExprKind<'a>> {
        let controlling = self.leading(|grammar| grammar.type_or(Self::assignment))?;
        let associations = self.separated(|grammar| {
            let loc = grammar.peek().loc;
            let ty = if grammar.eat_keyword(Keyword::Default) { None } else { Some(grammar.type_name()?) };
            grammar.expect(TokenKind::Colon)?;
            Ok(Association { loc, ty, value: grammar.assignment()? })
        })?;
        Ok(ExprKind::Generic(self.node(Generic { controlling, associations })))
    }

    /// `type, member (. member | -> member | [ index ])…`
    fn offsetof(&mut self) -> Parsed<ExprKind<'a>> {
        let ty = self.leading(Self::type_name)?;
        let mut path = vec![Designator::Member(self.identifier("a member's name")?)];
        loop {
            let token = self.peek();
            if self.eat(TokenKind::LeftBracket) {
                path.push(Designator::Index(self.expression()?));
                self.expect(TokenKind::RightBracket)?;
            } else if self.eat(TokenKind::Dot) || self.eat(TokenKind::Arrow) {
                if token.kind == TokenKind::Arrow {
                    path.push(Designator::Index(self.expr(token.loc, ExprKind::Number(Spelling::new(b"0")))));
                }
                path.push(Designator::Member(self.identifier("a member's name")?));
            } else {
                return Ok(ExprKind::Offsetof(self.node(Offsetof { ty, path: self.slice(&path) })));
            }
        }
    }

    /// `__builtin_classify_type` is no keyword: only with a type as its argument is it more than a function's name.
    #[cold]
    pub(super) fn classify_type(&mut self) -> Parsed<&'a Expr<'a>> {
        let name = self.peek().name();
        let loc = self.advance();
        let kind = if self.at(TokenKind::LeftParen) && self.starts_type_name(self.position + 1) {
            ExprKind::ClassifyType(self.parenthesized(Self::type_name)?)
        } else {
            ExprKind::Identifier(name)
        };
        Ok(self.expr(loc, kind))
    }
}

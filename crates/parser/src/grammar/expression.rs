//! Expressions, with binary operators read by precedence climbing.

use ctyck_source::{Keyword, Loc, TokenKind, names};
use smallvec::SmallVec;

use super::specifier::{Role, one_word_specifier, role};
use super::{Expected, Grammar, Parsed};
use crate::ast::{
    BinaryOp, Call, CompoundLiteral, Conditional, Expr, ExprKind, MeasureOp, Specifier, StringLiteral, StringPiece,
    TypeName, TypeOrExpr, UnaryOp,
};
use crate::names::Meaning;

type ParsedExpr<'a> = Parsed<&'a Expr<'a>>;

/// What a type in parentheses turned out to start.
enum AfterType<'a> {
    Nothing(&'a TypeName<'a>),
    CompoundLiteral(&'a Expr<'a>),
}

/// With its precedence, which is higher for an operator that binds more tightly.
#[inline(always)]
fn binary_operator(kind: TokenKind) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        TokenKind::Star => (BinaryOp::Multiply, 10),
        TokenKind::Slash => (BinaryOp::Divide, 10),
        TokenKind::Percent => (BinaryOp::Remainder, 10),
        TokenKind::Plus => (BinaryOp::Add, 9),
        TokenKind::Minus => (BinaryOp::Subtract, 9),
        TokenKind::ShiftLeft => (BinaryOp::ShiftLeft, 8),
        TokenKind::ShiftRight => (BinaryOp::ShiftRight, 8),
        TokenKind::Less => (BinaryOp::Less, 7),
        TokenKind::Greater => (BinaryOp::Greater, 7),
        TokenKind::LessEqual => (BinaryOp::LessEqual, 7),
        TokenKind::GreaterEqual => (BinaryOp::GreaterEqual, 7),
        TokenKind::EqualEqual => (BinaryOp::Equal, 6),
        TokenKind::BangEqual => (BinaryOp::NotEqual, 6),
        TokenKind::Amp => (BinaryOp::BitAnd, 5),
        TokenKind::Caret => (BinaryOp::BitXor, 4),
        TokenKind::Pipe => (BinaryOp::BitOr, 3),
        TokenKind::AmpAmp => (BinaryOp::LogicalAnd, 2),
        TokenKind::PipePipe => (BinaryOp::LogicalOr, 1),
        _ => return None,
    })
}

#[inline(always)]
pub(crate) fn starts_postfix(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, LeftBracket | LeftParen | Dot | Arrow | PlusPlus | MinusMinus)
}

#[inline(always)]
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOp>> {
    Some(Some(match kind {
        TokenKind::Equal => return Some(None),
        TokenKind::StarEqual => BinaryOp::Multiply,
        TokenKind::SlashEqual => BinaryOp::Divide,
        TokenKind::PercentEqual => BinaryOp::Remainder,
        TokenKind::PlusEqual => BinaryOp::Add,
        TokenKind::MinusEqual => BinaryOp::Subtract,
        TokenKind::ShiftLeftEqual => BinaryOp::ShiftLeft,
        TokenKind::ShiftRightEqual => BinaryOp::ShiftRight,
        TokenKind::AmpEqual => BinaryOp::BitAnd,
        TokenKind::CaretEqual => BinaryOp::BitXor,
        TokenKind::PipeEqual => BinaryOp::BitOr,
        _ => return None,
    }))
}

impl<'a> Grammar<'_, 'a> {
    #[inline(always)]
    pub(super) fn expr(&self, loc: Loc, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.node(Expr { loc, kind })
    }

    /// Reads an expression that is no operand. If a repair in it was a guess, it becomes an error node: to check it
    /// would be to find faults in code that nobody wrote.
    #[inline(always)]
    pub(super) fn full(&mut self, expression: impl FnOnce(&mut Self) -> ParsedExpr<'a>) -> ParsedExpr<'a> {
        let start = self.position;
        let expr = expression(self)?;
        Ok(if self.is_hidden_since(start) { self.expr(expr.start(), ExprKind::Error) } else { expr })
    }

    /// `assignment, assignment…`
    #[inline(always)]
    pub(super) fn expression(&mut self) -> ParsedExpr<'a> {
        let mut left = self.assignment()?;
        while self.at(TokenKind::Comma) && !self.is_trying_token_here() {
            let loc = self.advance();
            let right = self.assignment()?;
            left = self.expr(loc, ExprKind::Comma { left, right });
        }
        Ok(left)
    }

    /// Also reads constant expressions, whose other operators the checker refuses with a better message.
    pub(super) fn assignment(&mut self) -> ParsedExpr<'a> {
        let target = self.conditional()?;
        let Some(op) = assignment_operator(self.peek().kind) else { return Ok(target) };
        let loc = self.advance();
        let value = self.nested(Self::assignment)?;
        Ok(self.expr(loc, ExprKind::Assign { op, target, value }))
    }

    #[inline(always)]
    fn conditional(&mut self) -> ParsedExpr<'a> {
        let mut condition = self.unary()?;
        if binary_operator(self.peek().kind).is_some() {
            condition = self.binary(condition, 0)?;
        }
        if self.at(TokenKind::Question) { self.nested(|it| it.conditional_arms(condition)) } else { Ok(condition) }
    }

    /// `? expression? : conditional`
    #[inline(never)]
    fn conditional_arms(&mut self, condition: &'a Expr<'a>) -> ParsedExpr<'a> {
        let loc = self.advance();
        let then = if self.at(TokenKind::Colon) { None } else { Some(self.expression()?) };
        let colon = self.expect(TokenKind::Colon)?;
        let otherwise = self.conditional()?;
        Ok(self.expr(loc, ExprKind::Conditional(self.node(Conditional { condition, then, colon, otherwise }))))
    }

    /// Extends `left` with the operators that bind more tightly than `floor`.
    fn binary(&mut self, mut left: &'a Expr<'a>, floor: u8) -> ParsedExpr<'a> {
        while let Some((op, precedence)) = binary_operator(self.peek().kind)
            && precedence > floor
        {
            let loc = self.advance();
            let mut right = self.unary()?;
            if binary_operator(self.peek().kind).is_some_and(|(_, next)| next > precedence) {
                right = self.nested(|grammar| grammar.binary(right, precedence))?;
            }
            left = self.expr(loc, ExprKind::Binary { op, left, right });
        }
        Ok(left)
    }

    /// A cast expression, in the standard's terms. Most are a name or a number alone, which take no call.
    #[inline(always)]
    fn unary(&mut self) -> ParsedExpr<'a> {
        let token = self.peek();
        let is_name =
            |it: &Self| it.language.keywords.of(token).is_none() && it.names.meaning(token.name()) == Meaning::Value;
        let kind = match token.kind {
            TokenKind::Identifier if is_name(self) => ExprKind::Identifier(token.name()),
            TokenKind::Number => ExprKind::Number(token.spelling()),
            _ => return self.any_unary(),
        };
        self.position += 1;
        let leaf = self.expr(token.loc, kind);
        if starts_postfix(self.peek().kind) { self.postfix_of_leaf(leaf) } else { Ok(leaf) }
    }

    #[inline(never)]
    fn postfix_of_leaf(&mut self, leaf: &'a Expr<'a>) -> ParsedExpr<'a> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let expr = self.postfix(leaf)?;
        self.deepest = self.deepest.max(outer);
        Ok(expr)
    }

    fn any_unary(&mut self) -> ParsedExpr<'a> {
        let token = self.peek();
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let leaf = |grammar: &mut Self, kind| {
            grammar.position += 1;
            grammar.expr(token.loc, kind)
        };
        let operand = match token.kind {
            TokenKind::Identifier => match self.language.keywords.of(token) {
                Some(keyword) => self.nested(|grammar| grammar.keyword_expression(keyword))?,
                None if self.names.meaning(token.name()) == Meaning::Typedef => {
                    return Err(self.fail(Expected::Expression));
                }
                None if token.name() == names::CLASSIFY_TYPE => self.classify_type()?,
                None => leaf(self, ExprKind::Identifier(token.name())),
            },

            TokenKind::Character => leaf(self, ExprKind::Character(token.spelling())),
            TokenKind::String => {
                let pieces = self.string_literal()?;
                self.expr(token.loc, ExprKind::String(pieces))
            }
            TokenKind::LeftParen => self.nested(Self::parenthesis)?,
            TokenKind::Star => self.prefix(UnaryOp::Dereference)?,
            TokenKind::Amp => self.prefix(UnaryOp::Address)?,
            TokenKind::Bang => self.prefix(UnaryOp::Not)?,
            TokenKind::Minus => self.prefix(UnaryOp::Minus)?,
            TokenKind::Plus => self.prefix(UnaryOp::Plus)?,
            TokenKind::Tilde => self.prefix(UnaryOp::Complement)?,
            TokenKind::PlusPlus => self.prefix(UnaryOp::PreIncrement)?,
            TokenKind::MinusMinus => self.prefix(UnaryOp::PreDecrement)?,
            TokenKind::Caret if self.language.dialect.blocks => self.nested(Self::block_literal)?,
            TokenKind::AmpAmp => {
                self.position += 1;
                let label = self.identifier("a label")?;
                self.deepest = outer;
                return Ok(self.expr(token.loc, ExprKind::LabelAddress(label)));
            }
            _ => return Err(self.fail(Expected::Expression)),
        };
        // After a prefix operator or a cast, the operand has taken any postfix operators itself.
        let expr = self.postfix(operand)?;
        self.deepest = self.deepest.max(outer);
        Ok(expr)
    }

    fn prefix(&mut self, op: UnaryOp) -> ParsedExpr<'a> {
        let loc = self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(self.expr(loc, ExprKind::Unary { op, operand }))
    }

    #[inline(always)]
    fn postfix(&mut self, mut base: &'a Expr<'a>) -> ParsedExpr<'a> {
        loop {
            let token = self.peek();
            let kind = match token.kind {
                TokenKind::Arrow | TokenKind::Dot => {
                    self.position += 1;
                    let member = self.identifier("a member's name")?;
                    ExprKind::Member { base, member, is_arrow: token.kind == TokenKind::Arrow }
                }
                TokenKind::LeftParen => ExprKind::Call(self.nested(|grammar| grammar.call(base))?),
                TokenKind::LeftBracket => {
                    self.position += 1;
                    let index = self.nested(Self::expression)?;
                    ExprKind::Index { base, index, close: self.expect(TokenKind::RightBracket)? }
                }
                TokenKind::PlusPlus | TokenKind::MinusMinus => {
                    self.position += 1;
                    let is_increment = token.kind == TokenKind::PlusPlus;
                    let op = if is_increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
                    ExprKind::Unary { op, operand: base }
                }
                _ => return Ok(base),
            };
            // All that was read so far now lies one level deeper.
            self.reach(self.deepest + 1)?;
            base = self.expr(token.loc, kind);
        }
    }

    #[inline(never)]
    fn call(&mut self, callee: &'a Expr<'a>) -> Parsed<&'a Call<'a>> {
        self.position += 1;
        let is_empty = self.at(TokenKind::RightParen);
        let arguments = if is_empty { &[] } else { self.separated(|grammar| grammar.assignment().copied())? };
        let close = self.end_list(TokenKind::RightParen)?;
        Ok(self.node(Call { callee, arguments, close }))
    }

    /// `( expression )`, `( type ) operand`, `( type ) { … }` or `({ … })`
    #[inline(never)]
    fn parenthesis(&mut self) -> ParsedExpr<'a> {
        let loc = self.advance();
        if self.starts_type_name(self.position) {
            return match self.type_in_parentheses(loc)? {
                AfterType::CompoundLiteral(literal) => Ok(literal),
                AfterType::Nothing(ty) => {
                    let operand = self.unary()?;
                    Ok(self.expr(loc, ExprKind::Cast { ty, operand }))
                }
            };
        }
        if self.at(TokenKind::LeftBrace) {
            let block = self.block()?;
            self.expect(TokenKind::RightParen)?;
            return Ok(self.expr(loc, ExprKind::Statement(block)));
        }
        let inner = self.expression()?;
        let close = self.expect(TokenKind::RightParen)?;
        Ok(self.expr(loc, ExprKind::Paren { inner, close }))
    }

    /// After the `(`: `storage-class… type ) { … }`, or `type )`
    fn type_in_parentheses(&mut self, open: Loc) -> Parsed<AfterType<'a>> {
        let mut storage = Vec::new();
        while let Some(keyword) = self.keyword()
            && role(keyword) == Some(Role::Storage)
            && !matches!(keyword, Keyword::Inline | Keyword::Noreturn)
        {
            storage.push(Specifier { loc: self.advance(), kind: one_word_specifier(keyword) });
        }
        let ty = self.type_name()?;
        self.expect(TokenKind::RightParen)?;
        if !self.at(TokenKind::LeftBrace) {
            if let Some(first) = storage.first() {
                self.report_and_continue(
                    first.loc,
                    "storage class in a type name; only a compound literal may have one",
                )?;
            }
            return Ok(AfterType::Nothing(ty));
        }
        let literal = CompoundLiteral { storage: self.slice(&storage), ty, list: self.initializer_list()? };
        Ok(AfterType::CompoundLiteral(self.expr(open, ExprKind::CompoundLiteral(self.node(literal)))))
    }

    #[inline(never)]
    fn keyword_expression(&mut self, keyword: Keyword) -> ParsedExpr<'a> {
        let loc = self.peek().loc;
        let kind = match keyword {
            Keyword::Sizeof => self.measure(MeasureOp::Sizeof)?,
            Keyword::Alignof => self.measure(MeasureOp::Alignof)?,
            Keyword::GnuAlignof => self.measure(MeasureOp::GnuAlignof)?,
            Keyword::Countof => self.measure(MeasureOp::Countof)?,
            Keyword::Real => return self.prefix(UnaryOp::Real),
            Keyword::Imag => return self.prefix(UnaryOp::Imaginary),
            Keyword::Extension => ExprKind::Extension(self.extension(|grammar, _| grammar.unary())?),
            _ => self.builtin(keyword)?,
        };
        Ok(self.expr(loc, kind))
    }

    /// `sizeof ( type )` or `sizeof operand`
    fn measure(&mut self, op: MeasureOp) -> Parsed<ExprKind<'a>> {
        self.position += 1;
        if !self.at(TokenKind::LeftParen) || !self.starts_type_name(self.position + 1) {
            return Ok(ExprKind::Measure { op, operand: TypeOrExpr::Expr(self.unary()?) });
        }
        let open = self.advance();
        let operand = match self.type_in_parentheses(open)? {
            AfterType::CompoundLiteral(literal) => TypeOrExpr::Expr(self.postfix(literal)?),
            AfterType::Nothing(ty) => {
                // `sizeof (type)` is no postfix expression, though the caller would take it for one.
                if starts_postfix(self.peek().kind) {
                    return Err(self.fail(Expected::Phrase("a binary operator")));
                }
                TypeOrExpr::Type(ty)
            }
        };
        Ok(ExprKind::Measure { op, operand })
    }

    pub(super) fn string_literal(&mut self) -> Parsed<StringLiteral<'a>> {
        let mut pieces = SmallVec::<[StringPiece; 4]>::new();
        while self.at(TokenKind::String) {
            pieces.push(StringPiece { spelling: self.peek().spelling(), loc: self.advance() });
        }
        if pieces.is_empty() { Err(self.fail(Expected::Phrase("a string literal"))) } else { Ok(self.slice(&pieces)) }
    }
}

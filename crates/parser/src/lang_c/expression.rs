//! lang-c's expressions.

use ::lang_c::span::{Node, Span};
use ctyck_source::{Keyword, Loc, Name, Spelling, TokenKind};

use super::{Adapter, theirs};
use crate::ast::*;
use crate::names::Meaning;

pub(super) type TheirExpr = Node<theirs::Expression>;

/// Without the parentheses and `__extension__` around it, which only the outer node's span includes.
pub(super) fn bare_span(expr: &TheirExpr) -> Span {
    use theirs::Expression::*;
    match &expr.node {
        Identifier(inner) => inner.span,
        Constant(inner) => inner.span,
        StringLiteral(inner) => inner.span,
        GenericSelection(inner) => inner.span,
        Member(inner) => inner.span,
        Call(inner) => inner.span,
        CompoundLiteral(inner) => inner.span,
        SizeOfTy(inner) => inner.span,
        SizeOfVal(inner) => inner.span,
        AlignOf(inner) => inner.span,
        UnaryOperator(inner) => inner.span,
        Cast(inner) => inner.span,
        BinaryOperator(inner) => inner.span,
        Conditional(inner) => inner.span,
        OffsetOf(inner) => inner.span,
        VaArg(inner) => inner.span,
        Statement(inner) => inner.span,
        Comma(operands) => match &operands[..] {
            [first, .., last] => Span::span(first.span.start, last.span.end),
            _ => expr.span,
        },
    }
}

fn unary_operator(operator: &theirs::UnaryOperator) -> UnaryOp {
    use theirs::UnaryOperator::*;
    match operator {
        PostIncrement => UnaryOp::PostIncrement,
        PostDecrement => UnaryOp::PostDecrement,
        PreIncrement => UnaryOp::PreIncrement,
        PreDecrement => UnaryOp::PreDecrement,
        Address => UnaryOp::Address,
        Indirection => UnaryOp::Dereference,
        Plus => UnaryOp::Plus,
        Minus => UnaryOp::Minus,
        Complement => UnaryOp::Complement,
        Negate => UnaryOp::Not,
    }
}

/// The arithmetic that an operator does, if any, and whether it assigns.
fn binary_operator(operator: &theirs::BinaryOperator) -> (Option<BinaryOp>, bool) {
    use theirs::BinaryOperator::*;
    let op = match operator {
        Index => return (None, false),
        Assign => return (None, true),
        Multiply | AssignMultiply => BinaryOp::Multiply,
        Divide | AssignDivide => BinaryOp::Divide,
        Modulo | AssignModulo => BinaryOp::Remainder,
        Plus | AssignPlus => BinaryOp::Add,
        Minus | AssignMinus => BinaryOp::Subtract,
        ShiftLeft | AssignShiftLeft => BinaryOp::ShiftLeft,
        ShiftRight | AssignShiftRight => BinaryOp::ShiftRight,
        BitwiseAnd | AssignBitwiseAnd => BinaryOp::BitAnd,
        BitwiseXor | AssignBitwiseXor => BinaryOp::BitXor,
        BitwiseOr | AssignBitwiseOr => BinaryOp::BitOr,
        Less => BinaryOp::Less,
        Greater => BinaryOp::Greater,
        LessOrEqual => BinaryOp::LessEqual,
        GreaterOrEqual => BinaryOp::GreaterEqual,
        Equals => BinaryOp::Equal,
        NotEquals => BinaryOp::NotEqual,
        LogicalAnd => BinaryOp::LogicalAnd,
        LogicalOr => BinaryOp::LogicalOr,
    };
    let assigns = matches!(
        operator,
        AssignMultiply
            | AssignDivide
            | AssignModulo
            | AssignPlus
            | AssignMinus
            | AssignShiftLeft
            | AssignShiftRight
            | AssignBitwiseAnd
            | AssignBitwiseXor
            | AssignBitwiseOr
    );
    (Some(op), assigns)
}

fn integer_text(theirs::Integer { base, number, suffix }: &theirs::Integer) -> String {
    let prefix = match base {
        theirs::IntegerBase::Decimal => "",
        theirs::IntegerBase::Octal => "0",
        theirs::IntegerBase::Hexadecimal => "0x",
        theirs::IntegerBase::Binary => "0b",
    };
    let unsigned = if suffix.unsigned { "U" } else { "" };
    let imaginary = if suffix.imaginary { "i" } else { "" };
    [prefix, number, unsigned, &"LL"[..suffix.size as usize], imaginary].concat()
}

fn float_text(theirs::Float { base, number, suffix }: &theirs::Float) -> String {
    use theirs::TS18661FloatFormat::*;
    let format = match &suffix.format {
        theirs::FloatFormat::Float => "f".to_owned(),
        theirs::FloatFormat::Double => String::new(),
        theirs::FloatFormat::LongDouble => "L".to_owned(),
        theirs::FloatFormat::TS18661Format(ty) => match (&ty.format, ty.width) {
            (BinaryInterchange, width) => format!("f{width}"),
            (BinaryExtended, width) => format!("f{width}x"),
            (DecimalInterchange, 32) => "df".to_owned(),
            (DecimalInterchange, 64) => "dd".to_owned(),
            (DecimalInterchange, _) => "dl".to_owned(),
            (DecimalExtended, width) => format!("d{width}x"),
        },
    };
    let prefix = if *base == theirs::FloatBase::Hexadecimal { "0x" } else { "" };
    [prefix, number, &format, if suffix.imaginary { "i" } else { "" }].concat()
}

impl<'a> Adapter<'_, 'a> {
    pub(super) fn expression(&mut self, expr: &TheirExpr) -> &'a Expr<'a> {
        let span = bare_span(expr);
        let own_parens = usize::from(matches!(expr.node, theirs::Expression::Statement(_)));
        let first = self.text.index(span.start).saturating_sub(own_parens);
        let mut next = self.text.index(span.end);
        let text = self.text;
        let wrappers = text.tokens.get(text.index(expr.span.start)..first).unwrap_or_default();
        let outer = self.is_extension;
        self.is_extension |= wrappers.iter().any(|token| token.kind == TokenKind::Identifier);
        let bare = self.bare_expression(&expr.node, text.token(first).loc);
        self.is_extension = outer;
        next += own_parens;
        let mut inner = self.node(bare);
        for wrapper in wrappers.iter().rev() {
            let kind = if wrapper.kind == TokenKind::LeftParen {
                next += 1;
                ExprKind::Paren { inner, close: text.token(next - 1).loc }
            } else {
                ExprKind::Extension(inner)
            };
            inner = self.node(Expr { loc: wrapper.loc, kind });
        }
        inner
    }

    fn bare_expression(&mut self, expr: &theirs::Expression, mut loc: Loc) -> Expr<'a> {
        use theirs::Expression as Their;
        let text = self.text;
        let kind = match expr {
            Their::Identifier(identifier) => self.name_expression(identifier),
            Their::Constant(constant) => match &constant.node {
                theirs::Constant::Integer(integer) => ExprKind::Number(Spelling::new(integer_text(integer).as_bytes())),
                theirs::Constant::Float(float) => ExprKind::Number(Spelling::new(float_text(float).as_bytes())),
                theirs::Constant::Character(written) => {
                    ExprKind::Character(self.quoted(written, text.index(constant.span.start)))
                }
            },
            Their::StringLiteral(literal) => ExprKind::String(self.string_literal(literal)),
            Their::GenericSelection(generic) => self.generic(&generic.node),
            Their::Member(member) => {
                let theirs::MemberExpression { operator, expression, identifier } = &member.node;
                loc = text.start(operator);
                let is_arrow = operator.node == theirs::MemberOperator::Indirect;
                ExprKind::Member { base: self.expression(expression), member: self.identifier(identifier), is_arrow }
            }
            Their::Call(call) if let Some(builtin) = self.builtin(&call.node) => builtin,
            Their::Call(call) if let Some(cast) = self.cast(call) => cast,
            Their::Call(call) => {
                loc = text.after(&call.node.callee).loc;
                let callee = self.expression(&call.node.callee);
                let arguments = self.each(&call.node.arguments, |it, argument| *it.expression(argument));
                ExprKind::Call(self.node(Call { callee, arguments, close: text.last(call) }))
            }
            Their::CompoundLiteral(literal) => {
                let theirs::CompoundLiteral { type_name, initializer_list } = &literal.node;
                let ty = self.type_name(type_name);
                let open = text.token(text.index(type_name.span.end) + 1).loc;
                let list = self.initializer_list(open, initializer_list, text.last(literal));
                ExprKind::CompoundLiteral(self.node(CompoundLiteral { storage: &[], ty, list }))
            }
            Their::SizeOfTy(size) => {
                ExprKind::Measure { op: MeasureOp::Sizeof, operand: TypeOrExpr::Type(self.type_name(&size.node.0)) }
            }
            Their::SizeOfVal(size) => {
                ExprKind::Measure { op: MeasureOp::Sizeof, operand: TypeOrExpr::Expr(self.expression(&size.node.0)) }
            }
            Their::AlignOf(align) => {
                let is_gnu = self.keyword_at(align.span.start) == Some(Keyword::GnuAlignof);
                let op = if is_gnu { MeasureOp::GnuAlignof } else { MeasureOp::Alignof };
                ExprKind::Measure { op, operand: TypeOrExpr::Type(self.type_name(&align.node.0)) }
            }
            Their::UnaryOperator(unary) => {
                let theirs::UnaryOperatorExpression { operator, operand } = &unary.node;
                loc = text.start(operator);
                ExprKind::Unary { op: unary_operator(&operator.node), operand: self.expression(operand) }
            }
            Their::Cast(cast) => ExprKind::Cast {
                ty: self.type_name(&cast.node.type_name),
                operand: self.expression(&cast.node.expression),
            },
            Their::BinaryOperator(binary) => {
                let theirs::BinaryOperatorExpression { operator, lhs, rhs } = &binary.node;
                let left = self.expression(lhs);
                let right = self.expression(rhs);
                loc = text.start(operator);
                match binary_operator(&operator.node) {
                    (op, true) => ExprKind::Assign { op, target: left, value: right },
                    (Some(op), false) => ExprKind::Binary { op, left, right },
                    (None, false) => ExprKind::Index { base: left, index: right, close: text.last(operator) },
                }
            }
            Their::Conditional(conditional) => {
                let theirs::ConditionalExpression { condition, then_expression, else_expression } = &conditional.node;
                loc = text.after(condition).loc;
                let condition = self.expression(condition);
                let then = Some(self.expression(then_expression));
                let colon = text.after(then_expression).loc;
                let otherwise = self.expression(else_expression);
                ExprKind::Conditional(self.node(Conditional { condition, then, colon, otherwise }))
            }
            Their::Comma(operands) => {
                let mut chain = operands.first().map_or(Expr { loc, kind: ExprKind::Error }, |it| *self.expression(it));
                for pair in operands.windows(2) {
                    let kind = ExprKind::Comma { left: self.node(chain), right: self.expression(&pair[1]) };
                    chain = Expr { loc: text.after(&pair[0]).loc, kind };
                }
                return chain;
            }
            Their::OffsetOf(offsetof) => self.offsetof(&offsetof.node),
            Their::VaArg(va_arg) => ExprKind::VaArg {
                list: self.expression(&va_arg.node.va_list),
                ty: self.type_name(&va_arg.node.type_name),
            },
            Their::Statement(statement) => ExprKind::Statement(self.block(statement)),
        };
        Expr { loc, kind }
    }

    fn name_expression(&mut self, identifier: &Node<theirs::Identifier>) -> ExprKind<'a> {
        let name = Name::new(&identifier.node.name);
        let loc = self.text.start(identifier);
        match self.keywords.of_name(name) {
            Some(keyword @ (Keyword::True | Keyword::False)) => return ExprKind::Bool(keyword == Keyword::True),
            Some(Keyword::Nullptr) => return ExprKind::Nullptr,
            Some(_) => drop(self.identifier(identifier)),
            None if self.names.meaning(name) == Meaning::Typedef => {
                self.misread(loc, format_args!("takes the type '{name}' for an expression"));
            }
            None => return ExprKind::Identifier(name),
        }
        ExprKind::Error
    }

    /// The spelling of the literal whose token is at `index`. Bytes that were escaped for lang-c come from the token.
    fn quoted(&self, written: &str, index: usize) -> Spelling {
        let token = self.text.token(index);
        let was_escaped = matches!(token.kind, TokenKind::String | TokenKind::Character)
            && str::from_utf8(token.spelling().as_bytes()).is_err();
        if was_escaped { token.spelling() } else { Spelling::new(written.as_bytes()) }
    }

    pub(super) fn string_literal(&mut self, literal: &Node<theirs::StringLiteral>) -> StringLiteral<'a> {
        let mut indices = self.text.index(literal.span.start)..;
        self.each(&literal.node, |it, written| {
            let index = indices.next().unwrap_or_default();
            StringPiece { spelling: it.quoted(written, index), loc: it.text.token(index).loc }
        })
    }

    fn generic(&mut self, generic: &theirs::GenericSelection) -> ExprKind<'a> {
        let controlling = self.type_or_expression(&generic.expression);
        let associations = self.each(&generic.associations, |it, association| {
            let (ty, value) = match &association.node {
                theirs::GenericAssociation::Type(typed) => (Some(&typed.node.type_name), &typed.node.expression),
                theirs::GenericAssociation::Default(value) => (None, value),
            };
            Association {
                loc: it.text.start(association),
                ty: ty.map(|ty| it.type_name(ty)),
                value: it.expression(value),
            }
        });
        ExprKind::Generic(self.node(Generic { controlling, associations }))
    }

    fn offsetof(&mut self, offsetof: &theirs::OffsetOfExpression) -> ExprKind<'a> {
        let ty = self.type_name(&offsetof.type_name);
        let designator = &offsetof.designator.node;
        let mut path = vec![Designator::Member(self.identifier(&designator.base))];
        for step in &designator.members {
            if let theirs::OffsetMember::IndirectMember(_) = step.node {
                let zero = Expr { loc: self.text.start(step), kind: ExprKind::Number(Spelling::new(b"0")) };
                path.push(Designator::Index(self.node(zero)));
            }
            path.push(match &step.node {
                theirs::OffsetMember::Index(index) => Designator::Index(self.expression(index)),
                theirs::OffsetMember::Member(member) | theirs::OffsetMember::IndirectMember(member) => {
                    Designator::Member(self.identifier(member))
                }
            });
        }
        ExprKind::Offsetof(self.node(Offsetof { ty, path: self.slice(&path) }))
    }
}

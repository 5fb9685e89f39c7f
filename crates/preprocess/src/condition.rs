//! The value of the expression of an `#if` (C17 6.10.1p4), in which every integer has 64 bits.

use ctyck_diagnostics::{Diagnostics, error, pedwarn, warning};
use ctyck_literal::Literals;
use ctyck_source::{Loc, Token, TokenKind, names};

use crate::Preprocessor;
use crate::spelling::Shown;

const MAX_NESTED: u32 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub bits: u64,
    pub is_unsigned: bool,
}

impl Value {
    fn of_truth(is_true: bool) -> Value {
        Value { bits: u64::from(is_true), is_unsigned: false }
    }

    pub fn exact(self) -> i128 {
        if self.is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

impl Preprocessor {
    /// Reads the rest of an `#if` or `#elif`. One with an error is false.
    pub(crate) fn condition(&mut self, directive: Token) -> bool {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        let is_read = self.read_expression(&mut line).is_some();
        let value = match line[..] {
            _ if !is_read => None,
            [end] => {
                error!(self.diagnostics, CONDITION, end.loc, "#{} with no expression", directive.name());
                None
            }
            _ => self.evaluate(&line),
        };
        self.line = line;
        value.is_some_and(|value| value.bits != 0)
    }

    /// Expands the tokens up to and with `Eof`, and puts numbers in the place of `defined` and of assertions.
    pub(crate) fn read_expression(&mut self, line: &mut Vec<Token>) -> Option<()> {
        loop {
            let token = match self.next_expanded() {
                token if token.kind == TokenKind::Identifier && token.name() == names::DEFINED => {
                    let is_defined = self.defined_operator(token)?;
                    self.number(u64::from(is_defined), token)
                }
                token if token.kind == TokenKind::Hash => {
                    let holds = self.test_assertion(token)?;
                    self.number(u64::from(holds), token)
                }
                token => token,
            };
            line.push(token);
            if token.kind == TokenKind::Eof {
                return Some(());
            }
        }
    }

    fn defined_operator(&mut self, operator: Token) -> Option<bool> {
        if operator.loc.is_in_macro_body() {
            pedwarn!(
                self.diagnostics,
                EXPANSION_TO_DEFINED,
                operator.loc,
                "'defined' in a macro expansion is not portable"
            );
        }
        let first = self.next_raw();
        let name = if first.kind == TokenKind::LeftParen { self.next_raw() } else { first };
        if name.kind != TokenKind::Identifier {
            error!(self.diagnostics, CONDITION, name.loc, "'defined' expects a macro name, not {}", Shown(name));
            return None;
        }
        if first.kind == TokenKind::LeftParen {
            let close = self.next_raw();
            if close.kind != TokenKind::RightParen {
                error!(self.diagnostics, CONDITION, close.loc, "expected ')' after 'defined({}'", name.name());
                return None;
            }
        }
        self.check_poison(name);
        self.log_mention(name);
        Some(self.recorded.macros.test(name.name()))
    }

    /// `tokens` ends in `Eof`.
    pub(crate) fn evaluate(&self, tokens: &[Token]) -> Option<Value> {
        let literals = Literals::new(&self.settings.dialect, &self.settings.target, &self.diagnostics);
        let mut evaluator =
            Evaluator { tokens, at: 0, depth: 0, is_evaluated: true, literals, diagnostics: &self.diagnostics };
        let value = evaluator.expression()?;
        evaluator.expect(TokenKind::Eof)?;
        Some(value)
    }
}

struct Evaluator<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: u32,
    /// Not in an operand that `&&`, `||` or `?:` leaves unevaluated.
    is_evaluated: bool,
    literals: Literals<'a>,
    diagnostics: &'a Diagnostics,
}

fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Star | Slash | Percent => 10,
        Plus | Minus => 9,
        ShiftLeft | ShiftRight => 8,
        Less | Greater | LessEqual | GreaterEqual => 7,
        EqualEqual | BangEqual => 6,
        Amp => 5,
        Caret => 4,
        Pipe => 3,
        AmpAmp => 2,
        PipePipe => 1,
        _ => 0,
    }
}

impl Evaluator<'_> {
    fn take(&mut self, kind: TokenKind) -> Option<Token> {
        let token = self.tokens[self.at];
        if token.kind != kind {
            return None;
        }
        self.at += 1;
        Some(token)
    }

    fn expect(&mut self, kind: TokenKind) -> Option<()> {
        let found = self.tokens[self.at];
        if self.take(kind).is_some() {
            return Some(());
        }
        let before = self.tokens[self.at - 1];
        match (found.kind, kind.punctuator()) {
            // The missing header would most likely have defined it.
            (TokenKind::LeftParen, _) if before.kind == TokenKind::Identifier && self.diagnostics.lacks_header() => {
                return None;
            }
            (TokenKind::LeftParen, _) if before.kind == TokenKind::Identifier => {
                error!(self.diagnostics, CONDITION, before.loc, "function-like macro {} is not defined", Shown(before))
            }
            (TokenKind::RightParen, None) => error!(self.diagnostics, CONDITION, found.loc, "')' without '('"),
            (TokenKind::Eof | TokenKind::RightParen, Some(text)) => {
                error!(self.diagnostics, CONDITION, found.loc, "expected '{text}' before {}", Shown(found))
            }
            _ => error!(self.diagnostics, CONDITION, found.loc, "expected an operator before {} in #if", Shown(found)),
        };
        None
    }

    fn nested(&mut self, is_evaluated: bool, parse: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        if self.depth == MAX_NESTED {
            let loc = self.tokens[self.at].loc;
            error!(self.diagnostics, LIMIT, loc, "the condition is nested deeper than the limit of {MAX_NESTED}");
            return None;
        }
        let was_evaluated = self.is_evaluated;
        self.depth += 1;
        self.is_evaluated &= is_evaluated;
        let value = parse(self);
        self.depth -= 1;
        self.is_evaluated = was_evaluated;
        value
    }

    fn expression(&mut self) -> Option<Value> {
        let mut value = self.conditional()?;
        while let Some(comma) = self.take(TokenKind::Comma) {
            if self.is_evaluated || !self.literals.dialect.c99() {
                pedwarn!(self.diagnostics, PEDANTIC, comma.loc, "comma operator in the condition of #if");
            }
            value = self.conditional()?;
        }
        Some(value)
    }

    fn conditional(&mut self) -> Option<Value> {
        let test = self.binary(1)?;
        if self.take(TokenKind::Question).is_none() {
            return Some(test);
        }
        let then = self.nested(test.bits != 0, Self::expression)?;
        self.expect(TokenKind::Colon)?;
        let otherwise = self.nested(test.bits == 0, Self::conditional)?;
        let bits = if test.bits != 0 { then.bits } else { otherwise.bits };
        Some(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned })
    }

    fn binary(&mut self, lowest: u8) -> Option<Value> {
        let mut left = self.unary()?;
        loop {
            let operator = self.tokens[self.at];
            let level = precedence(operator.kind);
            if level < lowest {
                return Some(left);
            }
            self.at += 1;
            let is_evaluated = match operator.kind {
                TokenKind::AmpAmp => left.bits != 0,
                TokenKind::PipePipe => left.bits == 0,
                _ => true,
            };
            let right = self.nested(is_evaluated, |this| this.binary(level + 1))?;
            left = self.apply(operator, left, right)?;
        }
    }

    fn apply(&self, operator: Token, left: Value, right: Value) -> Option<Value> {
        use TokenKind::*;
        let is_shift = matches!(operator.kind, ShiftLeft | ShiftRight);
        let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
        let a = Value { is_unsigned, ..left }.exact();
        let b = Value { is_unsigned, ..right }.exact();
        let exact = match operator.kind {
            Plus => a + b,
            Minus => a - b,
            Star => a.wrapping_mul(b),
            Slash | Percent if b == 0 && self.is_evaluated => {
                error!(self.diagnostics, CONDITION, operator.loc, "division by zero in #if");
                return None;
            }
            Slash => a.checked_div(b).unwrap_or(0),
            Percent => a.checked_rem(b).unwrap_or(0),
            Amp => a & b,
            Caret => a ^ b,
            Pipe => a | b,
            // As in gcc, a negative count shifts the other way.
            ShiftLeft | ShiftRight => {
                let count = right.exact().unsigned_abs().min(64) as u32;
                let goes_left = (operator.kind == ShiftLeft) == (right.exact() >= 0);
                if goes_left { a << count } else { a >> count }
            }
            Less => return Some(Value::of_truth(a < b)),
            Greater => return Some(Value::of_truth(a > b)),
            LessEqual => return Some(Value::of_truth(a <= b)),
            GreaterEqual => return Some(Value::of_truth(a >= b)),
            EqualEqual => return Some(Value::of_truth(a == b)),
            BangEqual => return Some(Value::of_truth(a != b)),
            AmpAmp => return Some(Value::of_truth(a != 0 && b != 0)),
            _ => return Some(Value::of_truth(a != 0 || b != 0)),
        };
        Some(self.wrap(exact, is_unsigned, operator.loc))
    }

    fn wrap(&self, exact: i128, is_unsigned: bool, loc: Loc) -> Value {
        if self.is_evaluated && !is_unsigned && i64::try_from(exact).is_err() {
            pedwarn!(self.diagnostics, OVERFLOW, loc, "integer overflow in #if");
        }
        Value { bits: exact as u64, is_unsigned }
    }

    fn unary(&mut self) -> Option<Value> {
        let token = self.tokens[self.at];
        if token.kind != TokenKind::Eof {
            self.at += 1;
        }
        match token.kind {
            TokenKind::Number => {
                let (bits, is_unsigned) = self.literals.condition_number(token.spelling(), token.loc)?;
                Some(Value { bits, is_unsigned })
            }
            TokenKind::Character => {
                let character = self.literals.character(token.spelling(), token.loc)?;
                Some(Value {
                    bits: character.value as u64,
                    is_unsigned: !self.literals.target.is_signed(character.kind),
                })
            }
            TokenKind::Identifier => Some(self.identifier(token)),
            TokenKind::LeftParen => {
                let value = self.nested(true, Self::expression)?;
                self.expect(TokenKind::RightParen)?;
                Some(value)
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                let value = self.nested(true, Self::unary)?;
                Some(match token.kind {
                    TokenKind::Plus => value,
                    TokenKind::Minus => self.wrap(-value.exact(), value.is_unsigned, token.loc),
                    TokenKind::Tilde => Value { bits: !value.bits, ..value },
                    _ => Value::of_truth(value.bits == 0),
                })
            }
            _ => {
                error!(
                    self.diagnostics,
                    CONDITION,
                    token.loc,
                    "expected an integer value in #if, not {}",
                    Shown(token)
                );
                None
            }
        }
    }

    fn identifier(&self, token: Token) -> Value {
        let name = token.name();
        if self.literals.dialect.c23() && matches!(name.as_bytes(), b"true" | b"false") {
            return Value::of_truth(name.as_bytes() == b"true");
        }
        let is_call = self.tokens[self.at].kind == TokenKind::LeftParen;
        if self.is_evaluated && !is_call && !self.diagnostics.lacks_header() {
            warning!(self.diagnostics, UNDEF, token.loc, "'{name}' is not defined, and evaluates to 0");
        }
        Value::of_truth(false)
    }
}

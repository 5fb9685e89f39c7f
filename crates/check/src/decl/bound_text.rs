//! The bound of a variable length array as text, so that a message can say `int[n + 1]`.

use std::fmt::{self, Write};

use ctyck_parser::ast::{Expr, ExprKind, UnaryOp};
use ctyck_source::Spelling;

const MAX_NODES: u32 = 24;

/// `*` for a bound that is long or unusual.
pub(super) fn bound_text(bound: &Expr) -> Spelling {
    let mut printer = Printer { text: String::new(), nodes_left: MAX_NODES };
    match printer.expr(bound.without_parens()) {
        Ok(()) => Spelling::new(printer.text.as_bytes()),
        Err(fmt::Error) => Spelling::new(b"*"),
    }
}

struct Printer {
    text: String,
    nodes_left: u32,
}

impl Printer {
    fn expr(&mut self, expr: &Expr) -> fmt::Result {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(fmt::Error)?;
        match expr.kind {
            ExprKind::Identifier(name) => write!(self.text, "{name}"),
            ExprKind::Number(spelling) => write!(self.text, "{spelling}"),
            ExprKind::Paren { inner, .. } => {
                self.text.push('(');
                self.expr(inner)?;
                self.text.write_char(')')
            }
            ExprKind::Binary { op, left, right } => {
                self.expr(left)?;
                write!(self.text, " {} ", op.spelling())?;
                self.expr(right)
            }
            ExprKind::Index { base, index, .. } => {
                self.expr(base)?;
                self.text.push('[');
                self.expr(index)?;
                self.text.write_char(']')
            }
            ExprKind::Unary { op: op @ (UnaryOp::PostIncrement | UnaryOp::PostDecrement), operand } => {
                self.expr(operand)?;
                self.text.write_str(op.spelling())
            }
            ExprKind::Unary { op, operand } => {
                self.text.push_str(op.spelling());
                self.expr(operand)
            }
            ExprKind::Member { base, member, is_arrow } => {
                self.expr(base)?;
                let operator = if is_arrow { "->" } else { "." };
                write!(self.text, "{operator}{}", member.name)
            }
            ExprKind::Call(call) => {
                self.expr(call.callee)?;
                self.text.push('(');
                for (index, argument) in call.arguments.iter().enumerate() {
                    if index > 0 {
                        self.text.push_str(", ");
                    }
                    self.expr(argument)?;
                }
                self.text.write_char(')')
            }
            _ => Err(fmt::Error),
        }
    }
}

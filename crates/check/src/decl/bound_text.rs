//! The bound of a variable length array as text, so that a message can say `int[n + 1]`.

use std::fmt::{self, Write};

use ctyck_parser::ast::{Expr, ExprKind, UnaryOp};
use ctyck_source::Spelling;

const MAX_NODES: u32 = 24;

/// `*` for a bound that is long or unusual.
pub(super) fn bound_text(bound: &Expr) -> Spelling {
    let mut text = String::new();
    let is_written = write(&mut text, bound.without_parens(), &mut { MAX_NODES }).is_ok();
    Spelling::new(if is_written { text.as_bytes() } else { b"*" })
}

fn write(out: &mut String, expr: &Expr, budget: &mut u32) -> fmt::Result {
    *budget = budget.checked_sub(1).ok_or(fmt::Error)?;
    let mut joined = |out: &mut String, parts: &[&Expr], (open, between, close): (&str, &str, &str)| {
        out.write_str(open)?;
        for (index, part) in parts.iter().enumerate() {
            out.write_str(if index > 0 { between } else { "" })?;
            write(out, part, budget)?;
        }
        out.write_str(close)
    };
    match expr.kind {
        ExprKind::Identifier(name) => write!(out, "{name}"),
        ExprKind::Number(spelling) => write!(out, "{spelling}"),
        ExprKind::Paren { inner, .. } => joined(out, &[inner], ("(", "", ")")),
        ExprKind::Binary { op, left, right } => joined(out, &[left, right], ("", &format!(" {} ", op.spelling()), "")),
        ExprKind::Index { base, index, .. } => joined(out, &[base, index], ("", "[", "]")),
        ExprKind::Unary { op: op @ (UnaryOp::PostIncrement | UnaryOp::PostDecrement), operand } => {
            joined(out, &[operand], ("", "", op.spelling()))
        }
        ExprKind::Unary { op, operand } => joined(out, &[operand], (op.spelling(), "", "")),
        ExprKind::Member { base, member, is_arrow } => {
            joined(out, &[base], ("", "", if is_arrow { "->" } else { "." }))?;
            write!(out, "{}", member.name)
        }
        ExprKind::Call(call) => {
            joined(out, &[call.callee], ("", "", ""))?;
            joined(out, &call.arguments.iter().collect::<Vec<_>>(), ("(", ", ", ")"))
        }
        _ => Err(fmt::Error),
    }
}

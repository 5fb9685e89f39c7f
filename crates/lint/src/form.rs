//! Questions about the form of an expression that several checks ask.

use ctyck_scope::{Kind, SymbolKind, Tag};
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, Measure, UnaryOp};

/// How many levels a check may look down. Deeper expressions get the benefit of the doubt.
pub(crate) const MAX_DEPTH: u32 = 12;

/// Without casts and conversions, and without the decay of an array or a function.
pub(crate) fn uncast<'e, 'a>(mut expr: &'e Expr<'a>) -> &'e Expr<'a> {
    for _ in 0..MAX_DEPTH {
        let (ExprKind::Convert(inner) | ExprKind::Decay(inner)) = expr.kind else { break };
        expr = inner;
    }
    expr
}

/// The `buffer` of `buffer`, `&buffer` or a cast of either.
pub(crate) fn named_buffer<'e, 'a>(pointer: &'e Expr<'a>) -> &'e Expr<'a> {
    let pointer = uncast(pointer);
    if let ExprKind::AddressOf(object) = pointer.kind { object } else { pointer }
}

/// What the library takes a string literal's bytes for.
pub(crate) fn until_null(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// An assignment of any kind, an increment or a decrement.
#[inline]
pub(crate) fn is_modification(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Assign(..) | ExprKind::CompoundAssign(_) | ExprKind::Step(..))
}

/// The expression as it was written, unless it stands in parentheses.
#[inline]
pub(crate) fn bare<'e, 'a>(expr: &'e Expr<'a>) -> Option<&'e Expr<'a>> {
    Some(expr.as_written()).filter(|written| !written.is(ExprFlags::PARENTHESIZED))
}

/// Whether the value can only be 0 or 1, by its type or its operator.
#[inline]
pub(crate) fn is_truth_value(expr: &Expr) -> bool {
    let written = expr.as_written();
    match written.kind {
        ExprKind::Binary(op, ..) => op.is_comparison() && !written.ty.is_vector(),
        ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Unary(UnaryOp::Not, _) => true,
        _ => written.ty.is_bool(),
    }
}

#[inline]
pub(crate) fn is_null(expr: &Expr) -> bool {
    expr.integer() == Some(0) && (expr.ty.is_pointer() || expr.ty.is_nullptr())
}

/// The enum that a value belongs to, though an enumerator's own type is `int`.
#[inline]
pub(crate) fn enum_of(expr: &Expr) -> Option<Tag> {
    let written = expr.as_written();
    let ty = match written.kind {
        ExprKind::Symbol(symbol) if written.constant.is_some() && symbol.kind() == SymbolKind::Enumerator => {
            symbol.get().related_type?
        }
        _ => written.ty,
    };
    if let Kind::Enum(tag) = ty.kind() { Some(tag) } else { None }
}

/// The `sizeof` that the expression is, if it is one.
pub(crate) fn as_sizeof<'a>(expr: &Expr<'a>) -> Option<&'a Measure<'a>> {
    match expr.as_written().kind {
        ExprKind::Measure(measure) if !measure.counts_elements => Some(measure),
        _ => None,
    }
}

/// The object that an lvalue is part of, if no pointer leads to it.
pub(crate) fn whole_object<'e, 'a>(mut lvalue: &'e Expr<'a>) -> &'e Expr<'a> {
    loop {
        lvalue = match lvalue.kind {
            ExprKind::Member(base, _) | ExprKind::Unary(UnaryOp::Real | UnaryOp::Imaginary, base) => base,
            ExprKind::Index(&Expr { kind: ExprKind::Decay(array), .. }, _) => array,
            ExprKind::Index(vector, _) if vector.ty.is_vector() => vector,
            _ => return lvalue,
        }
    }
}

/// The lvalue whose address a pointer is, give or take casts and offsets.
pub(crate) fn pointed_to<'e, 'a>(mut pointer: &'e Expr<'a>) -> Option<&'e Expr<'a>> {
    for _ in 0..MAX_DEPTH {
        pointer = match pointer.kind {
            ExprKind::AddressOf(lvalue) | ExprKind::Decay(lvalue) => return Some(lvalue),
            ExprKind::Convert(inner) if inner.ty.is_pointer() => inner,
            ExprKind::Binary(BinaryOp::PointerAdd | BinaryOp::PointerSubtract, base, _) => base,
            _ => return None,
        }
    }
    None
}

/// A short name for an lvalue, for a message.
pub(crate) fn describe(lvalue: &Expr) -> String {
    fn spell(expr: &Expr, depth: u32) -> Option<String> {
        let expr = expr.as_written();
        let depth = depth.checked_sub(1)?;
        Some(match expr.kind {
            ExprKind::Symbol(symbol) => symbol.name().to_string(),
            ExprKind::Member(base, member) => match (base.kind, member.get().name) {
                (ExprKind::Dereference(pointer), Some(name)) => format!("{}->{name}", spell(pointer, depth)?),
                (_, Some(name)) => format!("{}.{name}", spell(base, depth)?),
                (_, None) => return None,
            },
            ExprKind::Dereference(pointer) => format!("*{}", pointer.as_written().symbol()?.name()),
            ExprKind::Index(base, index) => format!("{}[{}]", spell(base, depth)?, spell(index, depth)?),
            _ => expr.integer()?.to_string(),
        })
    }
    spell(lvalue, MAX_DEPTH).map_or_else(|| "an object".to_owned(), |text| format!("'{text}'"))
}

/// `__builtin_va_arg_pack()` stands for all the arguments of the inlined call.
pub(crate) fn is_argument_pack(argument: &Expr) -> bool {
    let ExprKind::Call(call) = argument.kind else { return false };
    call.function().is_some_and(|function| function.name().prefix() == b"__builtin_va_arg_pack")
}

//! The type that the expression at the cursor should have, and how well another fits it.

use ctyck_check::Referent;
use ctyck_scope::{Symbol, SymbolKind, Type};

use crate::probe::{AtCursor, Before};
use crate::text::Lexeme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Unknown,
    /// Both are numbers, or one points to `void`.
    Convertible,
    Exact,
}

pub(super) fn expected_type(at: &AtCursor, before: &Before) -> Option<Type> {
    // Back over `a.b->`.
    let mut lexemes = &before.lexemes[..];
    while let [rest @ .., operand, selector] = lexemes
        && operand.is_word()
        && selector.selects_member()
    {
        lexemes = rest;
    }
    match lexemes {
        [rest @ .., before_it, last] if last.is("&") && !ends_operand(before_it) => {
            after(at, before, &lexemes[..=rest.len()])?.pointee()
        }
        _ => after(at, before, lexemes),
    }
}

fn ends_operand(lexeme: &Lexeme) -> bool {
    lexeme.is_word() && !lexeme.is("return") || lexeme.is(")") || lexeme.is("]")
}

/// Of an operand that follows the lexemes.
fn after(at: &AtCursor, before: &Before, lexemes: &[Lexeme]) -> Option<Type> {
    let [.., operand, operator] = lexemes else { return None };
    let cursor = at.cursor?;
    let innermost = before.open.last();
    match operator.text {
        b"(" | b"," if innermost.is_some_and(|bracket| before.callee_of(bracket).is_some()) => {
            let call = at.call()?;
            let function = call.callee.pointee().unwrap_or(call.callee).function()?;
            function.parameters.get(call.argument_count.checked_sub(1)?)
        }
        b"=" | b"return" | b"{" | b"," => cursor.assigned_to.or_else(|| type_of(at.referent_at(operand.start)?)),
        b"case" => cursor.switch.as_ref().map(|&(ty, _)| ty),
        b"==" | b"!=" | b"<" | b">" | b"<=" | b">=" | b"|" | b"&" | b"|=" | b"&=" | b"+=" | b"-=" => {
            type_of(at.referent_at(operand.start)?)
        }
        _ => None,
    }
}

fn type_of(referent: Referent) -> Option<Type> {
    match referent {
        Referent::Symbol(symbol) => value_type(symbol),
        Referent::Member { ty, .. } => Some(ty),
        Referent::Tag(_) | Referent::Label(..) => None,
    }
}

/// An enumerator counts as a value of its enum.
pub(super) fn value_type(symbol: Symbol) -> Option<Type> {
    match symbol.kind() {
        SymbolKind::Enumerator => symbol.get().related_type,
        SymbolKind::Typedef => None,
        SymbolKind::Object | SymbolKind::Function => Some(symbol.ty()),
    }
}

pub(super) fn fit(ty: Type, expected: Type) -> Fit {
    let target = ty.pointee().or(ty.element()).or(ty.is_function().then_some(ty));
    match (target, expected.pointee()) {
        (Some(target), Some(wanted)) if target.is_same_unqualified(wanted) => Fit::Exact,
        // It is about to be called.
        _ if let Some(function) = ty.pointee().unwrap_or(ty).function() => fit(function.result, expected),
        (Some(target), Some(wanted)) if target.is_void() || wanted.is_void() => Fit::Convertible,
        _ if ty.is_same_unqualified(expected) => Fit::Exact,
        _ if ty.is_arithmetic() && expected.is_arithmetic() => Fit::Convertible,
        _ => Fit::Unknown,
    }
}

//! The syntax tree of one external declaration: small `Copy` nodes that borrow an arena.
//!
//! Nesting is limited by the parser, but chains are not: the left operands of binary and comma operators can be any
//! number deep, and must be walked in loops. An `Error` node has already been reported.

mod declaration;
mod expression;
mod specifier;
mod statement;

use ctyck_source::{Loc, Name, Spelling};
pub use declaration::*;
pub use expression::*;
pub use specifier::*;
pub use statement::*;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Identifier {
    pub name: Name,
    pub loc: Loc,
}

/// One string literal token, with its prefix and quotes.
#[derive(Clone, Copy, Debug)]
pub struct StringPiece {
    pub spelling: Spelling,
    pub loc: Loc,
}

/// Adjacent string literals. There is at least one.
pub type StringLiteral<'a> = &'a [StringPiece];

#[derive(Clone, Copy, Debug)]
pub enum TypeOrExpr<'a> {
    Type(&'a TypeName<'a>),
    Expr(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub syntax: AttributeSyntax,
    /// The `gnu` of `[[gnu::packed]]`, as written.
    pub namespace: Option<Name>,
    /// As written, so perhaps between double underscores.
    pub name: Identifier,
    /// `None` without parentheses. A bare word is an [`ExprKind::Identifier`], whatever it names. The arguments of a
    /// `[[…]]` attribute that is neither standard nor `gnu::` are any balanced tokens, and are left out.
    pub arguments: Option<&'a [Expr<'a>]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum AttributeSyntax {
    /// `__attribute__((name))`
    Gnu,
    /// `[[name]]`
    Standard,
}

pub type Attributes<'a> = &'a [Attribute<'a>];

const _: () = {
    assert!(size_of::<Expr>() <= 32);
    assert!(size_of::<Stmt>() <= 32);
    assert!(size_of::<BlockItem>() <= 40);
    assert!(size_of::<Specifier>() <= 32);
    assert!(size_of::<Derivation>() <= 24);
    assert!(size_of::<InitializerItem>() <= 32);
};

//! Declarations, declarators and function definitions.

use ctyck_source::Loc;

use super::{Asm, Attributes, Block, Expr, Identifier, Initializer, Pragma, Specifiers, StringLiteral};

#[derive(Clone, Copy, Debug)]
pub enum ExternalDeclaration<'a> {
    Declaration(&'a Declaration<'a>),
    Function(&'a FunctionDefinition<'a>),
    StaticAssert(&'a StaticAssert<'a>),
    Asm(&'a Asm<'a>),
    /// A `;` on its own.
    Empty(Loc),
    /// A `#pragma pack`, which asks nothing of the checker: each struct carries its value.
    Pragma,
    OpenMp(&'a Pragma<'a>),
    /// Tokens that were skipped after a syntax error.
    Error(Loc),
}

/// At file scope, `[[…]];` and `__attribute__((…));` are declarations with no other specifier and no declarator.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    /// The first token after any `__extension__`.
    pub loc: Loc,
    pub is_extension: bool,
    /// It holds a syntax error, so parts of it are guessed or missing.
    pub is_recovered: bool,
    pub specifiers: Specifiers<'a>,
    pub declarators: &'a [InitDeclarator<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    /// Always has a name.
    pub declarator: Declarator<'a>,
    pub initializer: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionDefinition<'a> {
    /// The first token after any `__extension__`.
    pub loc: Loc,
    pub is_extension: bool,
    /// It holds a syntax error, so statements, labels and uses of names may be missing.
    pub is_recovered: bool,
    pub specifiers: Specifiers<'a>,
    /// Has a name, and its first derivation other than attributes is a function.
    pub declarator: Declarator<'a>,
    /// The declarations between an old-style parameter list and the body.
    pub parameter_declarations: &'a [Declaration<'a>],
    pub body: &'a Block<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct StaticAssert<'a> {
    pub loc: Loc,
    pub is_extension: bool,
    pub condition: &'a Expr<'a>,
    pub message: Option<StringLiteral<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a> {
    pub loc: Loc,
    /// Holds no storage class or function specifier.
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    pub name: Option<ctyck_source::Name>,
    /// The name, or the token that stands where it would.
    pub loc: Loc,
    /// From the name outward: `*a[3]` is an array, then a pointer. The type is built from the last to the first.
    pub derivations: &'a [Derivation<'a>],
    pub asm_label: Option<StringLiteral<'a>>,
    /// Those of the declared thing: `[[…]]` after its name, and GNU ones before or after the whole declarator.
    pub attributes: Attributes<'a>,
}

impl<'a> Declarator<'a> {
    pub const fn empty(loc: Loc) -> Self {
        Declarator { name: None, loc, derivations: &[], asm_label: None, attributes: &[] }
    }

    /// The parameter list of the function that this declares, if it spells one out.
    pub fn function(&self) -> Option<&'a FunctionDerivation<'a>> {
        match self.derivations.iter().find(|derivation| !matches!(derivation, Derivation::Attributes(_)))? {
            Derivation::Function(function) => Some(function),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Derivation<'a> {
    /// The qualifiers hold only qualifiers and attributes.
    Pointer {
        loc: Loc,
        qualifiers: Specifiers<'a>,
        /// It is written with clang's `^`.
        is_block: bool,
    },
    Array(&'a ArrayDerivation<'a>),
    Function(&'a FunctionDerivation<'a>),
    /// GNU attributes that open a parenthesized declarator, or `[[…]]` after a `]` or `)`. They apply to the type
    /// that the later derivations have built.
    Attributes(Attributes<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct ArrayDerivation<'a> {
    /// The `[`.
    pub loc: Loc,
    /// Holds only qualifiers and attributes.
    pub qualifiers: Specifiers<'a>,
    pub is_static: bool,
    pub size: ArraySize<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum ArraySize<'a> {
    Unspecified,
    Star,
    Expr(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionDerivation<'a> {
    /// The `(`.
    pub loc: Loc,
    pub parameters: Parameters<'a>,
    pub close: Loc,
    /// A syntax error lies between the parentheses, so the number of parameters is a guess.
    pub is_recovered: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Parameters<'a> {
    /// `(a, b)`, or `()` in every dialect.
    Identifiers(&'a [Identifier]),
    /// `(void)` has one parameter here, and `(...)` has none.
    Prototype {
        /// GNU's declarations before a `;`, as in `(int n; char text[n], int n)`.
        forward: &'a [Parameter<'a>],
        list: &'a [Parameter<'a>],
        ellipsis: Option<Loc>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub loc: Loc,
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
}

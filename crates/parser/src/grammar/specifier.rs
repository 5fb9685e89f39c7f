//! Declaration specifiers and type names.

use ctyck_source::{Keyword, TokenKind};
use smallvec::SmallVec;

use super::declarator::Naming;
use super::{Expected, Grammar, Parsed};
use crate::ast::{
    BasicType, Qualifier, RecordKind, Specifier, SpecifierKind, Specifiers, StorageClass, TypeName, TypeOrExpr,
};
use crate::names::Meaning;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A storage class or a function specifier, which only a declaration may have.
    Storage,
    Qualifier,
    Type,
    /// An attribute or an alignment.
    Other,
}

/// The part that a keyword plays among specifiers, if it is one.
#[inline(always)]
pub(super) const fn role(keyword: Keyword) -> Option<Role> {
    use Keyword::*;
    Some(match keyword {
        Typedef | Extern | Static | Auto | Register | ThreadLocal | Thread | Constexpr | Inline | Noreturn => {
            Role::Storage
        }
        Const | Volatile | Restrict | Atomic | SegFs | SegGs | Flash | Flash1 | Flash2 | Flash3 | Flash4 | Flash5
        | Memx => Role::Qualifier,
        Void | Bool | Char | Short | Int | Long | Signed | Unsigned | Int128 | Float | Double | Complex | Imaginary
        | Float16 | Float32 | Float64 | Float128 | Float32x | Float64x | Float128x | Decimal32 | Decimal64
        | Decimal128 | Struct | Union | Enum | Typeof | TypeofUnqual | BitInt | AutoType | UnknownType => Role::Type,
        Attribute | Alignas => Role::Other,
        _ => return None,
    })
}

pub(crate) fn is_qualifier(keyword: Keyword) -> bool {
    role(keyword) == Some(Role::Qualifier)
}

pub(crate) fn is_type_keyword(keyword: Keyword) -> bool {
    role(keyword) == Some(Role::Type)
}

/// The specifier that a keyword is on its own.
#[inline]
pub(crate) const fn one_word_specifier<'a>(keyword: Keyword) -> SpecifierKind<'a> {
    use Keyword as K;
    use SpecifierKind::{Basic, Storage};
    match keyword {
        K::Typedef => Storage(StorageClass::Typedef),
        K::Extern => Storage(StorageClass::Extern),
        K::Static => Storage(StorageClass::Static),
        K::Auto => Storage(StorageClass::Auto),
        K::Register => Storage(StorageClass::Register),
        K::ThreadLocal => Storage(StorageClass::ThreadLocal),
        K::Thread => Storage(StorageClass::GnuThread),
        K::Constexpr => Storage(StorageClass::Constexpr),
        K::Inline => SpecifierKind::Inline,
        K::Noreturn => SpecifierKind::Noreturn,
        K::Const => SpecifierKind::Qualifier(Qualifier::Const),
        K::Volatile => SpecifierKind::Qualifier(Qualifier::Volatile),
        K::Restrict => SpecifierKind::Qualifier(Qualifier::Restrict),
        K::Atomic => SpecifierKind::Qualifier(Qualifier::Atomic),
        K::SegFs | K::SegGs | K::Flash | K::Flash1 | K::Flash2 | K::Flash3 | K::Flash4 | K::Flash5 | K::Memx => {
            SpecifierKind::Qualifier(Qualifier::AddressSpace(keyword.name()))
        }
        K::Void => Basic(BasicType::Void),
        K::Bool => Basic(BasicType::Bool),
        K::Char => Basic(BasicType::Char),
        K::Short => Basic(BasicType::Short),
        K::Int => Basic(BasicType::Int),
        K::Long => Basic(BasicType::Long),
        K::Signed => Basic(BasicType::Signed),
        K::Unsigned => Basic(BasicType::Unsigned),
        K::Int128 => Basic(BasicType::Int128),
        K::Float => Basic(BasicType::Float),
        K::Double => Basic(BasicType::Double),
        K::Complex => Basic(BasicType::Complex),
        K::Imaginary => Basic(BasicType::Imaginary),
        K::Float16 => Basic(BasicType::Float16),
        K::Float32 => Basic(BasicType::Float32),
        K::Float64 => Basic(BasicType::Float64),
        K::Float128 => Basic(BasicType::Float128),
        K::Float32x => Basic(BasicType::Float32x),
        K::Float64x => Basic(BasicType::Float64x),
        K::Float128x => Basic(BasicType::Float128x),
        K::Decimal32 => Basic(BasicType::Decimal32),
        K::Decimal64 => Basic(BasicType::Decimal64),
        K::Decimal128 => Basic(BasicType::Decimal128),
        K::AutoType => SpecifierKind::AutoType,
        _ => SpecifierKind::Error,
    }
}

/// By keyword: its part, and the specifier that it is, if it needs no more tokens. One load takes the place of two
/// jumps that are hard to predict.
static ONE_WORD: [Option<(Role, SpecifierKind)>; Keyword::ALL.len()] = {
    let mut table = [None; Keyword::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        let keyword = Keyword::ALL[index];
        table[index] = match (keyword, role(keyword), one_word_specifier(keyword)) {
            (Keyword::Atomic, ..) | (_, None, _) | (_, _, SpecifierKind::Error) => None,
            (_, Some(role), kind) => Some((role, kind)),
        };
        index += 1;
    }
    table
};

/// Where a list of specifiers stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpecifierContext {
    Declaration,
    Parameter,
    Member,
    TypeName,
}

impl<'a> Grammar<'_, 'a> {
    /// Reads as many specifiers as there are, which may be none.
    pub(super) fn specifiers(&mut self, context: SpecifierContext) -> Parsed<Specifiers<'a>> {
        let mut list = SmallVec::<[Specifier; 6]>::new();
        if context != SpecifierContext::TypeName && self.starts_standard_attributes(self.position) {
            list.push(Specifier { loc: self.peek().loc, kind: SpecifierKind::Attributes(self.standard_attributes()?) });
        }
        let leading = list.len();
        let mut has_type = false;
        let mut has_body = false;
        while let token = self.peek()
            && token.kind == TokenKind::Identifier
        {
            let Some(keyword) = self.language.keywords.of(token) else {
                if has_type {
                    break;
                }
                let Some(kind) = self.named_type(context, list.len() == leading)? else { break };
                has_type = true;
                list.push(Specifier { loc: token.loc, kind });
                continue;
            };
            let one_word = &ONE_WORD[keyword as usize];
            let Some(role) = one_word.map(|(role, _)| role).or_else(|| role(keyword)) else { break };
            match role {
                Role::Storage if matches!(context, SpecifierContext::Member | SpecifierContext::TypeName) => break,
                // No second type may follow, so this one starts the next declaration.
                Role::Type if has_body => return Err(self.fail(Expected::Token(TokenKind::Semicolon))),
                Role::Type if has_type && keyword == Keyword::UnknownType => break,
                _ => has_type |= role == Role::Type,
            }
            if let Some((_, kind)) = one_word {
                self.position += 1;
                list.push(Specifier { loc: token.loc, kind: *kind });
            } else if matches!(keyword, Keyword::Struct | Keyword::Union) {
                self.position += 1;
                let record =
                    self.record(if keyword == Keyword::Struct { RecordKind::Struct } else { RecordKind::Union })?;
                has_body = record.body.is_some();
                list.push(Specifier { loc: token.loc, kind: SpecifierKind::Record(record) });
            } else {
                let kind = self.keyword_specifier(keyword)?;
                match kind {
                    SpecifierKind::Enum(enumeration) => has_body = enumeration.body.is_some(),
                    SpecifierKind::Atomic(_) => has_type = true,
                    _ => {}
                }
                list.push(Specifier { loc: token.loc, kind });
            }
        }
        if list.len() > leading && self.starts_standard_attributes(self.position) {
            let loc = self.peek().loc;
            list.push(Specifier { loc, kind: SpecifierKind::TypeAttributes(self.standard_attributes()?) });
        }
        Ok(self.slice(&list))
    }

    /// Reads the current identifier if it is the type, and not the name of something whose type is left out.
    #[inline]
    fn named_type(&mut self, context: SpecifierContext, is_first: bool) -> Parsed<Option<SpecifierKind<'a>>> {
        let name = self.peek().name();
        let kind = match self.names.meaning(name) {
            Meaning::Typedef => SpecifierKind::TypedefName(name),
            Meaning::Value => return Ok(None),
            meaning => {
                let must_be_type =
                    context == SpecifierContext::TypeName || is_first && context != SpecifierContext::Declaration;
                let precedes_pointer = self.kind_at(self.position + 1) == TokenKind::LeftParen
                    && self.kind_at(self.position + 2) == TokenKind::Star;
                if !must_be_type && !precedes_pointer && !self.precedes_declarator() {
                    return Ok(None);
                }
                if meaning == Meaning::Undeclared && !self.diagnostics.lacks_header() {
                    return Err(self.fail(Expected::KnownType));
                }
                let token = self.peek();
                self.report_unknown_type(token);
                SpecifierKind::Error
            }
        };
        self.position += 1;
        Ok(Some(kind))
    }

    fn precedes_declarator(&mut self) -> bool {
        self.kind_at(self.position + 1) != TokenKind::RightParen && self.is_meant_as_type(self.position)
    }

    #[inline(never)]
    fn keyword_specifier(&mut self, keyword: Keyword) -> Parsed<SpecifierKind<'a>> {
        if keyword == Keyword::Attribute {
            return self.gnu_attributes().map(SpecifierKind::Attributes);
        }
        self.position += 1;
        Ok(match keyword {
            Keyword::Enum => SpecifierKind::Enum(self.enumeration()?),
            Keyword::Typeof | Keyword::TypeofUnqual => SpecifierKind::Typeof {
                operand: self.parenthesized(|grammar| grammar.type_or(Self::expression))?,
                is_unqualified: keyword == Keyword::TypeofUnqual,
            },
            Keyword::Alignas => SpecifierKind::Alignas(self.parenthesized(|it| it.type_or(Self::assignment))?),
            // C17 6.7.2.4p4
            Keyword::Atomic if self.at(TokenKind::LeftParen) => {
                SpecifierKind::Atomic(self.parenthesized(Self::type_name)?)
            }
            Keyword::BitInt => {
                SpecifierKind::BitInt(self.parenthesized(|it| it.nested(|it| it.full(Self::assignment)))?)
            }
            _ => one_word_specifier(keyword),
        })
    }

    /// The qualifiers and attributes after a `*` or a `[`.
    #[inline(always)]
    pub(super) fn qualifiers(&mut self) -> Parsed<Specifiers<'a>> {
        if self.keyword().is_some() || self.at(TokenKind::LeftBracket) { self.read_qualifiers() } else { Ok(&[]) }
    }

    fn read_qualifiers(&mut self) -> Parsed<Specifiers<'a>> {
        let mut list = SmallVec::<[Specifier; 2]>::new();
        loop {
            let loc = self.peek().loc;
            let kind = match self.keyword() {
                Some(Keyword::Attribute) => SpecifierKind::Attributes(self.gnu_attributes()?),
                Some(keyword) if role(keyword) == Some(Role::Qualifier) => {
                    self.position += 1;
                    one_word_specifier(keyword)
                }
                None if list.is_empty() && self.starts_standard_attributes(self.position) => {
                    SpecifierKind::TypeAttributes(self.standard_attributes()?)
                }
                _ => return Ok(self.slice(&list)),
            };
            list.push(Specifier { loc, kind });
        }
    }

    pub(super) fn type_name(&mut self) -> Parsed<&'a TypeName<'a>> {
        self.nested(|grammar| {
            let loc = grammar.peek().loc;
            let specifiers = grammar.specifiers(SpecifierContext::TypeName)?;
            if specifiers.is_empty() {
                return Err(grammar.fail(Expected::Phrase("a type")));
            }
            let declarator = grammar.declarator(Naming::Abstract)?;
            Ok(grammar.node(TypeName { loc, specifiers, declarator }))
        })
    }

    pub(super) fn type_or(
        &mut self,
        expression: fn(&mut Self) -> Parsed<&'a crate::ast::Expr<'a>>,
    ) -> Parsed<TypeOrExpr<'a>> {
        if self.starts_type_name(self.position) {
            self.type_name().map(TypeOrExpr::Type)
        } else {
            self.nested(|grammar| grammar.full(expression)).map(TypeOrExpr::Expr)
        }
    }
}

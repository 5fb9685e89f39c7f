//! lang-c's specifiers, tags and attributes.

use ::lang_c::span::Node;
use ctyck_diagnostics::error;
use ctyck_source::{Name, TokenKind};

use super::{Adapter, theirs};
use crate::ast::*;
use crate::names::Meaning;

fn storage_class(class: &theirs::StorageClassSpecifier) -> StorageClass {
    use theirs::StorageClassSpecifier::*;
    match class {
        Typedef => StorageClass::Typedef,
        Extern => StorageClass::Extern,
        Static => StorageClass::Static,
        ThreadLocal => StorageClass::ThreadLocal,
        Auto => StorageClass::Auto,
        Register => StorageClass::Register,
    }
}

/// Clang's nullability qualifiers change no type, and are left out.
pub(super) fn qualifier<'a>(qualifier: &Node<theirs::TypeQualifier>) -> Option<SpecifierKind<'a>> {
    use theirs::TypeQualifier::*;
    Some(SpecifierKind::Qualifier(match qualifier.node {
        Const => Qualifier::Const,
        Restrict => Qualifier::Restrict,
        Volatile => Qualifier::Volatile,
        Atomic => Qualifier::Atomic,
        Nonnull | NullUnspecified | Nullable => return None,
    }))
}

pub(super) fn record_kind(record: &theirs::StructType) -> RecordKind {
    if record.kind.node == theirs::StructKind::Struct { RecordKind::Struct } else { RecordKind::Union }
}

fn float_type(ty: &theirs::TS18661FloatType) -> Option<BasicType> {
    use theirs::TS18661FloatFormat::*;
    Some(match (&ty.format, ty.width) {
        (BinaryInterchange, 16) => BasicType::Float16,
        (BinaryInterchange, 32) => BasicType::Float32,
        (BinaryInterchange, 64) => BasicType::Float64,
        (BinaryInterchange, 128) => BasicType::Float128,
        (BinaryExtended, 32) => BasicType::Float32x,
        (BinaryExtended, 64) => BasicType::Float64x,
        (BinaryExtended, 128) => BasicType::Float128x,
        (DecimalInterchange, 32) => BasicType::Decimal32,
        (DecimalInterchange, 64) => BasicType::Decimal64,
        (DecimalInterchange, 128) => BasicType::Decimal128,
        _ => return None,
    })
}

impl<'a> Adapter<'_, 'a> {
    pub(super) fn specifiers(&mut self, list: &[Node<theirs::DeclarationSpecifier>]) -> Specifiers<'a> {
        use theirs::DeclarationSpecifier::*;
        self.specifier_list(list, |it, specifier| match specifier {
            StorageClass(class) => Some(SpecifierKind::Storage(storage_class(&class.node))),
            TypeSpecifier(ty) => Some(it.type_specifier(ty)),
            TypeQualifier(written) => qualifier(written),
            Function(function) if function.node == theirs::FunctionSpecifier::Inline => Some(SpecifierKind::Inline),
            Function(_) => Some(SpecifierKind::Noreturn),
            Alignment(alignment) => Some(SpecifierKind::Alignas(match &alignment.node {
                theirs::AlignmentSpecifier::Type(ty) => TypeOrExpr::Type(it.type_name(ty)),
                theirs::AlignmentSpecifier::Constant(value) => TypeOrExpr::Expr(it.expression(value)),
            })),
            Extension(extensions) => Some(SpecifierKind::Attributes(it.attributes(extensions))),
        })
    }

    pub(super) fn specifiers_and_qualifiers(&mut self, list: &[Node<theirs::SpecifierQualifier>]) -> Specifiers<'a> {
        use theirs::SpecifierQualifier::*;
        self.specifier_list(list, |it, specifier| match specifier {
            TypeSpecifier(ty) => Some(it.type_specifier(ty)),
            TypeQualifier(written) => qualifier(written),
            Extension(extensions) => Some(SpecifierKind::Attributes(it.attributes(extensions))),
        })
    }

    /// Attributes right after a `}` are moved to its struct or enum, and other runs of them are joined.
    pub(super) fn specifier_list<T>(
        &mut self,
        list: &[Node<T>],
        adapt: impl Fn(&mut Self, &T) -> Option<SpecifierKind<'a>>,
    ) -> Specifiers<'a> {
        let mut adapted: Vec<Specifier> = Vec::new();
        for specifier in list {
            let Some(kind) = adapt(self, &specifier.node) else { continue };
            let (SpecifierKind::Attributes(more), Some(last)) = (kind, adapted.last_mut()) else {
                adapted.push(Specifier { loc: self.text.start(specifier), kind });
                continue;
            };
            let joined = |attributes: Attributes<'a>| self.slice(&[attributes, more].concat());
            match last.kind {
                SpecifierKind::Attributes(attributes) => last.kind = SpecifierKind::Attributes(joined(attributes)),
                SpecifierKind::Record(&record @ Record { body: Some(_), attributes, .. }) => {
                    last.kind = SpecifierKind::Record(self.node(Record { attributes: joined(attributes), ..record }));
                }
                SpecifierKind::Enum(&enumeration @ Enum { body: Some(_), attributes, .. }) => {
                    last.kind = SpecifierKind::Enum(self.node(Enum { attributes: joined(attributes), ..enumeration }));
                }
                _ => adapted.push(Specifier { loc: self.text.start(specifier), kind }),
            }
        }
        self.slice(&adapted)
    }

    fn type_specifier(&mut self, ty: &Node<theirs::TypeSpecifier>) -> SpecifierKind<'a> {
        use theirs::TypeSpecifier::*;
        SpecifierKind::Basic(match &ty.node {
            Void => BasicType::Void,
            Char => BasicType::Char,
            Short => BasicType::Short,
            Int => BasicType::Int,
            Long => BasicType::Long,
            Float => BasicType::Float,
            Double => BasicType::Double,
            Signed => BasicType::Signed,
            Unsigned => BasicType::Unsigned,
            Bool => BasicType::Bool,
            Complex => BasicType::Complex,
            TS18661Float(float) => match float_type(float) {
                Some(basic) => basic,
                None => {
                    error!(
                        self.diagnostics,
                        UNKNOWN_TYPE,
                        self.text.start(ty),
                        "unsupported floating type: no target has it"
                    );
                    return SpecifierKind::Error;
                }
            },
            Atomic(inner) => return SpecifierKind::Atomic(self.type_name(inner)),
            Struct(record) => return self.record(record),
            Enum(enumeration) => return self.enumeration(enumeration),
            TypedefName(identifier) => {
                let Identifier { name, loc } = self.identifier(identifier);
                if self.names.meaning(name) == Meaning::Typedef {
                    return SpecifierKind::TypedefName(name);
                }
                self.misread(loc, format_args!("takes '{name}' for a type, though that typedef is not in scope"));
                return SpecifierKind::Error;
            }
            TypeOf(operand) => {
                let operand = match &operand.node {
                    theirs::TypeOf::Expression(value) => self.type_or_expression(value),
                    theirs::TypeOf::Type(inner) => TypeOrExpr::Type(self.type_name(inner)),
                };
                return SpecifierKind::Typeof { operand, is_unqualified: false };
            }
        })
    }

    fn record(&mut self, record: &Node<theirs::StructType>) -> SpecifierKind<'a> {
        let theirs::StructType { identifier, declarations, .. } = &record.node;
        if identifier.is_none() && declarations.is_none() {
            self.misread(self.text.start(record), format_args!("finds neither a tag nor members here"));
            return SpecifierKind::Error;
        }
        let kind = record_kind(&record.node);
        let tag = identifier.as_ref().map(|tag| self.identifier(tag));
        let body = declarations.as_ref().map(|declarations| {
            let mut members = Vec::new();
            for declaration in declarations {
                self.member(declaration, &mut members);
            }
            self.record_body(self.slice(&members), record)
        });
        SpecifierKind::Record(self.node(Record { kind, attributes: &[], tag, body }))
    }

    /// `braces` ends at the `}`, and has the `{` among its first tokens.
    pub(super) fn record_body<T>(&self, members: &'a [Member<'a>], braces: &Node<T>) -> RecordBody<'a> {
        let open = self.text.first_of(TokenKind::LeftBrace, braces);
        let close = self.text.last(braces);
        // clang packs by the value at the opening brace, and gcc by that at the closing one.
        let decisive = if self.is_clang { self.text.index(braces.span.start) } else { self.text.last_index(braces) };
        RecordBody { open, members, close, pack: self.text.pack_at(decisive), is_recovered: false }
    }

    fn member(&mut self, declaration: &Node<theirs::StructDeclaration>, members: &mut Vec<Member<'a>>) {
        members.push(self.extension(declaration.span.start, |it, loc, is_extension| match &declaration.node {
            theirs::StructDeclaration::StaticAssert(assertion) => {
                let assertion = *it.static_assert(assertion);
                Member::StaticAssert(it.node(StaticAssert { is_extension, ..assertion }))
            }
            theirs::StructDeclaration::Field(field) => {
                let specifiers = it.specifiers_and_qualifiers(&field.node.specifiers);
                let declarators = it.each(&field.node.declarators, |it, member| MemberDeclarator {
                    declarator: it.optional_declarator(member.node.declarator.as_ref(), it.text.start(member)),
                    width: member.node.bit_width.as_ref().map(|width| it.expression(width)),
                });
                Member::Declaration(MemberDeclaration { loc, is_extension, specifiers, declarators })
            }
        }));
        let last = self.text.last_index(declaration);
        let is_semicolon = |index: &usize| self.text.token(*index).kind == TokenKind::Semicolon;
        let extra = (0..last).rev().take_while(is_semicolon).count();
        members.extend((last + 1 - extra..=last).map(|index| Member::Empty(self.text.token(index).loc)));
    }

    fn enumeration(&mut self, enumeration: &Node<theirs::EnumType>) -> SpecifierKind<'a> {
        let theirs::EnumType { identifier, enumerators } = &enumeration.node;
        let tag = identifier.as_ref().map(|tag| self.identifier(tag));
        let body = enumerators.last().map(|last| EnumBody {
            open: self.text.first_of(TokenKind::LeftBrace, enumeration),
            enumerators: self.each(enumerators, |it, enumerator| {
                let theirs::Enumerator { identifier, expression, extensions } = &enumerator.node;
                let name = it.identifier(identifier);
                let attributes = it.attributes(extensions);
                let value = expression.as_ref().map(|value| it.expression(value));
                it.names.declare(name.name, Meaning::Value);
                Enumerator { name, attributes, value }
            }),
            trailing_comma: Some(self.text.after(last)).filter(|it| it.kind == TokenKind::Comma).map(|it| it.loc),
            close: self.text.last(enumeration),
        });
        SpecifierKind::Enum(self.node(Enum { attributes: &[], tag, underlying: None, body }))
    }

    /// Passes over an `asm` label, which lang-c keeps in the same list.
    pub(super) fn attributes<'t>(
        &mut self,
        extensions: impl IntoIterator<Item = &'t Node<theirs::Extension>>,
    ) -> Attributes<'a> {
        let attributes = extensions.into_iter().filter(|it| !matches!(it.node, theirs::Extension::AsmLabel(_)));
        self.each(attributes, |it, extension| {
            let (name, arguments) = match &extension.node {
                theirs::Extension::Attribute(theirs::Attribute { name, arguments }) => {
                    let has_parens = it.text.after(name).kind == TokenKind::LeftParen || !arguments.is_empty();
                    (name.node.as_str(), has_parens.then(|| it.each(arguments, Self::attribute_argument)))
                }
                _ => ("availability", Some(&[][..])),
            };
            let name = Identifier { name: Name::new(name), loc: it.text.start(extension) };
            Attribute { syntax: AttributeSyntax::Gnu, namespace: None, name, arguments }
        })
    }

    fn attribute_argument(&mut self, argument: &Node<theirs::Expression>) -> Expr<'a> {
        match &argument.node {
            theirs::Expression::Identifier(word) if word.span.start == argument.span.start => {
                Expr { loc: self.text.start(word), kind: ExprKind::Identifier(Name::new(&word.node.name)) }
            }
            _ => *self.expression(argument),
        }
    }
}

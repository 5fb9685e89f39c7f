//! lang-c's declarations and declarators.

use ::lang_c::span::Node;
use ctyck_diagnostics::error;
use ctyck_source::{Loc, TokenKind};

use super::specifier::{qualifier, record_kind};
use super::{Adapter, theirs};
use crate::ast::*;
use crate::names::Meaning;

impl<'a> Adapter<'_, 'a> {
    /// Also gives the offset of its end, before any further `;`.
    pub(super) fn external_declaration(
        &mut self,
        declaration: &theirs::ExternalDeclaration,
    ) -> (ExternalDeclaration<'a>, usize) {
        use theirs::ExternalDeclaration as Their;
        match declaration {
            Their::Declaration(it) => (ExternalDeclaration::Declaration(self.declaration(it)), it.span.end),
            Their::StaticAssert(it) => (ExternalDeclaration::StaticAssert(self.static_assert(it)), it.span.end),
            Their::FunctionDefinition(it) => match self.attributed_record(it) {
                Some(declaration) => (ExternalDeclaration::Declaration(declaration), self.text.end_of_next(it)),
                None => (self.function_definition(it), it.span.end),
            },
        }
    }

    /// lang-c reads `struct __attribute__((packed)) tag { … };` as a function named `tag`.
    fn attributed_record(&mut self, function: &Node<theirs::FunctionDefinition>) -> Option<&'a Declaration<'a>> {
        use theirs::DeclarationSpecifier::{Extension, TypeSpecifier};
        let theirs::FunctionDefinition { specifiers, declarator, declarations, statement } = &function.node;
        let [Node { node: TypeSpecifier(Node { node: theirs::TypeSpecifier::Struct(keyword), .. }), .. }, rest @ ..] =
            &specifiers[..]
        else {
            return None;
        };
        let theirs::DeclaratorKind::Identifier(tag) = &declarator.node.kind.node else { return None };
        let theirs::Statement::Compound(items) = &statement.node else { return None };
        let extensions = rest.iter().map(|it| if let Extension(list) = &it.node { Some(list) } else { None });
        let fields = items
            .iter()
            .map(|it| if let theirs::BlockItem::Declaration(field) = &it.node { Some(field) } else { None });
        let extensions = extensions.collect::<Option<Vec<_>>>()?;
        let fields = fields.collect::<Option<Vec<_>>>()?;
        let is_bare = keyword.node.identifier.is_none()
            && keyword.node.declarations.is_none()
            && declarator.node.derived.is_empty()
            && declarations.is_empty();
        if !is_bare || self.text.after(statement).kind != TokenKind::Semicolon {
            return None;
        }
        let attributes = self.attributes(extensions.into_iter().flatten());
        let tag = Some(self.identifier(tag));
        let members = self.each(fields, Self::declaration_as_member);
        let record = Record {
            kind: record_kind(&keyword.node),
            attributes,
            tag,
            body: Some(self.record_body(members, statement)),
        };
        let specifiers =
            self.slice(&[Specifier { loc: self.text.start(keyword), kind: SpecifierKind::Record(self.node(record)) }]);
        Some(self.extension(function.span.start, |it, loc, is_extension| {
            it.node(Declaration { loc, is_extension, is_recovered: false, specifiers, declarators: &[] })
        }))
    }

    fn declaration_as_member(&mut self, field: &Node<theirs::Declaration>) -> Member<'a> {
        let Declaration { loc, is_extension, specifiers, declarators, .. } = *self.scoped(|it| it.declaration(field));
        let is_for_object = |it: &Specifier| {
            matches!(it.kind, SpecifierKind::Storage(_) | SpecifierKind::Inline | SpecifierKind::Noreturn)
        };
        if specifiers.iter().any(is_for_object) || declarators.iter().any(|it| it.initializer.is_some()) {
            self.misread(loc, format_args!("takes this member for a local variable"));
            return Member::Empty(loc);
        }
        let declarators = self.each(declarators, |_, it| MemberDeclarator { declarator: it.declarator, width: None });
        Member::Declaration(MemberDeclaration { loc, is_extension, specifiers, declarators })
    }

    fn function_definition(&mut self, function: &Node<theirs::FunctionDefinition>) -> ExternalDeclaration<'a> {
        let theirs::FunctionDefinition { specifiers, declarator, declarations, statement } = &function.node;
        self.extension(function.span.start, |it, loc, is_extension| {
            let specifiers = it.specifiers(specifiers);
            let declarator = it.declarator(declarator);
            let (Some(name), Some(own)) = (declarator.name, declarator.function()) else {
                error!(
                    it.diagnostics,
                    SYNTAX,
                    it.text.start(statement),
                    "function body after a declarator that is not a function"
                );
                return ExternalDeclaration::Error(loc);
            };
            if let (Parameters::Prototype { .. }, Some(first)) = (own.parameters, declarations.first()) {
                it.misread(
                    it.text.start(first),
                    format_args!("takes this for an old-style parameter, though it follows a prototype"),
                );
            }
            it.names.declare(name, Meaning::Value);
            let (parameter_declarations, body) = it.scoped(|it| {
                it.names.redeclare_parameters(own.parameters);
                (it.each(declarations, |it, declaration| *it.declaration(declaration)), it.block(statement))
            });
            ExternalDeclaration::Function(it.node(FunctionDefinition {
                loc,
                is_extension,
                is_recovered: false,
                specifiers,
                declarator,
                parameter_declarations,
                body,
            }))
        })
    }

    pub(super) fn declaration(&mut self, declaration: &Node<theirs::Declaration>) -> &'a Declaration<'a> {
        self.extension(declaration.span.start, |it, loc, is_extension| {
            let specifiers = it.specifiers(&declaration.node.specifiers);
            let declarators = it.each(&declaration.node.declarators, |it, each| {
                let declarator = it.declarator(&each.node.declarator);
                it.names.declare_declarator(&declarator, Meaning::declared_by(specifiers));
                InitDeclarator {
                    declarator,
                    initializer: each.node.initializer.as_ref().map(|value| it.initializer(value)),
                }
            });
            it.node(Declaration { loc, is_extension, is_recovered: false, specifiers, declarators })
        })
    }

    pub(super) fn static_assert(&mut self, assertion: &Node<theirs::StaticAssert>) -> &'a StaticAssert<'a> {
        self.extension(assertion.span.start, |it, loc, is_extension| {
            let condition = it.expression(&assertion.node.expression);
            let message = Some(it.string_literal(&assertion.node.message));
            it.node(StaticAssert { loc, is_extension, condition, message })
        })
    }

    pub(super) fn type_name(&mut self, ty: &Node<theirs::TypeName>) -> &'a TypeName<'a> {
        let specifiers = self.specifiers_and_qualifiers(&ty.node.specifiers);
        let declarator = self.optional_declarator(ty.node.declarator.as_ref(), self.text.after(ty).loc);
        self.node(TypeName { loc: self.text.start(ty), specifiers, declarator })
    }

    pub(super) fn optional_declarator(
        &mut self,
        declarator: Option<&Node<theirs::Declarator>>,
        at: Loc,
    ) -> Declarator<'a> {
        declarator.map_or(Declarator::empty(at), |declarator| self.declarator(declarator))
    }

    fn declarator(&mut self, declarator: &Node<theirs::Declarator>) -> Declarator<'a> {
        let mut adapted = Declarator::empty(Loc::NONE);
        let mut derivations = Vec::new();
        self.derive(&declarator.node, &mut adapted, &mut derivations);
        let extensions = &declarator.node.extensions;
        let asm_label = extensions.iter().find_map(|extension| match &extension.node {
            theirs::Extension::AsmLabel(label) => Some(self.string_literal(label)),
            _ => None,
        });
        Declarator {
            derivations: self.slice(&derivations),
            asm_label,
            attributes: self.attributes(extensions),
            ..adapted
        }
    }

    /// lang-c lists each level's pointers and then its suffixes, both as they are written.
    fn derive(&mut self, level: &theirs::Declarator, adapted: &mut Declarator<'a>, out: &mut Vec<Derivation<'a>>) {
        match &level.kind.node {
            theirs::DeclaratorKind::Abstract => adapted.loc = self.text.start(&level.kind),
            theirs::DeclaratorKind::Identifier(identifier) => {
                let Identifier { name, loc } = self.identifier(identifier);
                adapted.name = Some(name);
                adapted.loc = loc;
            }
            theirs::DeclaratorKind::Declarator(inner) => {
                self.derive(&inner.node, adapted, out);
                let attributes = self.attributes(&inner.node.extensions);
                if !attributes.is_empty() {
                    out.push(Derivation::Attributes(attributes));
                }
            }
        }
        let is_pointer = |derived: &&Node<_>| {
            matches!(derived.node, theirs::DerivedDeclarator::Pointer(_) | theirs::DerivedDeclarator::Block(_))
        };
        let (pointers, suffixes) = level.derived.split_at(level.derived.iter().take_while(is_pointer).count());
        for derived in suffixes.iter().chain(pointers.iter().rev()) {
            out.push(self.derivation(derived));
        }
    }

    fn derivation(&mut self, derived: &Node<theirs::DerivedDeclarator>) -> Derivation<'a> {
        use theirs::DerivedDeclarator::*;
        let loc = self.text.start(derived);
        let parameters = match &derived.node {
            // A block pointer is declared, assigned and called as a function pointer is.
            Pointer(qualifiers) | Block(qualifiers) => {
                let qualifiers = self.specifier_list(qualifiers, |it, written| match written {
                    theirs::PointerQualifier::TypeQualifier(written) => qualifier(written),
                    theirs::PointerQualifier::Extension(list) => Some(SpecifierKind::Attributes(it.attributes(list))),
                });
                return Derivation::Pointer { loc, qualifiers, is_block: false };
            }
            Array(array) => return Derivation::Array(self.array(loc, &array.node)),
            KRFunction(names) => Parameters::Identifiers(self.each(names, Self::identifier)),
            Function(function) if function.node.parameters.is_empty() => Parameters::Identifiers(&[]),
            Function(function) => {
                let list = self.scoped(|it| it.each(&function.node.parameters, Self::parameter));
                let ellipsis = (function.node.ellipsis == theirs::Ellipsis::Some).then(|| self.text.last(function));
                Parameters::Prototype { forward: &[], list, ellipsis }
            }
        };
        let close = self.text.last(derived);
        Derivation::Function(self.node(FunctionDerivation { loc, parameters, close, is_recovered: false }))
    }

    fn array(&mut self, loc: Loc, array: &theirs::ArrayDeclarator) -> &'a ArrayDerivation<'a> {
        use theirs::ArraySize::*;
        let located = |written| Some(Specifier { loc: self.text.start(written), kind: qualifier(written)? });
        let qualifiers = self.slice(&array.qualifiers.iter().filter_map(located).collect::<Vec<_>>());
        let size = match &array.size {
            Unknown => ArraySize::Unspecified,
            VariableUnknown => ArraySize::Star,
            VariableExpression(size) | StaticExpression(size) => ArraySize::Expr(self.expression(size)),
        };
        self.node(ArrayDerivation { loc, qualifiers, is_static: matches!(array.size, StaticExpression(_)), size })
    }

    fn parameter(&mut self, parameter: &Node<theirs::ParameterDeclaration>) -> Parameter<'a> {
        let theirs::ParameterDeclaration { specifiers, declarator, extensions } = &parameter.node;
        let specifiers = self.specifiers(specifiers);
        let mut declarator = self.optional_declarator(declarator.as_ref(), self.text.after(parameter).loc);
        let trailing = self.attributes(extensions);
        declarator.attributes = self.slice(&[declarator.attributes, trailing].concat());
        self.names.declare_declarator(&declarator, Meaning::Value);
        Parameter { loc: self.text.start(parameter), specifiers, declarator }
    }
}

//! Declarations at file and block scope, typedefs and static assertions.

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_parser::ast::{self, SpecifierKind, StorageClass};
use ctyck_scope::{AttributeFlags, Symbol, SymbolData, SymbolKind};
use ctyck_target::builtins::Subjects;
use ctyck_typed::Declared;

use super::Place;
use super::declarator::{Shape, attribute_lists};
use super::specifiers::{Specified, TypeSource};
use super::storage;
use crate::Check;
use crate::checker::Mode;

impl<'a> Check<'_, 'a> {
    /// If there is no declarator, any bounds of the specifiers are left in `self.bounds`.
    pub(crate) fn declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> &'a [Declared<'a>] {
        self.is_faulty |= declaration.is_recovered;
        let trailing = if let [only] = declaration.declarators { only.declarator.attributes } else { &[] };
        let mode = Mode {
            is_extension: self.mode.is_extension || declaration.is_extension,
            is_deprecated: self.mode.is_deprecated || self.is_marked_deprecated(declaration.specifiers, trailing),
            ..self.mode
        };
        self.in_mode(mode, |check| {
            let first_bound = check.bounds.len();
            let specified =
                check.specifiers(declaration.specifiers, Place::Ordinary, declaration.declarators.is_empty());
            if declaration.declarators.is_empty() && !declaration.is_recovered {
                check.declaration_without_declarator(&specified, declaration);
            }
            let is_inferred = matches!(specified.source, TypeSource::Auto | TypeSource::AutoType);
            if let Some(second) = declaration.declarators.get(1).filter(|_| is_inferred) {
                error!(
                    check.diagnostics,
                    INVALID_DECLARATION,
                    second.declarator.loc,
                    "a declaration that infers its type may declare only one name"
                );
            }
            if specified.storage.is_constexpr {
                check.forbid_tag_definitions(specified.list);
            }
            let arena = check.arena;
            &*arena.alloc_slice_fill_iter(declaration.declarators.iter().map(|item| match is_inferred {
                true => check.inferred_object(&specified, item, first_bound),
                false => check.init_declarator(&specified, item, first_bound),
            }))
        })
    }

    #[inline]
    pub(super) fn is_marked_deprecated(&self, specifiers: ast::Specifiers<'a>, trailing: ast::Attributes<'a>) -> bool {
        let is_deprecated =
            |attribute: &ast::Attribute| matches!(attribute.name.name.as_bytes(), b"deprecated" | b"__deprecated__");
        attribute_lists(specifiers).flatten().chain(trailing).any(is_deprecated)
    }

    fn init_declarator(
        &mut self,
        specified: &Specified<'a>,
        item: &'a ast::InitDeclarator<'a>,
        first_bound: usize,
    ) -> Declared<'a> {
        let declarator = &item.declarator;
        let loc = declarator.loc;
        self.complain_of_implicit_int(specified, declarator.name, loc);
        let mut shape = self.declarator(specified, declarator, Place::Ordinary, None);
        let bounds = self.take_bounds(first_bound);
        if shape.ty.is_variably_modified() && self.scopes.depth() == 0 {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                loc,
                "'{}' has the variably modified type {} at file scope",
                name_of(declarator),
                shape.ty.quoted()
            );
            shape.ty = self.error_type();
        }
        let is_typedef = specified.storage.is(StorageClass::Typedef);
        let (symbol, initializer) = if is_typedef || shape.ty.is_function() {
            let symbol = if is_typedef {
                self.typedef(specified, declarator, shape)
            } else {
                self.declare_function(specified, declarator, shape, None)
            };
            if item.initializer.is_some() {
                let what = if is_typedef { "typedef" } else { "function" };
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER,
                    loc,
                    "the {what} '{}' cannot have an initializer",
                    symbol.name()
                );
            }
            (symbol, None)
        } else {
            let symbol = self.declare_object(specified, declarator, shape, item.initializer.is_some());
            (symbol, item.initializer.map(|initializer| self.initialize_object(symbol, initializer)))
        };
        self.finish_declarator(Declared { loc, symbol, bounds, initializer })
    }

    #[inline]
    pub(super) fn finish_declarator(&mut self, declared: Declared<'a>) -> Declared<'a> {
        let symbol = declared.symbol;
        if symbol.ty().is_variably_modified() || symbol.kind() == SymbolKind::Object && symbol.ty().has_variable_size()
        {
            self.jumps.enter_variably_modified(symbol);
        }
        self.note_symbol(symbol, declared.loc);
        declared
    }

    /// gcc's reading of C23 6.7.1p12, on underspecified declarations.
    fn forbid_tag_definitions(&self, specifiers: ast::Specifiers) {
        let defines = |specifier: &&ast::Specifier| match specifier.kind {
            SpecifierKind::Record(record) => record.body.is_some(),
            SpecifierKind::Enum(enumeration) => enumeration.body.is_some(),
            _ => false,
        };
        if let Some(specifier) = specifiers.iter().find(defines) {
            error!(
                self.diagnostics,
                INVALID_DECLARATION, specifier.loc, "a 'constexpr' declaration cannot define a type"
            );
        }
    }

    // C17 6.7.8
    fn typedef(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        mut shape: Shape<'a>,
    ) -> Symbol {
        let (name, loc, is_local) = (name_of(declarator), declarator.loc, self.scopes.depth() > 0);
        self.forbid_function_specifiers(specified, "a typedef", loc);
        self.forbid_alignas(specified, "a typedef", loc);
        let attributes = self.declaration_attributes(specified, declarator, Subjects::TYPEDEF, &mut shape);
        if attributes.is_some_and(|attributes| attributes.flags.contains(AttributeFlags::TRANSPARENT_UNION)) {
            self.make_transparent(shape.ty);
        }
        let mut data =
            SymbolData::new(name, loc, SymbolKind::Typedef, self.scopes.types.typedef(name, shape.ty, is_local));
        data.attributes = attributes.map(|attributes| self.scopes.types.store(attributes, is_local));
        self.declare_unlinked(data)
    }

    // C17 6.7p2
    fn declaration_without_declarator(&mut self, specified: &Specified<'a>, declaration: &'a ast::Declaration<'a>) {
        let loc = declaration.loc;
        let only_attributes =
            specified.list.iter().all(|specifier| matches!(specifier.kind, SpecifierKind::Attributes(_)));
        if only_attributes && specified.has_attributes {
            for list in attribute_lists(specified.list) {
                self.statement_attributes(list, false);
            }
            return;
        } else if specified.ty.holds_error() {
            return;
        }
        let declares = |specifier: &ast::Specifier| match specifier.kind {
            SpecifierKind::Record(record) => Some(record.tag.is_some()),
            SpecifierKind::Enum(_) => Some(true),
            _ => None,
        };
        let is_file_scope = self.scopes.depth() == 0;
        let class = specified.storage.any();
        if specified.inline_loc.or(specified.noreturn_loc).is_some() {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS, loc, "a function specifier in a declaration that declares no function"
            );
        } else if let Some(class) = class.filter(|&it| {
            it == StorageClass::Constexpr || is_file_scope && matches!(it, StorageClass::Auto | StorageClass::Register)
        }) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'{}' in a declaration that declares no object",
                storage::spelling(class)
            );
        } else if matches!(specified.source, TypeSource::Auto | TypeSource::AutoType) {
            error!(
                self.diagnostics,
                INVALID_DECLARATION, loc, "a declaration that infers its type needs a variable with an initializer"
            );
        } else if specified.list.iter().find_map(declares) != Some(true) {
            pedwarn!(self.diagnostics, EMPTY_DECLARATION, loc, "this declaration does not declare anything");
        } else if class.is_some() || !specified.qualifiers.is_empty() || specified.alignas_loc.is_some() {
            warning!(
                self.diagnostics,
                EMPTY_DECLARATION,
                loc,
                "the storage class, qualifier or alignment is useless, since no object is declared"
            );
        }
    }

    // C23 6.7.12
    pub(crate) fn static_assertion(&mut self, assertion: &'a ast::StaticAssert<'a>) {
        self.extension_if(assertion.is_extension, |check| {
            if !check.dialect.c11() {
                pedantic!(check, assertion.loc, "ISO C before C11 does not have '_Static_assert'");
            } else if assertion.message.is_none() && !check.dialect.c23() {
                pedantic!(check, assertion.loc, "ISO C before C23 needs a message in '_Static_assert'");
            }
            if let Some(message) = assertion.message {
                check.string(message);
            }
            let value = check.integer_constant(assertion.condition, "the condition of a static assertion");
            if value.and_then(|value| value.integer()) == Some(0) {
                let pieces = assertion.message.unwrap_or_default().iter();
                let message: String = pieces
                    .enumerate()
                    .map(|(index, piece)| format!("{} {}", if index == 0 { ":" } else { "" }, piece.spelling))
                    .collect();
                error!(check.diagnostics, STATIC_ASSERT, assertion.loc, "static assertion failed{message}");
            }
        });
    }
}

/// The parser gives a name to every declarator of a declaration or a definition.
#[inline]
pub(super) fn name_of(declarator: &ast::Declarator) -> ctyck_source::Name {
    declarator.name.unwrap_or_else(|| ctyck_source::Name::new(""))
}

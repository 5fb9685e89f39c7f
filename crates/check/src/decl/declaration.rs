//! Declarations at file and block scope (C17 6.7), and typedefs.

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_parser::ast::{self, SpecifierKind, StorageClass};
use ctyck_scope::{AttributeFlags, Brand, Linkage, Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::Name;
use ctyck_target::builtins::Subjects;
use ctyck_typed::Declared;

use super::declarator::{DerivedType, attribute_lists};
use super::specifiers::Specified;
use super::{DeclarationContext, storage};
use crate::checker::Mode;
use crate::{Check, Referent, Role};

impl<'a> Check<'_, 'a> {
    /// If there is no declarator, any bounds of the specifiers are left in `self.bounds`.
    pub(crate) fn declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> &'a [Declared<'a>] {
        self.has_errors |= declaration.is_recovered;
        let trailing_attributes = match declaration.declarators {
            [only] => only.declarator.attributes,
            _ => &[],
        };
        let mode = Mode {
            is_extension: self.mode.is_extension || declaration.is_extension,
            is_deprecated: self.mode.is_deprecated
                || self.is_marked_deprecated(declaration.specifiers, trailing_attributes),
            ..self.mode
        };
        self.in_mode(mode, |check| check.declare_all(declaration))
    }

    #[inline]
    fn declare_all(&mut self, declaration: &'a ast::Declaration<'a>) -> &'a [Declared<'a>] {
        let declarators = declaration.declarators;
        let first_bound = self.bounds.len();
        let mut specified =
            self.specifiers(declaration.specifiers, DeclarationContext::Ordinary, declarators.is_empty());
        if self.dialect.sparse {
            let first = declarators.first().and_then(|first| first.declarator.name);
            specified.ty = self.restricted_by_specifiers(specified.list, first, specified.ty);
        }
        if declarators.is_empty() && !declaration.is_recovered {
            self.declaration_without_declarator(&specified, declaration);
        }
        if specified.is_inferred()
            && let Some(second) = declarators.get(1)
        {
            let loc = second.declarator.loc;
            error!(
                self.diagnostics,
                INVALID_DECLARATION, loc, "'auto' and '__auto_type' can declare only one variable at a time"
            );
        }
        if specified.storage.is_constexpr {
            self.forbid_tag_definitions(specified.list);
        }
        let arena = self.arena;
        arena.alloc_slice_fill_iter(declarators.iter().map(|item| {
            if specified.is_inferred() {
                self.inferred_object(&specified, item, first_bound)
            } else {
                self.init_declarator(&specified, item, first_bound)
            }
        }))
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
        self.report_implicit_int(specified, declarator.name, loc);
        let mut derived = self.declarator(specified, declarator, DeclarationContext::Ordinary, None);
        let bounds = self.take_bounds(first_bound);
        if derived.ty.is_variably_modified() && self.is_file_scope() {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                loc,
                "variably modified type at file scope: '{}' has type {}",
                name_of(declarator),
                derived.ty.quoted()
            );
            derived.ty = self.error_type();
        }
        let is_typedef = specified.storage.is(StorageClass::Typedef);
        let (symbol, initializer) = if is_typedef || derived.ty.is_function() {
            let symbol = if is_typedef {
                self.typedef(specified, declarator, derived)
            } else {
                self.declare_function(specified, declarator, derived, None)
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
            let symbol = self.declare_object(specified, declarator, derived, item.initializer.is_some());
            let initializer = item.initializer.map(|initializer| self.initialize_object(symbol, initializer));
            self.warn_of_finished_object(&symbol.get(), initializer.is_some());
            (symbol, initializer)
        };
        self.finish_declarator(Declared { loc, symbol, bounds, initializer })
    }

    #[inline]
    pub(super) fn finish_declarator(&mut self, declared: Declared<'a>) -> Declared<'a> {
        let symbol = declared.symbol;
        let is_variable_size_object = || symbol.kind() == SymbolKind::Object && symbol.ty().has_variable_size();
        if symbol.ty().is_variably_modified() || is_variable_size_object() {
            self.jumps.enter_variably_modified(symbol);
        }
        if self.watch.is_some() {
            self.refer(declared.loc, Referent::Symbol(symbol), role_of(&declared));
        }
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
        mut derived: DerivedType<'a>,
    ) -> Symbol {
        let name = name_of(declarator);
        let loc = declarator.loc;
        let is_local = self.is_local_scope();
        self.forbid_function_specifiers(specified, "a typedef", loc);
        self.forbid_alignas(specified, "a typedef", loc);
        let attributes = self.declaration_attributes(specified, declarator, Subjects::TYPEDEF, &mut derived);
        if attributes.is_some_and(|attributes| attributes.flags.contains(AttributeFlags::TRANSPARENT_UNION)) {
            self.make_transparent(derived.ty);
        }
        // A restricted type is kept apart by stricter rules already.
        if self.dialect.is_distinct_type(name) && !matches!(derived.ty.brand(), Some(Brand::Bitwise(_))) {
            derived.ty = self.scopes.types.branded(derived.ty, Brand::Distinct(name));
        }
        let ty = self.scopes.types.typedef(name, derived.ty, is_local);
        let mut data = SymbolData::new(name, loc, SymbolKind::Typedef, ty);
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
        }
        if specified.ty.holds_error() {
            return;
        }
        // `None` for a specifier that is not a struct, union or enum.
        let declares_name = |specifier: &ast::Specifier| match specifier.kind {
            SpecifierKind::Record(record) => Some(record.tag.is_some()),
            SpecifierKind::Enum(_) => Some(true),
            _ => None,
        };
        let declares_something = specified.list.iter().find_map(declares_name) == Some(true);
        let needs_object = |class: &StorageClass| match class {
            StorageClass::Constexpr => true,
            StorageClass::Auto | StorageClass::Register => self.is_file_scope(),
            _ => false,
        };
        let class = specified.storage.any();
        if specified.has_function_specifier() {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS, loc, "'inline' or '_Noreturn' in a declaration that declares no function"
            );
        } else if let Some(class) = class.filter(needs_object) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'{}' in a declaration that declares no object",
                storage::spelling(class)
            );
        } else if specified.is_inferred() {
            error!(
                self.diagnostics,
                INVALID_DECLARATION, loc, "'auto' and '__auto_type' need a variable with an initializer"
            );
        } else if !declares_something {
            pedwarn!(self.diagnostics, EMPTY_DECLARATION, loc, "empty declaration: nothing is declared here");
        } else if class.is_some() || !specified.qualifiers.is_empty() || specified.alignas_loc.is_some() {
            warning!(
                self.diagnostics,
                EMPTY_DECLARATION,
                loc,
                "useless storage class, qualifier or alignment: no variable is declared here"
            );
        }
    }
}

fn role_of(declared: &Declared) -> Role {
    let data = declared.symbol.get();
    let is_definition = match data.kind {
        SymbolKind::Function => false,
        _ if data.linkage == Linkage::None => true,
        _ => data.loc == declared.loc && data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE),
    };
    if is_definition { Role::Definition } else { Role::Declaration }
}

/// The parser gives a name to every declarator of a declaration or a definition.
#[inline]
pub(super) fn name_of(declarator: &ast::Declarator) -> Name {
    declarator.name.unwrap_or_else(|| Name::new(""))
}

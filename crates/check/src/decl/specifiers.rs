//! Lists of declaration specifiers.

use ctyck_diagnostics::{Understanding, error, pedwarn, permerror};
use ctyck_parser::ast::{self, SpecifierKind, StorageClass, TypeOrExpr};
use ctyck_scope::{Symbol, SymbolKind, Tag, Type};
use ctyck_source::{Loc, Name};
use ctyck_typed::BoundValue;
use smallvec::SmallVec;

use super::DeclarationContext;
use super::basic_type::TypeSpecifiers;
use super::qualifiers::WrittenQualifiers;
use super::storage::{self, StorageClasses};
use crate::Check;

/// Attributes that were written on a type, but belong to the declaration.
pub(super) type DeferredAttributes<'a> = SmallVec<[ast::Attribute<'a>; 2]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSource {
    Written,
    ImplicitInt,
    /// C23's `auto`
    Auto,
    /// GNU's `__auto_type`
    AutoType,
}

/// What a list of specifiers says.
pub(crate) struct Specified<'a> {
    pub(super) list: ast::Specifiers<'a>,
    /// With its qualifiers. `int` if it is to be inferred.
    pub(super) ty: Type,
    pub(super) source: TypeSource,
    pub(super) qualifiers: WrittenQualifiers,
    pub(super) storage: StorageClasses,
    pub(super) inline_loc: Option<Loc>,
    pub(super) noreturn_loc: Option<Loc>,
    pub(super) alignas_loc: Option<Loc>,
    pub(super) alignas: Option<u32>,
    pub(super) typedef: Option<Symbol>,
    pub(super) has_attributes: bool,
    pub(super) deferred: &'a [ast::Attribute<'a>],
}

impl Specified<'_> {
    #[inline]
    pub(super) fn is_inferred(&self) -> bool {
        matches!(self.source, TypeSource::Auto | TypeSource::AutoType)
    }

    /// `inline` or `_Noreturn`.
    #[inline]
    pub(super) fn has_function_specifier(&self) -> bool {
        self.inline_loc.is_some() || self.noreturn_loc.is_some()
    }
}

impl<'a> Check<'_, 'a> {
    /// `stands_alone`: no declarator follows.
    #[inline(always)]
    pub(super) fn specifiers(
        &mut self,
        list: ast::Specifiers<'a>,
        context: DeclarationContext,
        stands_alone: bool,
    ) -> Specified<'a> {
        let mut specified = Specified {
            list,
            ty: self.scopes.types.int(),
            source: TypeSource::Written,
            qualifiers: WrittenQualifiers::default(),
            storage: StorageClasses::default(),
            inline_loc: None,
            noreturn_loc: None,
            alignas_loc: None,
            alignas: None,
            typedef: None,
            has_attributes: false,
            deferred: &[],
        };
        self.read_specifiers(&mut specified, context, stands_alone);
        specified
    }

    /// It fills the result in where that stays: to copy what was just written piece by piece stalls the processor.
    #[inline(never)]
    fn read_specifiers(&mut self, specified: &mut Specified<'a>, context: DeclarationContext, stands_alone: bool) {
        let list = specified.list;
        let mut words = TypeSpecifiers::default();
        let mut type_attributes: ast::Attributes = &[];
        let is_not_attribute = |specifier: &&ast::Specifier| !matches!(specifier.kind, SpecifierKind::Attributes(_));
        let is_anonymous_member = stands_alone && context == DeclarationContext::Member;
        // As in `struct s;`.
        let is_bare = stands_alone && !is_anonymous_member && list.iter().filter(is_not_attribute).count() == 1;
        for specifier in list {
            let loc = specifier.loc;
            let is_late = || !words.is_empty() || !specified.qualifiers.is_empty();
            match specifier.kind {
                SpecifierKind::Basic(word) => self.add_keyword(&mut words, word, loc),
                SpecifierKind::BitInt(width) => self.add_bit_int(&mut words, width, loc),
                SpecifierKind::Qualifier(qualifier) => self.add_qualifier(&mut specified.qualifiers, qualifier, loc),
                SpecifierKind::Storage(class) => {
                    if is_late() {
                        self.warn_of_late_specifier(storage::spelling(class), loc);
                    }
                    self.add_storage_class(&mut specified.storage, class, loc);
                }
                SpecifierKind::Inline => {
                    if is_late() {
                        self.warn_of_late_specifier("inline", loc);
                    }
                    specified.inline_loc = Some(loc);
                }
                SpecifierKind::Noreturn => specified.noreturn_loc = Some(loc),
                SpecifierKind::Alignas(operand) => {
                    specified.alignas_loc = Some(loc);
                    specified.alignas = specified.alignas.max(self.alignas(operand, loc));
                }
                SpecifierKind::Attributes(_) => specified.has_attributes = true,
                SpecifierKind::TypeAttributes(attributes) => type_attributes = attributes,
                SpecifierKind::AutoType => {
                    specified.source = TypeSource::AutoType;
                    let ty = if context == DeclarationContext::Ordinary {
                        specified.ty
                    } else {
                        self.misplaced_inference(loc)
                    };
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::TypedefName(name) => {
                    specified.typedef = self.typedef_named(name, loc);
                    let ty = specified.typedef.map_or(self.scopes.types.error, Symbol::ty);
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::Record(record) => {
                    let ty = self.record_specifier(record, loc, is_bare);
                    if record.body.is_some()
                        && !is_anonymous_member
                        && let Some(body) = ty.record().and_then(Tag::body)
                        && !body.has_errors
                    {
                        self.check_counted_members(&body);
                    }
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::Enum(enumeration) => {
                    let ty = self.enum_specifier(enumeration, loc, is_bare);
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::Typeof { operand, is_unqualified } => {
                    let ty = self.type_of(operand, is_unqualified);
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::Atomic(type_name) => {
                    let ty = self.atomic_specifier(type_name, loc);
                    self.add_type(&mut words, ty, loc);
                }
                SpecifierKind::Error => self.add_type(&mut words, self.scopes.types.error, loc),
            }
        }
        self.decide_type_source(specified, words.is_empty(), context);
        let mut ty = self.spelled_type(&words);
        if !type_attributes.is_empty() {
            let mut deferred = DeferredAttributes::new();
            ty = self.type_attributes(type_attributes, ty, &mut deferred);
            specified.deferred = self.arena.alloc_slice_copy(&deferred);
        }
        self.has_errors |= ty.holds_error();
        specified.ty = if specified.is_inferred() { ty } else { self.qualify(ty, specified.qualifiers) };
        if self.dialect.sparse {
            specified.ty = self.placed_by_specifiers(list, specified.ty);
        }
    }

    #[inline]
    fn decide_type_source(&self, specified: &mut Specified<'a>, has_no_type: bool, context: DeclarationContext) {
        let storage = &mut specified.storage;
        let has_auto = storage.has_extra_auto || (self.dialect.c23() && storage.is(StorageClass::Auto));
        if has_no_type && has_auto && context == DeclarationContext::Ordinary {
            specified.source = TypeSource::Auto;
            storage.remove_auto();
        } else if has_no_type {
            specified.source = TypeSource::ImplicitInt;
        } else if storage.has_extra_auto {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                storage.loc,
                "'auto' can be combined with another storage class only where the type is inferred"
            );
        }
    }

    fn misplaced_inference(&mut self, loc: Loc) -> Type {
        error!(self.diagnostics, INVALID_SPECIFIERS, loc, "'__auto_type' needs a variable with an initializer");
        self.error_type()
    }

    #[inline(always)]
    pub(super) fn report_implicit_int(&self, specified: &Specified, name: Option<Name>, loc: Loc) {
        if specified.source != TypeSource::ImplicitInt {
            return;
        }
        if self.diagnostics.lacks_header() {
            self.diagnostics.lose_understanding(Understanding::Misread);
        } else {
            let name = name.map(|name| format!(" of '{name}'")).unwrap_or_default();
            permerror!(self.diagnostics, IMPLICIT_INT, loc, "implicit 'int': the type{name} is missing");
        }
    }

    #[inline]
    fn typedef_named(&mut self, name: Name, loc: Loc) -> Option<Symbol> {
        // The parser knows which names are typedefs. If the two disagree, the name's declaration had an error.
        let symbol = self.scopes.find(name)?.item;
        self.use_symbol(symbol, loc);
        if symbol.kind() == SymbolKind::Typedef { Some(symbol) } else { None }
    }

    // C23 6.7.3.6
    #[inline(never)]
    fn type_of(&mut self, operand: TypeOrExpr<'a>, is_unqualified: bool) -> Type {
        let ty = match operand {
            TypeOrExpr::Type(type_name) => self.type_name(type_name),
            TypeOrExpr::Expr(expr) => {
                let value = self.unevaluated(|check| check.expr(expr));
                if value.bit_field().is_some() {
                    error!(self.diagnostics, INVALID_SPECIFIERS, expr.loc, "'typeof' cannot be applied to a bit-field");
                } else if value.ty.is_variably_modified() {
                    self.bounds.push(BoundValue { bound: None, value });
                }
                // To sparse, where an object is does not belong to its type.
                let ty = self.observed_type(value);
                if ty.holds_mark() { self.scopes.types.unplaced(ty) } else { ty }
            }
        };
        if is_unqualified { ty.unqualified() } else { ty }
    }

    // C17 6.7.4p2
    #[inline]
    pub(super) fn forbid_function_specifiers(&self, specified: &Specified, what: &str, loc: Loc) {
        if specified.has_function_specifier() {
            let word = if specified.inline_loc.is_some() { "inline" } else { "_Noreturn" };
            pedwarn!(self.diagnostics, IGNORED_SPECIFIER, loc, "'{word}' applies only to functions, not to {what}");
        }
    }
}

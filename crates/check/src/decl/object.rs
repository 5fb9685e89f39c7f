//! Declaring and defining objects (C17 6.7, 6.9.2).

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_parser::ast::{self, StorageClass};
use ctyck_scope::{
    AttributeFlags, Attributes, Length, Linkage, Qualifiers, Symbol, SymbolData, SymbolFlags, SymbolKind, Type,
};
use ctyck_source::{Loc, Spelling, names};
use ctyck_target::builtins::Subjects;
use ctyck_typed::Initializer;

use super::declaration::name_of;
use super::declarator::DerivedType;
use super::specifiers::{Specified, TypeSource};
use super::storage::{self, StorageClasses};
use super::stored_types::stored_types;
use crate::Check;
use crate::init::StorageDuration;

impl<'a> Check<'_, 'a> {
    pub(super) fn declare_object(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        mut derived: DerivedType<'a>,
        is_initialized: bool,
    ) -> Symbol {
        let name = name_of(declarator);
        let loc = declarator.loc;
        let is_local = self.is_local_scope();
        self.forbid_function_specifiers(specified, "a variable", loc);
        let storage = self.object_storage(specified.storage, declarator, is_initialized);
        let linkage = self.scopes.linkage_of(name, SymbolKind::Object, storage.for_linkage(!is_local));
        let is_extern = storage.is(StorageClass::Extern);
        let is_automatic = is_local && !is_extern && !storage.is(StorageClass::Static);

        let subject = if is_automatic {
            Subjects::AUTOMATIC
        } else if linkage == Linkage::None {
            Subjects::STATIC_LOCAL
        } else {
            Subjects::GLOBAL
        };
        let is_underspecified = storage.is_constexpr || specified.source == TypeSource::Auto;
        let is_repeated = is_underspecified && self.reports_underspecified_redeclaration(name, loc);
        let mut attributes = self.declaration_attributes(specified, declarator, subject, &mut derived);
        if storage.is(StorageClass::Register) {
            self.forbid_alignas(specified, "a 'register' variable", loc);
        } else if let Some(align) = self.specified_alignment(specified, derived.ty, loc) {
            let attributes = attributes.get_or_insert_default();
            attributes.align = attributes.align.max(Some(align));
        }
        self.add_asm_label(declarator, &mut attributes);

        let is_tentative = !is_local && !is_extern && !is_initialized && !storage.is(StorageClass::Register);
        let mut data = SymbolData { linkage, ..SymbolData::new(name, loc, SymbolKind::Object, derived.ty) };
        data.flags.set(SymbolFlags::AUTOMATIC, is_automatic);
        data.flags.set(SymbolFlags::REGISTER, storage.is(StorageClass::Register));
        data.flags.set(SymbolFlags::THREAD_LOCAL, storage.is_thread_local);
        data.flags.set(SymbolFlags::CONSTEXPR, storage.is_constexpr);
        data.flags.set(SymbolFlags::EXTERN, is_extern);
        data.flags.set(SymbolFlags::DEFINED, is_initialized || linkage == Linkage::None);
        data.flags.set(SymbolFlags::TENTATIVE, is_tentative);
        data.flags.set(SymbolFlags::STARTS_UNSET, is_automatic && !is_initialized);
        data.attributes = attributes.map(|attributes| self.scopes.types.store(attributes, is_local));
        data.parameter_bounds = self.store_parameter_bounds(derived.parameter_bounds, is_local);
        if storage.is_constexpr {
            data.ty = data.ty.qualified(Qualifiers::CONST);
        }
        if !is_extern {
            self.note_whole_use(data.ty);
        }
        if is_repeated || !self.is_valid_object(&data, is_initialized) {
            data.ty = self.error_type();
        }
        if linkage == Linkage::None { self.declare_unlinked(data) } else { self.declare_linked(data, None) }
    }

    #[inline]
    pub(super) fn add_asm_label(&mut self, declarator: &'a ast::Declarator<'a>, attributes: &mut Option<Attributes>) {
        if let Some(label) = declarator.asm_label {
            attributes.get_or_insert_default().asm_label = Some(Spelling::new(self.asm_string(label)));
        }
    }

    /// Reports the storage classes that are invalid here, and returns those to continue with (C17 6.7.1, 6.9p2).
    #[inline]
    fn object_storage(
        &self,
        mut storage: StorageClasses,
        declarator: &ast::Declarator,
        is_initialized: bool,
    ) -> StorageClasses {
        let name = name_of(declarator);
        let loc = declarator.loc;
        let is_local = self.is_local_scope();
        match storage.class {
            Some(StorageClass::Register) if !is_local && declarator.asm_label.is_some() && !is_initialized => {
                pedantic!(self, loc, "ISO C does not allow 'register' on the file-scope variable '{name}'");
            }
            Some(class @ (StorageClass::Auto | StorageClass::Register)) if !is_local => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS,
                    loc,
                    "invalid storage class: file-scope variable '{name}' cannot be '{}'",
                    storage::spelling(class)
                );
                storage.class = None;
            }
            Some(StorageClass::Extern) if is_initialized && is_local => {
                error!(
                    self.diagnostics,
                    INVALID_INITIALIZER, loc, "'extern' variable '{name}' cannot have an initializer inside a function"
                );
                storage.class = Some(StorageClass::Static);
            }
            Some(StorageClass::Extern) if is_initialized => {
                warning!(self.diagnostics, EXTERN_INITIALIZER, loc, "'extern' variable '{name}' has an initializer");
            }
            None if is_local && storage.is_thread_local => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS,
                    loc,
                    "thread-local variable '{name}' must be 'static' or 'extern' inside a function"
                );
                storage.class = Some(StorageClass::Static);
            }
            None if declarator.asm_label.is_some() && is_local => {
                warning!(
                    self.diagnostics,
                    IGNORED_SPECIFIER,
                    loc,
                    "'asm' label on the local variable '{name}' is ignored"
                );
            }
            _ => {}
        }
        if storage.is_constexpr && !is_initialized {
            error!(self.diagnostics, INVALID_INITIALIZER, loc, "'constexpr' variable '{name}' needs an initializer");
        }
        storage
    }

    #[inline]
    fn is_valid_object(&self, data: &SymbolData, is_initialized: bool) -> bool {
        let SymbolData { name, loc, ty, linkage, .. } = *data;
        let is_automatic = data.is(SymbolFlags::AUTOMATIC);
        let is_plain_scalar = ty.is_scalar() && !ty.is_enum() && ty.address_space().is_none();
        if is_automatic && is_plain_scalar && !data.is(SymbolFlags::CONSTEXPR) {
            return true;
        }
        let diagnostics = self.diagnostics;
        let is_open_array = ty.length() == Some(Length::Incomplete);
        // Only a definition needs a size, so only a definition reads the tag.
        let is_sized_by_initializer = is_open_array && is_initialized;
        let needs_size = data.is(SymbolFlags::DEFINED) && !is_sized_by_initializer;
        let is_tentative_void = data.is(SymbolFlags::TENTATIVE) && ty.is_void();
        if (needs_size && !ty.is_complete()) || is_tentative_void {
            if is_open_array {
                error!(
                    diagnostics,
                    INCOMPLETE_TYPE, loc, "missing array size: '{name}' needs a size or an initializer"
                );
            } else if !diagnostics.lacks_header() {
                error!(diagnostics, INCOMPLETE_TYPE, loc, "variable '{name}' has the incomplete type {}", ty.quoted());
            }
            return false;
        }
        if ty.is_variably_modified() && linkage != Linkage::None {
            self.report_variably_modified_linkage(data);
            return false;
        }
        if !is_automatic && needs_size && ty.has_variable_size() {
            error!(diagnostics, NOT_CONSTANT, loc, "static variable '{name}' cannot have a variable size");
            return false;
        }
        if is_automatic && let Some(space) = ty.innermost_element().address_space() {
            error!(
                diagnostics,
                INVALID_SPECIFIERS, loc, "local variable '{name}' cannot be in the address space '{space}'"
            );
            return false;
        }
        self.warn_of_object(data);
        !data.is(SymbolFlags::CONSTEXPR) || self.is_valid_constexpr(ty, loc)
    }

    // C17 6.7.6.2p2
    pub(super) fn report_variably_modified_linkage(&self, data: &SymbolData) {
        let SymbolData { name, loc, ty, .. } = *data;
        error!(
            self.diagnostics,
            INVALID_DECLARATION,
            loc,
            "variably modified type with linkage: '{name}' has type {}",
            ty.quoted()
        );
    }

    fn warn_of_object(&self, data: &SymbolData) {
        let SymbolData { name, loc, ty, linkage, .. } = *data;
        if linkage == Linkage::Internal && data.is(SymbolFlags::TENTATIVE) && !ty.is_complete() {
            pedantic!(
                self,
                loc,
                "ISO C does not allow the static variable '{name}' to have the incomplete type {}",
                ty.quoted()
            );
        } else if name == names::MAIN && linkage == Linkage::External && !self.dialect.freestanding {
            warning!(self.diagnostics, MAIN, loc, "'main' should be a function, not a variable");
        } else if linkage == Linkage::None && !data.is(SymbolFlags::AUTOMATIC) && !ty.is_const() {
            // C17 6.7.4p3
            if let Some(function) = self.inline_definition() {
                pedwarn!(
                    self.diagnostics,
                    STATIC_IN_INLINE,
                    loc,
                    "static variable '{name}' is declared in the non-static inline function '{function}'"
                );
            }
        }
    }

    // C23 6.7.2p5
    pub(crate) fn is_valid_constexpr(&self, ty: Type, loc: Loc) -> bool {
        let is_valid = has_only_const_qualifiers(ty) && !ty.is_variably_modified();
        if !is_valid && !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_DECLARATION,
                loc,
                "invalid type {} for a 'constexpr' object: no part of it may be volatile, restrict, atomic or variably modified",
                ty.quoted()
            );
        }
        is_valid
    }

    pub(super) fn initialize_object(&mut self, symbol: Symbol, syntax: ast::Initializer<'a>) -> Initializer<'a> {
        let data = symbol.get();
        let unusable = if data.is(SymbolFlags::CONSTEXPR) { Some(data.name) } else { None };
        let outer = std::mem::replace(&mut self.being_inferred, unusable);
        let (initializer, ty) =
            self.initializer(syntax, data.ty, duration_of(&data), data.has(AttributeFlags::NONSTRING));
        self.being_inferred = outer;
        if ty != data.ty {
            let ty = if data.is(SymbolFlags::LOCAL) { ty } else { self.scopes.types.escape(ty) };
            symbol.update(|data| data.ty = ty);
        }
        if let Initializer::Value(value) = initializer
            && !data.has(AttributeFlags::NONSTRING)
        {
            self.warn_if_unterminated(value, ty);
        }
        self.remember_value(symbol, initializer);
        initializer
    }
}

pub(super) fn duration_of(data: &SymbolData) -> StorageDuration {
    if data.is(SymbolFlags::CONSTEXPR) {
        StorageDuration::Constexpr
    } else if data.is(SymbolFlags::AUTOMATIC) {
        StorageDuration::Automatic
    } else {
        StorageDuration::Static
    }
}

/// Whether no part of `ty` is volatile, restrict or atomic.
fn has_only_const_qualifiers(ty: Type) -> bool {
    stored_types(ty).all(|part| (part.qualifiers() - Qualifiers::CONST).is_empty() && !part.is_atomic())
}

//! Declaring functions.

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_parser::ast::{self, StorageClass};
use ctyck_scope::{
    AttributeFlags, Attributes, Convention, FunctionType, Linkage, Storage, Symbol, SymbolData, SymbolFlags,
    SymbolKind, Type,
};
use ctyck_source::names;
use ctyck_target::IntKind;
use ctyck_target::builtins::Subjects;

use super::declaration::name_of;
use super::declarator::DerivedType;
use super::parameters::ParameterList;
use super::specifiers::Specified;
use super::storage;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// `definition`: the parameters, if a body follows.
    pub(super) fn declare_function(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        mut derived: DerivedType<'a>,
        definition: Option<&ParameterList<'a>>,
    ) -> Symbol {
        let mut name = name_of(declarator);
        let loc = declarator.loc;
        let is_local = self.is_local_scope();
        let storage = self.function_storage(specified, declarator, definition.is_some());
        self.forbid_alignas(specified, "a function", loc);
        let mut attributes = self.function_attributes(specified, declarator, &mut derived);
        if self.target.is_clang() {
            self.add_signature_attributes(specified.list, declarator, &mut attributes);
            name = self.overload_name(name, derived.ty, &mut attributes, definition.is_some());
        }
        let linkage = self.scopes.linkage_of(name, SymbolKind::Function, storage);
        let earlier = if linkage == Linkage::None { None } else { self.scopes.linked(name) };
        // A redeclaration need not repeat the calling convention.
        if let Some(known) = earlier.and_then(|earlier| earlier.ty().function())
            && derived.ty.function().is_some_and(|function| function.convention == Convention::default())
        {
            derived.ty = self.with_convention(derived.ty, known.convention);
        }
        let mut data = SymbolData { linkage, ..SymbolData::new(name, loc, SymbolKind::Function, derived.ty) };
        let is_first = linkage == Linkage::External && earlier.is_none();
        let is_overload = attributes.is_some_and(|it| it.flags.contains(AttributeFlags::OVERLOADED));
        if is_first
            && !is_overload
            && let Some(known) = self.builtin_attributes(name, derived.ty, loc)
        {
            data.flags |= SymbolFlags::BUILTIN;
            attributes = Some(known.merged(attributes.unwrap_or_default()));
        }

        let is_inline = specified.inline_loc.is_some() && name != names::MAIN;
        let has_gnu_inline = self.dialect.has_gnu89_inline()
            || attributes.is_some_and(|it| it.flags.contains(AttributeFlags::GNU_INLINE));
        let has_prototype = derived.ty.function().is_none_or(|function| function.has_prototype);
        // GNU C89 and C99 give `extern inline` opposite meanings.
        let omits_definition = if has_gnu_inline { storage == Storage::Extern } else { storage != Storage::Extern };
        data.flags.set(SymbolFlags::INLINE, is_inline);
        data.flags.set(SymbolFlags::INLINE_ONLY, is_inline && linkage == Linkage::External && omits_definition);
        data.flags.set(SymbolFlags::EXTERN, storage == Storage::Extern);
        data.flags.set(SymbolFlags::DEFINED, definition.is_some());
        data.flags.set(SymbolFlags::BORROWS_PARAMETERS, derived.ty == specified.ty);
        data.flags.set(SymbolFlags::NESTED, linkage == Linkage::None);
        data.flags.set(SymbolFlags::WRITTEN_WITHOUT_PROTOTYPE, !has_prototype && definition.is_none());
        data.attributes = attributes.map(|attributes| self.scopes.types.store(attributes, is_local));
        data.parameter_bounds = self.store_parameter_bounds(derived.parameter_bounds, is_local);

        let old_style = definition.filter(|list| list.is_old_style).map(|list| list.symbols);
        if let Some(parameters) = old_style
            && let Some(function) = derived.ty.function()
        {
            data.flags |= SymbolFlags::OLD_STYLE;
            let implied = self.implied_prototype(function.result, parameters);
            let implied = self.with_convention(implied, function.convention);
            data.related_type = Some(if is_local { implied } else { self.scopes.types.escape(implied) });
        }

        if name == names::MAIN && !self.dialect.freestanding {
            self.check_main(specified, &data);
        }
        if linkage == Linkage::None {
            return self.declare_unlinked(data);
        }
        if data.ty.is_variably_modified() {
            self.report_variably_modified_linkage(&data);
            data.ty = self.error_type();
        }
        if definition.is_some() && linkage == Linkage::External && name != names::MAIN && !is_inline {
            self.warn_if_undeclared(&data);
        }
        self.declare_linked(data, old_style)
    }

    #[inline]
    fn function_attributes(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        derived: &mut DerivedType<'a>,
    ) -> Option<Attributes> {
        let mut attributes = self.declaration_attributes(specified, declarator, Subjects::FUNCTION, derived);
        self.add_asm_label(declarator, &mut attributes);
        if let Some(keyword) = specified.noreturn_loc {
            since!(self, C11, keyword, "ISO C before C11 does not have '_Noreturn'");
            attributes.get_or_insert_default().flags |= AttributeFlags::NORETURN;
        }
        if derived.restricted != 0 {
            attributes.get_or_insert_default().restricted = derived.restricted;
        }
        attributes
    }

    // C17 6.7.1p7, 6.9.1p4
    #[inline]
    fn function_storage(
        &self,
        specified: &Specified<'a>,
        declarator: &ast::Declarator,
        is_definition: bool,
    ) -> Storage {
        let is_local = self.is_local_scope();
        let fallback = if is_local && is_definition { Storage::Automatic } else { Storage::Unspecified };
        match specified.storage.any() {
            None => fallback,
            Some(StorageClass::Extern) if fallback != Storage::Automatic => Storage::Extern,
            Some(StorageClass::Static) if !is_local => Storage::Static,
            Some(StorageClass::Auto) if is_local => {
                pedantic!(self, declarator.loc, "ISO C does not allow 'auto' on a function");
                Storage::Automatic
            }
            Some(class) => {
                let name = name_of(declarator);
                let class = storage::spelling(class);
                let context = if is_local { " in a block" } else { "" };
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS,
                    declarator.loc,
                    "invalid storage class: function '{name}' cannot be '{class}'{context}"
                );
                fallback
            }
        }
    }

    fn warn_if_undeclared(&self, data: &SymbolData) {
        let SymbolData { name, loc, .. } = *data;
        let earlier = self.scopes.linked(name).filter(|earlier| !earlier.is(SymbolFlags::IMPLICIT));
        let has_prototype =
            earlier.is_some_and(|earlier| earlier.ty().function().is_none_or(|function| function.has_prototype));
        // As in gcc, `-Wstrict-prototypes` has spoken of this function already.
        let is_reported =
            data.is(SymbolFlags::OLD_STYLE) && self.diagnostics.is_enabled(catalog::STRICT_PROTOTYPES, loc);
        if !has_prototype && is_reported {
            return;
        }
        if !has_prototype && self.diagnostics.is_enabled(catalog::MISSING_PROTOTYPES, loc) {
            warning!(
                self.diagnostics,
                MISSING_PROTOTYPES,
                loc,
                "missing prototype: '{name}' is defined without an earlier prototype"
            );
        } else if earlier.is_none() {
            warning!(
                self.diagnostics,
                MISSING_DECLARATIONS,
                loc,
                "missing declaration: '{name}' is defined without an earlier declaration"
            );
        }
    }

    // C17 5.1.2.2.1, 6.7.4p4
    #[cold]
    fn check_main(&self, specified: &Specified<'a>, data: &SymbolData) {
        let loc = data.loc;
        let diagnostics = self.diagnostics;
        if specified.has_function_specifier() {
            pedwarn!(diagnostics, IGNORED_SPECIFIER, loc, "'main' cannot be 'inline' or '_Noreturn'");
        }
        if !data.is(SymbolFlags::DEFINED) || data.ty.holds_error() {
            return;
        }
        let Some(function) = data.ty.function() else { return };
        if !is_int(function.result) {
            pedwarn!(diagnostics, MAIN, loc, "'main' should return 'int', not {}", function.result.quoted());
        } else if data.linkage != Linkage::External {
            pedwarn!(diagnostics, MAIN, loc, "'main' should not be static");
        } else if !has_parameters_of_main(function) {
            pedwarn!(diagnostics, MAIN, loc, "'main' should take either no parameters, or an 'int' and a 'char **'");
        }
    }
}

fn is_int(ty: Type) -> bool {
    ty.int_kind() == Some(IntKind::Int)
}

/// None, or `argc` and `argv`, or those and `envp`.
fn has_parameters_of_main(function: FunctionType) -> bool {
    if function.is_variadic || !matches!(function.parameters.len(), 0 | 2 | 3) {
        return false;
    }
    let is_string_array =
        |ty: Type| ty.pointee().and_then(Type::pointee).and_then(Type::int_kind) == Some(IntKind::Char);
    let mut parameters = function.parameters.iter();
    parameters.next().is_none_or(is_int) && parameters.all(is_string_array)
}

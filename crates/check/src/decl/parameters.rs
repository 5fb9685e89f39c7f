//! Parameter lists (C17 6.7.6.3) and their scopes.

use ctyck_diagnostics::{catalog, error, permerror, warning};
use ctyck_parser::ast::{self, Parameters, StorageClass};
use ctyck_scope::{Length, ScopeKind, SuspendedScope, Symbol, SymbolData, SymbolFlags, SymbolKind, TagKind, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::Subjects;
use ctyck_typed::BoundValue;
use smallvec::SmallVec;

use super::array::ParameterArray;
use super::declarator::{DefinedFunction, DerivedType};
use super::specifiers::Specified;
use super::{DeclarationContext, storage};
use crate::marks::is_forced;
use crate::{Check, Referent, Role};

/// The parameters of a definition, between their list and the body.
pub(super) struct ParameterList<'a> {
    pub(super) scope: SuspendedScope,
    pub(super) symbols: &'a [Symbol],
    pub(super) bounds: &'a [BoundValue<'a>],
    pub(super) is_old_style: bool,
}

pub(super) struct Parameter<'a> {
    /// Adjusted, and with its own qualifiers.
    pub(super) ty: Type,
    pub(super) symbol: Option<Symbol>,
    pub(super) arrays: Option<&'a ParameterArray<'a>>,
    /// Of an array type that a typedef gave it.
    pub(super) typedef_length: Option<Length>,
    loc: Loc,
}

type ParameterVec<'a> = SmallVec<[Parameter<'a>; 8]>;

impl<'a> Check<'_, 'a> {
    /// A list that belongs to no definition. Its bounds are checked, and then dropped.
    #[inline(never)]
    pub(super) fn prototype(
        &mut self,
        function: &'a ast::FunctionDerivation<'a>,
        result: Type,
        derived: &mut DerivedType<'a>,
    ) {
        if let Parameters::Identifiers(names) = function.parameters {
            if let Some(first) = names.first()
                && !self.diagnostics.lacks_header()
            {
                permerror!(
                    self.diagnostics,
                    DECLARATION_MISSING_PARAMETER_TYPE,
                    first.loc,
                    "missing parameter type: '{}' is only a name, which is allowed only in a function definition",
                    first.name
                );
            } else if !self.dialect.c23() {
                warning!(
                    self.diagnostics,
                    STRICT_PROTOTYPES,
                    function.loc,
                    "function declared without a prototype; write '(void)' for no parameters"
                );
            }
            derived.parameter_bounds = &[];
            let is_prototype = self.dialect.c23() && names.is_empty();
            derived.ty = self.scopes.types.function(result, &[], false, is_prototype);
            return;
        }
        let first_bound = self.bounds.len();
        let outer_star = self.star_bound.take();
        self.scopes.open(ScopeKind::Parameters, function.loc);
        self.unevaluated(|check| check.parameter_list(function, result, false, derived, &mut ParameterVec::new()));
        self.scopes.close();
        self.bounds.truncate(first_bound);
        self.star_bound = outer_star;
    }

    /// A definition's own list. Its bounds move to the start of the body.
    #[inline(never)]
    pub(super) fn defined_parameters(
        &mut self,
        function: &'a ast::FunctionDerivation<'a>,
        result: Type,
        definition: &mut DefinedFunction<'a>,
        derived: &mut DerivedType<'a>,
    ) {
        let first_bound = self.bounds.len();
        let outer_star = self.star_bound.take();
        self.scopes.open(ScopeKind::Parameters, function.loc);
        let (symbols, is_old_style) = match function.parameters {
            Parameters::Identifiers(names) => {
                let is_prototype = self.dialect.c23() && names.is_empty();
                derived.parameter_bounds = &[];
                derived.ty = self.scopes.types.function(result, &[], false, is_prototype);
                (self.old_style_parameters(names, definition.syntax.parameter_declarations), !is_prototype)
            }
            Parameters::Prototype { .. } => {
                let mut parameters = ParameterVec::new();
                self.parameter_list(function, result, true, derived, &mut parameters);
                let symbols: SmallVec<[Symbol; 8]> =
                    parameters.iter().filter_map(|parameter| parameter.symbol).collect();
                (&*self.arena.alloc_slice_copy(&symbols), false)
            }
        };
        if let Some(loc) = std::mem::replace(&mut self.star_bound, outer_star) {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR, loc, "'[*]' is not allowed in the parameters of a function definition"
            );
        }
        let bounds = self.take_bounds(first_bound);
        definition.parameters = Some(ParameterList { scope: self.scopes.suspend(), symbols, bounds, is_old_style });
    }

    fn parameter_list(
        &mut self,
        function: &'a ast::FunctionDerivation<'a>,
        result: Type,
        is_definition: bool,
        derived: &mut DerivedType<'a>,
        parameters: &mut ParameterVec<'a>,
    ) {
        let Parameters::Prototype { forward, list, ellipsis } = function.parameters else { return };
        let mut forward_declared = SmallVec::<[Symbol; 2]>::new();
        for syntax in forward {
            pedantic!(self, syntax.loc, "ISO C does not have forward declarations of parameters");
            let specified = self.specifiers(syntax.specifiers, DeclarationContext::Parameter, false);
            let parameter = self.parameter(&specified, &syntax.declarator, syntax.loc, &mut SmallVec::new());
            forward_declared.extend(parameter.symbol);
        }
        for syntax in list {
            let specified = self.specifiers(syntax.specifiers, DeclarationContext::Parameter, false);
            let mut parameter = self.parameter(&specified, &syntax.declarator, syntax.loc, &mut forward_declared);
            if parameter.ty.is_void() && parameter.symbol.is_none() {
                let is_only_parameter = list.len() == 1 && ellipsis.is_none();
                if is_only_parameter {
                    self.check_void_parameter(parameter.ty, &specified, syntax.loc);
                    break;
                }
                error!(self.diagnostics, INVALID_DECLARATOR, syntax.loc, "'void' must be the only parameter");
                parameter.ty = self.error_type();
            }
            self.check_parameter(&mut parameter, parameters.len() + 1, is_definition);
            parameters.push(parameter);
        }
        for symbol in forward_declared {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                symbol.loc(),
                "parameter '{}' has a forward declaration but no real one",
                symbol.name()
            );
        }
        if let Some(loc) = ellipsis
            && list.is_empty()
        {
            since!(self, C23, loc, "ISO C before C23 needs a named parameter before '...'");
        }
        self.warn_of_hidden_tags();

        let demote =
            |parameter: &Parameter| ctyck_lower::demote(&mut self.scopes.types, parameter.ty.without_qualifier_bits());
        let types: SmallVec<[Type; 8]> = parameters.iter().map(demote).collect();
        derived.ty = if function.is_recovered {
            self.scopes.types.function(result, &[self.scopes.types.error], true, true)
        } else {
            self.scopes.types.function(result, &types, ellipsis.is_some(), true)
        };
        self.collect_parameter_bounds(parameters, derived);
    }

    /// The `void` of `f(void)`.
    #[inline]
    fn check_void_parameter(&self, ty: Type, specified: &Specified, loc: Loc) {
        let is_qualified = !ty.qualifiers().is_empty() || ty.is_atomic();
        if is_qualified || specified.storage.class.is_some() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR, loc, "'void' as the only parameter cannot have a qualifier or a storage class"
            );
        }
    }

    #[inline]
    fn check_parameter(&mut self, parameter: &mut Parameter<'a>, position: usize, is_definition: bool) {
        let Parameter { ty, loc, .. } = *parameter;
        if is_definition && parameter.symbol.is_none() {
            self.c23_feature(
                catalog::MISSING_PARAMETER_NAME,
                loc,
                "ISO C before C23 needs a name for each parameter of a definition",
            );
            let data = SymbolData::new(Name::new(""), loc, SymbolKind::Object, ty);
            let flags = SymbolFlags::AUTOMATIC | SymbolFlags::PARAMETER | SymbolFlags::UNNAMED;
            parameter.symbol = Some(self.scopes.add_local(SymbolData { flags, ..data }));
        }
        if is_definition && !ty.is_complete() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "parameter {position} of this definition has the incomplete type {}",
                ty.quoted()
            );
            let error = self.error_type();
            parameter.ty = error;
            if let Some(symbol) = parameter.symbol {
                symbol.update(|data| data.ty = error);
            }
        } else if ty.is_void() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR, loc, "a parameter cannot have type 'void'; write '(void)' alone for no parameters"
            );
            parameter.ty = self.error_type();
        }
    }

    /// `forward_declared`: the parameters that so far have only a GNU forward declaration.
    pub(super) fn parameter(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        start: Loc,
        forward_declared: &mut SmallVec<[Symbol; 2]>,
    ) -> Parameter<'a> {
        let loc = if declarator.name.is_some() { declarator.loc } else { start };
        if let Some(class) = specified.storage.any().filter(|&class| class != StorageClass::Register) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "invalid storage class: a parameter cannot be '{}'",
                storage::spelling(class)
            );
        }
        self.forbid_function_specifiers(specified, "a parameter", loc);
        self.forbid_alignas(specified, "a parameter", loc);
        self.report_implicit_int(specified, declarator.name, loc);
        let mut derived = self.declarator(specified, declarator, DeclarationContext::Parameter, None);
        let written = derived.ty;
        if written.is_array()
            && let Some(element) = written.element()
        {
            let pointer = self.scopes.types.pointer(element);
            derived.ty = self.qualify(pointer, derived.bracket_qualifiers);
        } else if written.is_function() {
            derived.ty = self.scopes.types.pointer(written);
        } else if let Some(space) = written.address_space() {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "a parameter cannot be in the address space '{space}'");
        }
        let attributes = self.declaration_attributes(specified, declarator, Subjects::PARAMETER, &mut derived);
        let mut symbol = None;
        if let Some(name) = declarator.name {
            let mut data = SymbolData::new(name, loc, SymbolKind::Object, derived.ty);
            data.flags = SymbolFlags::AUTOMATIC | SymbolFlags::PARAMETER;
            data.flags.set(SymbolFlags::REGISTER, specified.storage.is(StorageClass::Register));
            data.flags.set(SymbolFlags::WAS_ARRAY, written.is_array());
            data.attributes = attributes.map(|attributes| self.scopes.types.store(attributes, true));
            symbol = Some(self.declare_parameter(data, forward_declared));
        }
        if self.dialect.sparse && is_forced(specified.list, declarator) {
            derived.ty = self.scopes.types.forced(derived.ty);
        }
        let typedef_length = if declarator.derivations.is_empty() { written.length() } else { None };
        Parameter { ty: derived.ty, symbol, arrays: derived.arrays, typedef_length, loc }
    }

    #[inline]
    fn declare_parameter(&mut self, data: SymbolData, forward_declared: &mut SmallVec<[Symbol; 2]>) -> Symbol {
        if let Some(earlier) = self.scopes.find_in_scope(data.name) {
            let forward_index = forward_declared.iter().position(|symbol| *symbol == earlier);
            if let Some(index) = forward_index
                && self.compatible(earlier.ty(), data.ty)
            {
                self.refer(data.loc, Referent::Symbol(earlier), Role::Declaration);
                return forward_declared.remove(index);
            }
            error!(self.diagnostics, REDECLARATION, data.loc, "duplicate parameter '{}'", data.name)
                .note(earlier.loc(), format_args!("the first declaration is here"));
        }
        let symbol = self.scopes.declare(data);
        self.refer(data.loc, Referent::Symbol(symbol), Role::Definition);
        symbol
    }

    #[inline]
    pub(super) fn warn_of_hidden_tags(&self) {
        for tag in self.scopes.tags_in_scope() {
            // In C23 a complete type of the same content is compatible wherever it is declared.
            let is_compatible_outside = self.dialect.c23() && tag.name().is_some() && tag.body().is_some();
            // An unnamed union may be meant as a transparent one.
            let is_unnamed_union = tag.name().is_none() && tag.kind() == TagKind::Union;
            if is_compatible_outside || is_unnamed_union {
                continue;
            }
            warning!(
                self.diagnostics,
                VISIBILITY,
                tag.loc(),
                "'{tag}' is declared inside a parameter list, and will not be visible outside it"
            );
        }
    }
}

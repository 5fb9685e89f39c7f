//! Valid declarations of variables and functions that a project may ask for warnings about.

use ctyck_diagnostics::{catalog, warning};
use ctyck_scope::{AttributeFlags, FunctionType, Kind, Linkage, SymbolData, SymbolFlags, SymbolKind, Type};
use ctyck_source::Name;

use super::redeclaration::note_earlier;
use crate::Check;

/// A type is a graph, and the paths through it can double at each level.
const MAX_COMPARED_TYPES: u32 = 200;

impl Check<'_, '_> {
    /// `data` has linkage, and is as this declaration wrote it.
    #[inline]
    pub(super) fn warn_of_linked(&self, data: &SymbolData, is_first: bool) {
        let SymbolData { name, loc, .. } = *data;
        if self.is_local_scope() {
            warning!(self.diagnostics, NESTED_EXTERNS, loc, "'extern' declaration of '{name}' inside a function");
        } else if self.diagnostics.may_warn(catalog::MISSING_VARIABLE_DECLARATIONS)
            && is_first
            && data.kind == SymbolKind::Object
            && data.linkage == Linkage::External
            && data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE)
        {
            warning!(
                self.diagnostics,
                MISSING_VARIABLE_DECLARATIONS,
                loc,
                "missing declaration: the global variable '{name}' is defined without an earlier declaration"
            );
        }
        if data.attributes.is_some() && data.kind == SymbolKind::Function {
            self.check_alias_type(data);
        }
    }

    /// The two declarations agree.
    pub(super) fn warn_of_redeclaration(&self, data: &SymbolData, earlier: &SymbolData) {
        let SymbolData { name, loc, ty, .. } = *data;
        if earlier.is(SymbolFlags::IMPLICIT) || earlier.loc.is_none() {
            return;
        }
        let has_storage = |data: &SymbolData| data.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE);
        let defines = data.is(SymbolFlags::DEFINED) || (has_storage(data) && !has_storage(earlier));
        let mut budget = MAX_COMPARED_TYPES;
        let report =
            if self.diagnostics.may_warn(catalog::ENUM_INT_MISMATCH) && differ_in_enum(ty, earlier.ty, &mut budget) {
                warning!(
                    self.diagnostics,
                    ENUM_INT_MISMATCH,
                    loc,
                    "enum and integer mismatch: '{name}' has type {}, but it was {}",
                    ty.quoted(),
                    earlier.ty.quoted()
                )
            } else if self.diagnostics.may_warn(catalog::CXX_COMPAT)
                && data.kind == SymbolKind::Object
                && has_storage(data)
                && has_storage(earlier)
            {
                warning!(self.diagnostics, CXX_COMPAT, loc, "this is a second definition of '{name}' in C++")
            } else if !defines && self.diagnostics.may_warn(catalog::REDUNDANT_DECLS) {
                warning!(self.diagnostics, REDUNDANT_DECLS, loc, "redundant redeclaration of '{name}'")
            } else {
                return;
            };
        note_earlier(report, earlier);
    }

    /// The object's initializer, if it has one, has been read.
    #[inline]
    pub(super) fn warn_of_finished_object(&self, data: &SymbolData, is_initialized: bool) {
        let SymbolData { name, loc, ty, .. } = *data;
        let is_extern = data.is(SymbolFlags::EXTERN) && !is_initialized;
        if self.diagnostics.may_warn(catalog::LARGER_THAN)
            && let Some(limit) = self.diagnostics.byte_limit(catalog::LARGER_THAN)
            && let Some(size) = ty.size().filter(|&size| size > limit)
        {
            warning!(self.diagnostics, LARGER_THAN, loc, "large object: '{name}' has {size} bytes, more than {limit}");
        }
        if !is_initialized && !is_extern && self.warns_of_cxx() && ty.is_const() {
            warning!(self.diagnostics, CXX_COMPAT, loc, "the 'const' variable '{name}' needs an initializer in C++");
        }
        if data.is(SymbolFlags::REGISTER) && ty.is_volatile() && data.attributes().asm_label.is_some() {
            warning!(
                self.diagnostics,
                VOLATILE_REGISTER_VAR,
                loc,
                "'volatile' has no effect on '{name}', which is bound to a register"
            );
        }
    }

    fn check_alias_type(&self, data: &SymbolData) {
        let Some(alias) =
            data.attributes().alias.filter(|_| !data.has(AttributeFlags::IFUNC | AttributeFlags::WEAKREF))
        else {
            return;
        };
        let Some(target) = str::from_utf8(alias.as_bytes()).ok().and_then(|name| self.scopes.linked(Name::new(name)))
        else {
            return;
        };
        if let (Some(own), Some(other)) = (data.ty.function(), target.ty().function())
            && !data.ty.holds_error()
            && !target.ty().holds_error()
            && !is_called_alike(own, other)
        {
            warning!(
                self.diagnostics,
                ATTRIBUTE_ALIAS,
                data.loc,
                "incompatible alias: '{}' has type {}, but its target has type {}",
                data.name,
                data.ty.quoted(),
                target.ty().quoted()
            )
            .note(target.loc(), format_args!("'{}' is declared here", target.name()));
        }
    }
}

fn is_called_alike(a: FunctionType, b: FunctionType) -> bool {
    let is_alike = |(a, b): (Type, Type)| a.is_pointer() == b.is_pointer() && a.size() == b.size();
    let has_same_parameters =
        || a.parameters.len() == b.parameters.len() && a.parameters.iter().zip(b.parameters.iter()).all(is_alike);
    is_alike((a.result, b.result)) && (!a.has_prototype || !b.has_prototype || has_same_parameters())
}

/// Whether one of two compatible types has an enum where the other has an integer type.
/// It looks at no more than `budget` types.
fn differ_in_enum(a: Type, b: Type, budget: &mut u32) -> bool {
    if a.canonical() == b.canonical() || *budget == 0 {
        return false;
    }
    *budget -= 1;
    if let (Some(a), Some(b)) = (a.function(), b.function()) {
        let mut parameters = a.parameters.iter().zip(b.parameters.iter());
        return differ_in_enum(a.result, b.result, budget) || parameters.any(|(a, b)| differ_in_enum(a, b, budget));
    }
    match (a.kind(), b.kind()) {
        (Kind::Pointer(a), Kind::Pointer(b)) | (Kind::Array(a, _), Kind::Array(b, _)) => differ_in_enum(a, b, budget),
        _ => a.is_enum() != b.is_enum(),
    }
}

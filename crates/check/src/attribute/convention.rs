//! x86's calling conventions, which are part of a function's type.

use ctyck_scope::{Convention, ConventionKind, FunctionType, Type};
use ctyck_target::builtins::AttributeKind;
use ctyck_target::{Arch, Os};

use super::Attribute;
use crate::Check;

/// At most one of these applies to a function.
pub(super) fn is_calling_convention(kind: AttributeKind) -> bool {
    use AttributeKind::*;
    matches!(kind, Cdecl | Stdcall | Fastcall | Thiscall | MsAbi | SysvAbi)
}

impl<'a> Check<'_, 'a> {
    /// Returns whether the attribute is part of a convention, and `ty` is a function or a pointer to one.
    pub(super) fn apply_convention(&mut self, attribute: Attribute<'a>, ty: &mut Type) -> bool {
        use AttributeKind::*;
        if !is_calling_convention(attribute.kind) && !matches!(attribute.kind, Regparm | Sseregparm) {
            return false;
        }
        let Some(FunctionType { mut convention, .. }) = super::callable(*ty) else { return false };
        let is_windows = self.target.os() == Os::Mingw;
        match (attribute.kind, self.target.arch()) {
            (MsAbi, Arch::X86_64) if !is_windows => convention.kind = Some(ConventionKind::Microsoft),
            (SysvAbi, Arch::X86_64) if is_windows => convention.kind = Some(ConventionKind::SystemV),
            (Stdcall, Arch::I386) => convention.kind = Some(ConventionKind::Stdcall),
            (Fastcall, Arch::I386) => convention.kind = Some(ConventionKind::Fastcall),
            (Thiscall, Arch::I386) => convention.kind = Some(ConventionKind::Thiscall),
            (Sseregparm, Arch::I386) => convention.has_sse_registers = true,
            (Regparm, arch) => match self.integer_if_any(&attribute.arguments[0]) {
                Ok(Some(count @ 0..=3)) if arch == Arch::I386 => convention.registers = Some(count as u8),
                Ok(None) => self.ignore_attribute(attribute, format_args!("needs an integer constant")),
                _ => {}
            },
            _ => {}
        }
        *ty = self.with_convention(*ty, convention);
        true
    }

    /// `ty` is a function or a pointer to one.
    pub(crate) fn with_convention(&mut self, ty: Type, convention: Convention) -> Type {
        let Some(function) = super::callable(ty).filter(|function| function.convention != convention) else {
            return ty;
        };
        let parameters = Vec::from_iter(function.parameters.iter());
        let types = &mut self.scopes.types;
        let changed = types.function_like(FunctionType { convention, ..function }, function.result, &parameters);
        if !ty.is_pointer() {
            return changed;
        }
        let pointer = types.pointer(changed);
        types.qualified_like(pointer, ty)
    }
}

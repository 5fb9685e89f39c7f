//! The typedef names that exist before the first line.

use ctyck_parser::ast::{PREDECLARED_TYPEDEFS, Predeclared};
use ctyck_scope::{Field, FloatKind, Length, RecordOptions, Scopes, SymbolData, SymbolKind, TagKind, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::{FloatFormat, IntKind, VaList};

/// Returns the type of `__builtin_va_list`.
pub(crate) fn declare_typedefs(scopes: &mut Scopes) -> Type {
    let target = *scopes.types.target();
    let va_list = va_list_type(scopes, target.va_list);
    for &(name, which) in PREDECLARED_TYPEDEFS.iter().filter(|(_, which)| which.exists_on(&target)) {
        let aliased = match which {
            Predeclared::VaList => va_list,
            Predeclared::SysvVaList if target.va_list == VaList::X86_64 => va_list,
            Predeclared::SysvVaList => va_list_type(scopes, VaList::X86_64),
            Predeclared::MsVaList => va_list_type(scopes, VaList::CharPointer),
            Predeclared::Int128 => scopes.types.integer(IntKind::Int128),
            Predeclared::UnsignedInt128 => scopes.types.integer(IntKind::UnsignedInt128),
            Predeclared::Float128 => scopes.types.float(FloatKind::Float128),
            Predeclared::Float80 if target.long_double_format == FloatFormat::X87Extended => {
                scopes.types.float(FloatKind::LongDouble)
            }
            Predeclared::Float80 => scopes.types.float(FloatKind::Float64x),
            Predeclared::BFloat16 => scopes.types.float(FloatKind::BFloat16),
            Predeclared::Fp16 => scopes.types.float(FloatKind::Fp16),
        };
        let name = Name::new(name);
        let ty = scopes.types.typedef(name, aliased, false);
        scopes.declare(SymbolData::new(name, Loc::NONE, SymbolKind::Typedef, ty));
    }
    va_list
}

fn va_list_type(scopes: &mut Scopes, style: VaList) -> Type {
    let types = &mut scopes.types;
    let int = types.int();
    let unsigned = types.integer(IntKind::UnsignedInt);
    let pointer = types.pointer(types.void);
    match style {
        VaList::CharPointer => types.pointer(types.integer(IntKind::Char)),
        VaList::VoidPointer => pointer,
        VaList::X86_64 => {
            let members = [
                ("gp_offset", unsigned),
                ("fp_offset", unsigned),
                ("overflow_arg_area", pointer),
                ("reg_save_area", pointer),
            ];
            let element = record(scopes, "__va_list_tag", &members);
            scopes.types.array(element, Length::Fixed(1))
        }
        VaList::Aarch64 => {
            let members = [
                ("__stack", pointer),
                ("__gr_top", pointer),
                ("__vr_top", pointer),
                ("__gr_offs", int),
                ("__vr_offs", int),
            ];
            record(scopes, "__va_list", &members)
        }
        VaList::PowerPc => {
            let count = types.integer(IntKind::UnsignedChar);
            let members = [
                ("gpr", count),
                ("fpr", count),
                ("reserved", types.integer(IntKind::UnsignedShort)),
                ("overflow_arg_area", pointer),
                ("reg_save_area", pointer),
            ];
            let element = record(scopes, "__va_list_tag", &members);
            scopes.types.array(element, Length::Fixed(1))
        }
        VaList::S390x => {
            let count = types.integer(IntKind::Long);
            let members =
                [("__gpr", count), ("__fpr", count), ("__overflow_arg_area", pointer), ("__reg_save_area", pointer)];
            let element = record(scopes, "__va_list_tag", &members);
            scopes.types.array(element, Length::Fixed(1))
        }
        VaList::Xtensa => {
            let words = types.pointer(int);
            record(scopes, "__va_list_tag", &[("__va_stk", words), ("__va_reg", words), ("__va_ndx", int)])
        }
        VaList::Arm => record(scopes, "__va_list", &[("__ap", pointer)]),
    }
}

fn record(scopes: &mut Scopes, name: &str, members: &[(&str, Type)]) -> Type {
    let field = |&(name, ty)| Field { name: Some(Name::new(name)), loc: Loc::NONE, ty, width: None, attributes: None };
    let tag = scopes.builtin_tag(TagKind::Struct, Name::new(name));
    let fields: Vec<Field> = members.iter().map(field).collect();
    let (body, _) = scopes.types.lay_out(tag, &fields, RecordOptions::default());
    scopes.complete_tag(tag, body);
    scopes.tag_type(tag)
}

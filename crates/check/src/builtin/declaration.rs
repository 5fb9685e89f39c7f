//! The symbols of builtins, and a program's own declarations of the library functions among them.

use ctyck_diagnostics::warning;
use ctyck_scope::{
    AttributeFlags, Attributes, Compatibility, FloatKind, Format, FormatFamily, FunctionType, Linkage, Qualifiers,
    SymbolData, SymbolFlags, SymbolKind, Type,
};
use ctyck_source::{Loc, Name};
use ctyck_target::IntKind;
use ctyck_target::builtins::{Base, Builtin, BuiltinFlags, FormatKind, TypeSpec};
use smallvec::SmallVec;

use crate::Check;

impl Check<'_, '_> {
    /// What `name` stands for where nothing declares it.
    pub(crate) fn builtin_symbol(&mut self, name: Name) -> Option<SymbolData> {
        let builtin = Builtin::find(name, self.dialect, self.target)?;
        let ty = self.builtin_type(builtin);
        Some(SymbolData {
            linkage: Linkage::External,
            flags: SymbolFlags::BUILTIN,
            attributes: Some(self.scopes.types.store(attributes_of(builtin), false)),
            ..SymbolData::new(name, Loc::NONE, SymbolKind::Function, ty)
        })
    }

    /// What gcc knows of a function that the program declares, if the declaration is close enough to the library's.
    pub(crate) fn builtin_attributes(&mut self, name: Name, declared: Type, loc: Loc) -> Option<Attributes> {
        let builtin = Builtin::find(name, self.dialect, self.target).filter(|_| !declared.holds_error())?;
        // A system header is trusted, which spares building the type of each function in `math.h`.
        if self.diagnostics.sources().is_in_system_header(loc) {
            return Some(attributes_of(builtin));
        }
        let expected = self.builtin_type(builtin);
        let function = declared.function()?;
        if is_close_enough(function, expected.function()?) {
            if !self.has_library_types(function, builtin, expected.function()?) {
                warning!(
                    self.diagnostics,
                    INCOMPATIBLE_LIBRARY_REDECLARATION,
                    loc,
                    "incompatible redeclaration of '{name}': the library function has type {}",
                    expected.quoted()
                );
            }
            return Some(attributes_of(builtin));
        }
        let expected = expected.quoted();
        let report = warning!(
            self.diagnostics,
            BUILTIN_DECLARATION_MISMATCH,
            loc,
            "conflicting types for the built-in function '{name}'; expected {expected}"
        );
        if let Some(header) = builtin.header() {
            report.note(loc, format_args!("'{name}' is declared in <{header}>"));
        }
        None
    }

    fn has_library_types(&self, declared: FunctionType, builtin: Builtin, expected: FunctionType) -> bool {
        let signature = builtin.signature();
        // An opaque type, such as `FILE`, is not known until the program declares it.
        let is_library_type = |declared: Type, expected: Type, spec: &TypeSpec| {
            spec.base == Base::Opaque || self.compatibility.holds_unqualified(declared, expected)
        };
        let mut parameters = declared.parameters.iter().zip(expected.parameters.iter()).zip(signature.parameters());
        parameters.all(|((declared, expected), spec)| is_library_type(declared, expected, spec))
            && is_library_type(declared.result, expected.result, &signature.result)
    }

    fn builtin_type(&mut self, builtin: Builtin) -> Type {
        let signature = builtin.signature();
        let result = self.specified_type(signature.result);
        let parameters: SmallVec<[Type; 6]> =
            signature.parameters().iter().map(|&spec| self.specified_type(spec)).collect();
        self.scopes.types.function(result, &parameters, signature.is_variadic, signature.has_prototype)
    }

    fn specified_type(&mut self, spec: TypeSpec) -> Type {
        let mut ty = self.base_type(spec.base);
        let types = &mut self.scopes.types;
        if spec.is_complex {
            ty = types.complex(ty);
        }
        let mut qualifiers = Qualifiers::empty();
        qualifiers.set(Qualifiers::CONST, spec.is_const);
        qualifiers.set(Qualifiers::VOLATILE, spec.is_volatile);
        for _ in 0..spec.pointers {
            ty = types.pointer(ty.qualified(qualifiers));
            qualifiers = if spec.has_const_pointer { Qualifiers::CONST } else { Qualifiers::empty() };
        }
        ty
    }

    fn base_type(&mut self, base: Base) -> Type {
        let types = &mut self.scopes.types;
        let target = self.target;
        match base {
            Base::Void | Base::Opaque => types.void,
            Base::VaList => self.va_list.element().map_or(self.va_list, |element| types.pointer(element)),
            Base::Bool => types.integer(IntKind::Bool),
            Base::Char => types.integer(IntKind::Char),
            Base::Int => types.int(),
            Base::UnsignedInt => types.integer(IntKind::UnsignedInt),
            Base::Long => types.integer(IntKind::Long),
            Base::UnsignedLong => types.integer(IntKind::UnsignedLong),
            Base::LongLong => types.integer(IntKind::LongLong),
            Base::UnsignedLongLong => types.integer(IntKind::UnsignedLongLong),
            Base::Size => types.size_t(),
            Base::SignedSize => types.integer(target.size_type.signed()),
            Base::Intmax => types.integer(target.intmax_type),
            Base::Uintmax => types.integer(target.intmax_type.unsigned()),
            Base::Wchar => types.integer(target.wchar_type),
            Base::Uint64 => types.integer(target.int64_type.unsigned()),
            Base::Wint => types.integer(target.wint_type),
            Base::Uint8 => types.integer(IntKind::UnsignedChar),
            Base::Uint16 => types.integer(target.char16_type),
            Base::Uint32 => types.integer(target.int32_type.unsigned()),
            Base::Bytes2 => types.integer_of_size(2, false).unwrap_or(types.size_t()),
            Base::Bytes4 => types.integer_of_size(4, false).unwrap_or(types.size_t()),
            Base::Bytes8 => types.integer_of_size(8, false).unwrap_or(types.size_t()),
            Base::Uint128 => types.integer(IntKind::UnsignedInt128),
            Base::Float => types.float(FloatKind::Float),
            Base::Double => types.float(FloatKind::Double),
            Base::LongDouble => types.float(FloatKind::LongDouble),
            Base::Float16 => types.float(FloatKind::Float16),
            Base::Float32 => types.float(FloatKind::Float32),
            Base::Float64 => types.float(FloatKind::Float64),
            Base::Float128 => types.float(FloatKind::Float128),
            Base::Float32x => types.float(FloatKind::Float32x),
            Base::Float64x => types.float(FloatKind::Float64x),
            Base::Decimal32 => types.float(FloatKind::Decimal32),
            Base::Decimal64 => types.float(FloatKind::Decimal64),
            Base::Decimal128 => types.float(FloatKind::Decimal128),
        }
    }
}

/// Whether calls of the two pass and return their values alike.
fn is_close_enough(declared: FunctionType, expected: FunctionType) -> bool {
    let has_like_parameters = match (declared.has_prototype, expected.has_prototype) {
        (true, true) => {
            declared.parameters.len() == expected.parameters.len()
                && declared.is_variadic == expected.is_variadic
                && declared.parameters.iter().zip(expected.parameters.iter()).all(|(a, b)| is_passed_alike(a, b))
        }
        (false, true) => expected.accepts_promoted_arguments(),
        (_, false) => true,
    };
    has_like_parameters && is_passed_alike(declared.result, expected.result)
}

fn is_passed_alike(a: Type, b: Type) -> bool {
    if a.is_pointer() && b.is_pointer() {
        return true;
    }
    if a.is_integer() && b.is_integer() {
        return a.size() == b.size();
    }
    if let (Some((_, a_format)), Some((_, b_format))) = (a.float(), b.float()) {
        return a_format == b_format;
    }
    Compatibility { tags_by_content: false }.holds_unqualified(a, b)
}

fn attributes_of(builtin: Builtin) -> Attributes {
    let known = builtin.flags();
    let is_noreturn = known.contains(BuiltinFlags::NORETURN);
    let mut flags = AttributeFlags::empty();
    flags.set(AttributeFlags::NORETURN, is_noreturn);
    // A call of `__builtin_unreachable` must not be dropped as having no effect.
    flags.set(AttributeFlags::CONST, known.contains(BuiltinFlags::CONST) && !is_noreturn);
    flags.set(AttributeFlags::PURE, known.contains(BuiltinFlags::PURE));
    flags.set(AttributeFlags::RETURNS_TWICE, known.contains(BuiltinFlags::RETURNS_TWICE));
    flags.set(AttributeFlags::WARN_UNUSED_RESULT, known.contains(BuiltinFlags::WARN_UNUSED_RESULT));
    let format = builtin.format().map(|positions| {
        let family = match positions.kind {
            FormatKind::Printf => FormatFamily::Printf,
            FormatKind::Scanf => FormatFamily::Scanf,
            FormatKind::Strftime => FormatFamily::Strftime,
            FormatKind::Strfmon => FormatFamily::Strfmon,
        };
        Format { family, string: positions.format, first_argument: positions.first_argument }
    });
    let nonnull = builtin.nonnull_arguments();
    let mut attributes = Attributes { flags, format, nonnull: nonnull.into(), ..Attributes::default() };
    if known.contains(BuiltinFlags::FORMAT_ARG) {
        // The format is the first argument that must not be null.
        attributes.format_arg = Some(nonnull.trailing_zeros() as u16 + 1);
    }
    if known.contains(BuiltinFlags::SENTINEL) {
        // `execle` takes the environment after its sentinel.
        attributes.sentinel = Some(if builtin.stem() == "execle" { 1 } else { 0 });
    }
    attributes
}

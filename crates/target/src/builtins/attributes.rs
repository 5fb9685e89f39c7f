//! The attributes that gcc and clang know for C, with how many arguments each takes and where it has a meaning.

use std::ops::RangeInclusive;

use ctyck_source::Name;

use super::unchecked::is_unchecked;
use crate::{Arch, Os, Target};

bitflags::bitflags! {
    /// What an attribute can be applied to.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Subjects: u16 {
        const FUNCTION = 1;
        /// Whatever is declared with a function type or a pointer to one, and such a type itself.
        const CALLABLE = 1 << 1;
        /// A variable at file scope, or with linkage.
        const GLOBAL = 1 << 2;
        const STATIC_LOCAL = 1 << 3;
        const AUTOMATIC = 1 << 4;
        const PARAMETER = 1 << 5;
        const FIELD = 1 << 6;
        /// A typedef, or a type within a declarator or type name.
        const TYPEDEF = 1 << 7;
        const ENUMERATOR = 1 << 8;
        const STRUCT = 1 << 9;
        const UNION = 1 << 10;
        const ENUM = 1 << 11;
        const LABEL = 1 << 12;
        const STATEMENT = 1 << 13;

        const VARIABLE = Self::GLOBAL.bits() | Self::STATIC_LOCAL.bits() | Self::AUTOMATIC.bits();
        const TAG = Self::STRUCT.bits() | Self::UNION.bits() | Self::ENUM.bits();
        /// All that has a name among the ordinary identifiers or the members.
        const DECLARATION = Self::STRUCT.bits() - 1;
        const ANYTHING = Self::STATEMENT.bits() - 1;
    }
}

// The targets on which an attribute has a GNU spelling.
const NONE: u8 = 0;
const X86: u8 = 1;
const ARM: u8 = 1 << 1;
const AARCH64: u8 = 1 << 2;
const RISCV: u8 = 1 << 3;
const AVR: u8 = 1 << 4;
const MINGW: u8 = 1 << 5;
const CLANG: u8 = 1 << 6;
const OTHER_PROCESSOR: u8 = 1 << 7;
const ALL: u8 = u8::MAX;

const MANY: usize = usize::MAX;

macro_rules! attributes {
    ($(on [$targets:expr] {
        $([$($subject:ident)|+] { $($kind:ident $name:literal $(($min:expr, $max:expr))?),+ $(,)? })+
    })+) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum AttributeKind { $($($($kind,)+)+)+ }

        impl AttributeKind {
            fn with_name(text: &str) -> Option<AttributeKind> {
                match text {
                    $($($($name => Some(AttributeKind::$kind),)+)+)+
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self { $($($(AttributeKind::$kind => $name,)+)+)+ }
            }

            pub fn argument_count(self) -> RangeInclusive<usize> {
                match self {
                    $($($($(AttributeKind::$kind => $min..=$max,)?)+)+)+
                    _ => 0..=0,
                }
            }

            pub fn subjects(self) -> Subjects {
                match self { $($($(AttributeKind::$kind)|+ => $(Subjects::$subject)|+,)+)+ }
            }

            fn targets(self) -> u8 {
                match self { $($($(AttributeKind::$kind)|+)|+ => $targets,)+ }
            }
        }
    };
}

attributes! {
    on [ALL] {
        [FUNCTION] {
            AlwaysInline "always_inline",
            Artificial "artificial",
            Constructor "constructor" (0, 1),
            Destructor "destructor" (0, 1),
            Error "error" (1, 1),
            ExpectedThrow "expected_throw",
            Flatten "flatten",
            GnuInline "gnu_inline",
            Ifunc "ifunc" (1, 1),
            Leaf "leaf",
            Malloc "malloc" (0, 2),
            NoAddressSafetyAnalysis "no_address_safety_analysis",
            NoInstrumentFunction "no_instrument_function",
            NoProfileInstrumentFunction "no_profile_instrument_function",
            NoSanitize "no_sanitize" (1, MANY),
            NoSanitizeAddress "no_sanitize_address",
            NoSanitizeCoverage "no_sanitize_coverage",
            NoSanitizeThread "no_sanitize_thread",
            NoSanitizeUndefined "no_sanitize_undefined",
            NoSplitStack "no_split_stack",
            NoStackLimit "no_stack_limit",
            NoStackProtector "no_stack_protector",
            Noclone "noclone",
            Noinline "noinline",
            Noipa "noipa",
            Noplt "noplt",
            Nothrow "nothrow",
            Optimize "optimize" (1, MANY),
            Pure "pure",
            ReturnsTwice "returns_twice",
            Simd "simd" (0, 1),
            StackProtect "stack_protect",
            Target "target" (1, MANY),
            TargetClones "target_clones" (1, MANY),
            TargetVersion "target_version" (1, 1),
            TransactionWrap "transaction_wrap" (1, 1),
            Warning "warning" (1, 1),
            ZeroCallUsedRegs "zero_call_used_regs" (1, 1),
        }
        [CALLABLE] {
            Access "access" (1, 3),
            AllocAlign "alloc_align" (1, 1),
            AllocSize "alloc_size" (1, 2),
            AssumeAligned "assume_aligned" (1, 2),
            Const "const",
            FdArg "fd_arg" (1, 1),
            FdArgRead "fd_arg_read" (1, 1),
            FdArgWrite "fd_arg_write" (1, 1),
            Format "format" (3, 3),
            FormatArg "format_arg" (1, 1),
            NocfCheck "nocf_check",
            Nonnull "nonnull" (0, MANY),
            NonnullIfNonzero "nonnull_if_nonzero" (2, 3),
            Noreturn "noreturn",
            NullTerminatedStringArg "null_terminated_string_arg" (1, 1),
            Reproducible "reproducible",
            ReturnsNonnull "returns_nonnull",
            Sentinel "sentinel" (0, 1),
            TransactionCallable "transaction_callable",
            TransactionMayCancelOuter "transaction_may_cancel_outer",
            TransactionPure "transaction_pure",
            TransactionSafe "transaction_safe",
            TransactionUnsafe "transaction_unsafe",
            Unsequenced "unsequenced",
            Volatile "volatile",
            WarnUnusedResult "warn_unused_result",
        }
        [FUNCTION | FIELD] { TaintedArgs "tainted_args" }
        [FUNCTION | LABEL] {
            Cold "cold",
            Hot "hot",
        }
        [FUNCTION | GLOBAL] {
            Alias "alias" (1, 1),
            ExternallyVisible "externally_visible",
            Visibility "visibility" (1, 1),
            Weak "weak",
        }
        [FUNCTION | GLOBAL | STATIC_LOCAL] {
            NoIcf "no_icf",
            Retain "retain",
            Section "section" (1, 1),
            Symver "symver" (1, MANY),
            Weakref "weakref" (0, 1),
        }
        [FUNCTION | VARIABLE] { NoReorder "no_reorder" }
        [FUNCTION | GLOBAL | STATIC_LOCAL | TYPEDEF] { Used "used" }
        [VARIABLE] {
            Common "common",
            Nocommon "nocommon",
        }
        [GLOBAL | STATIC_LOCAL] {
            Noinit "noinit",
            Persistent "persistent",
            TlsModel "tls_model" (1, 1),
        }
        [AUTOMATIC] {
            Cleanup "cleanup" (1, 1),
            Uninitialized "uninitialized",
        }
        [VARIABLE | PARAMETER | FIELD] { Nonstring "nonstring" }
        [FIELD] {
            CountedBy "counted_by" (1, 1),
            StrictFlexArray "strict_flex_array" (1, 1),
        }
        [FIELD | TAG] { Packed "packed" }
        [FUNCTION | VARIABLE | FIELD | TYPEDEF | TAG] { Aligned "aligned" (0, 1) }
        [FIELD | TYPEDEF | TAG] { WarnIfNotAligned "warn_if_not_aligned" (0, 1) }
        [STRUCT] { DesignatedInit "designated_init" }
        [UNION | TYPEDEF] { TransparentUnion "transparent_union" }
        [STRUCT | UNION | TYPEDEF] { ScalarStorageOrder "scalar_storage_order" (1, 1) }
        [ENUM] { FlagEnum "flag_enum" }
        [TAG | TYPEDEF] { WarnUnused "warn_unused" }
        [STATEMENT] {
            Assume "assume" (1, 1),
            Fallthrough "fallthrough",
            Musttail "musttail",
        }
        [DECLARATION | TAG] {
            Deprecated "deprecated" (0, 1),
            Unavailable "unavailable" (0, 1),
        }
        [ANYTHING] {
            BtfDeclTag "btf_decl_tag" (1, 1),
            BtfTypeTag "btf_type_tag" (1, 1),
            Copy "copy" (1, 1),
            Hardbool "hardbool" (0, 2),
            MayAlias "may_alias",
            Mode "mode" (1, 1),
            PatchableFunctionEntry "patchable_function_entry" (1, 2),
            Strub "strub" (0, 1),
            Unused "unused",
            VectorSize "vector_size" (1, 1),
        }
    }
    on [NONE] {
        [ANYTHING] {
            MaybeUnused "maybe_unused",
            Unchecked "<unchecked>" (0, MANY),
        }
        [FUNCTION | TAG] { Nodiscard "nodiscard" (0, 1) }
    }
    on [X86] {
        [CALLABLE] {
            CalleePopAggregateReturn "callee_pop_aggregate_return" (1, 1),
            Cdecl "cdecl",
            Fastcall "fastcall",
            ForceAlignArgPointer "force_align_arg_pointer",
            IndirectReturn "indirect_return",
            MsAbi "ms_abi",
            NoCalleeSavedRegisters "no_callee_saved_registers",
            NoCallerSavedRegisters "no_caller_saved_registers",
            Regparm "regparm" (1, 1),
            Sseregparm "sseregparm",
            Stdcall "stdcall",
            SysvAbi "sysv_abi",
            Thiscall "thiscall",
        }
        [FUNCTION] {
            CfCheck "cf_check",
            FentryName "fentry_name" (1, 1),
            FentrySection "fentry_section" (1, 1),
            FunctionReturn "function_return" (1, 1),
            IndirectBranch "indirect_branch" (1, 1),
            MsHookPrologue "ms_hook_prologue",
        }
        [FUNCTION | GLOBAL] { NodirectExternAccess "nodirect_extern_access" }
        [STRUCT | UNION] {
            GccStruct "gcc_struct",
            MsStruct "ms_struct",
        }
    }
    on [X86 | ARM | RISCV | AVR] {
        [CALLABLE] { Interrupt "interrupt" (0, MANY) }
    }
    on [X86 | ARM | RISCV | AVR | CLANG] {
        [FUNCTION] { Naked "naked" }
    }
    on [CLANG] {
        [FUNCTION] {
            EnableIf "enable_if" (2, 2),
            Overloadable "overloadable",
        }
        [FUNCTION | GLOBAL] { WeakImport "weak_import" }
        [VARIABLE] { Blocks "blocks" (1, 1) }
        [PARAMETER] {
            PassDynamicObjectSize "pass_dynamic_object_size" (1, 1),
            PassObjectSize "pass_object_size" (1, 1),
        }
        [ANYTHING] {
            Availability "availability" (1, MANY),
            ExtVectorType "ext_vector_type" (1, 1),
            NeonPolyvectorType "neon_polyvector_type" (1, 1),
            NeonVectorType "neon_vector_type" (1, 1),
            NonnullType "_Nonnull",
            NullableType "_Nullable",
            NullableResultType "_Nullable_result",
            NullUnspecifiedType "_Null_unspecified",
        }
    }
    on [MINGW] {
        [FUNCTION | VARIABLE | TAG] {
            Dllexport "dllexport",
            Dllimport "dllimport",
        }
        [VARIABLE] {
            Selectany "selectany",
            Shared "shared",
        }
    }
    on [ARM] {
        [CALLABLE] {
            CmseNonsecureCall "cmse_nonsecure_call",
            CmseNonsecureEntry "cmse_nonsecure_entry",
            Isr "isr" (0, 1),
            LongCall "long_call",
            Pcs "pcs" (1, 1),
            ShortCall "short_call",
        }
    }
    on [AARCH64] {
        [CALLABLE] { Aarch64VectorPcs "aarch64_vector_pcs" }
    }
    on [RISCV] {
        [CALLABLE] { RiscvVectorCc "riscv_vector_cc" }
    }
    on [AVR] {
        [CALLABLE] {
            OsMain "OS_main",
            OsTask "OS_task",
            NoGccisr "no_gccisr",
            Noblock "noblock",
            Signal "signal" (0, MANY),
        }
        [ANYTHING] { Progmem "progmem" }
        [VARIABLE] {
            Absdata "absdata",
            Address "address" (0, 1),
            Io "io" (0, 1),
            IoLow "io_low" (0, 1),
        }
    }
}

impl AttributeKind {
    /// The attribute that `__attribute__((name))` and `[[gnu::name]]` stand for. `__name__` means `name`.
    pub fn find(name: Name, target: &Target) -> Option<AttributeKind> {
        let arch = match target.arch() {
            Arch::X86_64 | Arch::I386 => X86,
            Arch::Arm => ARM,
            Arch::Aarch64 => AARCH64,
            Arch::Riscv32 | Arch::Riscv64 => RISCV,
            Arch::Avr => AVR,
            _ => OTHER_PROCESSOR,
        };
        let os = if target.os() == Os::Mingw { MINGW } else { NONE };
        let compiler = if target.is_clang() { CLANG } else { NONE };
        let text = without_underscores(name);
        match AttributeKind::with_name(text) {
            Some(kind) if target.is_clang() && kind.is_only_in_gcc() => None,
            Some(kind) if kind.targets() & (arch | os | compiler) != 0 => Some(kind),
            // clang knows the calling conventions on every target.
            Some(AttributeKind::Cdecl | AttributeKind::Stdcall | AttributeKind::Fastcall | AttributeKind::Thiscall)
                if target.is_clang() =>
            {
                Some(AttributeKind::Unchecked)
            }
            _ => is_unchecked(text, target).then_some(AttributeKind::Unchecked),
        }
    }

    fn is_only_in_gcc(self) -> bool {
        use AttributeKind::*;
        matches!(
            self,
            Access
                | Copy
                | DesignatedInit
                | ExpectedThrow
                | ExternallyVisible
                | FdArg
                | FdArgRead
                | FdArgWrite
                | Hardbool
                | IndirectBranch
                | IndirectReturn
                | NoIcf
                | NoReorder
                | NoSanitizeCoverage
                | NoSanitizeUndefined
                | NoStackLimit
                | Noclone
                | Noinit
                | Noipa
                | NonnullIfNonzero
                | Nonstring
                | Noplt
                | NullTerminatedStringArg
                | Optimize
                | Persistent
                | Reproducible
                | ScalarStorageOrder
                | Simd
                | StackProtect
                | StrictFlexArray
                | Strub
                | Symver
                | TaintedArgs
                | Unsequenced
                | Volatile
                | WarnIfNotAligned
        )
    }

    /// The attribute that `[[name]]` stands for (C23 6.7.13.2).
    pub fn find_standard(name: Name) -> Option<AttributeKind> {
        use AttributeKind::*;
        match without_underscores(name) {
            "_Noreturn" => Some(Noreturn),
            text => AttributeKind::with_name(text).filter(|kind| {
                matches!(
                    kind,
                    Deprecated | Fallthrough | MaybeUnused | Nodiscard | Noreturn | Reproducible | Unsequenced
                )
            }),
        }
    }

    /// The attribute that `[[prefix::name]]` or `[[name]]` stands for.
    pub fn find_bracketed(prefix: Option<Name>, name: Name, target: &Target) -> Option<AttributeKind> {
        match prefix.map(without_underscores) {
            None => AttributeKind::find_standard(name),
            Some("gnu") => AttributeKind::find(name, target),
            Some("clang" | "_Clang") if target.is_clang() => match without_underscores(name) {
                "fallthrough" => Some(AttributeKind::Fallthrough),
                _ => AttributeKind::find(name, target),
            },
            Some("clang") => AttributeKind::find(name, target).filter(|&kind| kind == AttributeKind::Musttail),
            Some(_) => None,
        }
    }
}

fn without_underscores(name: Name) -> &'static str {
    match name.as_str() {
        // The other spellings of two keywords.
        text @ ("__const" | "__volatile") => &text[2..],
        text => crate::features::without_underscores(text),
    }
}

/// The answer of `__has_c_attribute(prefix::name)`.
pub fn has_c_attribute(prefix: Option<Name>, name: Name, target: &Target) -> u32 {
    AttributeKind::find_bracketed(prefix, name, target).map_or(0, |_| if prefix.is_some() { 1 } else { 202_311 })
}

/// The answer of `__has_attribute(prefix::name)`.
pub fn has_attribute(prefix: Option<Name>, name: Name, target: &Target) -> u32 {
    let is_gnu = prefix.is_none() && AttributeKind::find(name, target).is_some();
    // clang never answers with a date.
    if target.is_clang() { is_gnu.into() } else { has_c_attribute(prefix, name, target).max(is_gnu.into()) }
}

//! The functions and attributes that the compiler knows without a declaration.
//!
//! All of it is static data with indices built at compile time, so it costs nothing until a name is looked up.

mod attributes;
mod index;
mod row;
mod signature;
mod sparse;
mod special;
mod table;
#[cfg(test)]
mod tests;
mod unchecked;

pub use attributes::{AttributeKind, Subjects, has_attribute, has_c_attribute};
pub use row::{BuiltinFlags, FormatKind, FormatPositions};
pub use signature::{Base, Signature, TypeSpec};
pub(crate) use sparse::SPARSE_MACROS;
pub use sparse::SparseAttribute;
pub use special::{Arithmetic, SpecialBuiltin};

use std::cell::Cell;

use ctyck_source::Name;

use self::row::{Known, Row};
use crate::{Arch, Dialect, Target};

/// A builtin, or a library function that gcc knows.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    row: &'static Row,
    stem: &'static str,
    /// What the name's suffix puts for `T` in the signature.
    variant: Base,
    is_library_name: bool,
}

impl Builtin {
    /// What `name` means before any declaration. Library names count only where the dialect reserves them.
    pub fn find(name: Name, dialect: &Dialect, target: &Target) -> Option<Builtin> {
        let builtin = Builtin::find_in_any_dialect(name)?;
        let is_turned_off = builtin.is_library_name && dialect.is_plain_function(name);
        (builtin.is_reserved(dialect) && builtin.exists_on(target) && !is_turned_off).then_some(builtin)
    }

    /// Whether a builtin's name may be this text and a number, as in `__atomic_load_4`.
    pub fn is_reserved_prefix(prefix: &[u8]) -> bool {
        ["__builtin_", "__atomic_", "__sync_"].iter().any(|family| prefix.starts_with(family.as_bytes()))
    }

    pub fn find_in_any_dialect(name: Name) -> Option<Builtin> {
        const RECENT_COUNT: usize = 128;
        thread_local! {
            /// Each stage asks at each call of a library function, and a program calls the same few again and again.
            static RECENT: [Cell<Option<(Name, Builtin)>>; RECENT_COUNT] = const { [const { Cell::new(None) }; _] };
        }
        RECENT.with(|recent| {
            let place = &recent[name.index() % RECENT_COUNT];
            if place.get().is_none_or(|(known, _)| known != name) {
                place.set(Some((name, Builtin::look_up(name)?)));
            }
            place.get().map(|(_, builtin)| builtin)
        })
    }

    #[inline(never)]
    fn look_up(name: Name) -> Option<Builtin> {
        // No placeholder has a reserved prefix, and to spell one would keep its header from being shared.
        if name.is_placeholder() {
            return None;
        }
        let text = name.as_bytes();
        let unprefixed = text.strip_prefix(b"__builtin_");
        let (row, stem, variant) = index::find(unprefixed.unwrap_or(text))?;
        let is_spelled_right = match row.known {
            Known::Prefixed => unprefixed.is_some(),
            Known::Bare => unprefixed.is_none(),
            Known::Since(_) | Known::Gnu => true,
        };
        let is_library_name = unprefixed.is_none() && row.known != Known::Bare;
        is_spelled_right.then_some(Builtin { row, stem, variant, is_library_name })
    }

    /// The name without `__builtin_` and without the suffix for a type: `sqrt` for `__builtin_sqrtf`, `clz` for
    /// `__builtin_clzll`, and `__atomic_load` for `__atomic_load_4`.
    pub fn stem(self) -> &'static str {
        self.stem
    }

    /// Whether the name is a library function's own, such as `memcpy`, which a program has to declare.
    pub fn is_library_name(self) -> bool {
        self.is_library_name
    }

    /// The header that declares the library function, without angle brackets.
    pub fn header(self) -> Option<&'static str> {
        Some(self.row.header).filter(|header| !header.is_empty())
    }

    /// The declared type. A type-generic builtin has no prototype, and its [`Builtin::special`] rules give the result.
    pub fn signature(self) -> Signature {
        Signature::decode(self.row.signature, self.variant)
    }

    pub fn special(self) -> Option<SpecialBuiltin> {
        self.row.special
    }

    pub fn flags(self) -> BuiltinFlags {
        self.row.flags
    }

    /// Bit `n` is set if the argument at index `n` must not be null.
    pub fn nonnull_arguments(self) -> u8 {
        self.row.nonnull
    }

    pub fn format(self) -> Option<FormatPositions> {
        self.row.format
    }

    fn is_reserved(self, dialect: &Dialect) -> bool {
        if !self.is_library_name {
            return true;
        }
        let is_standard = match (self.row.known, self.row.suffixes.since(self.variant)) {
            (Known::Since(of_stem), Some(of_suffix)) => dialect.standard >= of_stem.max(of_suffix),
            _ => false,
        };
        let has_library = !dialect.no_builtin && !dialect.freestanding;
        has_library && (dialect.gnu || is_standard)
    }

    fn exists_on(self, target: &Target) -> bool {
        let flags = self.row.flags;
        let has_type = match self.variant {
            Base::Float16 => target.has_float16,
            Base::Float128 => target.has_float128,
            Base::Float32 | Base::Float64 | Base::Float32x => !target.is_clang(),
            Base::Float64x => !target.is_clang() && target.float64x_format().is_some(),
            Base::Decimal32 | Base::Decimal64 | Base::Decimal128 => target.has_decimal_floats,
            Base::Uint128 => target.has_int128,
            _ => true,
        };
        let of_other_compiler = if target.is_clang() { BuiltinFlags::GCC_ONLY } else { BuiltinFlags::CLANG_ONLY };
        let has_processor = target.arch().is_x86() || !flags.contains(BuiltinFlags::X86_ONLY);
        has_type && has_processor && !flags.contains(of_other_compiler)
    }
}

/// Builtins that the parser reads as syntax, since a type may stand among their operands or they may yield an lvalue.
const SYNTAX: [&str; 6] = [
    "__builtin_choose_expr",
    "__builtin_convertvector",
    "__builtin_has_attribute",
    "__builtin_offsetof",
    "__builtin_types_compatible_p",
    "__builtin_va_arg",
];

/// The answer of `__has_builtin`.
pub fn has_builtin(name: Name, dialect: &Dialect, target: &Target) -> bool {
    Builtin::find(name, dialect, target).is_some()
        || is_target_builtin(name, target.arch())
        || SYNTAX.contains(&name.as_str())
        || target.is_clang() && (name.as_str() == "__builtin_bit_cast" || name.as_str().starts_with("__is_target_"))
}

/// Whether `name` is of the thousands that gcc's headers for one processor call. They have no table.
pub fn is_target_builtin(name: Name, arch: Arch) -> bool {
    let prefixes: &[&str] = match arch {
        Arch::I386 => &["ia32_"],
        Arch::X86_64 => {
            &["ia32_", "ms_va_start", "ms_va_end", "ms_va_copy", "sysv_va_start", "sysv_va_end", "sysv_va_copy"]
        }
        Arch::Aarch64 => &["aarch64_", "arm_", "neon_"],
        Arch::Arm => &["arm_", "neon_", "mve_", "sat_imm_check"],
        Arch::Riscv32 | Arch::Riscv64 => &["riscv_"],
        Arch::PowerPc | Arch::PowerPc64 => &["ppc_", "altivec_", "vsx_", "mffs", "mtfsf", "darn", "pack_", "unpack_"],
        Arch::Mips | Arch::Mips64 => &["mips_", "msa_"],
        Arch::S390x => &["s390_", "tbegin", "tend", "tabort", "tx_", "non_tx_"],
        Arch::LoongArch64 => &["loongarch_", "lsx_", "lasx_"],
        Arch::Avr => &["avr_"],
        Arch::Bpf => &["bpf_"],
        Arch::Wasm32 | Arch::Wasm64 => &["wasm_"],
        Arch::Xtensa | Arch::Msp430 | Arch::Other => &[],
    };
    let rest = name.prefix().strip_prefix(b"__builtin_");
    rest.is_some_and(|rest| prefixes.iter().any(|prefix| rest.starts_with(prefix.as_bytes())))
}

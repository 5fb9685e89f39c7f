//! The targets, and the triples that name them.

use crate::IntKind::{Int, Long, LongLong, UnsignedInt, UnsignedLong, UnsignedLongLong, UnsignedShort};
use crate::{Arch, BitFieldStyle, FloatFormat, Os, ScalarLayout, Target, VaList};

impl Target {
    pub const X86_64_LINUX: Target = Target {
        triple: "x86_64-linux-gnu",
        arch: Arch::X86_64,
        os: Os::Linux,
        char_is_signed: true,
        short: ScalarLayout::new(2, 2),
        int: ScalarLayout::new(4, 4),
        long: ScalarLayout::new(8, 8),
        long_long: ScalarLayout::new(8, 8),
        pointer: ScalarLayout::new(8, 8),
        float: ScalarLayout::new(4, 4),
        double: ScalarLayout::new(8, 8),
        long_double: ScalarLayout::new(16, 16),
        double_format: FloatFormat::Double,
        long_double_format: FloatFormat::X87Extended,
        has_int128: true,
        has_float16: true,
        has_float128: true,
        size_type: UnsignedLong,
        ptrdiff_type: Long,
        wchar_type: Int,
        wint_type: UnsignedInt,
        char16_type: UnsignedShort,
        char32_type: UnsignedInt,
        int32_type: Int,
        int64_type: Long,
        word_size: 8,
        biggest_align: 16,
        max_alignof: 16,
        max_vector_align: 1 << 28,
        max_atomic_align: 16,
        short_enums: false,
        bit_fields: BitFieldStyle::SystemV,
        default_pack: None,
        va_list: VaList::X86_64,
    };

    pub const X86_64_MUSL: Target = Target { triple: "x86_64-linux-musl", ..Target::X86_64_LINUX };

    pub const I386_LINUX: Target = Target {
        triple: "i686-linux-gnu",
        arch: Arch::I386,
        long_long: ScalarLayout { size: 8, align: 4, preferred_align: 8 },
        double: ScalarLayout { size: 8, align: 4, preferred_align: 8 },
        long_double: ScalarLayout::new(12, 4),
        wchar_type: Long,
        va_list: VaList::CharPointer,
        ..Target::X86_64_LINUX.with_32_bit_words()
    };

    pub const X86_64_MINGW: Target = Target {
        triple: "x86_64-w64-mingw32",
        os: Os::Mingw,
        long: ScalarLayout::new(4, 4),
        size_type: UnsignedLongLong,
        ptrdiff_type: LongLong,
        wchar_type: UnsignedShort,
        wint_type: UnsignedShort,
        int64_type: LongLong,
        max_vector_align: 8192,
        bit_fields: BitFieldStyle::Microsoft,
        va_list: VaList::CharPointer,
        ..Target::X86_64_LINUX
    };

    pub const AARCH64_LINUX: Target = Target {
        triple: "aarch64-linux-gnu",
        arch: Arch::Aarch64,
        char_is_signed: false,
        long_double_format: FloatFormat::Quad,
        wchar_type: UnsignedInt,
        max_vector_align: 16,
        bit_fields: BitFieldStyle::Aapcs,
        va_list: VaList::Aarch64,
        ..Target::X86_64_LINUX
    };

    pub const AARCH64_MUSL: Target = Target { triple: "aarch64-linux-musl", ..Target::AARCH64_LINUX };

    pub const AARCH64_BARE: Target = Target { triple: "aarch64-none-elf", os: Os::BareMetal, ..Target::AARCH64_LINUX };

    pub const ARM_LINUX: Target = Target {
        triple: "arm-linux-gnueabihf",
        arch: Arch::Arm,
        long_double: ScalarLayout::new(8, 8),
        long_double_format: FloatFormat::Double,
        has_float16: false,
        has_float128: false,
        biggest_align: 8,
        max_vector_align: 8,
        max_atomic_align: 8,
        va_list: VaList::Arm,
        ..Target::AARCH64_LINUX.with_32_bit_words()
    };

    pub const ARM_LINUX_SOFT_FLOAT: Target = Target { triple: "arm-linux-gnueabi", ..Target::ARM_LINUX };

    pub const ARM_BARE: Target =
        Target { triple: "arm-none-eabi", short_enums: true, ..Target::ARM_LINUX.with_newlib_32() };

    pub const RISCV64_LINUX: Target = Target {
        triple: "riscv64-linux-gnu",
        arch: Arch::Riscv64,
        char_is_signed: false,
        long_double_format: FloatFormat::Quad,
        va_list: VaList::VoidPointer,
        ..Target::X86_64_LINUX
    };

    pub const RISCV64_BARE: Target =
        Target { triple: "riscv64-unknown-elf", os: Os::BareMetal, ..Target::RISCV64_LINUX };

    pub const RISCV32_LINUX: Target =
        Target { triple: "riscv32-linux-gnu", arch: Arch::Riscv32, ..Target::RISCV64_LINUX.with_32_bit_words() };

    pub const RISCV32_BARE: Target = Target { triple: "riscv32-unknown-elf", ..Target::RISCV32_LINUX.with_newlib_32() };

    pub const AVR: Target = Target {
        triple: "avr",
        arch: Arch::Avr,
        os: Os::BareMetal,
        char_is_signed: true,
        short: ScalarLayout::new(2, 1),
        int: ScalarLayout::new(2, 1),
        long: ScalarLayout::new(4, 1),
        long_long: ScalarLayout::new(8, 1),
        pointer: ScalarLayout::new(2, 1),
        float: ScalarLayout::new(4, 1),
        double: ScalarLayout::new(4, 1),
        long_double: ScalarLayout::new(4, 1),
        double_format: FloatFormat::Single,
        long_double_format: FloatFormat::Single,
        has_int128: false,
        has_float16: false,
        has_float128: false,
        size_type: UnsignedInt,
        ptrdiff_type: Int,
        wchar_type: Int,
        wint_type: Int,
        char16_type: UnsignedInt,
        char32_type: UnsignedLong,
        int32_type: Long,
        int64_type: LongLong,
        word_size: 1,
        biggest_align: 1,
        max_alignof: 1,
        max_vector_align: 1 << 28,
        max_atomic_align: 1,
        short_enums: false,
        bit_fields: BitFieldStyle::Unaligned,
        default_pack: None,
        va_list: VaList::VoidPointer,
    };

    pub const ALL: &[Target] = &[
        Target::X86_64_LINUX,
        Target::X86_64_MUSL,
        Target::X86_64_MINGW,
        Target::I386_LINUX,
        Target::AARCH64_LINUX,
        Target::AARCH64_MUSL,
        Target::AARCH64_BARE,
        Target::ARM_LINUX,
        Target::ARM_LINUX_SOFT_FLOAT,
        Target::ARM_BARE,
        Target::RISCV64_LINUX,
        Target::RISCV64_BARE,
        Target::RISCV32_LINUX,
        Target::RISCV32_BARE,
        Target::AVR,
    ];

    /// The machine that ctyck was built for.
    pub fn host() -> Target {
        let triple = format!("{}-{}-gnueabihf", std::env::consts::ARCH, std::env::consts::OS);
        Target::from_triple(&triple).unwrap_or(Target::X86_64_LINUX)
    }

    /// Takes gcc's and clang's spellings, with or without a vendor.
    pub fn from_triple(triple: &str) -> Option<Target> {
        let (arch, system) = triple.split_once('-').unwrap_or((triple, ""));
        let has = |word: &str| system.split('-').any(|part| part.starts_with(word));
        let linux = has("linux");
        let musl = has("musl");
        let bare = !linux && (has("none") || has("elf") || has("eabi"));
        let arm = (arch.starts_with("arm") || arch.starts_with("thumb")) && !arch.ends_with("eb");
        Some(match arch {
            "x86_64" | "amd64" if linux && has("gnux32") => return None,
            "x86_64" | "amd64" if musl => Target::X86_64_MUSL,
            "x86_64" | "amd64" if linux => Target::X86_64_LINUX,
            "x86_64" | "amd64" if has("mingw") || has("windows") && !has("msvc") => Target::X86_64_MINGW,
            "x86" | "i386" | "i486" | "i586" | "i686" if linux => Target::I386_LINUX,
            "aarch64" | "arm64" if musl => Target::AARCH64_MUSL,
            "aarch64" | "arm64" if linux => Target::AARCH64_LINUX,
            "aarch64" | "arm64" if bare => Target::AARCH64_BARE,
            "aarch64" | "arm64" => return None,
            _ if arm && linux && system.ends_with("hf") => Target::ARM_LINUX,
            _ if arm && linux => Target::ARM_LINUX_SOFT_FLOAT,
            _ if arm && bare => Target::ARM_BARE,
            "riscv64" if linux => Target::RISCV64_LINUX,
            "riscv64" if bare => Target::RISCV64_BARE,
            "riscv32" if linux => Target::RISCV32_LINUX,
            "riscv32" | "riscv" if bare => Target::RISCV32_BARE,
            "avr" => Target::AVR,
            _ => return None,
        })
    }

    /// The target that a gcc for this one builds for when given `flag`: `-m32`, `-m64`, `-march=rv32…` and their kin.
    /// `None` if the flag does not choose the width of a word.
    pub fn with_word_flag(&self, flag: &str) -> Option<Target> {
        let is_riscv = matches!(self.arch, Arch::Riscv32 | Arch::Riscv64);
        let starts = |prefixes: [&str; 2]| prefixes.iter().any(|prefix| flag.starts_with(prefix));
        match (self.arch, self.os) {
            (Arch::X86_64, Os::Linux) if matches!(flag, "-m32" | "-m16") => Some(Target::I386_LINUX),
            (Arch::I386, _) if flag == "-m64" => Some(Target::X86_64_LINUX),
            (_, os) if is_riscv && starts(["-march=rv32", "-mabi=ilp32"]) => {
                Some(if os == Os::Linux { Target::RISCV32_LINUX } else { Target::RISCV32_BARE })
            }
            (_, os) if is_riscv && starts(["-march=rv64", "-mabi=lp64"]) => {
                Some(if os == Os::Linux { Target::RISCV64_LINUX } else { Target::RISCV64_BARE })
            }
            _ => None,
        }
    }

    const fn with_32_bit_words(self) -> Target {
        Target {
            long: ScalarLayout::new(4, 4),
            pointer: ScalarLayout::new(4, 4),
            has_int128: false,
            size_type: UnsignedInt,
            ptrdiff_type: Int,
            int64_type: LongLong,
            word_size: 4,
            ..self
        }
    }

    /// newlib makes `int32_t` a `long` wherever that has 32 bits.
    const fn with_newlib_32(self) -> Target {
        Target { os: Os::BareMetal, int32_type: Long, char32_type: UnsignedLong, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_is_found_by_its_own_triple() {
        for target in Target::ALL {
            assert_eq!(Target::from_triple(target.triple), Some(*target));
        }
    }

    #[test]
    fn other_spellings_and_unknown_machines() {
        assert_eq!(Target::from_triple("x86_64-pc-windows-gnu"), Some(Target::X86_64_MINGW));
        assert_eq!(Target::from_triple("thumbv7em-unknown-none-eabihf"), Some(Target::ARM_BARE));
        assert_eq!(Target::from_triple("armv7-unknown-linux-gnueabihf"), Some(Target::ARM_LINUX));
        assert_eq!(Target::from_triple("arm64-apple-darwin"), None);
        assert_eq!(Target::from_triple("mips-linux-gnu"), None);
        assert_eq!(Target::RISCV64_BARE.with_word_flag("-march=rv32imac"), Some(Target::RISCV32_BARE));
        assert_eq!(Target::X86_64_LINUX.with_word_flag("-mavx2"), None);
    }
}

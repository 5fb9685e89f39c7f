//! The target that a triple and a compiler give: the processor's types, then what the system and the compiler change.

use ctyck_source::Name;

use crate::IntKind::{Int, Long, LongLong, UnsignedInt, UnsignedLong, UnsignedLongLong, UnsignedShort};
use crate::{Abi, Arch, BitFieldStyle, Family, FloatFormat, Library, Os, ScalarLayout, Target, Triple, VaList};

impl Target {
    pub const X86_64_LINUX: Target = Target {
        name: "x86_64-linux-gnu",
        triple: Triple::X86_64_LINUX,
        compiler: Family::Gcc,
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
        has_bfloat16: true,
        has_float128: true,
        has_decimal_floats: true,
        size_type: UnsignedLong,
        ptrdiff_type: Long,
        intptr_type: Long,
        intmax_type: Long,
        wchar_type: Int,
        wint_type: UnsignedInt,
        char16_type: UnsignedShort,
        char32_type: UnsignedInt,
        int32_type: Int,
        int64_type: Long,
        word_size: 8,
        biggest_align: 16,
        max_alignof: 16,
        max_scalar_align: 16,
        max_bit_int_align: 8,
        max_vector_align: 1 << 28,
        max_atomic_align: 16,
        max_lock_free_size: 8,
        needs_alignment: false,
        short_enums: false,
        bit_fields: BitFieldStyle::SystemV,
        default_pack: None,
        reverses_storage_order: false,
        va_list: VaList::X86_64,
        learnt_macros: None,
    };

    /// The machine that ctyck runs on. On Windows that is MinGW's.
    pub fn host() -> Target {
        let is_musl = ctyck_host::installed::is_musl_system();
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) && !is_musl {
            return Target::X86_64_LINUX;
        }
        let library = if is_musl { "musl" } else { "gnu" };
        let name = format!("{}-{}-{library}eabihf", std::env::consts::ARCH, std::env::consts::OS);
        let Some(triple) = Triple::parse(&name) else { return Target::X86_64_LINUX };
        Target::new(Triple { is_big_endian: cfg!(target_endian = "big"), ..triple }, Family::usual_for(triple))
    }

    /// With the compiler that is usual for it.
    pub fn from_triple(text: &str) -> Option<Target> {
        Triple::parse(text).map(|triple| Target::new(triple, Family::usual_for(triple)))
    }

    pub fn new(triple: Triple, compiler: Family) -> Target {
        let name = Name::new(&triple.to_string()).as_str();
        let mut target = Target { name, triple, compiler, ..processor(triple.arch) };
        if triple.abi == Abi::Ilp32 {
            target = target.with_32_bit_pointers();
        }
        target.follow_system();
        match compiler {
            Family::Gcc => target.follow_gcc(),
            Family::Clang => target.follow_clang(),
        }
        target
    }

    fn follow_system(&mut self) {
        let Triple { arch, os, library, .. } = self.triple;
        let is_64_bit = self.pointer.size == 8;
        if os.is_bsd() || os.is_apple() || arch.widest() == Arch::Wasm64 {
            self.wint_type = Int;
        }
        match os {
            Os::Mingw => {
                self.char_is_signed = true;
                self.long = ScalarLayout::new(4, 4);
                self.long_long = ScalarLayout::new(8, 8);
                self.double = ScalarLayout::new(8, 8);
                self.wchar_type = UnsignedShort;
                self.wint_type = UnsignedShort;
                self.int64_type = LongLong;
                self.intmax_type = LongLong;
                self.bit_fields = BitFieldStyle::Microsoft;
                self.va_list = VaList::CharPointer;
                if is_64_bit {
                    self.size_type = UnsignedLongLong;
                    self.ptrdiff_type = LongLong;
                    self.intptr_type = LongLong;
                }
                match arch {
                    Arch::Aarch64 => self.set_long_double(FloatFormat::Double),
                    _ => self.max_vector_align = 8192,
                }
            }
            Os::MacOs | Os::Ios => {
                self.char_is_signed = true;
                self.wchar_type = Int;
                self.int64_type = LongLong;
                self.size_type = UnsignedLong;
                self.intptr_type = Long;
                self.bit_fields = BitFieldStyle::SystemV;
                self.max_vector_align = 16;
                if arch == Arch::Aarch64 {
                    self.set_long_double(FloatFormat::Double);
                    self.biggest_align = 8;
                    self.va_list = VaList::CharPointer;
                } else {
                    self.long_double = ScalarLayout::new(16, 16);
                }
            }
            Os::OpenBsd => {
                self.wchar_type = Int;
                self.int64_type = LongLong;
                self.intmax_type = LongLong;
                self.size_type = UnsignedLong;
                self.ptrdiff_type = Long;
                self.intptr_type = Long;
            }
            Os::NetBsd => self.wchar_type = Int,
            Os::Linux if library == Library::Android && arch == Arch::X86_64 => self.set_long_double(FloatFormat::Quad),
            Os::Linux if library == Library::Android && arch == Arch::I386 => {
                self.set_long_double(FloatFormat::Double);
                self.long_double = ScalarLayout::new(8, 4);
                self.biggest_align = 4;
            }
            Os::Emscripten => self.long_double = ScalarLayout::new(16, 8),
            _ => {}
        }
        let has_ibm_long_double = os == Os::Linux && library == Library::Gnu;
        if arch.widest() == Arch::PowerPc64 && !has_ibm_long_double {
            self.set_long_double(FloatFormat::Double);
        }
    }

    fn follow_gcc(&mut self) {
        let Triple { arch, os, abi, .. } = self.triple;
        self.max_alignof = self.biggest_align;
        let is_32_bit = self.long.size == 4 && self.int.size == 4;
        if os == Os::Linux && is_32_bit && (arch.is_x86() || arch == Arch::PowerPc) {
            self.wchar_type = Long;
        }
        if arch == Arch::Aarch64 && abi == Abi::Ilp32 {
            self.size_type = UnsignedLong;
            self.ptrdiff_type = Long;
        }
        if os == Os::BareMetal {
            self.short_enums = arch == Arch::Arm;
            // newlib makes `int32_t` a `long` wherever that has 32 bits.
            if is_32_bit && abi != Abi::Call0 {
                self.int32_type = Long;
                self.char32_type = UnsignedLong;
            }
        }
    }

    fn follow_clang(&mut self) {
        use Arch::*;
        let Triple { arch, os, .. } = self.triple;
        self.max_alignof = u32::MAX;
        self.has_decimal_floats = false;
        self.has_float16 = matches!(arch, X86_64 | I386 | Aarch64 | Arm | Riscv32 | Riscv64);
        self.has_bfloat16 = self.has_float16;
        self.has_float128 = arch.widest() == Wasm64 || arch.is_x86() && !os.is_apple() && os != Os::BareMetal;
        self.has_int128 |= arch == Wasm32;
        if os == Os::BareMetal {
            self.wint_type = Int;
        }
        match arch {
            Mips => self.intptr_type = Long,
            Mips64 if self.pointer.size == 4 => self.intptr_type = Long,
            Msp430 => self.wchar_type = Int,
            S390x => self.max_vector_align = 1 << 28,
            _ => {}
        }
        self.max_atomic_align = match arch {
            Avr | Msp430 => 1,
            Mips | PowerPc | Xtensa => 4,
            I386 | Arm | Mips64 | LoongArch64 | Bpf | Wasm32 | Wasm64 => 8,
            _ => 16,
        };
    }

    /// With the layout that the format has on this target.
    pub fn set_long_double(&mut self, format: FloatFormat) {
        self.long_double_format = format;
        self.long_double = match format {
            FloatFormat::X87Extended if self.arch() == Arch::I386 => ScalarLayout::new(12, 4),
            FloatFormat::Double => self.binary64(),
            FloatFormat::Single => self.float,
            _ => self.scalar(16),
        };
    }

    const fn with_32_bit_pointers(self) -> Target {
        Target {
            long: ScalarLayout::new(4, 4),
            pointer: ScalarLayout::new(4, 4),
            size_type: UnsignedInt,
            ptrdiff_type: Int,
            intptr_type: Int,
            intmax_type: LongLong,
            int64_type: LongLong,
            ..self
        }
    }
}

/// What most 64-bit processors have.
const LP64: Target = Target {
    long_double_format: FloatFormat::Quad,
    has_float16: false,
    has_bfloat16: false,
    has_decimal_floats: false,
    va_list: VaList::VoidPointer,
    ..Target::X86_64_LINUX
};

/// What most 32-bit processors have.
const ILP32: Target = Target {
    long_double: ScalarLayout::new(8, 8),
    long_double_format: FloatFormat::Double,
    has_int128: false,
    has_float128: false,
    word_size: 4,
    max_lock_free_size: 4,
    ..LP64.with_32_bit_pointers()
};

/// What 8-bit and 16-bit processors have.
const fn small(align: u8) -> Target {
    Target {
        short: ScalarLayout::new(2, align),
        int: ScalarLayout::new(2, align),
        long: ScalarLayout::new(4, align),
        long_long: ScalarLayout::new(8, align),
        pointer: ScalarLayout::new(2, align),
        float: ScalarLayout::new(4, align),
        double: ScalarLayout::new(8, align),
        long_double: ScalarLayout::new(8, align),
        char32_type: UnsignedLong,
        int32_type: Long,
        word_size: align,
        biggest_align: align as u32,
        max_scalar_align: align,
        max_bit_int_align: align,
        max_atomic_align: align as u32,
        max_lock_free_size: 0,
        ..ILP32
    }
}

/// As gcc has it on Linux, or on bare metal if Linux does not run there.
const fn processor(arch: Arch) -> Target {
    match arch {
        Arch::X86_64 => Target::X86_64_LINUX,
        Arch::I386 => Target {
            long_long: ScalarLayout { size: 8, align: 4, preferred_align: 8 },
            double: ScalarLayout { size: 8, align: 4, preferred_align: 8 },
            long_double: ScalarLayout::new(12, 4),
            has_int128: false,
            word_size: 4,
            max_bit_int_align: 4,
            va_list: VaList::CharPointer,
            ..Target::X86_64_LINUX.with_32_bit_pointers()
        },
        Arch::Aarch64 => Target {
            char_is_signed: false,
            long_double_format: FloatFormat::Quad,
            wchar_type: UnsignedInt,
            max_bit_int_align: 16,
            max_vector_align: 16,
            bit_fields: BitFieldStyle::Aapcs,
            va_list: VaList::Aarch64,
            ..Target::X86_64_LINUX
        },
        Arch::Arm => Target {
            char_is_signed: false,
            wchar_type: UnsignedInt,
            biggest_align: 8,
            max_vector_align: 8,
            max_atomic_align: 8,
            max_lock_free_size: 8,
            needs_alignment: true,
            bit_fields: BitFieldStyle::Aapcs,
            va_list: VaList::Arm,
            ..ILP32
        },
        Arch::Riscv32 => Target {
            char_is_signed: false,
            long_double: ScalarLayout::new(16, 16),
            long_double_format: FloatFormat::Quad,
            has_float16: true,
            has_float128: true,
            needs_alignment: true,
            ..ILP32
        },
        Arch::Riscv64 => Target { char_is_signed: false, has_float16: true, needs_alignment: true, ..LP64 },
        Arch::PowerPc => Target {
            char_is_signed: false,
            long_double: ScalarLayout::new(16, 16),
            long_double_format: FloatFormat::DoubleDouble,
            has_decimal_floats: true,
            va_list: VaList::PowerPc,
            ..ILP32
        },
        Arch::PowerPc64 => Target {
            char_is_signed: false,
            long_double_format: FloatFormat::DoubleDouble,
            has_decimal_floats: true,
            va_list: VaList::CharPointer,
            ..LP64
        },
        Arch::Mips => Target { biggest_align: 8, max_atomic_align: 8, needs_alignment: true, ..ILP32 },
        Arch::Mips64 => Target { needs_alignment: true, ..LP64 },
        Arch::S390x => Target {
            char_is_signed: false,
            long_double: ScalarLayout::new(16, 8),
            has_decimal_floats: true,
            biggest_align: 8,
            max_scalar_align: 8,
            max_atomic_align: 8,
            va_list: VaList::S390x,
            ..LP64
        },
        Arch::LoongArch64 | Arch::Other => LP64,
        Arch::Xtensa => Target {
            char_is_signed: false,
            wchar_type: UnsignedShort,
            needs_alignment: true,
            va_list: VaList::Xtensa,
            ..ILP32
        },
        Arch::Avr => Target {
            double: ScalarLayout::new(4, 1),
            long_double: ScalarLayout::new(4, 1),
            double_format: FloatFormat::Single,
            long_double_format: FloatFormat::Single,
            wint_type: Int,
            char16_type: UnsignedInt,
            bit_fields: BitFieldStyle::Unaligned,
            ..small(1)
        },
        Arch::Msp430 => Target { wchar_type: Long, needs_alignment: true, va_list: VaList::CharPointer, ..small(2) },
        Arch::Bpf => Target {
            long_double: ScalarLayout::new(8, 8),
            long_double_format: FloatFormat::Double,
            has_float128: false,
            biggest_align: 8,
            ..LP64
        },
        Arch::Wasm32 => Target {
            long_double: ScalarLayout::new(16, 16),
            long_double_format: FloatFormat::Quad,
            size_type: UnsignedLong,
            ptrdiff_type: Long,
            intptr_type: Long,
            ..ILP32
        },
        Arch::Wasm64 => Target { intmax_type: LongLong, int64_type: LongLong, ..LP64 },
    }
}

#[test]
fn the_default_target_is_built_like_any_other() {
    assert_eq!(Target::from_triple("x86_64-pc-linux-gnu"), Some(Target::X86_64_LINUX));
}

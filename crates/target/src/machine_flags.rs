//! The flags that change the target.

use std::collections::HashSet;

use crate::predefined::vector_register_size;
use crate::triple::parse_version;
use crate::{Abi, Arch, BitFieldStyle, FloatFormat, IntKind, Library, Os, ScalarLayout, Target, Triple, VaList};

impl Triple {
    /// The triple that this one's compiler builds for when it is given `flag`. `None` if the flag chooses none.
    pub fn with_flag(self, flag: &str) -> Option<Triple> {
        use Arch::*;
        let with = |arch, abi| Some(Triple { arch, abi, ..self });
        let starts = |prefixes: [&str; 2]| prefixes.iter().any(|prefix| flag.starts_with(prefix));
        match (self.arch.widest(), flag) {
            (X86_64, "-m32" | "-m16") => with(I386, Abi::Usual),
            (X86_64, "-m64") => with(X86_64, Abi::Usual),
            (X86_64, "-mx32") => with(X86_64, Abi::Ilp32),
            (Aarch64, "-mabi=ilp32") => with(Aarch64, Abi::Ilp32),
            (Aarch64, "-mabi=lp64") => with(Aarch64, Abi::Usual),
            (PowerPc64, "-m32") => with(PowerPc, Abi::Usual),
            (PowerPc64, "-m64") => with(PowerPc64, Abi::Usual),
            (Mips64, "-mabi=32") => with(Mips, Abi::Usual),
            (Mips64, "-mabi=n32") => with(Mips64, Abi::Ilp32),
            (Mips64, "-mabi=64") => with(Mips64, Abi::Usual),
            (Xtensa, "-mabi=call0") => with(Xtensa, Abi::Call0),
            (Riscv64, _) if starts(["-march=rv32", "-mabi=ilp32"]) => with(Riscv32, Abi::Usual),
            (Riscv64, _) if starts(["-march=rv64", "-mabi=lp64"]) => with(Riscv64, Abi::Usual),
            (Arm | Aarch64 | PowerPc64 | Mips64 | Bpf, "-mbig-endian" | "-mbig" | "-EB" | "-meb") => {
                Some(Triple { is_big_endian: true, ..self })
            }
            (Arm | Aarch64 | PowerPc64 | Mips64 | Bpf, "-mlittle-endian" | "-mlittle" | "-EL" | "-mel") => {
                Some(Triple { is_big_endian: false, ..self })
            }
            (_, "-mglibc") if self.os == Os::Linux => Some(Triple { library: Library::Gnu, ..self }),
            (_, "-mmusl") if self.os == Os::Linux => Some(Triple { library: Library::Musl, ..self }),
            (_, "-mbionic" | "-mandroid") if self.os == Os::Linux => Some(Triple { library: Library::Android, ..self }),
            _ => {
                let (system, version) = flag.strip_prefix("-m")?.split_once("-version-min=")?;
                let os = if system.starts_with("macos") { Os::MacOs } else { Os::Ios };
                Some(Triple { os, os_version: parse_version(version)?, library: Library::Gnu, ..self })
            }
        }
    }
}

impl Target {
    /// Applies the flags that change a type or a rule of layout, but for those that a later one takes back.
    pub fn apply_flags(&mut self, flags: &[String]) {
        for flag in switches_in_force(flags) {
            self.apply_flag(flag);
        }
        if self.arch().is_x86()
            && let Some(size) = vector_register_size(self.triple, flags)
        {
            self.max_alignof = self.max_alignof.max(size);
        }
    }

    fn apply_flag(&mut self, flag: &str) {
        match flag {
            "-fsigned-char" | "-fno-unsigned-char" => self.char_is_signed = true,
            "-funsigned-char" | "-fno-signed-char" => self.char_is_signed = false,
            "-fshort-enums" | "-fno-short-enums" => self.short_enums = flag == "-fshort-enums",
            "-fshort-wchar" => self.wchar_type = IntKind::UnsignedShort,
            "-fpack-struct" => self.default_pack = Some(1),
            "-fno-pack-struct" => self.default_pack = None,
            _ if let Some(cap) = flag.strip_prefix("-fpack-struct=") => {
                self.default_pack = cap.parse().ok().filter(|cap: &u32| cap.is_power_of_two());
            }
            "-fsso-struct=big-endian" => self.reverses_storage_order = !self.triple.is_big_endian,
            "-fsso-struct=little-endian" => self.reverses_storage_order = self.triple.is_big_endian,
            "-fsso-struct=native" => self.reverses_storage_order = false,
            "-mms-bitfields" => self.bit_fields = BitFieldStyle::Microsoft,
            "-mno-ms-bitfields" if self.bit_fields == BitFieldStyle::Microsoft => {
                self.bit_fields = BitFieldStyle::SystemV;
            }
            "-mlong-double-64" | "-mlong-double=64" => self.set_long_double(FloatFormat::Double),
            _ => self.apply_processor_flag(flag),
        }
    }

    fn apply_processor_flag(&mut self, flag: &str) {
        use Arch::*;
        match (self.arch().widest(), flag) {
            (X86_64, "-mlong-double-80") => self.set_long_double(FloatFormat::X87Extended),
            (X86_64 | S390x, "-mlong-double-128") => self.set_long_double(FloatFormat::Quad),
            (X86_64, "-m128bit-long-double") if self.long_double_format == FloatFormat::X87Extended => {
                self.long_double = ScalarLayout::new(16, 16);
            }
            (X86_64, "-malign-double") => {
                self.double = ScalarLayout::new(8, 8);
                self.long_long = ScalarLayout::new(8, 8);
            }
            (X86_64, "-mabi=ms") => self.va_list = VaList::CharPointer,
            (X86_64, "-mabi=sysv") if self.arch() == X86_64 => self.va_list = VaList::X86_64,
            (PowerPc64, "-mlong-double-128" | "-mabi=ibmlongdouble") => self.set_long_double(FloatFormat::DoubleDouble),
            (PowerPc64, "-mabi=ieeelongdouble") => self.set_long_double(FloatFormat::Quad),
            (Arm, "-mabi=aapcs") => self.short_enums = !self.is_clang(),
            (Arm, "-mabi=aapcs-linux") => self.short_enums = false,
            (Arm, "-mfp16-format=ieee") => self.has_float16 = true,
            (Arm, _) if ["-mcpu=cortex-m55", "-mcpu=cortex-m85"].contains(&flag) => self.has_float16 = true,
            (Avr, "-mlong-double=32") => self.set_long_double(FloatFormat::Single),
            (Avr, "-mdouble=64") => {
                self.double = self.binary64();
                self.double_format = FloatFormat::Double;
                self.set_long_double(FloatFormat::Double);
            }
            _ => {}
        }
    }
}

/// The `-f` and `-m` flags in their order, with only the last of `-fNAME` and `-fno-NAME`.
pub(crate) fn switches_in_force(flags: &[String]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let mut in_force = Vec::new();
    for flag in flags.iter().rev() {
        if let Some((family @ ("-f" | "-m"), name)) = flag.split_at_checked(2)
            && seen.insert((family, name.strip_prefix("no-").unwrap_or(name)))
        {
            in_force.push(flag.as_str());
        }
    }
    in_force.reverse();
    in_force
}

#[test]
fn a_flag_can_choose_another_triple() {
    let with = |text, flag| Triple::parse(text).unwrap().with_flag(flag).map(|triple| triple.to_string());
    assert_eq!(with("riscv64-unknown-elf", "-march=rv32imac").as_deref(), Some("riscv32-unknown-elf"));
    assert_eq!(with("x86_64-w64-mingw32", "-m32").as_deref(), Some("i686-w64-mingw32"));
    assert_eq!(with("mips-linux-gnu", "-EL").as_deref(), Some("mipsel-linux-gnu"));
    assert_eq!(with("x86_64-linux-gnu", "-mavx2"), None);
}

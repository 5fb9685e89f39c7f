//! The names of targets, as gcc and clang spell them.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Arch {
    X86_64,
    I386,
    Aarch64,
    Arm,
    Riscv32,
    Riscv64,
    PowerPc,
    PowerPc64,
    Mips,
    Mips64,
    S390x,
    LoongArch64,
    Xtensa,
    Avr,
    Msp430,
    Bpf,
    Wasm32,
    Wasm64,
    /// One that is known only from its compiler's macros.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Os {
    Linux,
    Mingw,
    MacOs,
    Ios,
    FreeBsd,
    NetBsd,
    OpenBsd,
    Wasi,
    Emscripten,
    BareMetal,
}

/// The C library of a Linux target.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Library {
    Gnu,
    Musl,
    Android,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Abi {
    Usual,
    /// 32-bit `long` and pointers on a 64-bit processor: x32, aarch64's ILP32 and MIPS's n32.
    Ilp32,
    /// ARM's, which passes floating values in their own registers.
    HardFloat,
    /// Xtensa's without register windows, as on the ESP8266.
    Call0,
}

/// All that the name of a target says.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Triple {
    pub arch: Arch,
    pub is_big_endian: bool,
    pub os: Os,
    /// Major, minor and patch level. On Android, the API level. Zero if the name has none.
    pub os_version: [u8; 3],
    pub library: Library,
    pub abi: Abi,
    /// The `-march` that an ARM name such as `thumbv7em` implies.
    pub variant: &'static str,
}

struct ArchName {
    name: &'static str,
    arch: Arch,
    is_big_endian: bool,
}

const fn little(name: &'static str, arch: Arch) -> ArchName {
    ArchName { name, arch, is_big_endian: false }
}

const fn big(name: &'static str, arch: Arch) -> ArchName {
    ArchName { name, arch, is_big_endian: true }
}

/// The first name of an architecture and byte order is the one that is printed.
const ARCH_NAMES: &[ArchName] = &[
    little("x86_64", Arch::X86_64),
    little("x86_64h", Arch::X86_64),
    little("amd64", Arch::X86_64),
    little("i686", Arch::I386),
    little("i586", Arch::I386),
    little("i486", Arch::I386),
    little("i386", Arch::I386),
    little("x86", Arch::I386),
    little("aarch64", Arch::Aarch64),
    little("arm64", Arch::Aarch64),
    little("arm64e", Arch::Aarch64),
    big("aarch64_be", Arch::Aarch64),
    little("arm", Arch::Arm),
    big("armeb", Arch::Arm),
    little("riscv32", Arch::Riscv32),
    little("riscv", Arch::Riscv32),
    little("riscv64", Arch::Riscv64),
    big("powerpc", Arch::PowerPc),
    big("ppc", Arch::PowerPc),
    little("powerpcle", Arch::PowerPc),
    big("powerpc64", Arch::PowerPc64),
    big("ppc64", Arch::PowerPc64),
    little("powerpc64le", Arch::PowerPc64),
    little("ppc64le", Arch::PowerPc64),
    big("mips", Arch::Mips),
    little("mipsel", Arch::Mips),
    big("mips64", Arch::Mips64),
    little("mips64el", Arch::Mips64),
    big("s390x", Arch::S390x),
    little("loongarch64", Arch::LoongArch64),
    little("xtensa", Arch::Xtensa),
    big("xtensaeb", Arch::Xtensa),
    little("avr", Arch::Avr),
    little("msp430", Arch::Msp430),
    little("bpf", Arch::Bpf),
    little("bpfel", Arch::Bpf),
    big("bpfeb", Arch::Bpf),
    little("wasm32", Arch::Wasm32),
    little("wasm64", Arch::Wasm64),
];

/// ARM's architectures as a triple spells them, and as `-march` does.
const ARM_VARIANTS: &[(&str, &str)] = &[
    ("v4t", "armv4t"),
    ("v5te", "armv5te"),
    ("v5", "armv5te"),
    ("v6m", "armv6-m"),
    ("v6", "armv6"),
    ("v7em", "armv7e-m"),
    ("v7m", "armv7-m"),
    ("v7r", "armv7-r"),
    ("v7", "armv7-a"),
    ("v8m.base", "armv8-m.base"),
    ("v8m.main", "armv8-m.main"),
    ("v8.1m.main", "armv8.1-m.main"),
    ("v8r", "armv8-r"),
    ("v8", "armv8-a"),
];

/// The starts of the words that name a system. An earlier one wins: `arm-none-linux-gnueabi` is Linux.
const OS_NAMES: &[(&str, Os)] = &[
    ("linux", Os::Linux),
    ("android", Os::Linux),
    ("mingw", Os::Mingw),
    ("windows", Os::Mingw),
    ("macos", Os::MacOs),
    ("darwin", Os::MacOs),
    ("ios", Os::Ios),
    ("freebsd", Os::FreeBsd),
    ("netbsd", Os::NetBsd),
    ("openbsd", Os::OpenBsd),
    ("wasi", Os::Wasi),
    ("emscripten", Os::Emscripten),
    ("none", Os::BareMetal),
    ("elf", Os::BareMetal),
    ("eabi", Os::BareMetal),
];

impl Arch {
    pub fn is_x86(self) -> bool {
        matches!(self, Arch::X86_64 | Arch::I386)
    }

    /// The same for the architectures that one gcc serves.
    pub fn widest(self) -> Arch {
        match self {
            Arch::I386 => Arch::X86_64,
            Arch::Riscv32 => Arch::Riscv64,
            Arch::PowerPc => Arch::PowerPc64,
            Arch::Mips => Arch::Mips64,
            Arch::Wasm32 => Arch::Wasm64,
            arch => arch,
        }
    }

    /// The architecture of a triple's first word, and whether it is big-endian.
    pub fn named(name: &str) -> Option<(Arch, bool)> {
        if let Some(row) = ARCH_NAMES.iter().find(|row| row.name == name) {
            return Some((row.arch, row.is_big_endian));
        }
        let version = arm_version(name)?;
        let is_arm = version.is_empty() || version.starts_with('v');
        is_arm.then(|| (Arch::Arm, name.contains("eb")))
    }
}

/// `v7em` of `thumbv7em`.
fn arm_version(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("arm").or_else(|| name.strip_prefix("thumb"))?;
    Some(rest.trim_start_matches("eb").trim_end_matches("eb"))
}

impl Os {
    pub fn is_apple(self) -> bool {
        matches!(self, Os::MacOs | Os::Ios)
    }

    pub fn is_bsd(self) -> bool {
        matches!(self, Os::FreeBsd | Os::NetBsd | Os::OpenBsd)
    }

    /// The system of one word of a triple.
    pub fn named(word: &str) -> Option<Os> {
        OS_NAMES.iter().find(|(start, _)| word.starts_with(start)).map(|&(_, os)| os)
    }
}

/// `[10, 15, 0]` of `10.15`.
pub fn parse_version(text: &str) -> Option<[u8; 3]> {
    let mut parts = text.split(['.', '_']).map(|part| part.parse().ok());
    Some([parts.next()??, parts.next().unwrap_or(Some(0))?, parts.next().unwrap_or(Some(0))?])
}

impl Triple {
    pub const X86_64_LINUX: Triple = Triple::new(Arch::X86_64, Os::Linux);

    /// Little-endian, with the usual library and ABI.
    pub const fn new(arch: Arch, os: Os) -> Triple {
        let library = Library::Gnu;
        Triple { arch, is_big_endian: false, os, os_version: [0; 3], library, abi: Abi::Usual, variant: "" }
    }

    /// With or without a vendor.
    pub fn parse(text: &str) -> Option<Triple> {
        let (arch_name, system) = text.split_once('-').unwrap_or((text, ""));
        let (arch, is_big_endian) = Arch::named(arch_name)?;
        let word = |start: &str| system.split('-').find(|word| word.starts_with(start));
        let named_os = OS_NAMES.iter().find(|(start, _)| word(start).is_some()).map(|&(_, os)| os);
        let os = match named_os {
            // Cygwin, and Microsoft's own headers and ABI, are not MinGW's.
            Some(Os::Mingw) if word("msvc").or(word("cygnus")).is_some() => return None,
            Some(os) => os,
            None if system.split('-').all(|word| matches!(word, "" | "unknown")) => Os::BareMetal,
            None => return None,
        };
        let library = match (word("musl"), word("android")) {
            (Some(_), _) => Library::Musl,
            (_, Some(_)) => Library::Android,
            _ => Library::Gnu,
        };
        let abi = match arch {
            Arch::Arm if system.ends_with("hf") => Abi::HardFloat,
            Arch::X86_64 if system.ends_with("x32") => Abi::Ilp32,
            Arch::Aarch64 if system.ends_with("ilp32") => Abi::Ilp32,
            Arch::Mips64 if system.ends_with("n32") => Abi::Ilp32,
            Arch::Xtensa if word("lx106").is_some() => Abi::Call0,
            _ => Abi::Usual,
        };
        let versioned = ["android", "macos", "ios", "freebsd", "darwin"].into_iter().find_map(word);
        let os_version = versioned.and_then(version_in).unwrap_or_default();
        let version = arm_version(arch_name).filter(|_| arch == Arch::Arm).unwrap_or_default();
        let variant = ARM_VARIANTS.iter().find(|(start, _)| version.starts_with(start)).map_or("", |&(_, march)| march);
        let triple = Triple { arch, is_big_endian, os, os_version, library, abi, variant };
        triple.exists().then_some(triple)
    }

    fn exists(self) -> bool {
        use Arch::*;
        match (self.os, self.arch) {
            (Os::BareMetal, _) => true,
            (Os::Wasi | Os::Emscripten, arch) => arch.widest() == Wasm64,
            (_, Wasm32 | Wasm64 | Avr | Msp430) => false,
            (Os::Mingw | Os::MacOs | Os::Ios, arch) => matches!(arch, X86_64 | I386 | Aarch64),
            _ => true,
        }
    }
}

/// The version of the system at the end of a word. Darwin 19 is macOS 10.15, and Darwin 20 is macOS 11.
fn version_in(word: &str) -> Option<[u8; 3]> {
    let version = parse_version(word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()))?;
    Some(match version[0] {
        _ if !word.starts_with("darwin") => version,
        darwin @ ..20 => [10, darwin.saturating_sub(4), 0],
        darwin @ 20..25 => [darwin - 9, 0, 0],
        darwin => [darwin.saturating_add(1), 0, 0],
    })
}

/// As gcc's folders spell it, without the version of the system.
impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = ARCH_NAMES.iter().find(|row| (row.arch, row.is_big_endian) == (self.arch, self.is_big_endian));
        f.write_str(row.map_or("unknown", |row| row.name))?;
        let suffix = match (self.arch, self.abi) {
            (Arch::Arm, Abi::HardFloat) => "eabihf",
            (Arch::Arm, _) => "eabi",
            (Arch::X86_64, Abi::Ilp32) => "x32",
            (Arch::Aarch64, Abi::Ilp32) => "_ilp32",
            (Arch::Mips64, Abi::Ilp32) => "abin32",
            (Arch::Mips64, _) if self.library == Library::Gnu => "abi64",
            _ => "",
        };
        let system = match (self.os, self.arch) {
            (Os::Linux, _) => match self.library {
                Library::Gnu => return write!(f, "-linux-gnu{suffix}"),
                Library::Musl => return write!(f, "-linux-musl{suffix}"),
                Library::Android => return write!(f, "-linux-android{suffix}"),
            },
            (Os::Mingw, _) => "-w64-mingw32",
            (Os::MacOs, _) => "-apple-darwin",
            (Os::Ios, _) => "-apple-ios",
            (Os::FreeBsd, _) => "-unknown-freebsd",
            (Os::NetBsd, _) => "-unknown-netbsd",
            (Os::OpenBsd, _) => "-unknown-openbsd",
            (Os::Wasi, _) => "-wasi",
            (Os::Emscripten, _) => "-unknown-emscripten",
            (Os::BareMetal, Arch::Avr | Arch::Bpf) => "",
            (Os::BareMetal, Arch::Arm) => "-none-eabi",
            (Os::BareMetal, Arch::Aarch64) => "-none-elf",
            (Os::BareMetal, Arch::Riscv32 | Arch::Riscv64) => "-unknown-elf",
            (Os::BareMetal, Arch::Wasm32 | Arch::Wasm64) => "-unknown-unknown",
            (Os::BareMetal, Arch::Xtensa) if self.abi == Abi::Call0 => "-lx106-elf",
            (Os::BareMetal, _) => "-elf",
        };
        f.write_str(system)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_lead_to_one_name() {
        for (written, name) in [
            ("x86_64-pc-windows-gnu", "x86_64-w64-mingw32"),
            ("thumbv7em-unknown-none-eabihf", "arm-none-eabi"),
            ("armv7-unknown-linux-gnueabihf", "arm-linux-gnueabihf"),
            ("armv7a-linux-androideabi24", "arm-linux-androideabi"),
            ("armebv7r-none-eabi", "armeb-none-eabi"),
            ("arm64-apple-macosx14.2", "aarch64-apple-darwin"),
            ("ppc64le-redhat-linux", "powerpc64le-linux-gnu"),
            ("mipsel-openwrt-linux-musl", "mipsel-linux-musl"),
            ("xtensa-esp32s3-elf", "xtensa-elf"),
            ("wasm32-wasip1", "wasm32-wasi"),
            ("bpfel-unknown-none", "bpf"),
            ("i386-elf", "i686-elf"),
        ] {
            assert_eq!(Triple::parse(written).unwrap().to_string(), name);
            assert_eq!(Triple::parse(name).unwrap().to_string(), name);
        }
    }

    #[test]
    fn the_version_of_the_system_is_kept() {
        let version = |text| Triple::parse(text).unwrap().os_version;
        assert_eq!(version("x86_64-apple-macosx10.15"), [10, 15, 0]);
        assert_eq!(version("arm64-apple-darwin23.1.0"), [14, 0, 0]);
        assert_eq!(version("aarch64-linux-android24"), [24, 0, 0]);
    }

    #[test]
    fn an_unknown_machine_or_system_is_not_guessed() {
        for text in ["sparc64-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-pc-solaris2.11", "avr-linux", "armcc"] {
            assert_eq!(Triple::parse(text), None, "{text}");
        }
    }
}

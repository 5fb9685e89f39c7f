//! A target that is learnt from what its compiler prints for `-dM -E`.
//!
//! The macros give each size and each typedef. They give no alignment but the biggest, so a scalar is aligned to its
//! size up to that. If they name a processor that ctyck knows, its alignments and rules are kept.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use ctyck_source::{Name, Spelling};

use crate::{Arch, Family, FloatFormat, IntKind, Library, Os, ScalarLayout, Target, Triple};

pub struct Learnt {
    pub target: Target,
    pub major_version: Option<u32>,
}

/// Why the macros describe no target that ctyck can check for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LearningError {
    Missing(&'static str),
    Unsupported(&'static str),
}

/// These follow the flags of each unit, and not those that the macros were saved with.
const OF_EACH_UNIT: &[&str] = &[
    "__CHAR_UNSIGNED__",
    "__GNUC_GNU_INLINE__",
    "__GNUC_STDC_INLINE__",
    "__NO_INLINE__",
    "__OPTIMIZE_SIZE__",
    "__OPTIMIZE__",
    "__STDC_HOSTED__",
    "__STDC_VERSION__",
    "__STDC__",
    "__STRICT_ANSI__",
];

const PROCESSORS: &[(&str, Arch)] = &[
    ("__x86_64__", Arch::X86_64),
    ("__i386__", Arch::I386),
    ("__aarch64__", Arch::Aarch64),
    ("__arm__", Arch::Arm),
    ("__powerpc64__", Arch::PowerPc64),
    ("__PPC__", Arch::PowerPc),
    ("__mips64", Arch::Mips64),
    ("__mips__", Arch::Mips),
    ("__s390x__", Arch::S390x),
    ("__loongarch64", Arch::LoongArch64),
    ("__XTENSA__", Arch::Xtensa),
    ("__AVR__", Arch::Avr),
    ("__MSP430__", Arch::Msp430),
    ("__bpf__", Arch::Bpf),
    ("__wasm32__", Arch::Wasm32),
    ("__wasm64__", Arch::Wasm64),
];

const SYSTEMS: &[(&str, Os)] = &[
    ("__linux__", Os::Linux),
    ("_WIN32", Os::Mingw),
    ("__APPLE__", Os::MacOs),
    ("__FreeBSD__", Os::FreeBsd),
    ("__NetBSD__", Os::NetBsd),
    ("__OpenBSD__", Os::OpenBsd),
    ("__wasi__", Os::Wasi),
];

/// Each macro's body, by its name with any parameters.
struct Macros<'t>(BTreeMap<&'t str, &'t str>);

impl Target {
    /// `name` is the compiler's own for the target, if that is known.
    pub fn learn(text: &str, name: Option<&str>) -> Result<Learnt, LearningError> {
        let definitions = text.trim_start_matches('\u{feff}').lines().filter_map(|line| line.strip_prefix("#define "));
        let macros = Macros(definitions.map(|line| line.trim().split_once(' ').unwrap_or((line.trim(), ""))).collect());
        if macros.number("__CHAR_BIT__")? != 8 {
            return Err(LearningError::Unsupported("__CHAR_BIT__"));
        }
        let compiler = if macros.has("__clang__") { Family::Clang } else { Family::Gcc };
        let mut target = Target::new(macros.triple(), compiler);
        macros.learn_layouts(&mut target)?;
        macros.learn_typedefs(&mut target)?;
        let kept = macros.to_keep();
        target.learnt_macros = Some(Spelling::new(kept.as_bytes()));
        target.name = Name::new(&name.map_or_else(|| made_up_name(&target, &kept), str::to_owned)).as_str();
        let version = macros.number(if target.is_clang() { "__clang_major__" } else { "__GNUC__" });
        Ok(Learnt { target, major_version: version.ok() })
    }
}

/// Units are compared, and headers are looked for, by the name of their target.
fn made_up_name(target: &Target, macros: &str) -> String {
    if target.arch() != Arch::Other {
        return target.name.to_owned();
    }
    let mut hasher = DefaultHasher::new();
    macros.hash(&mut hasher);
    format!("learnt-{:08x}", hasher.finish() as u32)
}

impl Macros<'_> {
    fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn number(&self, name: &'static str) -> Result<u32, LearningError> {
        self.0.get(name).ok_or(LearningError::Missing(name))?.parse().map_err(|_| LearningError::Unsupported(name))
    }

    fn triple(&self) -> Triple {
        let arch = match self.number("__riscv_xlen") {
            Ok(32) => Arch::Riscv32,
            Ok(_) => Arch::Riscv64,
            Err(_) => PROCESSORS.iter().find(|(name, _)| self.has(name)).map_or(Arch::Other, |&(_, arch)| arch),
        };
        let os = SYSTEMS.iter().find(|(name, _)| self.has(name)).map_or(Os::BareMetal, |&(_, os)| os);
        Triple {
            is_big_endian: self.0.get("__BYTE_ORDER__") == Some(&"__ORDER_BIG_ENDIAN__"),
            library: if self.has("__ANDROID__") { Library::Android } else { Library::Gnu },
            ..Triple::new(arch, os)
        }
    }

    fn learn_layouts(&self, target: &mut Target) -> Result<(), LearningError> {
        let biggest_align = self.number("__BIGGEST_ALIGNMENT__")?;
        if !biggest_align.is_power_of_two() {
            return Err(LearningError::Unsupported("__BIGGEST_ALIGNMENT__"));
        }
        let is_new = target.arch() == Arch::Other;
        let max_align = if is_new { biggest_align.min(16) as u8 } else { target.max_scalar_align };
        for (layout, name, sizes) in [
            (&mut target.short, "__SIZEOF_SHORT__", 1..=8),
            (&mut target.int, "__SIZEOF_INT__", 1..=8),
            (&mut target.long, "__SIZEOF_LONG__", 1..=8),
            (&mut target.long_long, "__SIZEOF_LONG_LONG__", 1..=8),
            (&mut target.pointer, "__SIZEOF_POINTER__", 1..=8),
            (&mut target.float, "__SIZEOF_FLOAT__", 4..=4),
            (&mut target.double, "__SIZEOF_DOUBLE__", 4..=8),
            (&mut target.long_double, "__SIZEOF_LONG_DOUBLE__", 4..=16),
        ] {
            let size = u8::try_from(self.number(name)?).ok().filter(|size| sizes.contains(size));
            let size = size.ok_or(LearningError::Unsupported(name))?;
            if is_new || size != layout.size {
                *layout = ScalarLayout::new(size, max_align.min(1 << size.trailing_zeros()));
            }
        }
        target.biggest_align = biggest_align;
        if !target.is_clang() {
            target.max_alignof = biggest_align;
        }
        target.double_format = self.format("__DBL_MANT_DIG__")?;
        target.long_double_format = self.format("__LDBL_MANT_DIG__")?;
        target.char_is_signed = !self.has("__CHAR_UNSIGNED__");
        target.has_int128 = self.has("__SIZEOF_INT128__");
        target.has_float16 |= self.has("__FLT16_MAX__");
        target.has_float128 = self.has("__FLT128_MAX__") || self.has("__SIZEOF_FLOAT128__");
        target.has_decimal_floats = self.has("__DEC32_MAX__");
        if let Ok(size) = self.number("__ARM_SIZEOF_MINIMAL_ENUM") {
            target.short_enums = size == 1;
        }
        if is_new {
            let lock_free = [16, 8, 4, 2, 1].into_iter();
            let mut lock_free = lock_free.filter(|size| self.has(&format!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}")));
            target.max_lock_free_size = lock_free.next().unwrap_or(0);
            target.max_atomic_align =
                if target.is_clang() { target.max_lock_free_size.max(1) } else { max_align }.into();
            target.max_scalar_align = max_align;
            target.max_bit_int_align = target.long_long.align;
            target.word_size = target.pointer.size;
        }
        Ok(())
    }

    fn format(&self, name: &'static str) -> Result<FloatFormat, LearningError> {
        Ok(match self.number(name)? {
            24 => FloatFormat::Single,
            53 => FloatFormat::Double,
            64 => FloatFormat::X87Extended,
            106 => FloatFormat::DoubleDouble,
            113 => FloatFormat::Quad,
            _ => return Err(LearningError::Unsupported(name)),
        })
    }

    fn learn_typedefs(&self, target: &mut Target) -> Result<(), LearningError> {
        for (kind, name) in [
            (&mut target.size_type, "__SIZE_TYPE__"),
            (&mut target.ptrdiff_type, "__PTRDIFF_TYPE__"),
            (&mut target.intptr_type, "__INTPTR_TYPE__"),
            (&mut target.intmax_type, "__INTMAX_TYPE__"),
            (&mut target.wchar_type, "__WCHAR_TYPE__"),
            (&mut target.wint_type, "__WINT_TYPE__"),
            (&mut target.char16_type, "__CHAR16_TYPE__"),
            (&mut target.char32_type, "__CHAR32_TYPE__"),
            (&mut target.int32_type, "__INT32_TYPE__"),
            (&mut target.int64_type, "__INT64_TYPE__"),
        ] {
            let words = self.0.get(name).ok_or(LearningError::Missing(name))?;
            *kind = integer_kind(words).ok_or(LearningError::Unsupported(name))?;
        }
        Ok(())
    }

    /// A line for each macro, without `#define`.
    fn to_keep(&self) -> String {
        let kept = self.0.iter().filter(|(name, _)| !OF_EACH_UNIT.contains(name) && !name.starts_with("__has_"));
        kept.flat_map(|(name, body)| [name, " ", body, "\n"]).collect()
    }
}

/// Of words such as `long unsigned int`.
fn integer_kind(words: &str) -> Option<IntKind> {
    let mut kind = IntKind::Int;
    let mut is_unsigned = false;
    for word in words.split(' ') {
        match word {
            "unsigned" => is_unsigned = true,
            "char" => kind = IntKind::SignedChar,
            "short" => kind = IntKind::Short,
            "long" if kind == IntKind::Long => kind = IntKind::LongLong,
            "long" => kind = IntKind::Long,
            "int" | "signed" => {}
            _ => return None,
        }
    }
    Some(if is_unsigned { kind.unsigned() } else { kind })
}

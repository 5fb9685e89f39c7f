//! The macros of x86-64 and i386, which follow `-march` and the `-m` flag of each extension.

use super::flags::Flags;
use super::hardware::Hardware;
use super::x86_processors::{EXTENSIONS, PROCESSORS};
use super::{Compiler, Definitions};
use crate::machine_flags::switches_in_force;
use crate::{Arch, FloatFormat, Library, Os, Triple};

/// The extensions that are on.
#[derive(Default)]
struct Extensions(Vec<&'static str>);

impl Extensions {
    fn of(triple: Triple, flags: Flags) -> Extensions {
        let is_64 = triple.arch == Arch::X86_64;
        let mut extensions = Extensions::default();
        if triple.os.is_apple() && is_64 {
            extensions.turn_on("sse4.1");
        } else if triple.library == Library::Android {
            extensions.turn_on(if is_64 { "x86-64-v2" } else { "ssse3" });
        }
        extensions.turn_on(processor(triple, flags));
        extensions.turn_on(if is_64 { "sse2" } else { "sahf" });
        for option in switches_in_force(flags.0).iter().filter_map(|flag| flag.strip_prefix("-m")) {
            extensions.apply(option);
        }
        extensions
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    /// An extension or a processor.
    fn turn_on(&mut self, name: &str) {
        let name = if name == "sse4" { "sse4.2" } else { name };
        if self.has(name) {
            return;
        }
        let implied = if let Some(extension) = EXTENSIONS.iter().find(|extension| extension.name == name) {
            self.0.push(extension.name);
            extension.implies
        } else if let Some(processor) = PROCESSORS.iter().find(|processor| processor.names.contains(&name)) {
            processor.has
        } else if name == "native" {
            &native_extensions()
        } else {
            return;
        };
        for name in implied {
            self.turn_on(name);
        }
    }

    /// With the extensions that build on it.
    fn turn_off(&mut self, name: &str) {
        let name = if name == "sse4" { "sse4.1" } else { name };
        if !self.has(name) {
            return;
        }
        self.0.retain(|&it| it != name);
        for extension in EXTENSIONS {
            // SSE implies MMX, but works without it.
            if extension.implies.first() == Some(&name) && extension.name != "sse" {
                self.turn_off(extension.name);
            }
        }
    }

    fn apply(&mut self, option: &str) {
        match option.strip_prefix("no-") {
            Some(name) => self.turn_off(name),
            None if option == "general-regs-only" => {
                self.turn_off("sse");
                self.turn_off("mmx");
            }
            None => self.turn_on(option),
        }
    }

    fn define(&self, macros: &mut Definitions) {
        for &name in &self.0 {
            match name {
                "cx16" => {}
                "sahf" => macros.list("__LAHF_SAHF__"),
                "3dnow" => macros.list("__3dNOW__"),
                "3dnowa" => macros.list("__3dNOW_A__"),
                _ => macros.define(format_args!("__{}__", name.to_uppercase().replace(['.', '-'], "_")), 1),
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn native_extensions() -> Vec<&'static str> {
    macro_rules! detected {
        ($($name:tt)*) => { [$(($name, std::arch::is_x86_feature_detected!($name)),)*] };
    }
    let all = detected! {
        "sse2" "sse3" "ssse3" "sse4.1" "sse4.2" "sse4a" "avx" "avx2" "fma" "f16c" "aes" "pclmulqdq" "sha" "gfni" "vaes"
        "vpclmulqdq" "bmi1" "bmi2" "lzcnt" "movbe" "adx" "rdrand" "rdseed" "cmpxchg16b" "avx512f" "avx512cd" "avx512dq"
        "avx512bw" "avx512vl" "avx512ifma" "avx512vbmi" "avx512vbmi2" "avx512vnni" "avx512bitalg" "avx512vpopcntdq"
    };
    let in_gcc = |(name, _)| match name {
        "pclmulqdq" => "pclmul",
        "bmi1" => "bmi",
        "rdrand" => "rdrnd",
        "cmpxchg16b" => "cx16",
        name => name,
    };
    all.into_iter().filter(|&(_, is_present)| is_present).map(in_gcc).collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn native_extensions() -> Vec<&'static str> {
    vec!["sse2"]
}

fn processor(triple: Triple, flags: Flags<'_>) -> &str {
    flags.value("-march=").unwrap_or(match triple.arch {
        _ if triple.os.is_apple() => "core2",
        Arch::X86_64 => "x86-64",
        _ => "i686",
    })
}

/// Of the AVX that the flags leave on.
pub(crate) fn vector_register_size(triple: Triple, flags: &[String]) -> Option<u32> {
    let extensions = Extensions::of(triple, Flags(flags));
    if extensions.has("avx512f") { Some(64) } else { extensions.has("avx").then_some(32) }
}

pub(super) fn define_features(macros: &mut Definitions, features: &str) {
    let mut extensions = Extensions::default();
    for feature in features.split(',') {
        extensions.apply(feature.trim().trim_start_matches("arch="));
    }
    extensions.define(macros);
}

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let is_64 = compiler.target.arch() == Arch::X86_64;
    let processor = processor(compiler.target.triple, flags);
    let extensions = Extensions::of(compiler.target.triple, flags);
    extensions.define(macros);

    macros.list(
        "__SEG_FS __SEG_GS __GCC_ASM_FLAG_OUTPUTS__ __ATOMIC_HLE_ACQUIRE=65536 __ATOMIC_HLE_RELEASE=131072
        __HAVE_SPECULATION_SAFE_VALUE __GCC_CONSTRUCTIVE_SIZE=64 __GCC_DESTRUCTIVE_SIZE=64",
    );
    macros.list(if is_64 { "__x86_64 __x86_64__ __amd64 __amd64__" } else { "__i386 __i386__" });
    macros.list(match compiler.target.long_double_format {
        _ if compiler.target.is_clang() => "__NO_MATH_INLINES",
        FloatFormat::Double => "__LONG_DOUBLE_64__",
        FloatFormat::Quad => "__LONG_DOUBLE_128__",
        _ => "",
    });
    macros.list_if(!is_64 && compiler.dialect.gnu, "i386");
    match processor {
        "i686" | "pentiumpro" => macros.list("__i686 __i686__ __pentiumpro __pentiumpro__"),
        "i386" | "native" => {}
        _ => {
            let name = if processor.starts_with("x86-64") { "k8".to_owned() } else { processor.replace('-', "_") };
            macros.list_if(
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'),
                &format!("__{name} __{name}__"),
            );
        }
    }
    macros.list(match flags.value("-mcmodel=") {
        _ if !is_64 => "__code_model_32__",
        Some("kernel") => "__code_model_kernel__",
        Some("large") => "__code_model_large__",
        Some("medium") => "__code_model_medium__",
        _ if compiler.target.os() == Os::Mingw => "__code_model_medium__",
        _ => "__code_model_small__",
    });
    macros.list(match flags.value("-fcf-protection") {
        Some("" | "=full") => "__CET__=3",
        Some("=branch") => "__CET__=1",
        Some("=return") => "__CET__=2",
        _ => "",
    });
    let uses_sse = extensions.has("sse")
        && flags.value("-mfpmath=").map_or(is_64 || compiler.target.is_clang(), |unit| unit == "sse");
    let has_x87 = flags.last_of(&["-mno-80387", "-msoft-float", "-mgeneral-regs-only"]).is_none();
    macros.list_if(uses_sse, "__SSE_MATH__");
    macros.list_if(uses_sse && extensions.has("sse2"), "__SSE2_MATH__");
    macros.list_if(is_64 && extensions.has("sse2"), "__MMX_WITH_SSE__");
    macros.list_if(!has_x87, "_SOFT_FLOAT");
    let largest_atomic = if is_64 && extensions.has("cx16") { 16 } else { 8 };
    Hardware {
        lock_free: (processor != "i386").then_some(1..=largest_atomic),
        has_ieee_floats: uses_sse || has_x87,
        has_fused_multiply_add: uses_sse && (extensions.has("fma") || extensions.has("avx512f")),
        evaluation: if uses_sse || !has_x87 { 0 } else { 2 },
    }
}

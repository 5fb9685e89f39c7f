//! gcc's predefined macros.
//!
//! They are written out as two texts of `#define` lines: one for the target and dialect, and one for the flags. That is
//! cheap, since a definition is not compiled until it is used.

mod arm;
mod avr;
mod flags;
mod numbers;
mod riscv;
mod x86;
mod x86_processors;

use std::fmt::{Display, Write};

use ctyck_source::Name;

use crate::{Arch, Dialect, Os, Standard, Target};
use flags::Flags;

/// All that the predefined macros depend on, beside the flags.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Compiler {
    pub dialect: Dialect,
    pub target: Target,
    pub version: [u32; 3],
    /// Keeps the macros to what lang-c can parse.
    pub for_lang_c: bool,
}

/// Lines of `#define`.
#[derive(Default)]
struct Definitions(String);

impl Definitions {
    fn define(&mut self, name: impl Display, body: impl Display) {
        _ = writeln!(self.0, "#define {name} {body}");
    }

    /// Each word is `NAME`, defined as 1, or `NAME=body`.
    fn list(&mut self, words: &str) {
        for word in words.split_ascii_whitespace() {
            let (name, body) = word.split_once('=').unwrap_or((word, "1"));
            self.0.extend(["#define ", name, " ", body, "\n"]);
        }
    }

    fn list_if(&mut self, condition: bool, words: &str) {
        if condition {
            self.list(words);
        }
    }
}

/// The macros of the target and the dialect.
pub fn language_macros(compiler: &Compiler) -> String {
    let [major, minor, patch] = compiler.version;
    let Compiler { dialect, target, .. } = compiler;
    let mut macros = Definitions(String::with_capacity(16 << 10));
    macros.list("__STDC__");
    macros.list_if(compiler.for_lang_c, "__CTYCK_LANG_C__");
    let standard = match dialect.standard {
        Standard::C89 => None,
        Standard::C94 => Some("199409L"),
        Standard::C99 => Some("199901L"),
        Standard::C11 => Some("201112L"),
        Standard::C17 => Some("201710L"),
        Standard::C23 => Some("202311L"),
        Standard::C2y => Some("202500L"),
    };
    if let Some(standard) = standard {
        macros.define("__STDC_VERSION__", standard);
    }
    macros.define("__STDC_HOSTED__", u8::from(!dialect.freestanding));
    macros.list_if(dialect.c11() || dialect.gnu && dialect.c99(), "__STDC_UTF_16__ __STDC_UTF_32__");
    macros.list("__STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__=1 __STDC_EMBED_EMPTY__=2");
    macros.list_if(!dialect.gnu, "__STRICT_ANSI__");
    macros.list(if dialect.has_gnu89_inline() { "__GNUC_GNU_INLINE__" } else { "__GNUC_STDC_INLINE__" });
    macros.define("__GNUC__", major);
    macros.define("__GNUC_MINOR__", minor);
    macros.define("__GNUC_PATCHLEVEL__", patch);
    macros.define("__VERSION__", format_args!("\"{major}.{minor}.{patch}\""));
    macros.define("__GXX_ABI_VERSION", 1005 + u64::from(major));
    macros.define(
        "__GNUC_WIDE_EXECUTION_CHARSET_NAME",
        format_args!("\"UTF-{}LE\"", target.int_layout(target.wchar_type).size * 8),
    );
    macros.list(
        "__GNUC_EXECUTION_CHARSET_NAME=\"UTF-8\" __PRAGMA_REDEFINE_EXTNAME __REGISTER_PREFIX__= __USER_LABEL_PREFIX__=
        __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4
        __ATOMIC_SEQ_CST=5 __GCC_ATOMIC_TEST_AND_SET_TRUEVAL __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321
        __ORDER_PDP_ENDIAN__=3412 __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__ __FLOAT_WORD_ORDER__=__ORDER_LITTLE_ENDIAN__",
    );
    numbers::define(&mut macros, compiler);
    match target.os {
        Os::Linux => {
            macros.list("__ELF__ __linux __linux__ __unix __unix__");
            macros.list_if(!target.triple.ends_with("musl"), "__gnu_linux__");
            macros.list_if(dialect.gnu, "linux unix");
        }
        Os::BareMetal => macros.list("__ELF__"),
        Os::Mingw => {
            macros.list(
                "_WIN32 __WIN32 __WIN32__ _WIN64 __WIN64 __WIN64__ __WINNT __WINNT__ __MINGW32__ __MINGW64__ __MSVCRT__
                __SEH__ _INTEGRAL_MAX_BITS=64 __declspec(x)=__attribute__((x))",
            );
            macros.list_if(dialect.gnu, "WIN32 WIN64 WINNT");
            for convention in ["cdecl", "fastcall", "stdcall", "thiscall"] {
                for prefix in ["__", "_"].iter().take(1 + usize::from(dialect.gnu)) {
                    macros.define(
                        format_args!("{prefix}{convention}"),
                        format_args!("__attribute__((__{convention}__))"),
                    );
                }
            }
        }
    }
    macros.0
}

/// The macros that depend on the `-O…`, `-f…` and `-m…` flags and `-pthread`.
pub fn flag_macros(compiler: &Compiler, flags: &[String]) -> String {
    let flags = Flags(flags);
    let mut macros = Definitions::default();
    flags.define(&mut macros, compiler);
    let hardware = match compiler.target.arch {
        Arch::X86_64 | Arch::I386 => x86::define(&mut macros, flags, compiler),
        Arch::Aarch64 => arm::define_aarch64(&mut macros, flags, compiler),
        Arch::Arm => arm::define_arm(&mut macros, flags, compiler),
        Arch::Riscv32 | Arch::Riscv64 => riscv::define(&mut macros, flags, compiler),
        Arch::Avr => avr::define(&mut macros, flags, compiler),
    };
    numbers::define_for_hardware(&mut macros, compiler, hardware, flags.is_fast_math());
    macros.0
}

/// The macros that `#pragma GCC target("features")` defines.
pub fn feature_macros(arch: Arch, features: &str) -> Vec<Name> {
    let mut macros = Definitions::default();
    match arch {
        Arch::X86_64 | Arch::I386 => x86::define_features(&mut macros, features),
        Arch::Aarch64 => arm::define_extensions(&mut macros, features),
        _ => {}
    }
    macros.0.lines().filter_map(|line| line.split(' ').nth(1)).map(Name::new).collect()
}

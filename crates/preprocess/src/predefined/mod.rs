//! gcc's predefined macros, and the rest of what is read before the main file.
//!
//! The macros are written out as the text of two made-up headers: one for the target and dialect, and one for the
//! flags. That is cheap, since a definition is not compiled until it is used.

mod arm;
mod avr;
mod flags;
mod numbers;
mod riscv;
mod x86;

use std::fmt::{Display, Write};

use ctyck_source::{Arch, Name, Os, Spelling, Standard};
use rustc_hash::FxHashMap;

use crate::headers::{HeaderId, Headers};
use crate::include::Prelude;
use crate::{Config, MacroOption};
use flags::Flags;

const BUILT_IN: &str = "<built-in>";
const COMMAND_LINE: &str = "<command-line>";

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

/// The made-up headers that units have had so far.
#[derive(Default)]
pub(crate) struct Predefined {
    of_language: FxHashMap<([u32; 3], bool), HeaderId>,
    of_flags: FxHashMap<Vec<String>, HeaderId>,
}

impl Predefined {
    /// Last first.
    pub fn prelude(&mut self, config: &Config, version: [u32; 3], headers: &mut Headers) -> Vec<Prelude> {
        let mut built_in = |text: Definitions| headers.made_up(BUILT_IN, text.0.as_bytes(), true);
        let language = self.of_language.entry((version, config.for_lang_c));
        let language = *language.or_insert_with(|| built_in(language_macros(config, version)));
        let flags = self.of_flags.get(&config.macro_flags).copied().unwrap_or_else(|| {
            *self.of_flags.entry(config.macro_flags.clone()).or_insert(built_in(flag_macros(config)))
        });
        let mut prelude = vec![Prelude::MadeUp(language), Prelude::MadeUp(flags)];

        for option in &config.macros {
            let text = match option {
                MacroOption::Define(text) => {
                    let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                    format!("#define {name} {body}")
                }
                MacroOption::Undefine(name) => format!("#undef {name}"),
            };
            let line = text.split(['\n', '\r']).next().unwrap_or_default();
            prelude.push(Prelude::MadeUp(headers.made_up(COMMAND_LINE, line.as_bytes(), false)));
        }
        let mut force = |path: &std::path::PathBuf, discards_tokens| {
            let name = [b"\"", path.as_os_str().as_encoded_bytes(), b"\""].concat();
            let option = headers.made_up(COMMAND_LINE, &[b"#include ", &name[..]].concat(), false);
            Prelude::Forced { name: Spelling::new(&name), discards_tokens, option }
        };
        prelude.extend(config.macro_files.iter().map(|path| force(path, true)));
        if config.target.os == Os::Linux && !config.dialect.freestanding && !config.search.no_standard_folders {
            prelude.push(Prelude::LibraryMacros);
        }
        prelude.extend(config.forced_includes.iter().map(|path| force(path, false)));
        prelude.reverse();
        prelude
    }
}

fn language_macros(config: &Config, [major, minor, patch]: [u32; 3]) -> Definitions {
    let (dialect, target) = (&config.dialect, &config.target);
    let mut macros = Definitions(String::with_capacity(16 << 10));
    macros.list("__STDC__");
    macros.list_if(config.for_lang_c, "__CTYCK_LANG_C__");
    let standard = match dialect.standard {
        Standard::C89 => None,
        Standard::C94 => Some("199409L"),
        Standard::C99 => Some("199901L"),
        Standard::C11 => Some("201112L"),
        Standard::C17 => Some("201710L"),
        Standard::C23 => Some("202311L"),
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
        format_args!("\"UTF-{}LE\"", target.int_shape(target.wchar_type).size * 8),
    );
    macros.list(
        "__GNUC_EXECUTION_CHARSET_NAME=\"UTF-8\" __PRAGMA_REDEFINE_EXTNAME __REGISTER_PREFIX__= __USER_LABEL_PREFIX__=
        __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4
        __ATOMIC_SEQ_CST=5 __GCC_ATOMIC_TEST_AND_SET_TRUEVAL __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321
        __ORDER_PDP_ENDIAN__=3412 __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__ __FLOAT_WORD_ORDER__=__ORDER_LITTLE_ENDIAN__",
    );
    numbers::define(&mut macros, config);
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
    macros
}

fn flag_macros(config: &Config) -> Definitions {
    let (flags, mut macros) = (Flags(&config.macro_flags), Definitions::default());
    flags.define(&mut macros, config);
    let hardware = match config.target.arch {
        Arch::X86_64 | Arch::I386 => x86::define(&mut macros, flags, config),
        Arch::Aarch64 => arm::define_aarch64(&mut macros, flags, config),
        Arch::Arm => arm::define_arm(&mut macros, flags, config),
        Arch::Riscv32 | Arch::Riscv64 => riscv::define(&mut macros, flags, config),
        Arch::Avr => avr::define(&mut macros, flags, config),
    };
    numbers::define_for_hardware(&mut macros, config, hardware, flags.is_fast_math());
    macros
}

/// The macros that `#pragma GCC target("features")` defines.
pub(crate) fn feature_macros(arch: Arch, features: &str) -> Vec<Name> {
    let mut macros = Definitions::default();
    match arch {
        Arch::X86_64 | Arch::I386 => x86::define_features(&mut macros, features),
        Arch::Aarch64 => arm::define_extensions(&mut macros, features),
        _ => {}
    }
    macros.0.lines().filter_map(|line| line.split(' ').nth(1)).map(Name::new).collect()
}

//! The predefined macros of gcc and clang.
//!
//! They are written out as two texts of `#define` lines: one for the target and dialect, and one for the flags. That is
//! cheap, since a definition is not compiled until it is used.

mod aarch64;
mod arm;
mod avr;
mod clang;
mod flags;
mod floats;
mod hardware;
mod integers;
mod mips;
mod powerpc;
mod processors;
mod riscv;
mod sizes;
mod system;
mod x86;
mod x86_processors;

use std::fmt::{Display, Write};

use ctyck_source::Name;

use self::flags::Flags;
pub(crate) use self::x86::vector_register_size;
use crate::builtins::SPARSE_MACROS;
use crate::{Arch, Dialect, Family, Standard, Target};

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
    let Compiler { dialect, target, .. } = compiler;
    let mut macros = Definitions(String::with_capacity(16 << 10));
    macros.list("__STDC__");
    macros.list("__CTYCK__");
    macros.list_if(compiler.for_lang_c, "__CTYCK_LANG_C__");
    if dialect.sparse {
        for (name, body) in SPARSE_MACROS {
            macros.define(name, body);
        }
    }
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
    if dialect.only_standard_macros {
        return macros.0;
    }
    macros.list_if(!dialect.gnu, "__STRICT_ANSI__");
    macros.list(if dialect.has_gnu89_inline() { "__GNUC_GNU_INLINE__" } else { "__GNUC_STDC_INLINE__" });
    macros.list(
        "__PRAGMA_REDEFINE_EXTNAME __REGISTER_PREFIX__= __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2
        __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4 __ATOMIC_SEQ_CST=5 __GCC_ATOMIC_TEST_AND_SET_TRUEVAL
        __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412",
    );
    let order = if target.triple.is_big_endian { "__ORDER_BIG_ENDIAN__" } else { "__ORDER_LITTLE_ENDIAN__" };
    macros.define("__BYTE_ORDER__", order);
    match target.compiler {
        Family::Gcc => define_gcc(&mut macros, compiler, order),
        Family::Clang => clang::define(&mut macros, compiler),
    }
    sizes::define(&mut macros, compiler);
    integers::define(&mut macros, compiler);
    floats::define(&mut macros, compiler);
    if target.learnt_macros.is_none() {
        system::define(&mut macros, compiler);
    }
    macros.0
}

fn define_gcc(macros: &mut Definitions, compiler: &Compiler, byte_order: &str) {
    let [major, minor, patch] = compiler.version;
    let Compiler { dialect, target, .. } = compiler;
    macros.define("__GNUC__", major);
    macros.define("__GNUC_MINOR__", minor);
    macros.define("__GNUC_PATCHLEVEL__", patch);
    macros.define("__VERSION__", format_args!("\"{major}.{minor}.{patch}\""));
    macros.define("__GXX_ABI_VERSION", 1005 + u64::from(major));
    macros.define("__FLOAT_WORD_ORDER__", byte_order);
    let charset = dialect.execution_charset.map_or("UTF-8", |charset| charset.name());
    macros.define("__GNUC_EXECUTION_CHARSET_NAME", format_args!("\"{charset}\""));
    let bits = target.int_layout(target.wchar_type).size * 8;
    let order = if target.triple.is_big_endian { "BE" } else { "LE" };
    macros.define("__GNUC_WIDE_EXECUTION_CHARSET_NAME", format_args!("\"UTF-{bits}{order}\""));
}

/// They replace those that ctyck has worked out, which remain for the embedded headers where the compiler has none.
fn define_learnt(macros: &mut Definitions, lines: &[u8], dialect: &Dialect) {
    for line in String::from_utf8_lossy(lines).lines() {
        let name = line.split([' ', '(']).next().unwrap_or_default();
        if dialect.gnu || name.starts_with('_') {
            macros.0.extend(["#undef ", name, "\n#define ", line, "\n"]);
        }
    }
}

/// The macros that depend on the `-O…`, `-f…` and `-m…` flags and `-pthread`.
pub fn flag_macros(compiler: &Compiler, flags: &[String]) -> String {
    let flags = Flags(flags);
    let mut macros = Definitions::default();
    if compiler.dialect.only_standard_macros {
        return macros.0;
    }
    flags.define(&mut macros, compiler);
    let define_processor = match compiler.target.arch() {
        _ if compiler.target.learnt_macros.is_some() => processors::define_none,
        Arch::X86_64 | Arch::I386 => x86::define,
        Arch::Aarch64 => aarch64::define,
        Arch::Arm => arm::define,
        Arch::Riscv32 | Arch::Riscv64 => riscv::define,
        Arch::PowerPc | Arch::PowerPc64 => powerpc::define,
        Arch::Mips | Arch::Mips64 => mips::define,
        Arch::S390x => processors::define_s390x,
        Arch::LoongArch64 => processors::define_loongarch,
        Arch::Xtensa => processors::define_xtensa,
        Arch::Avr => avr::define,
        Arch::Msp430 => processors::define_msp430,
        Arch::Bpf => processors::define_bpf,
        Arch::Wasm32 | Arch::Wasm64 => processors::define_wasm,
        Arch::Other => processors::define_none,
    };
    let hardware = define_processor(&mut macros, flags, compiler);
    hardware::define(&mut macros, compiler, hardware, flags.is_fast_math());
    if let Some(lines) = compiler.target.learnt_macros {
        define_learnt(&mut macros, lines.as_bytes(), &compiler.dialect);
    }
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

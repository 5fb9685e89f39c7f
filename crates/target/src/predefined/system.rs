//! The macros that name the operating system.

use super::{Compiler, Definitions};
use crate::{Arch, Library, Os};

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    let Compiler { dialect, target, .. } = compiler;
    let triple = target.triple;
    let is_elf = !matches!(triple.os, Os::Mingw | Os::MacOs | Os::Ios) && triple.arch.widest() != Arch::Wasm64;
    macros.list_if(is_elf, "__ELF__");
    if matches!(triple.os, Os::Linux | Os::FreeBsd | Os::OpenBsd | Os::Emscripten) {
        macros.list("__unix __unix__");
        macros.list_if(dialect.gnu, "unix");
    }
    match triple.os {
        Os::Linux => define_linux(macros, compiler),
        Os::Mingw => define_windows(macros, compiler),
        Os::MacOs | Os::Ios => define_apple(macros, compiler),
        Os::FreeBsd => {
            let [major, ..] = target.os_version();
            macros.define("__FreeBSD__", major);
            macros.define("__FreeBSD_cc_version", u32::from(major) * 100_000 + 1);
            macros.list("__KPRINTF_ATTRIBUTE__ __STDC_MB_MIGHT_NEQ_WC__");
        }
        Os::NetBsd => macros.list("__NetBSD__ __unix__"),
        Os::OpenBsd => macros.list("__OpenBSD__ __STDC_NO_THREADS__"),
        Os::Wasi => macros.list("__wasi__"),
        Os::Emscripten => macros.list("__EMSCRIPTEN__"),
        Os::BareMetal => {}
    }
}

fn define_linux(macros: &mut Definitions, compiler: &Compiler) {
    let target = &compiler.target;
    macros.list("__linux __linux__");
    macros.list_if(compiler.dialect.gnu, "linux");
    match target.triple.library {
        Library::Gnu => macros.list("__gnu_linux__"),
        Library::Musl => macros.list_if(target.is_clang(), "__gnu_linux__"),
        Library::Android => {
            macros.list("__ANDROID__");
            if let [level @ (1..), ..] = target.triple.os_version {
                macros.define("__ANDROID_MIN_SDK_VERSION__", level);
                macros.list("__ANDROID_API__=__ANDROID_MIN_SDK_VERSION__");
            }
        }
    }
}

fn define_windows(macros: &mut Definitions, compiler: &Compiler) {
    let Compiler { dialect, target, .. } = compiler;
    let is_64_bit = target.pointer.size == 8;
    macros.list("_WIN32 __WIN32 __WIN32__ __WINNT __WINNT__ __MINGW32__ __MSVCRT__");
    macros.list(if is_64_bit { "_WIN64 __WIN64 __WIN64__ __MINGW64__ __SEH__" } else { "_X86_" });
    macros.list_if(!target.is_clang(), "_INTEGRAL_MAX_BITS=64");
    macros.list_if(dialect.gnu, "WIN32 WINNT");
    macros.list_if(dialect.gnu && is_64_bit, "WIN64");
    // Headers test whether it is a macro, so clang keeps it one even where it is a keyword.
    macros.list(if dialect.declspec { "__declspec=__declspec" } else { "__declspec(x)=__attribute__((x))" });
    for convention in ["cdecl", "fastcall", "stdcall", "thiscall"] {
        let prefixes: &[&str] = if dialect.gnu || target.is_clang() { &["__", "_"] } else { &["__"] };
        for prefix in prefixes {
            macros.define(format_args!("{prefix}{convention}"), format_args!("__attribute__((__{convention}__))"));
        }
    }
}

fn define_apple(macros: &mut Definitions, compiler: &Compiler) {
    let target = &compiler.target;
    let is_mac = target.os() == Os::MacOs;
    macros.list("__APPLE__ __APPLE_CC__=6000 __MACH__ __DYNAMIC__ __STDC_NO_THREADS__");
    let [major, minor, patch] = target.os_version().map(u32::from);
    let version = match (major, minor) {
        (10, ..10) if is_mac => 1000 + minor * 10 + patch.min(9),
        _ => major * 10_000 + minor * 100 + patch,
    };
    macros.define("__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__", version);
    let system = if is_mac { "MAC_OS_X" } else { "IPHONE_OS" };
    macros.define(format_args!("__ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__"), version);
    if !target.is_clang() {
        return;
    }
    macros.list(
        "__nonnull=_Nonnull __nullable=_Nullable __null_unspecified=_Null_unspecified __strong= __unsafe_unretained=
        __weak=__attribute__((objc_gc(weak))) TARGET_OS_MAC TARGET_IPHONE_SIMULATOR=0 TARGET_OS_DRIVERKIT=0
        TARGET_OS_LINUX=0 TARGET_OS_MACCATALYST=0 TARGET_OS_NANO=0 TARGET_OS_SIMULATOR=0 TARGET_OS_TV=0
        TARGET_OS_UIKITFORMAC=0 TARGET_OS_UNIX=0 TARGET_OS_VISION=0 TARGET_OS_WATCH=0 TARGET_OS_WIN32=0
        TARGET_OS_WINDOWS=0",
    );
    macros.list(match is_mac {
        true => "TARGET_OS_OSX TARGET_OS_IPHONE=0 TARGET_OS_IOS=0 TARGET_OS_EMBEDDED=0",
        false => "TARGET_OS_OSX=0 TARGET_OS_IPHONE TARGET_OS_IOS TARGET_OS_EMBEDDED",
    });
}

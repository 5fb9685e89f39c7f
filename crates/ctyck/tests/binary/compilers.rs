//! Which compiler and which target a command line or a database chooses.

#[cfg(unix)]
use std::os::unix::fs::symlink;

use crate::sandbox::{Run, Sandbox};

/// A big-endian machine with 16-bit `int` that no real compiler has.
const MACROS: &str = "#define __GNUC__ 9
#define __CHAR_BIT__ 8
#define __BIGGEST_ALIGNMENT__ 2
#define __BYTE_ORDER__ __ORDER_BIG_ENDIAN__
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 2
#define __SIZEOF_LONG__ 4
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 4
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_LONG_DOUBLE__ 8
#define __DBL_MANT_DIG__ 53
#define __LDBL_MANT_DIG__ 53
#define __SIZE_TYPE__ long unsigned int
#define __PTRDIFF_TYPE__ long int
#define __INTPTR_TYPE__ long int
#define __INTMAX_TYPE__ long long int
#define __INT16_TYPE__ int
#define __INT32_TYPE__ long int
#define __INT64_TYPE__ long long int
#define __CHAR16_TYPE__ unsigned int
#define __CHAR32_TYPE__ long unsigned int
#define __WCHAR_TYPE__ long int
#define __WINT_TYPE__ unsigned int
#define __abacus__ 1
";
const FOR_THAT_MACHINE: &str = "struct pair { char c; long l; };
_Static_assert(__abacus__ && __GNUC__ == 9 && sizeof(int) == 2 && sizeof(struct pair) == 6, \"\");
";

#[track_caller]
fn assert_says(run: &Run, status: i32, words: &str) {
    assert_eq!((run.status, run.stderr.matches(words).count()), (status, 1), "{}", run.stderr);
}

#[cfg(unix)]
fn add_program(sandbox: &Sandbox, name: &str, script: &str) {
    sandbox.write(name, format!("#!/bin/sh\n{script}\n"));
    sandbox.make_executable(name);
}

#[test]
#[cfg(unix)]
fn each_entry_has_its_own_compiler() {
    let source = "#ifdef __clang__\n#define IS -__clang_major__\n#else\n#define IS __GNUC__\n#endif
_Static_assert(IS == WANTED, \"\");\n";
    let sandbox = Sandbox::with(&[("a.c", source), ("bin/clang-15", "")]);
    symlink("clang-15", sandbox.root().join("bin/cc")).unwrap();
    sandbox.write_database(&[
        "gcc-11 -DWANTED=11 a.c",
        "ccache /opt/bin/clang-17 -DWANTED=-17 a.c",
        "aarch64-linux-android24-clang-18 -DWANTED=-18 a.c",
        "bin/cc -DWANTED=-15 a.c",
    ]);
    assert_eq!(sandbox.ctyck("-p .").stderr, "");
    assert_eq!(sandbox.ctyck("-p . --compiler clang-16 -UWANTED -DWANTED=-16").stderr, "");
    assert_eq!(sandbox.ctyck("--compiler=avr-gcc -dumpmachine").success(), "avr\n");
}

#[test]
fn the_version_decides_the_default_standard() {
    let sandbox = Sandbox::with(&[("a.c", "__STDC_VERSION__\n")]);
    for (compiler, version) in [("gcc-15", "202311L"), ("gcc-14", "201710L"), ("clang-19", "201710L")] {
        assert_eq!(sandbox.ctyck(&format!("--compiler={compiler} -E -P a.c")).success().trim(), version);
    }
}

#[test]
fn an_entry_s_werror_spares_what_its_compiler_lacks() {
    let source = "void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);\nint *f(int n) { return calloc(sizeof(int), n); }\n";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for (compiler, own_flags, status) in
        [("gcc-13", "", 0), ("clang-19", "", 0), ("gcc-14", "", 1), ("gcc-13", "-Werror", 1)]
    {
        sandbox.write_database(&[&format!("{compiler} -Wextra -Werror a.c")]);
        assert_says(&sandbox.ctyck(&format!("-p . {own_flags}")), status, "calloc-transposed-args");
    }
}

#[test]
fn a_foreign_compiler_s_entries_are_left_out() {
    let sandbox = Sandbox::with(&[("a.c", "__sfr __at 0x80 P0;\n"), ("b.c", "__bit on;\n"), ("tool.c", "int n;\n")]);
    let words = "ctyck checks as gcc or clang, and cannot check as 'sdcc': its entries are left out";
    sandbox.write_database(&["sdcc a.c", "sdcc --model-large b.c", "cc tool.c"]);
    assert_says(&sandbox.ctyck("-p ."), 0, words);
    assert_says(&sandbox.ctyck("-p . a.c"), 2, words);
    sandbox.write_database(&["iccarm a.c"]);
    assert_says(&sandbox.ctyck("-p ."), 2, "cannot check as 'iccarm'");
    assert_says(&sandbox.ctyck("--compiler CL.exe tool.c"), 2, "cannot check as 'CL.exe'");
}

#[test]
fn any_other_name_is_gcc_with_one_notice() {
    let sandbox = Sandbox::with(&[("a.c", "int n = __GNUC__;\n"), ("b.c", "")]);
    sandbox.write_database(&["/opt/mpi/mpicc a.c", "/opt/mpi/mpicc b.c"]);
    assert_says(&sandbox.ctyck("-p ."), 0, "unknown compiler 'mpicc': checking as gcc; --compiler names another");
    assert_eq!(sandbox.ctyck("-p . --compiler=gcc").stderr, "");
}

#[test]
fn an_unknown_target_affects_only_its_entries() {
    let sandbox = Sandbox::with(&[("a.c", ""), ("b.c", "_Static_assert(sizeof(int) == 2, \"\");\n")]);
    sandbox.write_database(&["clang --target=abacus-elf a.c", "avr-gcc b.c"]);
    let words =
        "unknown target 'abacus-elf': checking for HOST instead; --query-driver or --target-macros would learn it";
    let host = sandbox.ctyck("-dumpmachine").success();
    assert_says(&sandbox.ctyck("-p ."), 0, &words.replace("HOST", host.trim()));
}

#[test]
fn a_target_is_learnt_from_saved_macros() {
    let words = MACROS.replace("__CHAR_BIT__ 8", "__CHAR_BIT__ 16");
    let sandbox = Sandbox::with(&[("a.c", FOR_THAT_MACHINE), ("macros", MACROS), ("words", &words)]);
    sandbox.write_database(&["abacus-elf-gcc a.c"]);
    for flags in ["-p .", "a.c", "a.c --target=abacus-elf"] {
        assert_eq!(sandbox.ctyck(&format!("--target-macros macros {flags}")).stderr, "");
    }
    let run = sandbox.ctyck("--target-macros=a.c a.c");
    assert_says(&run, 2, "cannot learn a target from 'a.c': the output of 'cc -dM -E' would define '__CHAR_BIT__'");
    assert_says(&sandbox.ctyck("--target-macros=words a.c"), 2, "ctyck does not support its value of '__CHAR_BIT__'");
    assert_says(&sandbox.ctyck("--target-macros=gone a.c"), 2, "gone");
}

#[test]
#[cfg(unix)]
fn a_query_learns_an_unknown_target() {
    let sandbox = Sandbox::with(&[("a.c", FOR_THAT_MACHINE), ("macros", MACROS)]);
    add_program(&sandbox, "wrapper", "cat macros; echo 'Target: abacus-elf' >&2");
    sandbox.write_database(&["./wrapper a.c"]);
    assert_eq!(sandbox.ctyck("-p . --query-driver=/**/wrapper").stderr, "");
    sandbox.write("macros", "");
    assert_says(&sandbox.ctyck("-p . --query-driver=/**/wrapper"), 1, "warning: cannot learn a target from '");
}

#[test]
fn the_settings_of_a_file_are_shown() {
    let sandbox = Sandbox::with(&[("a.c", "wrong"), ("b.c", "")]);
    sandbox.write_database(&[
        "gcc-12 -mbig-endian --target=arm-none-eabi -std=c99 -nostdinc -Iown -isystem sdk -O2 -g -fno-ident -Wall a.c",
    ]);
    let shown = sandbox.ctyck("-p . --show-settings a.c").success();
    let expected = "
  target:      armeb-none-eabi (big-endian, unsigned char, 32-bit int, 32-bit long, 32-bit pointers)
  dialect:     c99
  search path: own
               sdk
  no effect:   -g -fno-ident
";
    assert!(shown.starts_with("a.c\n  entry:       compile_commands.json:") && shown.ends_with(expected), "{shown}");
    assert!(shown.contains("\n  compiler:    gcc 12."), "{shown}");
    assert_says(&sandbox.ctyck("-p . -v"), 1, &shown);
    assert_says(&sandbox.ctyck("-v b.c"), 0, "entry:       none");
    assert_says(&sandbox.ctyck("--show-settings gone.c"), 2, "gone.c");
}

#[test]
fn flags_add_folders_and_assertions() {
    let source = "#include <board.h>\n#include <newlib.h>\nchar key[] = {\n#embed <key>\n};\nint n = BOARD + NANO;\n";
    let sandbox = Sandbox::with(&[
        ("a.c", source),
        ("tools/include/board.h", "#define BOARD 1\n"),
        ("root/include/newlib.h", ""),
        ("root/include/newlib-nano/newlib.h", "#define NANO 1\n"),
        ("data/key", "k"),
    ]);
    let flags = "--target=arm-none-eabi --sysroot=root -Btools --embed-dir=data a.c";
    assert_eq!(sandbox.ctyck(&format!("{flags} --specs=nano.specs")).stderr, "");
    assert_says(&sandbox.ctyck(&format!("{flags} -specs=nosys.specs")), 1, "'NANO'");
}

#[test]
#[ignore = "needs clang-19"]
fn a_queried_clang_has_its_own_headers() {
    let source = "#include <stdio.h>\n#include <immintrin.h>\n#include <stdatomic.h>\n#include <tgmath.h>
float f(atomic_int *n, __m128 v) { return sqrt(_mm_cvtss_f32(v)) + atomic_fetch_add(n, __clang_major__); }\n";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    sandbox.write_database(&["clang-19 -Wall a.c"]);
    assert_eq!(sandbox.ctyck("-p .").stderr, "");
    assert_eq!(sandbox.ctyck("-p . --query-driver=/usr/bin/*").stderr, "");
}

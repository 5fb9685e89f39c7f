//! Flags, inputs and exit statuses.

use std::fs;
use std::process::Stdio;

use crate::sandbox::{CTYCK, Run, Sandbox};

fn silent() -> Run {
    Run { status: 0, stdout: String::new(), stderr: String::new() }
}

#[track_caller]
fn assert_holds(flags: &str, condition: &str) {
    let sandbox = Sandbox::with(&[("a.c", &format!("_Static_assert({condition}, \"\");\n"))]);
    assert_eq!(sandbox.ctyck(&format!("{flags} a.c")), silent(), "{flags}: {condition}");
}

#[test]
fn the_status_tells_errors_from_warnings_and_from_wrong_usage() {
    let sandbox = Sandbox::with(&[("good.c", "int n;\n"), ("odd.c", "#warning odd\n"), ("bad.c", "int n = m;\n")]);
    assert_eq!(sandbox.ctyck("good.c"), silent());
    let statuses = ["odd.c", "-Werror odd.c", "good.c bad.c", "--no-such good.c", "-std=c77 good.c", "good.c -I", ""];
    assert_eq!(statuses.map(|arguments| sandbox.ctyck(arguments).status), [0, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn a_missing_file_is_one_message_and_the_rest_are_checked() {
    let run = Sandbox::with(&[("bad.c", "int n = m;\n")]).ctyck("gone.c bad.c");
    assert_eq!(run.status, 2);
    let reason = run.findings()[0].strip_prefix("ctyck: error: cannot open 'gone.c': ").unwrap();
    assert!(reason == "No such file or directory" || cfg!(windows), "{reason}");
    assert_eq!(run.places()[1..], ["bad.c:1"]);
}

#[test]
fn a_binary_file_is_one_error() {
    let run = Sandbox::with(&[("a.c", "\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0")]).ctyck("a.c");
    assert_eq!((run.status, run.places()), (1, vec!["a.c:1".to_owned()]));
}

#[test]
fn flags_that_change_meaning_are_honoured() {
    assert_holds("-DN=3 -D M -UX", "N + M == 4");
    assert_holds("-Wp,-DN=3,-MMD,dep.d -Xpreprocessor -DM=1", "N + M == 4");
    assert_holds("--std=c11", "__STDC_VERSION__ == 201112L && __STRICT_ANSI__");
    assert_holds("-funsigned-char", "(char)-1 > 0");
    assert_holds("-funsigned-char -fno-unsigned-char", "(char)-1 < 0");
    assert_holds("-fshort-enums", "sizeof(enum e { A }) == 1");
    assert_holds("-fshort-wchar", "sizeof L'a' == 2");
    assert_holds("-fpack-struct=2", "sizeof(struct { char c; int n; }) == 6");
    assert_holds("--target=x86_64-linux-gnu -m32", "sizeof(long) == 4");
    assert_holds("-target avr", "sizeof(int) == 2");
    assert_holds("--optimize=s", "__OPTIMIZE_SIZE__");
    assert_holds("-ffreestanding -O2 -pthread", "!__STDC_HOSTED__ && __OPTIMIZE__ && _REENTRANT");
}

#[test]
fn a_later_flag_takes_back_its_opposite() {
    let holds = |flags, condition| assert_holds(&format!("--compiler=gcc --target=i686-linux-gnu {flags}"), condition);
    holds("-fshort-wchar -fno-short-wchar", "sizeof L'a' == 4");
    holds("-fno-short-wchar -fshort-wchar", "sizeof L'a' == 2");
    holds("-malign-double -mno-align-double", "sizeof(struct { char c; double x; }) == 12");
    holds("-mavx -mno-avx", "_Alignof(char __attribute__((vector_size(32)))) == 16");
}

#[test]
fn the_biggest_alignment_follows_the_extensions_that_stay_on() {
    for (flags, size) in [
        ("-mavx", 32),
        ("-march=skylake-avx512", 64),
        ("-mavx512f -mno-avx2", 32),
        ("-mavx2 -mno-avx", 16),
        ("-mavx2 -mno-avx2", 16),
        ("-mno-avx -march=haswell", 16),
        ("-march=haswell -mno-sse2 -msse2", 32),
        ("-march=skylake-avx512 -march=x86-64", 16),
    ] {
        let vector = "_Alignof(char __attribute__((vector_size(64))))";
        let condition = format!("__BIGGEST_ALIGNMENT__ == {size} && {vector} == {size}");
        assert_holds(&format!("--compiler=gcc --target=x86_64-linux-gnu {flags}"), &condition);
    }
    assert_holds("--compiler=clang --target=x86_64-linux-gnu -mavx", "__BIGGEST_ALIGNMENT__ == 16");
}

#[test]
fn other_flags_are_passed_over_and_nothing_is_written() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("a.o", "kept")]);
    let flags = "-c -S -o a.o -MD -MF a.d -MT a.o -g3 -pg -pie -pipe -flto=auto -Wno-such -mno-such -Wl,-z,now -lm -L lib \
        --specs=nano.specs --param max-unroll-times=2 --coverage -Xclang -fno-such -Qunused-arguments \
        -Xlinker --gc-sections b.o libc.a libz.so.1";
    assert_eq!(sandbox.ctyck(&format!("{flags} a.c")), silent());
    assert_eq!((fs::read_dir(sandbox.root()).unwrap().count(), sandbox.read("a.o")), (2, b"kept".to_vec()));
}

#[test]
fn only_the_preprocessor_writes_to_the_output_and_never_over_its_input() {
    let sandbox = Sandbox::with(&[("a.c", "#define N 3\nint n = N;\n")]);
    assert_eq!(sandbox.ctyck("-E -P a.c -o a.i"), silent());
    assert_eq!(sandbox.read("a.i").trim_ascii(), b"int n = 3;");
    assert!(sandbox.ctyck("-E -dM a.c").success().contains("#define N 3\n"));
    assert_eq!(sandbox.ctyck("-E a.c -o ./a.c").status, 2);
    assert!(sandbox.read("a.c").starts_with(b"#define"));
}

#[test]
fn standard_input_is_read_as_ale_and_flycheck_pass_it() {
    let sandbox = Sandbox::with(&[("src/near.h", "typedef int count;\n")]);
    let check =
        |flags: &str| Run::of(sandbox.command(CTYCK).args(flags.split(' ')), "#include \"near.h\"\ncount n = m;\n");
    assert_eq!(check("-S -x c -o out.s -iquote src -").places(), ["<stdin>:2"]);
    assert_eq!(check("-fsyntax-only -fshow-column -fno-diagnostics-show-caret -Isrc -x c -").stderr.lines().count(), 1);
    assert_eq!(check("--stdin-filename src/new.c -").places(), ["src/new.c:2"]);
}

#[test]
#[cfg(unix)]
fn a_pipe_from_the_shell_is_read() {
    assert_eq!(
        Run::of(Sandbox::with(&[]).command(CTYCK).arg("/dev/fd/0"), "\n#error piped\n").places(),
        ["/dev/fd/0:2"]
    );
}

#[test]
fn the_kernel_s_flags_for_sparse_are_taken() {
    let sandbox = Sandbox::with(&[("probe", "#ifdef __CHECKER__\n#error\n#endif\nint n[sizeof(long) - 7];\n")]);
    let flags = "-D__linux__ -Dlinux -D__STDC__ -Dunix -D__unix__ -Wbitwise -Wno-return-void -Wno-unknown-attribute \
        -D__x86_64__ --arch=x86 -mlittle-endian -m64";
    assert_eq!(sandbox.ctyck(&format!("{flags} probe")), silent());
}

#[test]
fn another_language_is_not_taken_for_checked() {
    let sandbox = Sandbox::with(&[("a.cpp", "int n;\n"), ("a.c", "int m;\n")]);
    assert_eq!(["a.cpp", "-x c a.cpp", "a.c a.cpp"].map(|arguments| sandbox.ctyck(arguments).status), [2, 0, 0]);
}

#[test]
fn a_header_alone_draws_no_warnings_of_being_unused() {
    let sandbox =
        Sandbox::with(&[("a.h", "#pragma once\nstatic int f(void) { return 0; }\nstatic const int n = 1;\n")]);
    assert_eq!(sandbox.ctyck("-Wall -Wextra a.h"), silent());
}

#[test]
fn a_response_file_gives_arguments() {
    let sandbox = Sandbox::with(&[("flags", "\u{feff}'--target=aarch64-linux-gnu'\r\n-dumpmachine\r\n")]);
    assert_eq!(sandbox.ctyck("@flags").success(), "aarch64-linux-gnu\n");
    sandbox.write("flags", "-Wall @flags");
    assert!(sandbox.ctyck("@flags").stderr.contains("does 'flags' name itself?"));
}

#[test]
fn questions_about_ctyck_are_answered() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(sandbox.ctyck("--version").success(), format!("ctyck {}\n", env!("CARGO_PKG_VERSION")));
    assert!(sandbox.ctyck("-dumpversion").success().trim().parse::<u32>().is_ok());
    assert!(sandbox.ctyck("--help").success().lines().count() <= 60);
    assert!(sandbox.ctyck("--generate man").success().contains(".TH ctyck 1"));
    assert!(sandbox.ctyck("--generate bash").success().contains("--print-config"));
}

#[test]
fn errors_stop_at_the_limit_given() {
    let sandbox = Sandbox::with(&[("a.c", "int a = x;\nint b = y;\nint c = z;\n")]);
    assert_eq!(sandbox.ctyck("-fmax-errors=2 a.c").places(), ["a.c:1", "a.c:2"]);
    assert_eq!(sandbox.ctyck("-Wfatal-errors a.c").places(), ["a.c:1"]);
}

#[test]
fn a_flood_of_warnings_is_cut_short_and_hides_no_error() {
    let sandbox = Sandbox::with(&[("a.c", &("#warning again\n".repeat(10_005) + "int n = m;\n"))]);
    let run = sandbox.ctyck("-fno-diagnostics-show-caret a.c");
    assert_eq!((run.status, run.findings().len()), (1, 10_002));
    assert!(run.findings()[10_001].contains("5 more findings are not shown"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::with(&[("a.c", &"int n;\n".repeat(100_000))]);
    let mut command = sandbox.command(CTYCK);
    let mut child = command.args(["-E", "a.c"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(unix)]
fn output_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::with(&[("a.c", &"int n;\n".repeat(100_000))]);
    // A limit on the size of files stands in for a full disk.
    let run = sandbox.run("sh", &["-c", "trap '' XFSZ; ulimit -f 1; exec ctyck -E a.c > a.i"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.starts_with("ctyck: error: cannot write the output: File too large"), "{}", run.stderr);
}

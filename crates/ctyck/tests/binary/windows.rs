//! Drive letters, backslashes, names that differ in case, quoting, and the compilers on the `PATH`.

use serde_json::{Value, json};

use crate::sandbox::{CTYCK, Run, Sandbox};

const UNUSED: &str = "void f(void) { int unused; }\n";

fn write_entry(sandbox: &Sandbox, file: &str, command: &str) {
    // As CMake spells it.
    let directory = sandbox.root().display().to_string().replace('\\', "/").to_lowercase();
    let database = json!([{ "directory": directory, "file": file, "command": command }]);
    sandbox.write("compile_commands.json", database.to_string());
}

#[test]
fn a_command_has_the_quoting_of_windows() {
    let code = "#include <new.h>\n_Static_assert(sizeof NAME == 4 && LETTER == 'x' && NEW, \"\");\nint n = y;\n";
    let sandbox = Sandbox::with(&[("src/a.c", code), ("my inc/n/new.h", "#define NEW 1\n")]);
    let command = r#""C:\Program Files\x\bin\gcc.exe" -I"my inc\n" -DNAME=\"abc\" -DLETTER='x' -c src\a.c"#;
    write_entry(&sandbox, r"src\a.c", command);
    let run = sandbox.ctyck("-p .");
    assert!(matches!(run.findings()[..], [only] if only.starts_with(r"src\a.c:3:9: error")), "{run:?}");
}

#[test]
fn names_that_differ_in_case_are_one_file() {
    let sandbox = Sandbox::with(&[
        ("Src/Main.c", "#include \"list.h\"\n#include \"..\\SRC\\LIST.H\"\n"),
        ("Src/List.h", "#pragma once\nint n = FLAG;\nint m = y;\n"),
        ("other.c", "#include \"src/list.h\"\n"),
    ]);
    sandbox.write_database(&["gcc other.c -DFLAG=1 other.c", "gcc -DFLAG=1 src/main.c"]);
    for arguments in [r"-p . SRC\MAIN.c", "-p . src/list.h", r"--affected SRC\LIST.h", "-p . --exclude OTHER.*", "."] {
        let run = sandbox.ctyck(arguments);
        let is_the_fault = |line: &str| line.to_lowercase().contains("list.h:3:9: error");
        assert!(matches!(run.findings()[..], [only] if is_the_fault(only)), "{arguments}: {run:?}");
    }
}

#[test]
fn wildcards_are_expanded_in_inputs_alone() {
    let sandbox = Sandbox::with(&[("[x]/a.c", UNUSED), ("[x]/b.c", UNUSED), ("[x]/b.gen.c", UNUSED)]);
    assert_eq!(sandbox.ctyck(r"-Wall [x]\*.c --exclude *.gen.c").places(), ["[x]/a.c:1", "[x]/b.c:1"]);
    assert!(sandbox.ctyck(r"-Wall . --exclude .\[[]x]\").findings().is_empty());
    assert_eq!(sandbox.ctyck("*.c").status, 2);
    assert!(sandbox.ctyck("-E -dM -x c NUL").success().contains("#define _WIN32 1"));
}

#[test]
fn what_is_shared_with_other_systems_has_slashes() {
    let sandbox = Sandbox::with(&[("src/a.c", UNUSED)]);
    sandbox.ctyck("-Wall . --write-baseline known.txt").success();
    assert!(String::from_utf8(sandbox.read("known.txt")).unwrap().contains("\nsrc/a.c\tf\t"));
    assert_eq!(sandbox.ctyck("-Wall . --baseline known.txt").stderr, "");

    let log: Value = serde_json::from_str(&sandbox.ctyck("-Wall . --format=sarif").success()).unwrap();
    let run = &log["runs"][0];
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "src/a.c");
    let root = sandbox.root().display().to_string().replace('\\', "/");
    assert_eq!(run["originalUriBaseIds"]["%SRCROOT%"]["uri"], format!("file:///{root}/"));

    let absolute = sandbox.ctyck("-Wall . -fdiagnostics-absolute-paths").stderr;
    assert!(absolute.starts_with(&format!(r"{}\src\a.c:1:", sandbox.root().display())), "{absolute}");
}

#[test]
fn the_first_installation_on_the_path_is_the_default() {
    let sandbox = Sandbox::with(&[
        ("a.c", "#include <_mingw.h>\n#include <own.h>\nLIBRARY OWN __clang_major__\n"),
        ("ucrt64/lib/gcc/x86_64-w64-mingw32/13.2.0/include/own.h", "#define OWN gcc\n"),
        ("ucrt64/include/_mingw.h", "#define LIBRARY msys\n"),
        ("llvm-mingw/bin/gcc.exe", ""),
        ("llvm-mingw/lib/clang/18/include/own.h", "#define OWN clang\n"),
        ("llvm-mingw/include/_mingw.h", "#define LIBRARY llvm\n"),
        ("LLVM/bin/clang.exe", ""),
        ("LLVM/lib/clang/20/include/own.h", "#define OWN clang\n"),
    ]);
    for (installations, flags, expected) in [
        (["ucrt64", "llvm-mingw"], "-E", "msys gcc __clang_major__"),
        (["llvm-mingw", "ucrt64"], "-E", "llvm clang 18"),
        (["llvm-mingw", "ucrt64"], "--compiler=gcc", "llvm clang 18"),
        (["LLVM", "ucrt64"], "-E", "msys gcc __clang_major__"),
        (["LLVM", "ucrt64"], "--compiler=clang", "msys clang 20"),
    ] {
        let path = std::env::join_paths(installations.map(|name| sandbox.root().join(name).join("bin"))).unwrap();
        let run = Run::of(sandbox.command(CTYCK).env("PATH", path).args([flags, "-E", "-P", "a.c"]), "");
        assert_eq!(run.success().trim(), expected, "{installations:?} {flags}");
    }
}

#[test]
fn a_log_of_cmd_keeps_its_backslashes() {
    let sandbox = Sandbox::with(&[("lib/src/a.c", "")]);
    let log = r#"cd /d lib && C:\mingw64\bin\gcc.exe -I..\inc -DNAME=\"x\" -c src\a.c"#;
    let database = Run::of(sandbox.command(CTYCK).arg("--log-to-database"), log).success();
    let arguments = [r"C:\mingw64\bin\gcc.exe", r"-I..\inc", r#"-DNAME="x""#, "-c", r"src\a.c"];
    let entry = json!({ "directory": sandbox.root().join("lib"), "file": r"src\a.c", "arguments": arguments });
    assert_eq!(serde_json::from_str::<Value>(&database).unwrap(), json!([entry]));
}

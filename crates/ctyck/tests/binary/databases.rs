//! Compile databases, folders, and many files in one run.

use serde_json::json;

use crate::sandbox::{CTYCK, Run, Sandbox};

const BAD: &str = "int n = undeclared;\n";

#[test]
fn an_entry_s_flags_apply_from_its_own_directory() {
    let source = "#include <size.h>\n_Static_assert(sizeof NAME == SIZE + EXTRA, \"\");\nint n = m;\n";
    let sandbox =
        Sandbox::with(&[("src/a.c", source), ("inc/size.h", "#define SIZE 3\n"), ("build/more", "-DEXTRA=1")]);
    let command = r#"LANG=C ccache /usr/bin/cc -I../inc "-DNAME=\"a b\"" @more -p --unknown -c ../src/a.c -o a.o"#;
    let entry = json!({ "directory": sandbox.root().join("build"), "command": command, "file": "../src/a.c" });
    sandbox.write("build/compile_commands.json", json!([entry]).to_string());
    for arguments in
        ["-p build", ".", "-p build src/a.c", "-p build/compile_commands.json src", "--find-database src/a.c"]
    {
        assert_eq!(sandbox.ctyck(arguments).places(), ["src/a.c:3"], "{arguments}");
    }
    let from_inside =
        Run::of(sandbox.command(CTYCK).current_dir(sandbox.root().join("src")).args(["-p", "../build"]), "");
    assert_eq!(from_inside.places(), ["a.c:3"]);
}

#[test]
fn flags_beside_the_database_win_and_start_from_here() {
    let sandbox = Sandbox::with(&[("sub/a.c", "#include <b.h>\n_Static_assert(N == 2, \"\");\n"), ("inc/b.h", "")]);
    let entry = json!({ "directory": ".", "arguments": ["cc", "-DN=1", "a.c"], "file": "a.c" });
    sandbox.write("sub/compile_commands.json", json!([entry]).to_string());
    assert_eq!(sandbox.ctyck("-p sub -UN -DN=2 -Iinc").stderr, "");
}

#[test]
fn each_entry_is_checked_and_a_finding_is_printed_once() {
    let a = "#include \"h.h\"\n#ifdef SHARED\nint m = gone;\n#endif\n";
    let sandbox = Sandbox::with(&[("h.h", BAD), ("a.c", a), ("sub/b.c", "#include \"../h.h\"\n")]);
    sandbox.write_database(&["cc a.c", "cc -DSHARED a.c", "cc sub/b.c"]);
    assert_eq!(sandbox.ctyck("-p .").places(), ["h.h:1", "a.c:3"]);
}

#[test]
fn other_languages_are_passed_over() {
    let sandbox = Sandbox::with(&[("a.cpp", BAD), ("b.S", BAD), ("c.c", BAD), ("d.c", BAD), ("e.txt", BAD)]);
    sandbox.write_database(&["cc a.cpp", "cc b.S", "g++ c.c", "cc -x c++ d.c", "cc -x c e.txt"]);
    assert_eq!(sandbox.ctyck("-p .").places(), ["e.txt:1"]);
}

#[test]
fn a_file_that_is_gone_is_one_error_at_its_entry() {
    let sandbox = Sandbox::with(&[("b.c", BAD)]);
    sandbox.write_database(&["cc a.c", "cc b.c"]);
    let run = sandbox.ctyck("-p .");
    assert_eq!((run.status, run.places()), (1, vec!["compile_commands.json:5".to_owned(), "b.c:1".to_owned()]));
    assert!(run.stderr.contains("cannot open 'a.c'"));
}

#[test]
fn a_broken_database_is_reported_with_the_place() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.ctyck("-p .").stderr.contains("has no compile_commands.json"));
    for (text, line) in [
        ("[\n{\"directory\": \"/\"\n\"file\": \"a.c\"}]", 3),
        ("[\n\n{\"directory\": \"/\", \"file\": \"a.c\"}]", 3),
        ("[\n{\"directory\": \"/\", \"file\": 7, \"command\": \"cc\"}]", 2),
        ("[\n{\"directory\": \"/\", \"file\": \"a.c\", \"command\": \"cc \\\"a.c\"}]", 2),
        ("{}", 1),
        ("", 1),
    ] {
        sandbox.write("compile_commands.json", text);
        let run = sandbox.ctyck("-p .");
        assert_eq!((run.status, run.places()), (2, vec![format!("compile_commands.json:{line}")]), "{text}");
    }
}

#[test]
fn a_database_that_is_cut_anywhere_gets_a_verdict() {
    let sandbox = Sandbox::with(&[("é.c", "int n;\n")]);
    let whole = r#"[{"directory": ".", "file": "é.c", "command": "cc \"é.c\""}]"#.as_bytes();
    for end in 0..=whole.len() {
        sandbox.write("compile_commands.json", &whole[..end]);
        assert_eq!(sandbox.ctyck("-p .").status, if end == whole.len() { 0 } else { 2 });
    }
}

#[test]
fn a_list_of_flags_serves_every_file_below_it() {
    let flags = "\u{feff}-I\r\ninc\r\n\r\n-DSUM=1 + 2\r\n";
    let source = "#include <h.h>\n_Static_assert(SUM == 3, \"\");\nint n = m;\n";
    let sandbox = Sandbox::with(&[("p/compile_flags.txt", flags), ("p/inc/h.h", ""), ("p/src/a.c", source)]);
    for arguments in ["p", "-p p", "-p p p/src/a.c"] {
        assert_eq!(sandbox.ctyck(arguments).places(), ["p/src/a.c:3"], "{arguments}");
    }
}

#[test]
fn a_plain_folder_is_every_c_file_below_it_but_the_excluded() {
    let files = ["b.c", "a/z.c", "a/h.h", ".git/x.c", "lib/vendor/v.c", "lib/x.gen.c"].map(|name| (name, BAD));
    let sandbox = Sandbox::with(&files);
    assert_eq!(sandbox.ctyck(".").places(), ["a/z.c:1", "b.c:1", "lib/vendor/v.c:1", "lib/x.gen.c:1"]);
    for excluded in ["vendor --exclude *.gen.c", "lib", "lib/", "./lib", "lib/**", "**/lib/*"] {
        assert_eq!(sandbox.ctyck(&format!(". --exclude {excluded}")).places(), ["a/z.c:1", "b.c:1"], "{excluded}");
    }
}

#[test]
fn a_header_is_checked_as_its_includer_sees_it() {
    let header = "count total(void);\nint n = WIDTH + undeclared;\n";
    let includer = "typedef int count;\n#include \"outer.h\"\nint other = unrelated;\n";
    let sandbox = Sandbox::with(&[("h.h", header), ("outer.h", "#include \"h.h\"\n"), ("a.c", ""), ("b.c", includer)]);
    sandbox.write_database(&["cc a.c", "cc -DWIDTH=1 b.c"]);
    let run = sandbox.ctyck("-p . h.h");
    assert_eq!(run.places(), ["h.h:2"]);
    assert!(run.findings()[0].contains("'undeclared'"));
}

#[test]
fn a_file_that_the_database_lacks_takes_its_neighbour_s_flags() {
    let sandbox = Sandbox::with(&[("x/a.c", ""), ("y/b.c", ""), ("y/new.c", "int n = IN_Y;\n")]);
    sandbox.write_database(&["cc x/a.c", "cc -DIN_Y y/b.c"]);
    assert_eq!(sandbox.ctyck("-p . y/new.c").stderr, "");
    assert_eq!(sandbox.ctyck("-p . y/gone.c").status, 2);
}

#[test]
fn the_compiler_s_name_gives_the_target() {
    let sandbox = Sandbox::with(&[("a.c", "_Static_assert(sizeof(void *) == BYTES, \"\");\n")]);
    sandbox.write_database(&[
        "/opt/bin/arm-none-eabi-gcc -DBYTES=4 a.c",
        "avr-gcc -DBYTES=2 a.c",
        "xtensa-esp32-elf-gcc -DBYTES=4 a.c",
        "aarch64-linux-gnu-gcc-13 -DBYTES=8 a.c",
    ]);
    assert_eq!(sandbox.ctyck("-p .").stderr, "");
}

#[test]
#[cfg(unix)]
fn a_compiler_is_run_only_if_it_is_allowed() {
    let script = "#!/bin/sh\necho \"$@\" > asked\nprintf 'Target: avr\\n#include <...> search starts here:\\n own\\nEnd\\n' >&2\n";
    let source = "#include <chip.h>\n_Static_assert(sizeof(int) == 2, \"\");\n";
    let sandbox = Sandbox::with(&[("tools/cc", script), ("own/chip.h", ""), ("a.c", source), ("safe/keep", "")]);
    sandbox.make_executable("tools/cc");
    sandbox.write_database(&["safe/../tools/cc -fplugin=x.so --specs=x -mmcu=atmega328p a.c"]);
    let allowing = |glob: &str| {
        sandbox.run(CTYCK, &["-p", ".", "--query-driver", &format!("{}/{glob}", sandbox.root().display())])
    };
    assert_eq!([sandbox.ctyck("-p .").status, allowing("safe/**/*").status, allowing("*").status], [1; 3]);
    assert!(!sandbox.root().join("asked").exists());
    assert_eq!(allowing("tools/*").stderr, "");
    assert_eq!(sandbox.read("asked"), b"-mmcu=atmega328p -E -v -dM -x c -\n");
}

#[test]
#[cfg(unix)]
fn threads_keep_the_order_and_shards_cover_each_file_once() {
    let sandbox = Sandbox::with(&[]);
    // The first files are the slowest.
    (10..30)
        .for_each(|n| sandbox.write(&format!("f{n}.c"), format!("{BAD}{}", "extern int x;".repeat((30 - n) * 100))));
    let whole = sandbox.ctyck("-j1 .");
    assert_eq!(whole.places().len(), 20);
    assert_eq!(sandbox.ctyck("-j 8 ."), whole);
    assert_eq!(sandbox.run("sh", &["-c", "ulimit -v 2097152; exec ctyck -j20 ."]), whole);
    let mut sharded = Vec::from_iter((1..=3).flat_map(|shard| sandbox.ctyck(&format!("--shard {shard}/3 .")).places()));
    sharded.sort();
    assert_eq!(sharded, whole.places());
    assert_eq!(sandbox.ctyck("--shard 0/3 .").status, 2);
}

#[test]
fn a_precompiled_header_stands_for_its_source() {
    let sandbox = Sandbox::with(&[("pch/all.h", "typedef int id;\n"), ("a.c", "id a;\n"), ("b.c", "id b;\n")]);
    sandbox.write_database(&[
        "cc -Iout -include all.h -c a.c",
        "cc -include-pch out/all.pch -c b.c",
        "cc -o out/all.h.gch -c pch/all.h",
        "cc -o out/all.pch -c pch/all.h",
    ]);
    assert_eq!(sandbox.ctyck("-p=.").stderr, "");
}

#[test]
fn a_header_that_is_listed_with_its_includer_s_command_is_checked_there() {
    let sandbox =
        Sandbox::with(&[("a.c", "typedef int id;\n#include \"part.h\"\n"), ("part.h", "id n;\nid m = gone;\n")]);
    let entry = |file| serde_json::json!({ "directory": ".", "file": file, "arguments": ["gcc", "-c", "a.c"] });
    sandbox.write("compile_commands.json", serde_json::json!([entry("part.h"), entry("a.c")]).to_string());
    assert_eq!(sandbox.ctyck("-p .").places(), ["part.h:2"]);
    assert_eq!(sandbox.ctyck("-p . part.h").places(), ["part.h:2"]);
}

#[test]
fn the_sources_of_a_unity_build_are_checked_through_it() {
    let sandbox = Sandbox::with(&[
        ("build/unity.c", "#include \"../lib/first.c\"\n#include \"../src/second.c\"\n"),
        ("lib/first.c", "typedef int id;\nint a = gone;\n"),
        ("src/second.c", "id b;\nid c = lost;\n"),
    ]);
    sandbox.write_database(&["cc build/unity.c"]);
    assert_eq!(sandbox.ctyck("-p . src").places(), ["src/second.c:2"]);
    assert_eq!(sandbox.ctyck("-p . src/second.c").places(), ["src/second.c:2"]);
}

#[test]
fn each_file_finds_its_own_database() {
    let sandbox = Sandbox::with(&[
        ("one/compile_flags.txt", "-DONE=1\n"),
        ("one/deep/a.c", "int a = ONE;\nint b = TWO;\n"),
        ("two/build/compile_flags.txt", "-DTWO=2\n"),
        ("two/b.c", "int c = ONE;\nint d = TWO;\n"),
    ]);
    assert_eq!(sandbox.ctyck("--find-database one/deep/a.c two/b.c").places(), ["one/deep/a.c:2", "two/b.c:1"]);
}

#[test]
#[ignore = "needs gcc"]
fn the_value_of_a_flag_of_gcc_s_is_never_taken_for_a_file() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("value", "wrong")]);
    let options = sandbox.run("gcc", &["--completion=-"]).success();
    // The families of `-f`, `-m` and `-W` have their values joined, and `--name` is `-fname` unless `-name` exists.
    let is_short = |option: &&str| !["--", "-f", "-m", "-W", "-g"].iter().any(|family| option.starts_with(family));
    let mut with_value = 0;
    for option in options.lines().filter(is_short).filter(|option| !option.contains(['=', ' '])) {
        let lacks_value = sandbox.run("gcc", &["-###", option]).stderr.contains("error: missing");
        let takes_next_word =
            lacks_value && !sandbox.run("gcc", &["-###", option, "a.c"]).stderr.contains("error: missing");
        if takes_next_word && !matches!(option, "-include" | "-imacros" | "-x") {
            sandbox.write_database(&[&format!("gcc a.c {option} value -c a.c")]);
            assert_eq!(sandbox.ctyck("-p .").stderr, "", "{option}");
            if option != "-h" {
                assert_eq!(sandbox.ctyck(&format!("{option} value a.c")).stderr, "", "{option}");
            }
            with_value += 1;
        }
    }
    assert!(with_value > 30, "{with_value}");
}

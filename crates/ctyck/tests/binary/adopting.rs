//! The manual's commands, run as they are written.

use crate::sandbox::{Run, Sandbox};

const PAGE: &str = include_str!("../../../../docs/adopting.md");

fn shell(sandbox: &Sandbox, script: &str) -> Run {
    let mut command = sandbox.command("sh");
    command.env("HOME", sandbox.root()).env_remove("XDG_CACHE_HOME").args(["-ec", script]);
    Run::of(&mut command, "")
}

/// The first block of commands after the heading.
fn step(sandbox: &Sandbox, heading: &str) -> Run {
    let (_, section) = PAGE.split_once(&format!("# {heading}")).unwrap();
    let (_, block) = section.split_once("```sh\n").unwrap();
    shell(sandbox, block.split_once("```").unwrap().0)
}

fn walk_the_page(system: &str, build_file: (&str, &str)) {
    let sandbox = Sandbox::with(&[
        build_file,
        ("include/ring.h", "struct ring { int len; };\nint length(struct ring *, int);\n"),
        ("src/ring.c", "#include <ring.h>\nint length(struct ring *r, int old) { return r->len + SIZE; }\n"),
        ("src/main.c", "#include <ring.h>\nint main(void) { int unused; return 0; }\n"),
        ("vendor/theirs.c", "int theirs(int unused) { return 0; }\n"),
    ]);
    step(&sandbox, system).success();
    step(&sandbox, "2.").success();
    assert_eq!(step(&sandbox, "3.").stderr, "ctyck: recorded 2 warnings in ctyck-baseline.txt\n");
    let gate = step(&sandbox, "4.");
    assert_eq!((gate.status, &*gate.stderr), (0, ""));

    shell(&sandbox, "git init -q && git config user.name test && git config user.email test@example.invalid").success();
    step(&sandbox, "5.").success();
    shell(&sandbox, "git add include src vendor ctyck* .pre-commit-config.yaml && git commit -qm first").success();
    sandbox.write("include/ring.h", "struct ring { int length; };\nint length(struct ring *, int);\n");
    let refused = shell(&sandbox, "git commit -qam second");
    assert!(refused.status != 0 && refused.stderr.contains("src/ring.c:2:"), "{}", refused.stderr);
    assert_eq!(step(&sandbox, "4.").status, 1);
    assert_ne!(step(&sandbox, "2.").status, 0, "it would overwrite ctyck.toml");
}

#[test]
#[ignore = "needs CMake, Make, gcc, git and pre-commit"]
fn with_cmake() {
    let lists = "cmake_minimum_required(VERSION 3.16)\nproject(ring C)\ninclude_directories(include)\n\
        add_compile_definitions(SIZE=4)\nadd_executable(ring src/main.c src/ring.c vendor/theirs.c)\n";
    walk_the_page("CMake", ("CMakeLists.txt", lists));
}

#[test]
#[ignore = "needs Meson, Ninja, gcc, git and pre-commit"]
fn with_meson() {
    let build = "project('ring', 'c')\nexecutable('ring', 'src/main.c', 'src/ring.c', 'vendor/theirs.c',\n\
        include_directories: 'include', c_args: '-DSIZE=4')\n";
    walk_the_page("Meson", ("meson.build", build));
}

#[test]
#[ignore = "needs Make, git and pre-commit"]
fn with_make() {
    let rules = "CPPFLAGS = -Iinclude -DSIZE=4\nring: src/main.o src/ring.o vendor/theirs.o\n\t$(CC) -o $@ $^\n";
    walk_the_page("Make", ("Makefile", rules));
}

#[test]
#[cfg(unix)]
fn no_editor_s_set_up_destroys_a_file() {
    let page = include_str!("../../../../docs/editors.md");
    let commands = Vec::from_iter(page.split('`').filter(|code| code.contains("--print-config") && code.contains('>')));
    assert_eq!(commands.len(), 5);
    for command in commands {
        let sandbox = Sandbox::with(&[]);
        shell(&sandbox, command).success();
        let path = command.rsplit(' ').next().unwrap().trim_end_matches(')').trim_start_matches("~/");
        assert!(String::from_utf8(sandbox.read(path)).unwrap().contains("ctyck"));
        sandbox.write(path, "mine\n");
        shell(&sandbox, command);
        assert!(sandbox.read(path).starts_with(b"mine\n"), "{command}");
    }
}

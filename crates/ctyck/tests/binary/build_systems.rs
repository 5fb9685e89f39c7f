//! Databases as real build systems write them, and a real compiler to ask.

use crate::sandbox::Sandbox;

/// The C compiles, and draws one warning only if its flags arrive whole.
fn project(build_file: (&str, &str)) -> Sandbox {
    let main = "#include <stdio.h>\n#include <shape.h>\n_Static_assert(sizeof NAME == 4, \"\");\n\
        int main(void) { return puts(NAME) + *side; }\n";
    Sandbox::with(&[
        build_file,
        ("my src/main.c", main),
        ("my src/shape.c", "char side[8];\n"),
        ("my include/shape.h", "extern char *side;\n"),
    ])
}

#[track_caller]
fn assert_checked(sandbox: &Sandbox, arguments: &str) {
    let run = sandbox.ctyck(arguments);
    assert_eq!((run.status, run.places()), (0, vec!["my src/main.c:4".to_owned()]), "{}", run.stderr);
    assert!(run.stderr.contains(" at my src/shape.c:1 [-Wextern-mismatch]"));
}

#[test]
#[ignore = "needs CMake, Make and gcc"]
fn cmake() {
    let lists = r#"cmake_minimum_required(VERSION 3.16)
        project(shapes C)
        add_executable(shapes "my src/main.c" "my src/shape.c")
        target_include_directories(shapes PRIVATE "my include")
        target_precompile_headers(shapes PRIVATE <stddef.h>)
        target_compile_definitions(shapes PRIVATE "NAME=\"a b\"")"#;
    let sandbox = project(("CMakeLists.txt", lists));
    sandbox.run("cmake", &["-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]).success();
    assert_checked(&sandbox, "-p build");
    assert_checked(&sandbox, "-p build --query-driver=/usr/bin/*");
}

#[test]
#[ignore = "needs Meson, Ninja and gcc"]
fn meson() {
    let build = "project('shapes', 'c')\nexecutable('shapes', 'my src/main.c', 'my src/shape.c',\n\
        include_directories: 'my include', c_args: '-DNAME=\"a b\"')\n";
    let sandbox = project(("meson.build", build));
    sandbox.run("meson", &["setup", "build", "-Db_colorout=never"]).success();
    assert_checked(&sandbox, ".");
}

#[test]
#[ignore = "needs bear, Make and gcc"]
fn bear() {
    let rules = "shapes:\n\tcc '-Imy include' '-DNAME=\"a b\"' 'my src/main.c' 'my src/shape.c' -o shapes\n";
    let sandbox = project(("Makefile", rules));
    sandbox.run("bear", &["--", "make"]).success();
    assert_checked(&sandbox, ".");
}

//! The preprocessor's limits, and source text that cannot carry its own expectations.

use std::fs::File;

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_says(sandbox: &Sandbox, arguments: &str, message: &str) {
    let run = sandbox.ctyck(&format!("-fno-diagnostics-show-caret {arguments}"));
    assert!(run.stderr.contains(message), "{}", run.stderr.chars().take(2000).collect::<String>());
}

#[track_caller]
fn assert_source_draws(text: impl AsRef<[u8]>, message: &str) {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.c", text);
    assert_says(&sandbox, "a.c", message);
}

#[test]
fn odd_bytes_and_line_ends_are_located() {
    assert_source_draws("int a\\ \n;\n", "a.c:1:6: warning: backslash and newline separated by space");
    assert_source_draws("int a;\\\n", "a.c:1:7: warning: backslash-newline at end of file");
    assert_source_draws("int\0a;\n", "a.c:1:4: warning: null character ignored");
    assert_source_draws(b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", "error: this is a binary file, not C source");
    assert_source_draws("#line 99999999999\n", "a.c:1:7: warning: line number out of range");
}

#[test]
fn a_faulty_function_before_a_binary_tail_is_not_lowered() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.c", format!("// {}\nint f(int n) {{ if (n) break; }}\0\0\0", "x".repeat(200)));
    assert_says(&sandbox, "-Wall a.c", "a.c:2:31: error: this is a binary file, not C source");
}

#[test]
fn white_space_is_held_to_the_style_that_is_asked_for() {
    let sandbox =
        Sandbox::with(&[("tabs.c", "\tint a;\r\n"), ("spaces.c", "        int a; \n"), ("feed.c", "\x0cint a;\x0c\n")]);
    assert_says(
        &sandbox,
        "-Wleading-whitespace=spaces tabs.c",
        "1:1: warning: wrong indentation: it should be made of spaces",
    );
    assert_says(&sandbox, "-Wleading-whitespace=tabs spaces.c", "wrong indentation: it should be made of tabs");
    assert_says(
        &sandbox,
        "-Wleading-whitespace=blanks feed.c",
        "wrong indentation: it should be made of spaces and tabs",
    );
    assert_says(&sandbox, "-Wtrailing-whitespace spaces.c", "1:15: warning: white space at the end of the line");
    assert_says(&sandbox, "-Wtrailing-whitespace=any feed.c", "white space at the end of the line");
    sandbox.ctyck("-Werror -Wleading-whitespace=tabs -Wtrailing-whitespace tabs.c").success();
    sandbox.ctyck("-Werror -Wtrailing-whitespace feed.c").success();
}

#[test]
fn a_change_of_direction_must_end_on_its_line() {
    let message = "warning: the invisible character U+202E changes the direction of the text, so the code may not be what it seems";
    assert_source_draws("int a; /* \u{202e} } \u{2066} if (a) \u{2069} */\n", message);
    let sandbox = Sandbox::with(&[("a.c", "char *s = \"\u{202e}abc\u{202c} \u{2066}\u{202a}d\u{2069} \u{2026}\";\n")]);
    sandbox.ctyck("-Werror a.c").success();
    assert_says(&sandbox, "-Wbidi-chars=any a.c", message);
}

#[test]
fn a_misspelt_header_guard_is_found() {
    let sandbox = Sandbox::with(&[
        ("a.c", "#include \"list.h\"\n"),
        ("list.h", "#ifndef LIST_H\n#define LSIT_H\n#endif\n"),
        ("b.c", "#include \"default.h\"\n"),
        ("default.h", "#ifndef HAVE_LISTS\n#define SIZE 1\n#endif\n"),
    ]);
    assert_says(
        &sandbox,
        "-Wall a.c",
        "list.h:1:9: warning: broken header guard: it tests 'LIST_H', but defines 'LSIT_H'",
    );
    assert_says(&sandbox, "-Wall a.c", "list.h:2:9: note: did you mean to define 'LIST_H' here?");
    sandbox.ctyck("-Wall -Werror b.c").success();
}

#[test]
fn what_is_never_closed_is_named() {
    assert_source_draws("char *s = R\"(open;\n", "a.c:1:11: error: unterminated raw string");
    assert_source_draws(
        "char *s = R\"a b(text)a b\";\n",
        "error: invalid raw string delimiter: it must be at most 16 plain characters before a '('",
    );
    assert_source_draws("#define F(a) a\nF(1\n", "error: unterminated argument list of macro 'F'");
}

#[test]
fn a_line_comment_is_reported_once_in_c90() {
    let run = Sandbox::with(&[("a.c", "int a; // one\nint b; // two\n")]).ctyck("-std=gnu89 -pedantic a.c");
    assert_eq!(run.findings(), ["a.c:1:8: warning: '//' comments are not allowed in ISO C90 [-Wpedantic]"]);
}

#[test]
fn nesting_past_a_limit_is_refused() {
    let parentheses = format!("#if {}1{}\n#endif\n", "(".repeat(2000), ")".repeat(2000));
    assert_source_draws(parentheses, "error: the condition is nested deeper than the limit of 1024");
    let calls = format!("#define F(a) a\nint x = {}1{};\n", "F(".repeat(2000), ")".repeat(2000));
    assert_source_draws(calls, "error: macro calls are nested deeper than the limit of 1024");
    assert_source_draws("#include \"a.c\"\n", "error: #include is nested deeper than the limit of 200");
    let unclosed = format!("#define F(a) a\n{}", "int x = F(1;\n".repeat(200));
    assert_source_draws(unclosed, "error: more macro calls lack their ')' than the limit of 100");
}

#[test]
fn a_file_past_a_limit_of_size_is_not_read() {
    let sandbox = Sandbox::with(&[("includes.c", "#include \"huge.h\"\n"), ("embeds.c", "#embed \"huge.h\"\n")]);
    File::create(sandbox.root().join("huge.h")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_says(&sandbox, "includes.c", "error: cannot read 'huge.h': the file is larger than the limit of 256 MiB");
    assert_says(&sandbox, "embeds.c", "error: cannot embed 'huge.h': it is larger than the limit of 8 MiB");
}

#[cfg(unix)]
#[test]
fn a_header_that_is_not_a_regular_file_is_not_opened() {
    let sandbox = Sandbox::with(&[("a.c", "#include \"socket.h\"\n")]);
    let _socket = std::os::unix::net::UnixListener::bind(sandbox.root().join("socket.h")).unwrap();
    assert_says(&sandbox, "a.c", "it is a device or a pipe, and only regular files are read");
}

/// Each level of the tower doubles the one below.
fn tower(name: &str, levels: usize) -> String {
    (1..=levels).map(|level| format!("#define {name}{level} {name}{0} {name}{0}\n", level - 1)).collect()
}

#[test]
fn work_past_a_limit_is_refused() {
    let sandbox = Sandbox::with(&[("empty.h", ""), ("many.c", &"#include \"row.h\"\n".repeat(1100))]);
    sandbox.write("row.h", "#include \"empty.h\"\n".repeat(1000));
    assert_says(&sandbox, "many.c", "error: more files are included than the limit of 1048576");

    sandbox.write("row.h", format!("/*{}*/\n", " ".repeat(1 << 20)));
    assert_says(&sandbox, "many.c", "error: more text is included than the limit of 512 MiB");

    let wide = format!("#define A0 a /*{}*/ b\n{}#define DROP(a)\n", " ".repeat(1 << 20), tower("A", 12));
    assert_source_draws(
        wide + "#define EXPAND(a) DROP(a)\nEXPAND(A12)\n",
        "error: macro expansions in this file exceed the limit of 1.5 GiB of text",
    );
    let long = format!("#define A0 {}\n{}#define DROP(a)\n", "1 ".repeat(1 << 12), tower("A", 14));
    assert_source_draws(
        long + "#define EXPAND(a) DROP(a)\nEXPAND(A14)\n",
        "error: macro expansion exceeds the limit of 33554432 tokens",
    );
}

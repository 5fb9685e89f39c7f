//! Rules on inputs, and on what shows only across files.

crate::rule::rules! {
    topic 10;

    /// A file cannot be read, or holds bytes that no C source has.
    UNREADABLE_INPUT = "unreadable-input", Always, "int n;\0\u{1}\u{2}" => "int n;";

    /// A function or object that the project defines is used through a declaration that fits none of its definitions
    /// (C17 6.2.7p2). A compiler sees one file at a time, and a linker sees no types, so neither reports it. Level 2
    /// adds what does no harm on a real machine: qualifiers in a pointer parameter, `void *` against another object
    /// pointer, and a difference behind a pointer that one side never follows.
    EXTERN_MISMATCH = "extern-mismatch", ByDefault,
        "// a.c\nchar buf[8];\n// b.c\nextern char *buf;\nchar first(void) { return buf[0]; }"
        => "// a.c\nchar buf[8];\n// b.c\nextern char buf[];\nchar first(void) { return buf[0]; }";

    /// A struct, union or enum that crosses between two files, by value or through pointers, differs in them
    /// (C17 6.2.7p1). The usual cause is a `-D` flag or a `#pragma pack` that only one of them sees. Level 2 adds a member
    /// that is only renamed, and a difference behind a pointer that one side never follows.
    LAYOUT_MISMATCH = "layout-mismatch", ByDefault,
        "// a.c\nstruct job { int id; long due; };\nvoid run(struct job *j) { j->due = 0; }\n\
         // b.c\nstruct job { int id; int due; };\nvoid run(struct job *);\nvoid start(void) { struct job j = {1}; run(&j); }"
        => "// a.c\nstruct job { int id; long due; };\nvoid run(struct job *j) { j->due = 0; }\n\
         // b.c\nstruct job { int id; long due; };\nvoid run(struct job *);\nvoid start(void) { struct job j = {1}; run(&j); }";

    /// A function or object that the project's own files declare is used, and no file defines it. It is the linker's
    /// "undefined reference", without a build.
    UNDEFINED_EXTERNAL = "undefined-external", By ["project"],
        "// a.c\nint run(void);\nint main(void) { return run(); }\n// b.c\nint rum(void) { return 0; }"
        => "// a.c\nint run(void);\nint main(void) { return run(); }\n// b.c\nint run(void) { return 0; }";

    /// Two files of one program define the same external name (C17 6.9p5). It is the linker's "multiple definition",
    /// without a build.
    DUPLICATE_EXTERNAL = "duplicate-external", By ["project"],
        "// a.c\nint count;\nint main(void) { return count; }\n// b.c\nint count = 1;"
        => "// a.c\nextern int count;\nint main(void) { return count; }\n// b.c\nint count = 1;";

    /// No file of the project uses an external function or object. What a library offers counts as used, except at
    /// level 2.
    UNUSED_EXTERNAL = "unused-external", By ["project"],
        "// a.c\nint main(void) { return 0; }\n// b.c\nint run(void) { return 0; }"
        => "// a.c\nint run(void);\nint main(void) { return run(); }\n// b.c\nint run(void) { return 0; }";

    /// Only its own file uses an external function or object, so it could be `static`. What a library offers counts as
    /// used elsewhere, except at level 2.
    MISSING_STATIC = "missing-static", By ["project"],
        "int run(void) { return 0; }\nint main(void) { return run(); }"
        => "static int run(void) { return 0; }\nint main(void) { return run(); }";

    /// A function is called through a `noreturn` declaration, but its definition in another file returns
    /// (C17 6.7.4p8). The caller has no code after the call, and runs on into whatever lies there.
    NORETURN_MISMATCH = "noreturn-mismatch", By ["project"],
        "// a.c\n_Noreturn void die(void);\nint main(void) { die(); }\n// b.c\nvoid die(void) {}"
        => "// a.c\n_Noreturn void die(void);\nint main(void) { die(); }\n// b.c\nvoid die(void) { __builtin_trap(); }";
}

/// The members of `-Wproject`, which only a run over every file can judge.
pub const WHOLE_PROJECT: [&crate::Rule; 5] =
    [UNDEFINED_EXTERNAL, DUPLICATE_EXTERNAL, UNUSED_EXTERNAL, MISSING_STATIC, NORETURN_MISMATCH];

/// ctyck's own failure. No C is an example of it, so the catalog does not list it.
pub const INTERNAL_ERROR: &crate::Rule = &crate::Rule { name: "internal-error", ..OUTSIDE_C };

/// A compile database is broken, or names a compiler for a target that ctyck does not have.
pub const DATABASE: &crate::Rule = &crate::Rule { name: "database", ..OUTSIDE_C };

/// A `ctyck.toml` or a baseline is broken.
pub const SETTINGS: &crate::Rule = &crate::Rule { name: "settings", ..OUTSIDE_C };

const OUTSIDE_C: crate::Rule =
    crate::Rule { explanation: "A file could not be checked as asked.", example: "", fixed: "", ..*UNREADABLE_INPUT };

//! `--fix`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::Sandbox;

const BROKEN: &str = "int count; /* é */\nint f(void) { return cuont + cuont; }\nint g(void) { return count }\n";

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let fixed = BROKEN.replace("cuont", "count").replace("return count }", "return count; }");
    for encoded in encodings {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("a.c", encoded(BROKEN));
        let run = sandbox.ctyck("--fix a.c");
        assert_eq!((run.status, &*run.stderr), (0, "ctyck: fixed 3 findings in a.c\n"));
        assert_eq!(sandbox.read("a.c"), encoded(&fixed));
    }
}

#[test]
fn the_mode_and_a_link_stay_and_no_other_file_is_left() {
    let sandbox = Sandbox::with(&[("real.c", BROKEN)]);
    let real = sandbox.root().join("real.c");
    fs::set_permissions(&real, Permissions::from_mode(0o750)).unwrap();
    symlink("real.c", sandbox.root().join("a.c")).unwrap();
    sandbox.ctyck("--fix a.c").success();
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o750);
    assert!(sandbox.root().join("a.c").is_symlink());
    assert_eq!(fs::read_dir(sandbox.root()).unwrap().count(), 2);
}

#[test]
fn a_header_that_two_files_include_is_fixed_once() {
    let include = "#include \"h.h\"\n";
    let sandbox = Sandbox::with(&[("h.h", "static int f(void) { return 1 }\n"), ("a.c", include), ("b.c", include)]);
    sandbox.ctyck("--fix .").success();
    assert_eq!(sandbox.read("h.h"), b"static int f(void) { return 1; }\n");
}

#[test]
fn a_file_that_is_not_the_user_s_or_not_what_was_checked_is_left_alone() {
    let sandbox = Sandbox::with(&[
        ("system/h.h", BROKEN),
        ("a.c", "#include <h.h>\n"),
        ("b.c", &format!("#line 1 \"b.y\"\n{BROKEN}")),
        ("b.y", BROKEN),
        ("locked.c", BROKEN),
    ]);
    fs::set_permissions(sandbox.root().join("locked.c"), Permissions::from_mode(0o444)).unwrap();
    let run = sandbox.ctyck("--fix -isystem system .");
    assert!(run.status == 1 && run.stderr.contains("cannot fix b.y: it has changed since it was checked"));
    assert_eq!(["system/h.h", "b.y", "locked.c"].map(|name| sandbox.read(name)), [BROKEN.as_bytes(); 3]);
}

//! What only a terminal gets.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::ptr::{null, null_mut};

use crate::sandbox::{CTYCK, Sandbox};

/// The end that reads the screen, and the end that a program writes to.
fn pseudoterminal() -> (File, File) {
    let size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let mut screen = 0;
    let mut terminal = 0;
    // SAFETY: the pointers are valid or null, and each new descriptor gets one owner.
    unsafe {
        assert_eq!(libc::openpty(&mut screen, &mut terminal, null_mut(), null(), &size), 0);
        // A copy is closed on `exec`, so the programs of other tests do not hold the terminal open.
        (File::from_raw_fd(screen), File::from_raw_fd(terminal).try_clone().unwrap())
    }
}

#[test]
fn a_terminal_gets_a_progress_bar_and_a_count() {
    let sandbox = Sandbox::with(&[("a.c", "int n = m;\n"), ("b.c", "int k;\n")]);
    let (mut screen, terminal) = pseudoterminal();
    sandbox.command(CTYCK).args(["-j1", "a.c", "b.c"]).env("TERM", "xterm").stderr(terminal).status().unwrap();
    let mut shown = Vec::new();
    // The read ends in an error, once the other end is closed.
    _ = screen.read_to_end(&mut shown);
    let shown = String::from_utf8_lossy(&shown).replace(['█', '░'], "");
    assert!(shown.contains("checking  1/2"), "{shown}");
    assert!(shown.contains("1 error and 0 warnings in 2 files"), "{shown}");
}

#[test]
fn a_terminal_gets_one_entry_for_one_cause() {
    let uses = String::from_iter((0..9).map(|number| format!("int f{number}(struct ring *r) {{ return r->len; }}\n")));
    let sandbox = Sandbox::with(&[("a.c", &format!("struct ring {{ int size; }};\n{uses}int n = gone;\n"))]);
    let shown = |flag: &str| {
        let (mut screen, terminal) = pseudoterminal();
        let mut command = sandbox.command(CTYCK);
        command.args([flag, "a.c"]).env("TERM", "xterm").env("NO_COLOR", "1").stderr(terminal).status().unwrap();
        drop(command);
        let mut shown = String::new();
        _ = screen.read_to_string(&mut shown);
        shown
    };
    let grouped = shown("-Wall");
    assert_eq!(grouped.matches(": error: ").count(), 2, "{grouped}");
    assert!(grouped.contains("= the same at a.c:3:36, a.c:4:36, a.c:5:36 and 5 more: 9 in all"), "{grouped}");
    assert_eq!(shown("-fno-diagnostics-show-caret").matches(": error: ").count(), 10);
    assert_eq!(sandbox.ctyck("a.c").findings().len(), 10);
}

//! `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use crate::sandbox::{CTYCK, PATIENCE, Run, Running, Sandbox};

struct Watch {
    lines: Receiver<String>,
    _process: Running,
}

impl Watch {
    fn start(sandbox: &Sandbox) -> Watch {
        Watch::start_with(sandbox, ".")
    }

    fn start_with(sandbox: &Sandbox, arguments: &str) -> Watch {
        let mut process = sandbox
            .command(CTYCK)
            .arg("--watch")
            .args(arguments.split(' '))
            .stderr(Stdio::piped())
            .spawn()
            .map(Running)
            .unwrap();
        let (stderr, (sender, lines)) = (process.0.stderr.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(stderr).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Watch { lines, _process: process }
    }

    /// A save in several steps may bring a round for each.
    #[track_caller]
    fn expect_round(&self, places: &[&str]) {
        let mut rounds = Vec::new();
        while rounds.last().is_none_or(|last| last != places) {
            let next_line =
                || self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("only these came: {rounds:?}"));
            assert_eq!(next_line(), "ctyck: check started");
            let lines = std::iter::repeat_with(next_line).take_while(|line| line != "ctyck: check finished");
            let stderr = Vec::from_iter(lines).join("\n");
            rounds.push(Run { status: 0, stdout: String::new(), stderr }.places());
        }
    }
}

#[test]
fn each_round_prints_all_findings_after_a_header_is_saved_or_appears() {
    let a = "#include \"h.h\"\nint n = SIDES;\n";
    let sandbox = Sandbox::with(&[("a.c", a), ("h.h", "#define SIDES 1\n"), ("b.c", "int m = x;\n")]);
    let watch = Watch::start(&sandbox);
    watch.expect_round(&["b.c:1"]);
    sandbox.write("h.tmp", "#define M 1\n");
    fs::rename(sandbox.root().join("h.tmp"), sandbox.root().join("h.h")).unwrap();
    watch.expect_round(&["a.c:2", "b.c:1"]);
    sandbox.write("h.h", "#include \"new/deep/n.h\"\n");
    watch.expect_round(&["h.h:1", "b.c:1"]);
    sandbox.write("new/deep/n.h", "#define SIDES 1\n");
    watch.expect_round(&["b.c:1"]);
    sandbox.write("new/deep/c.c", "extern long n; void *p = &n;\n");
    watch.expect_round(&["b.c:1", "new/deep/c.c:1"]);
    fs::remove_file(sandbox.root().join("b.c")).unwrap();
    watch.expect_round(&["new/deep/c.c:1"]);
}

#[test]
fn the_database_is_read_again_and_may_be_broken_for_a_while() {
    let sandbox = Sandbox::with(&[("a.c", "int n = SIDES;\n")]);
    sandbox.write_database(&["cc a.c"]);
    let watch = Watch::start(&sandbox);
    watch.expect_round(&["a.c:1"]);
    sandbox.write("compile_commands.json", "[{");
    watch.expect_round(&["compile_commands.json:1", "a.c:1"]);
    sandbox.write_database(&["cc -DSIDES a.c"]);
    watch.expect_round(&[]);
}

#[cfg(unix)]
const RIGHT: &str = "int n;\n";
#[cfg(unix)]
const WRONG: &str = "int n = gone;\n";

#[test]
#[cfg(unix)]
fn a_header_is_followed_through_links_and_moved_folders() {
    let sandbox = Sandbox::with(&[("a.c", "#include <h.h>\n"), ("store/one/sub/.keep", ""), ("store/one/h.h", RIGHT)]);
    let path = |name: &str| sandbox.root().join(name);
    fs::create_dir_all(path("links/deep")).unwrap();
    symlink("../../store/one/sub", path("links/deep/current")).unwrap();
    sandbox.write_database(&["cc -Ilinks/deep/current/.. a.c"]);
    let watch = Watch::start(&sandbox);
    watch.expect_round(&[]);
    sandbox.write("store/one/h.h", WRONG);
    watch.expect_round(&["store/one/h.h:1"]);

    sandbox.write("store/two/sub/.keep", "");
    sandbox.write("store/two/h.h", RIGHT);
    symlink("../../store/two/sub", path("links/deep/next")).unwrap();
    fs::rename(path("links/deep/next"), path("links/deep/current")).unwrap();
    watch.expect_round(&[]);
    fs::rename(path("store"), path("attic")).unwrap();
    watch.expect_round(&["a.c:1"]);
    fs::rename(path("attic"), path("store")).unwrap();
    watch.expect_round(&[]);
}

#[test]
fn response_files_are_read_again() {
    let sandbox = Sandbox::with(&[("a.c", "int a = A;\nint b = B;\n"), ("own.rsp", "")]);
    sandbox.write_database(&["cc @entry.rsp a.c"]);
    let watch = Watch::start_with(&sandbox, "-p . @own.rsp");
    watch.expect_round(&["compile_commands.json:5"]);
    sandbox.write("entry.rsp", "-DA");
    watch.expect_round(&["a.c:2"]);
    sandbox.write("own.rsp", "-DB");
    watch.expect_round(&[]);
}

#[test]
fn a_named_header_gains_and_loses_its_includer() {
    let sandbox = Sandbox::with(&[("a.c", "typedef int id;\n"), ("h.h", "id n;\n")]);
    sandbox.write_database(&["cc a.c"]);
    let watch = Watch::start_with(&sandbox, "-p . h.h");
    watch.expect_round(&["h.h:1"]);
    sandbox.write("a.c", "typedef int id;\n#include \"h.h\"\n");
    watch.expect_round(&[]);
    sandbox.write("a.c", "");
    watch.expect_round(&["h.h:1"]);
}

#[test]
fn the_settings_and_the_baseline_are_followed() {
    let sandbox = Sandbox::with(&[("a.c", "static int a;\nstatic int b;\n")]);
    let watch = Watch::start(&sandbox);
    watch.expect_round(&[]);
    sandbox.write("ctyck.toml", "flags = ['-Wall']\n");
    watch.expect_round(&["a.c:1", "a.c:2"]);
    sandbox.write("ctyck.toml", "flags = ['-Wall']\nbaseline = 'old.txt'\n");
    watch.expect_round(&["ctyck.toml:2", "a.c:1", "a.c:2"]);
    sandbox.write("old.txt", "# ctyck baseline, version 1\na.c\t-\tunused-variable\tstatic int a;\n");
    watch.expect_round(&["a.c:2"]);
}

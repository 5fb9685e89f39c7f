//! `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use crate::sandbox::{CTYCK, PATIENCE, Run, Running, Sandbox};

struct Watch {
    lines: Receiver<String>,
    _process: Running,
}

impl Watch {
    fn start(sandbox: &Sandbox) -> Watch {
        let mut process =
            sandbox.command(CTYCK).args(["--watch", "."]).stderr(Stdio::piped()).spawn().map(Running).unwrap();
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

//! Real editors, and the printed set-ups.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::sandbox::{PATIENCE, Sandbox, with_slashes};

const OPEN_VS_CODE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vscode/open.cjs");

/// Its findings are at 2:9 of the header, and at line 4 of the source after a tab and an accent.
fn project() -> Sandbox {
    Sandbox::with(&[
        ("my dir/é.c", "#include \"h.h\"\n\n\n\tchar *s = \"é\"; int *p = 1.5;\n#warning odd\n"),
        ("my dir/h.h", "\nint n = gone;\n"),
    ])
}

/// The valid entries of the quickfix list, or all of them, after the commands given.
fn quickfix(sandbox: &Sandbox, commands: &str, filter: &str) -> String {
    let entry = "printf('%s:%d:%d', bufname(v:val.bufnr), v:val.lnum, v:val.col)";
    let script =
        format!("{commands}\ncall writefile(map(filter(getqflist(), '{filter}'), \"{entry}\"), 'list')\nqall!\n");
    sandbox.write("script.vim", script);
    sandbox.run("vim", &["-Nes", "-u", "NONE", "-i", "NONE", "--cmd", "set encoding=utf-8", "-S", "script.vim"]);
    String::from_utf8(sandbox.read("list")).unwrap()
}

#[test]
#[ignore = "needs Vim"]
fn vim_lists_each_finding_and_nothing_else() {
    let (sandbox, expected) = (project(), "my dir/h.h:2:9\nmy dir/é.c:4:27\nmy dir/é.c:5:2\n");
    assert_eq!(quickfix(&sandbox, "set makeprg=ctyck\nsilent make! .", "v:val.valid"), expected);
    sandbox.write("compiler/ctyck.vim", sandbox.ctyck("--print-config vim").success());
    assert_eq!(quickfix(&sandbox, "set runtimepath+=.\ncompiler ctyck\nsilent make! .", "1"), expected);
}

#[test]
#[ignore = "needs Emacs"]
fn emacs_visits_each_finding_at_its_character() {
    let sandbox = project();
    sandbox.write("ctyck.el", sandbox.ctyck("--print-config emacs").success());
    for start in ["(compile \"ctyck .\")", "(ctyck)"] {
        let script = format!(
            "(let ((buffer {start}))
               (while (get-buffer-process buffer) (accept-process-output nil 0.05))
               (while (ignore-errors (next-error) t)
                 (with-current-buffer (window-buffer)
                   (princ (format \"%s:%d:%s\\n\" (file-name-extension buffer-file-name) (line-number-at-pos)
                                  (buffer-substring (point) (+ (point) 3)))))))"
        );
        let mut emacs = sandbox.command("emacs");
        emacs.env("LC_ALL", "C.UTF-8").args(["-Q", "--batch", "-l", "ctyck.el", "--eval", &script]);
        assert_eq!(crate::sandbox::Run::of(&mut emacs, "").success(), "h:2:gon\nc:4:1.5\nc:5:war\n", "{start}");
    }
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_a_diagnostic_and_clears_it_after_an_edit() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\nchar *s = \"é\"; int m = gone;\n")]);
    sandbox.write("init.lua", sandbox.ctyck("--print-config neovim").success());
    let script = "
        local function wait_for(count) return vim.wait(60000, function() return #vim.diagnostic.get(0) == count end) end
        wait_for(1)
        local shown = vim.diagnostic.get(0)[1] or {}
        vim.api.nvim_buf_set_lines(0, 0, 1, true, { 'enum { gone };' })
        io.stdout:write(string.format('%s:%s %s', shown.lnum, shown.col, wait_for(0)))";
    sandbox.write("test.lua", script);
    let mut neovim = sandbox.command("nvim");
    neovim.env("HOME", sandbox.root()).args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "a.c"]);
    neovim.args(["-c", "luafile test.lua", "-c", "qall!"]);
    assert_eq!(crate::sandbox::Run::of(&mut neovim, "").success(), "1:24 true");
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_completes_a_member_and_renames_it_in_a_file_that_is_not_open() {
    let sandbox = Sandbox::with(&[
        ("h.h", "struct box { int width; };\n"),
        ("a.c", "#include \"h.h\"\nint f(struct box *b) { /* é */ return b->width; }\n"),
    ]);
    sandbox.write("init.lua", sandbox.ctyck("--print-config neovim").success());
    let script = "
        vim.wait(60000, function() return next(vim.lsp.buf_get_clients(0)) ~= nil end)
        vim.cmd('call search(\"width\")')
        local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', vim.lsp.util.make_position_params(), 60000))
        vim.lsp.buf.rename('breadth')
        vim.wait(60000, function() return vim.bo.modified end)
        vim.cmd('silent wall')
        io.stdout:write(answer.result.items[1].label)";
    sandbox.write("test.lua", script);
    let mut neovim = sandbox.command("nvim");
    neovim.env("HOME", sandbox.root()).args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "a.c"]);
    neovim.args(["-c", "luafile test.lua", "-c", "qall!"]);
    assert_eq!(crate::sandbox::Run::of(&mut neovim, "").success(), "width");
    assert_eq!(sandbox.read("h.h"), b"struct box { int breadth; };\n");
    assert!(sandbox.read("a.c").ends_with(b"return b->breadth; }\n"));
}

#[test]
#[ignore = "needs Node.js"]
fn the_matchers_take_each_first_line_and_no_other() {
    let sandbox = project();
    let matches = |regexp: &Value, output: &str| {
        let script = "const [, regexp, output] = process.argv;
            for (const line of output.split('\\n')) {
              const found = new RegExp(regexp).exec(line);
              if (found) console.log([1, 2, 3, 4, 6].map(group => found[group]).join('|'));
            }";
        sandbox.run("node", &["-e", script, regexp.as_str().unwrap(), output]).success()
    };
    let expected = "my dir/h.h|2|9|error|\nmy dir/é.c|4|27|error|\nmy dir/é.c|5|2|warning|-Wcpp\n";
    let stock = Value::from(r"^(.*?):(\d+):(\d*):?\s+(?:fatal\s+)?(warning|error):\s+(.*)$");
    assert_eq!(matches(&stock, &sandbox.ctyck(".").stderr), expected.replace("-Wcpp", ""));

    sandbox.write("my dir/h.h", "\nint n = gone; // x.c:1:1: error: only a comment\n");
    let output = sandbox.ctyck(".").stderr;
    let config =
        |tool| serde_json::from_str::<Value>(&sandbox.ctyck(&format!("--print-config {tool}")).success()).unwrap();
    assert_eq!(matches(&config("github")["problemMatcher"][0]["pattern"][0]["regexp"], &output), expected);
    for task in config("vscode")["tasks"].as_array().unwrap() {
        assert_eq!(matches(&task["problemMatcher"]["pattern"]["regexp"], &output), expected);
    }
}

#[test]
fn the_tasks_for_vs_code_run_and_wait_for_the_lines_that_watch_prints() {
    let sandbox = Sandbox::with(&[("src/a.c", "int n = N + gone;\n")]);
    sandbox.write_database(&["cc -DN src/a.c"]);
    let tasks =
        serde_json::from_str::<Value>(&sandbox.ctyck("--print-config vscode").success()).unwrap()["tasks"].take();
    for task in [&tasks[0], &tasks[1]] {
        let words =
            task["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap().replace("${file}", "src/a.c"));
        assert_eq!(
            sandbox.ctyck(&Vec::from_iter(words).join(" ")).places(),
            [with_slashes(&format!("{}/src/a.c:1", sandbox.root().display()))]
        );
    }
    let background = &tasks[2]["problemMatcher"]["background"];
    assert_eq!(
        [&background["beginsPattern"], &background["endsPattern"]],
        ["^ctyck: check started$", "^ctyck: check finished$"]
    );
}

#[test]
#[ignore = "needs code-server, Chromium, Node.js and playwright-core"]
fn vs_code_shows_every_finding_of_each_task_on_its_character() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("workspace/.vscode/tasks.json", sandbox.ctyck("--print-config vscode").success());
    let report = sandbox.run("node", &[OPEN_VS_CODE, "tasks"]).success();
    let mut lines = Vec::from_iter(report.lines());
    lines.sort_unstable();
    let tasks = ["check the project", "check this file", "watch the project"];
    assert_eq!(lines, tasks.map(|task| format!("ctyck: {task}:{}", " 40".repeat(10))));
}

#[test]
#[ignore = "needs code-server, Chromium, Node.js, npm and playwright-core"]
fn the_packed_extension_serves_headers_and_sources_in_vs_code_and_brings_its_matcher() {
    let task = r#"{ "label": "check", "type": "process", "command": "ctyck", "problemMatcher": "$ctyck",
        "args": ["-fdiagnostics-absolute-paths", "../outside.c"] }"#;
    let sandbox = Sandbox::with(&[
        ("workspace/h.h", "struct box { int width, height; };\nint n = gone;\n"),
        ("workspace/a.c", "#include \"h.h\"\nint f(struct box *b, int w) { return b->width + w; }\n"),
        ("workspace/.vscode/tasks.json", &format!(r#"{{ "version": "2.0.0", "tasks": [{task}] }}"#)),
        ("outside.c", "int m = lost;\n"),
    ]);
    sandbox.run(concat!(env!("CARGO_MANIFEST_DIR"), "/setup/vscode-extension/pack"), &["ctyck.vsix"]).success();
    let report = sandbox.run("node", &[OPEN_VS_CODE, "extension", "ctyck.vsix"]).success();
    let expected = [
        "cpp h.h:1:8 'gone' is undeclared",
        "definition h.h:0",
        "members height width",
        "outline box: width height",
        "struct box { int breadth, height; };",
        "int f(struct box *b, int w) { return b->breadth + w; }",
        "outside.c:0:8 'lost' is undeclared",
    ];
    assert_eq!(Vec::from_iter(report.lines()), expected);
}

#[test]
fn the_extension_has_ctyck_s_version_and_the_matchers_of_the_printed_tasks() {
    let manifest: Value = serde_json::from_str(include_str!("../../setup/vscode-extension/package.json")).unwrap();
    let tasks = &serde_json::from_str::<Value>(include_str!("../../setup/vscode.json")).unwrap()["tasks"];
    let matchers = &manifest["contributes"]["problemMatchers"];
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(matchers[0]["pattern"], tasks[0]["problemMatcher"]["pattern"]);
    assert_eq!(matchers[1]["background"], tasks[2]["problemMatcher"]["background"]);
}

#[test]
#[ignore = "needs Helix and tmux"]
fn helix_shows_a_diagnostic_in_a_source_file_and_in_a_header() {
    for name in ["a.c", "a.h"] {
        let sandbox = Sandbox::with(&[(name, "nope n;\n")]);
        sandbox.write(".config/helix/languages.toml", sandbox.ctyck("--print-config helix").success());
        let tmux = |arguments: &[&str]| {
            let mut command = sandbox.command("tmux");
            command.env("HOME", sandbox.root()).env_remove("XDG_CONFIG_HOME").args(["-S", "socket"]).args(arguments);
            crate::sandbox::Run::of(&mut command, "").success()
        };
        tmux(&["new-session", "-d", "-x", "120", "hx", name]);
        let deadline = Instant::now() + PATIENCE;
        let mut screen = String::new();
        while !screen.contains("unknown type name 'nope'") && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(100));
            screen = tmux(&["capture-pane", "-p"]);
        }
        tmux(&["kill-server"]);
        assert!(screen.contains("unknown type name 'nope'"), "{screen}");
    }
}

#[test]
fn paths_can_be_absolute_and_columns_count_utf_16() {
    let sandbox = Sandbox::with(&[("src/a.c", "#include \"../h.h\"\n"), ("h.h", "/* é😀 */ int n = gone;\n")]);
    let run = sandbox.ctyck("-fdiagnostics-absolute-paths -fdiagnostics-column-unit=utf-16 src/a.c");
    let root = with_slashes(sandbox.root().to_str().unwrap());
    assert!(
        with_slashes(&run.stderr)
            .starts_with(&format!("In file included from {root}/src/a.c:1:\n{root}/h.h:1:19: error: ")),
        "{}",
        run.stderr
    );
}

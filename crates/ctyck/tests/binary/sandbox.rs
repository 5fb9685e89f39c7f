//! A scratch folder in which to run ctyck and other programs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// `CTYCK_WRAPPER` names a script that starts the binary under an emulator.
pub const CTYCK: &str = match option_env!("CTYCK_WRAPPER") {
    Some(wrapper) => wrapper,
    None => env!("CARGO_BIN_EXE_ctyck"),
};

pub struct Sandbox {
    root: PathBuf,
    _folder: TempDir,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Each file's path and text.
    pub fn with(files: &[(&str, &str)]) -> Sandbox {
        let folder = TempDir::new().unwrap();
        let sandbox = Sandbox { root: ctyck_host::paths::canonical(folder.path()), _folder: folder };
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[cfg(unix)]
    pub fn make_executable(&self, name: &str) {
        fs::set_permissions(self.root.join(name), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn make_read_only(&self, name: &str) {
        let path = self.root.join(name);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.root.join(name)).unwrap()
    }

    /// A program that starts in the folder, and finds this build of ctyck first on its `PATH`.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [Path::new(CTYCK).parent().unwrap().to_owned()].into_iter().chain(std::env::split_paths(&path));
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.root).env("PATH", std::env::join_paths(folders).unwrap());
        for variable in ["INSIDE_EMACS", "CPATH", "C_INCLUDE_PATH", "SDKROOT", "DEVELOPER_DIR"] {
            command.env_remove(variable);
        }
        command
    }

    /// The arguments are split at spaces.
    pub fn ctyck(&self, arguments: &str) -> Run {
        Run::of(self.command(CTYCK).args(arguments.split_whitespace()), "")
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Run {
        Run::of(self.command(program).args(arguments), "")
    }

    /// Writes `compile_commands.json`. The last word of each command is its file.
    pub fn write_database(&self, commands: &[&str]) {
        let entry = |command: &&str| serde_json::json!({ "directory": self.root, "command": command, "file": command.rsplit(' ').next() });
        self.write("compile_commands.json", format!("{:#}", serde_json::Value::from_iter(commands.iter().map(entry))));
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Run {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The first line of each error and warning.
    pub fn findings(&self) -> Vec<&str> {
        let is_finding =
            |line: &&str| !line.starts_with(' ') && (line.contains(": error: ") || line.contains(": warning: "));
        self.stderr.lines().filter(is_finding).collect()
    }

    /// `path:line` of each finding, with slashes.
    pub fn places(&self) -> Vec<String> {
        let place = |line: &str| {
            let has_drive = line.get(1..3) == Some(":\\");
            with_slashes(&Vec::from_iter(line.split(':').take(2 + usize::from(has_drive))).join(":"))
        };
        self.findings().into_iter().map(place).collect()
    }
}

/// So that one expectation holds on Windows too.
pub fn with_slashes(text: &str) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// A program that goes on running, and is ended when this is dropped.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// How long a test waits for such a program, so that a fault fails the test and does not hang it.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);

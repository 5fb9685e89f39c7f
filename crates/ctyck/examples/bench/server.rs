//! A language server, as a client sees it.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use ctyck_host::uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Result;
use crate::measure::{Figures, median};

pub struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    /// With a root, it checks and indexes all of the database at once.
    pub fn start(ctyck: &Path, database: &Path, root: Option<&Path>) -> Result<Server> {
        let mut command = Command::new(ctyck);
        command.arg("--lsp").arg("-p").arg(database).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("the server has no pipes")?;
        let mut server = Server { process, input, output: BufReader::new(output) };
        server.ask("initialize", json!({ "capabilities": {}, "rootUri": root.map(uri::of_path) }))?;
        server.tell("initialized", json!({}))?;
        Ok(server)
    }

    pub fn tell(&mut self, method: &str, parameters: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), parameters)).write(&mut self.input)?)
    }

    /// Waits for the answer.
    fn ask(&mut self, method: &str, parameters: Value) -> Result<()> {
        Message::from(Request::new(method.to_owned().into(), method.into(), parameters)).write(&mut self.input)?;
        while !matches!(self.next_message()?, Message::Response(_)) {}
        Ok(())
    }

    pub fn diagnostics_of(&mut self, version: usize) -> Result<Value> {
        loop {
            if let Message::Notification(mut note) = self.next_message()?
                && note.params["version"] == version
            {
                return Ok(note.params["diagnostics"].take());
            }
        }
    }

    fn next_message(&mut self) -> Result<Message> {
        Ok(Message::read(&mut self.output)?.ok_or("the server has ended")?)
    }

    pub fn peak_kib(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        Ok(peak.ok_or("the system tells no peak memory")?.trim_end_matches("kB").trim().parse()?)
    }

    pub fn stop(self) -> Result<()> {
        let Server { mut process, input, output } = self;
        drop((input, output));
        process.wait()?;
        Ok(())
    }
}

/// From the server's start to its first answer that needs the whole project's index.
pub fn measure_indexing(ctyck: &Path, database: &Path, runs: u32) -> Result<Figures> {
    let mut times = Vec::new();
    let mut peak_kib = 0;
    for _ in 0..runs {
        let started = Instant::now();
        let mut server = Server::start(ctyck, database, database.parent())?;
        server.ask("workspace/symbol", json!({ "query": "main" }))?;
        times.push(started.elapsed());
        peak_kib = peak_kib.max(server.peak_kib()?);
        server.stop()?;
    }
    Ok(Figures { time: median(&mut times), peak_kib })
}

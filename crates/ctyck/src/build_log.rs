//! `--log-to-database`.

use std::fs::File;
use std::io;
use std::path::Path;

use ctyck_host::paths;
use ctyck_project::{Error, Request, database_from_log, inputs, read_stream};

use crate::failure::{Failure, say};

/// The log is the one input, or else standard input.
pub fn database(request: &Request) -> Result<String, Failure> {
    let path = match inputs(&request.arguments)[..] {
        [] => Path::new("-"),
        [input] => input.path,
        _ => return Err(Failure::usage("--log-to-database reads one log")),
    };
    let log = if path == "-" { read_stream(io::stdin()) } else { File::open(path).and_then(read_stream) };
    let log = log.map_err(|error| Error::Open(path.to_owned(), error))?;
    let build = database_from_log(log, &paths::here())?;
    for notice in &build.notices {
        say(&format!("ctyck: note: {notice}"));
    }
    Ok(build.database)
}

//! What a run prints beside its findings: the text of `-E`, `--emit` and `--stats`.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use ctyck_host::paths;
use ctyck_project::{Checked, Error, merge_layouts};
use ctyck_unit::{Job, SharingCounts};

use crate::failure::{Failure, say};
use crate::invocation::Invocation;

pub(super) fn print_emitted(invocation: &Invocation, jobs: &[&Job], results: &[&Checked]) -> Result<(), Failure> {
    let units = Vec::from_iter(jobs.iter().copied().zip(results.iter().copied()));
    let layouts = merge_layouts(&[("", units)]);
    let texts = results.iter().filter_map(|checked| checked.outcome.emitted.as_ref());
    print(invocation, jobs, texts.chain(&layouts))?;
    for stats in results.iter().filter_map(|checked| checked.outcome.stats.as_ref()) {
        // What is emitted must stay valid input for gcc or Graphviz.
        match invocation.own.emit() {
            Some(_) => say(stats.trim_end()),
            None => io::stdout().write_all(stats.as_bytes())?,
        }
    }
    if invocation.own.counts_sharing() {
        let mut sum = SharingCounts::default();
        for counts in results.iter().filter_map(|checked| checked.outcome.sharing_counts.as_deref()) {
            sum += counts;
        }
        for line in sum.to_string().lines() {
            say(line);
        }
    }
    Ok(())
}

/// With nothing to print, the file of `-o` is left as it is.
pub(super) fn print<'t>(
    invocation: &Invocation,
    jobs: &[&Job],
    texts: impl IntoIterator<Item = &'t String>,
) -> Result<(), Failure> {
    let mut texts = texts.into_iter().peekable();
    if texts.peek().is_some() {
        let mut output = open(invocation, jobs)?;
        for text in texts {
            output.write_all(text.as_bytes())?;
        }
        output.flush()?;
    }
    Ok(())
}

/// Where `-E` and `--emit` write.
pub(super) fn open(invocation: &Invocation, jobs: &[&Job]) -> Result<BufWriter<Box<dyn Write>>, Error> {
    let stream: Box<dyn Write> = match invocation.output_path() {
        None => Box::new(io::stdout()),
        Some(path) if jobs.iter().any(|job| paths::canonical(&job.path) == paths::canonical(path)) => {
            return Err(Error::Usage(format!("'{}' is both an input and the output", path.display())));
        }
        Some(path) => Box::new(File::create(path).map_err(|error| Error::Open(path.to_owned(), error))?),
    };
    Ok(BufWriter::with_capacity(1 << 16, stream))
}

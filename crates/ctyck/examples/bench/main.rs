//! Times ctyck beside the installed compilers, on a compile database or on generated input. `just bench` runs it.

mod editing;
mod generate;
mod measure;
mod project;
mod server;

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;

use crate::editing::Place;
use crate::measure::{Figures, measure};
use crate::project::Project;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The compilers are run with the database's flags, so give only a database that you would build.
#[derive(Parser)]
struct Options {
    /// compile_commands.json, or its folder [default: generated input]
    database: Option<PathBuf>,
    /// Only the entries whose file ends so
    #[arg(long)]
    file: Option<PathBuf>,
    /// Each time is the median of this many
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// How many edits to send to the language server
    #[arg(long, default_value_t = 1000)]
    edits: usize,
    #[arg(long, default_value = "target/release/ctyck")]
    ctyck: PathBuf,
}

fn main() -> Result<()> {
    let mut options = Options::parse();
    options.ctyck = options.ctyck.canonicalize().map_err(|error| format!("{}: {error}", options.ctyck.display()))?;
    let scratch = tempfile::tempdir()?;
    let database = match &options.database {
        Some(database) => database.clone(),
        None => generate::project(&scratch.path().join("project"), 100, 40)?,
    };
    let project = Project::read(&database, options.file.as_deref(), scratch.path())?;
    let cores = std::thread::available_parallelism()?.get();
    let ctyck = |database: &std::path::Path, flags: &[&str]| {
        let mut command = Command::new(&options.ctyck);
        command.arg("-Wno-error").args(flags).arg("-p").arg(database);
        measure(&mut [command], 1, options.runs)
    };

    println!("{} files on {cores} cores; times are medians of {} runs", project.len(), options.runs);
    let ours = ctyck(&project.database, &[])?;
    row("ctyck", &ours, &ours);
    for peer in project::PEERS {
        match measure(&mut project.commands(peer), cores, options.runs) {
            Ok(figures) => row(peer[0], &figures, &ours),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => println!("{:28}is not on the PATH", peer[0]),
            Err(error) => println!("{:28}{error}", peer[0]),
        }
    }

    println!("\nWarnings");
    let silent = ctyck(&project.database, &["-Wno-all", "-Wno-extra"])?;
    row("-Wno-all -Wno-extra", &silent, &silent);
    row("-Wall -Wextra", &ctyck(&project.database, &["-Wall", "-Wextra"])?, &silent);

    println!("\nOptions");
    for option in ["-fanalyzer", "--all-branches", "-Wproject"] {
        match ctyck(&project.database, &[option]) {
            Ok(figures) => row(option, &figures, &ours),
            Err(error) => println!("{option:28}{error}"),
        }
    }
    row("the index, over LSP", &server::measure_indexing(&options.ctyck, &project.database, options.runs)?, &ours);

    if project.len() > 1 {
        println!("\nThreads and sharing");
        let alone = ctyck(&project.database, &["-j1"])?;
        row("-j1", &alone, &alone);
        for threads in (1..).map(|power| 1 << power).take_while(|&threads| threads < cores).chain([cores]) {
            row(&format!("-j{threads}"), &ctyck(&project.database, &[&format!("-j{threads}")])?, &alone);
        }
        row("-j1 --isolated", &ctyck(&project.database, &["-j1", "--isolated"])?, &alone);
    }

    println!("\nGrowth, on generated input");
    for (files, functions) in [([1, 1], [2_000, 20_000]), ([100, 1_000], [40, 40])] {
        let mut first = None;
        for (files, functions) in files.into_iter().zip(functions) {
            let database = generate::project(&scratch.path().join(format!("{files}x{functions}")), files, functions)?;
            let figures = ctyck(&database, &[])?;
            row(&format!("{files} x {functions} functions"), &figures, first.get_or_insert(figures));
        }
    }

    if options.edits > 0 {
        let (file, mut gcc) = project.largest_file();
        println!("\n{} edits of {} over LSP", options.edits, file.display());
        let edit = |place| editing::measure(&options.ctyck, &project.database, &file, place, options.edits);
        let (early, late) = edit(Place::Body)?;
        row("in a body, first tenth", &early, &late);
        row("in a body, last tenth", &late, &late);
        row("at the top, last tenth", &edit(Place::Top)?.1, &late);
        if let Ok(figures) = measure(std::slice::from_mut(&mut gcc), 1, options.runs) {
            row("gcc", &figures, &late);
        }
    }
    Ok(())
}

fn row(name: &str, figures: &Figures, base: &Figures) {
    let (milliseconds, ratio) = (figures.time.as_secs_f64() * 1e3, figures.time.div_duration_f64(base.time));
    println!("{name:28}{milliseconds:10.1} ms {ratio:7.2}x {:7.1} MiB", figures.peak_kib as f64 / 1024.0);
}

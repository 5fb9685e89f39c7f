//! Prints what the given ctyck says of a small project, as the SVG picture in the README. `just docs` runs it.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

const HEADER: &str = "struct job { int id, status; };\nint finish(struct job *job);\n";

const JOB: &str = r#"#include <stdlib.h>
#include "job.h"

char title[] = "jobs";

int finish(struct job *job) {
    int status = job->status;
    free(job);
    return status;
}
"#;

const QUEUE: &str = r#"#include "job.h"

int run_next(struct job *job) {
    if (finish(job) != 0)
        return -job->id;
    return 0;
}

void set_title(char letter) {
    extern char *title;
    title[0] = letter;
}
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let ctyck = PathBuf::from(std::env::args_os().nth(1).ok_or("give the path of ctyck")?).canonicalize()?;
    let folder = tempfile::tempdir()?;
    for (name, text) in [("job.h", HEADER), ("job.c", JOB), ("queue.c", QUEUE)] {
        std::fs::write(folder.path().join(name), text)?;
    }
    let run = Command::new(ctyck).args(["-fdiagnostics-color", "-fanalyzer", "."]).current_dir(&folder).output()?;
    let screen = format!("$ ctyck -fanalyzer .\n{}", String::from_utf8(run.stderr)?);
    print!("{}", anstyle_svg::Term::new().render_svg(screen.trim_end()));
    Ok(())
}
